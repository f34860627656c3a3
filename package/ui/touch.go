package ui

import (
	"fmt"
	"math"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui/internal/layout"
)

// Stick is a stick on the screen, for a thumb. It pushes four actions, or keys. Like a [TouchButton], it shows only while the
// player is using a touch screen, it never has the focus, and it is not mirrored.
type Stick struct {
	Left, Right, Up, Down input.Button `doc:"The action or key that it pushes. Empty for none."`
	Player                int          `doc:"Whose actions they are. 0 for the game's own."`
	Always                bool         `doc:"Shows with any device, and works by mouse."`
}

// TouchButton is a button on the screen that holds an action, or a key, down for as long as it is touched.
type TouchButton struct {
	Label  string
	Action input.Button `doc:"The action or key that it holds down."`
	Player int          `doc:"Whose action it is. 0 for the game's own."`
	Always bool         `doc:"Shows with any device, and works by mouse."`
}

// AddTo makes the component a [pack.Part].
func (w Stick) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, w) }

// AddTo makes the component a [pack.Part].
func (w TouchButton) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, w) }

// TouchControls is a part that fills the screen, with a stick at the bottom left and buttons at the bottom right.
func TouchControls(stick Stick, buttons ...TouchButton) pack.Part {
	const margin = 14
	parts := make([]pack.Part, len(buttons))
	for i, button := range buttons {
		parts[i] = button
	}
	return Box{Layout: LayoutStack, Grow: 1, Padding: pack.V(margin, margin), Direction: text.LeftToRight, Z: -1}.Of(
		With(stick, Box{Anchor: render.BottomLeft}),
		Box{Layout: LayoutRow, Anchor: render.BottomRight, Gap: margin}.Of(parts...))
}

// touchControl is a widget that feeds the game's input.
type touchControl interface {
	sliding
	isShown(n *node) bool
}

const (
	// The default sizes, as shares of the screen's shorter side, since a thumb is not measured in the game's pixels.
	stickShare, touchButtonShare = 0.32, 0.19
	// stickDeadZone is the share of a stick's reach within which it pushes nothing.
	stickDeadZone = 0.15
)

func (n *node) measureTouchControl(l *layout.Node, share float64) {
	screen := n.system.host.Size()
	side := math.Round(share * min(screen.X, screen.Y))
	l.Content = layout.Pair[float64]{side, side}
}

// drive pushes an action for this frame.
func (n *node) drive(player int, action input.Button, value float64) {
	s := n.system
	if action == "" || !(value > 0) {
		return
	}
	if err := s.bindingsOf(player).Drive(action, min(value, 1)); err != nil {
		s.host.Report(fmt.Errorf("%s: %w", s.host.Describe(n.entity), err))
	}
}

func (w *Stick) ownSkin() string { return "touch" }
func (w *Stick) isShown(n *node) bool {
	return w.Always || n.system.input.LastDevice() == input.TouchScreen
}
func (w *Stick) grab(*node, pack.Vec) bool       { return true }
func (w *Stick) measure(n *node, l *layout.Node) { n.measureTouchControl(l, stickShare) }

// reach is how far the knob can go from the middle.
func (w *Stick) reach(n *node) float64 { return 0.3 * min(n.area.W, n.area.H) }

// pushAt returns how far the stick is pushed by a finger at a point. Its length is at most 1.
func (w *Stick) pushAt(n *node, at pack.Vec) pack.Vec {
	push := at.Sub(n.area.Center()).Scale(1 / w.reach(n))
	return push.Scale(1 / max(push.Len(), 1))
}

func (w *Stick) slide(n *node, at pack.Vec) {
	if push := w.pushAt(n, at); push.Len() > stickDeadZone {
		n.drive(w.Player, w.Left, -push.X)
		n.drive(w.Player, w.Right, push.X)
		n.drive(w.Player, w.Up, -push.Y)
		n.drive(w.Player, w.Down, push.Y)
	}
}

func (w *Stick) draw(n *node, c *render.Canvas) {
	if !w.isShown(n) {
		return
	}
	knob := n.area.Center()
	for _, g := range n.system.grips {
		if g.widget == n.entity && g.doing == slidingOn {
			knob = knob.Add(w.pushAt(n, g.at).Scale(w.reach(n)))
		}
	}
	n.drawLook(c, n.skin, n.skin.Look, n.area)
	n.drawLook(c, n.skin, n.skin.lookWhen(false, true), pack.RectAround(knob, n.area.Size().Scale(0.42)))
}

func (w *TouchButton) caption() string { return w.Label }
func (w *TouchButton) ownSkin() string { return "touch" }
func (w *TouchButton) isShown(n *node) bool {
	return w.Always || n.system.input.LastDevice() == input.TouchScreen
}
func (w *TouchButton) grab(*node, pack.Vec) bool       { return true }
func (w *TouchButton) slide(n *node, _ pack.Vec)       { n.drive(w.Player, w.Action, 1) }
func (w *TouchButton) measure(n *node, l *layout.Node) { n.measureTouchControl(l, touchButtonShare) }

func (w *TouchButton) draw(n *node, c *render.Canvas) {
	if w.isShown(n) {
		look := n.skin.lookWhen(false, n.isHeld())
		n.drawLook(c, n.skin, look, n.area)
		n.drawLine(c, n.said(w.Label), n.skin, n.area, 0.5, look.Text)
	}
}
