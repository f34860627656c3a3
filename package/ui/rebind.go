package ui

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/ui/internal/layout"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Binding shows the buttons of an action, and lets the player change them. Once it is pressed, the next key or button takes
// the place of the action's first of that kind, by [input.State.Rebind], and another action that had it gets the old one.
// Escape, a left click, a tap or five seconds' waiting changes nothing.
//
// In a box that translates, a button is named by the key "buttons." and its name, as in "buttons.space", and "buttons.waiting"
// is the prompt. Without those it shows input's names, and a question mark.
type Binding struct {
	Label  string `doc:"Empty for the action's name."`
	Action input.Button
	Player int `doc:"Whose action it is. 0 for the game's own."`

	isRow bool // it was made by the Controls above it
}

// Controls fills its box with a [Binding] for each of some actions, as it is made. Put it in a [Scroll] if they are many.
type Controls struct {
	Actions []input.Button `doc:"Empty for all."`
	Player  int            `doc:"Whose actions they are. 0 for the game's own."`
}

// AddTo makes the component a [pack.Part].
func (w Binding) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, w) }

// AddTo makes the component a [pack.Part].
func (w Controls) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, w) }

// OnChange returns the controls as a part that calls a function after any of its bindings has changed, as to save them.
func (w Controls) OnChange(fn func()) pack.Part { return With(w, On(Changed, func(Event) { fn() })) }

// bindings is the actions of the game, or of one player.
type bindings interface {
	Actions() []input.Button
	Bindings(action input.Button) []input.Button
	Rebind(action, button input.Button) error
	Drive(action input.Button, value float64) error
}

func (s *System) bindingsOf(player int) bindings {
	if player == 0 {
		return s.input
	}
	return s.input.Player(player)
}

func (s *System) fillControls(e ecs.Entity, w *Controls) error {
	if s.host.Resuming() { // the save has its rows
		return nil
	}
	actions, player := w.Actions, w.Player
	for _, child := range s.host.Children(e) { // the rows of the Controls that this one replaces
		if row := ecs.Get[Binding](s.host.World(), child); row != nil && row.isRow {
			s.host.Destroy(child)
		}
	}
	if len(actions) == 0 {
		actions = s.bindingsOf(player).Actions()
	}
	for _, action := range actions {
		s.host.Spawn(pack.Under(e), Binding{Action: action, Player: player, isRow: true})
	}
	return nil
}

func (s *System) checkBinding(w *Binding) error {
	actions := s.bindingsOf(w.Player).Actions()
	if slices.Contains(actions, w.Action) {
		return nil
	}
	names := make([]string, len(actions))
	for i, action := range actions {
		names[i] = string(action)
	}
	return fmt.Errorf("there is no action %q%s", w.Action, plaindata.Hint(string(w.Action), names))
}

// capture is the binding that is waiting for a button.
type capture struct {
	widget  ecs.Entity // zero for none
	seconds float64
}

const captureSeconds = 5

// waitingKey is the key of the translation that a binding shows while it waits.
const waitingKey = "buttons.waiting"

// buttonKeys returns the key of each button's translation. They are joined once, so that drawing allocates nothing.
func buttonKeys() map[input.Button]string {
	keys := map[input.Button]string{}
	for _, button := range input.Buttons() {
		keys[button] = "buttons." + string(button)
	}
	return keys
}

func (w *Binding) caption() string { return cmp.Or(w.Label, string(w.Action)) }

// width leaves room for a key and a gamepad's button.
func (w *Binding) width(n *node) float64 { return math.Round(1.4 * n.theme.ControlWidth) }

func (w *Binding) measure(n *node, l *layout.Node) { n.measureLabelled(l, w.caption(), w.width(n)) }

func (w *Binding) accept(n *node) { n.system.capture = capture{widget: n.entity} }

func (w *Binding) draw(n *node, c *render.Canvas) {
	s, thing, skin := n.system, n.thingArea(w.caption(), w.width(n)), n.skinNamed("field")
	n.drawLabel(c, w.caption(), thing)
	if s.capture.widget == n.entity { // a bar runs down while it waits, which needs no words
		look := n.drawSkin(c, "field", thing, false, true)
		n.drawLine(c, n.saidOr(waitingKey, "?"), skin, thing, 0.5, look.Text)
		left := pack.Rect{X: thing.X + skin.Padding.X, Y: thing.Max().Y - 4, H: 2}
		left.W = float64(inset(thing, skin.Padding).W * max(1-s.capture.seconds/captureSeconds, 0))
		n.drawSkin(c, "fill", n.mirrored(left, thing), false, false)
		return
	}
	buttons, half := s.bindingsOf(w.Player).Bindings(w.Action), math.Floor((thing.W-n.theme.Gap)/2)
	for column, onGamepad := range [...]bool{false, true} {
		cell := n.mirrored(pack.Rect{X: thing.X + float64(float64(column)*(thing.W-half)), Y: thing.Y, W: half, H: thing.H}, thing)
		name := "–"
		if i := indexOfKind(buttons, onGamepad); i >= 0 {
			name = n.saidOr(s.buttonKeys[buttons[i]], s.input.DisplayName(buttons[i]))
		}
		n.drawLine(c, name, skin, inset(cell, pack.V(2, 0)), 0.5, n.drawSkin(c, "field", cell, n.isHovered(), false).Text)
	}
}

// indexOfKind returns the first of some buttons that is on a gamepad, or that is not, or else -1.
func indexOfKind(buttons []input.Button, onGamepad bool) int {
	return slices.IndexFunc(buttons, func(b input.Button) bool { return (b.Kind() == input.Gamepad) == onGamepad })
}

// captureButton gives the next button to the binding that is waiting for one, and reports whether one is.
func (s *System) captureButton() bool {
	n := s.nodeOf(s.capture.widget)
	w := widgetOf[*Binding](n)
	if w == nil {
		return false
	}
	pressed, isPressed := s.input.AnyPressed()
	if isPressed && pressed != input.Escape && pressed != input.MouseLeft {
		s.host.Report(s.bindingsOf(w.Player).Rebind(w.Action, pressed))
		s.emit(Changed, Event{Entity: n.entity, Text: string(pressed)})
		if parent := s.host.Parent(n.entity); ecs.Has[Controls](s.host.World(), parent) {
			s.emit(Changed, Event{Entity: parent, Text: string(pressed), Other: n.entity})
		}
	}
	if isPressed || s.capture.seconds > captureSeconds {
		s.capture = capture{}
	}
	s.grips = s.grips[:0]
	for _, touch := range s.input.AllTouches() {
		s.grips = append(s.grips, grip{id: touch.ID, doing: blocked})
		s.input.TakeTouch(touch.ID)
	}
	if isPressed {
		s.input.Take(pressed)
	}
	s.takeEverything()
	return true
}
