package ui

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui/internal/layout"
	"github.com/rivo/uniseg"
)

// Field is one line of text that the player edits. Pressing it, or typing while it has the focus, starts that. Enter, Escape,
// Tab, up and down end it. It has the usual keys for moving, selecting and undoing, with Control or Command, and a clipboard
// that is the game's own. It takes an IME, opens a phone's keyboard, and for a gamepad opens a keyboard of its own.
type Field struct {
	Label       string
	Text        string
	Placeholder string `doc:"Shown while it is empty."`
	MaxLength   int    `doc:"In characters as the player sees them. 0 for 256, and at most 4,096."`
	Secret      bool   `doc:"Shows dots, and cannot be copied."`

	editor editor
	shift  float64 `keep:"memory"` // how far the words are moved left, to keep the caret in view
}

// AddTo makes the component a [pack.Part].
func (w Field) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, w) }

// OnChange returns the field as a part with a listener for [Changed].
func (w Field) OnChange(fn func(text string)) pack.Part {
	return With(w, On(Changed, func(event Event) { fn(event.Text) }))
}

const (
	defaultFieldLength, maxFieldLength = 256, 4096
	// maxGraphemeBytes is what each character may take on average, so that endless accents cannot fill a field.
	maxGraphemeBytes = 32
	secretDot        = "•"
	blinkSeconds     = 1.0
)

func (w *Field) check() error {
	if w.MaxLength < 0 || w.MaxLength > maxFieldLength {
		return fmt.Errorf("max_length is %d, and must be from 0 to %d", w.MaxLength, maxFieldLength)
	}
	return nil
}

func (w *Field) caption() string         { return w.Label }
func (w *Field) thing(n *node) pack.Rect { return n.thingArea(w.Label, n.theme.ControlWidth) }

func (w *Field) measure(n *node, l *layout.Node) { n.measureLabelled(l, w.Label, n.theme.ControlWidth) }

// shown returns a part of the text as the player sees it.
func (w *Field) shown(part string) string {
	if w.Secret {
		return strings.Repeat(secretDot, uniseg.GraphemeClusterCount(part))
	}
	return part
}

// fieldView is a field's words as they are drawn. Places are byte indices in those words.
type fieldView struct {
	words                *text.Layout
	room                 pack.Rect // inside the field
	corner               pack.Vec  // of the words
	caret                pack.Rect // on the screen
	markedFrom, markedTo int       // what is selected, or being composed
	isComposing          bool
}

func (w *Field) view(n *node) fieldView {
	skin, editor := n.skinNamed("field"), w.editor
	editor.fit(w.Text)
	from, to := editor.selection()
	words, caret := w.shown(w.Text), len(w.shown(w.Text[:editor.caret]))
	v := fieldView{room: inset(w.thing(n), skin.Padding), markedFrom: len(w.shown(w.Text[:from])), markedTo: len(w.shown(w.Text[:to]))}
	if composing := w.shown(n.system.input.Composition()); composing != "" && n.system.editing == n.entity {
		words = words[:v.markedFrom] + composing + words[v.markedTo:]
		v.markedTo, v.isComposing = v.markedFrom+len(composing), true
		caret = v.markedTo
	}
	v.words = n.layOut(words, n.styleFor(skin))
	v.caret = v.words.Caret(caret)
	spare := v.room.W - v.words.Size().X
	switch {
	case spare < 0: // by the least that shows the caret
		v.corner.X = -min(max(min(w.shift, v.caret.X), v.caret.X-v.room.W, 0), -spare)
	case n.rightToLeft:
		v.corner.X = spare
	}
	v.corner = pack.V(math.Round(v.room.X+v.corner.X), math.Round(v.room.Center().Y-float64(v.words.Size().Y/2)))
	v.caret = pack.Rect{X: math.Round(v.corner.X + v.caret.X), Y: v.room.Y, W: 1, H: v.room.H}
	return v
}

func (w *Field) draw(n *node, c *render.Canvas) {
	s, thing, v := n.system, w.thing(n), w.view(n)
	isEditing := s.editing == n.entity
	n.drawLabel(c, w.Label, thing)
	ink := cmp.Or(n.drawSkin(c, "field", thing, n.isHovered(), isEditing).Text, n.theme.Text)
	if w.Text == "" && !v.isComposing {
		n.drawLine(c, n.said(w.Placeholder), n.skinNamed("field"), v.room, 0, ink.Fade(disabledOpacity))
	}
	unclipped := *c
	c.Clip(pack.Rect{X: v.room.X - 1, Y: thing.Y, W: v.room.W + 2, H: thing.H})
	if isEditing && v.markedFrom != v.markedTo {
		var few [4]pack.Rect
		for _, part := range v.words.AppendSelection(few[:0], v.markedFrom, v.markedTo) {
			part = pack.Rect{X: v.corner.X + part.X, Y: v.room.Y, W: part.W, H: v.room.H}
			if v.isComposing {
				c.Rect(pack.Rect{X: part.X, Y: part.Max().Y, W: part.W, H: 1}, ink)
			} else {
				n.drawSkin(c, "selection", part, false, false)
			}
		}
	}
	s.texts.Draw(c, v.words, v.corner, text.Paint{Color: ink})
	if isEditing && math.Mod(s.blink, blinkSeconds) < blinkSeconds/2 {
		c.Rect(v.caret, ink)
	}
	*c = unclipped
}

// indexAt returns the place in the text that is nearest to a point of the screen.
func (w *Field) indexAt(n *node, at pack.Vec) int {
	v := w.view(n)
	index := v.words.IndexAt(pack.V(at.X-v.corner.X, v.words.Size().Y/2))
	if w.Secret {
		return indexOfGrapheme(w.Text, index/len(secretDot))
	}
	return min(index, len(w.Text))
}

func (w *Field) grab(n *node, at pack.Vec) bool {
	s := n.system
	if !w.thing(n).Contains(at) {
		return false
	}
	w.editor.moveTo(w.indexAt(n, at), s.editing == n.entity && s.input.Raw().Down(input.Shift))
	s.editing, s.blink = n.entity, 0
	return true
}

func (w *Field) slide(n *node, at pack.Vec) { w.editor.moveTo(w.indexAt(n, at), true) }

func (w *Field) accept(n *node) {
	s := n.system
	w.editor.moveTo(len(w.Text), false)
	if s.input.LastDevice() == input.Gamepad {
		field := n.entity
		s.later(func() { s.openKeyboard(field) })
		return
	}
	s.editing, s.blink = n.entity, 0
}

// offerFields tells the window where a tap would start typing, since an iPhone opens its keyboard only during the tap.
// A field that is partly covered counts as its middle does.
func (s *System) offerFields() {
	if s.popup.owner != 0 || s.capture.widget != 0 { // a tap only closes these
		return
	}
	for i := range s.nodes {
		n := &s.nodes[i]
		if !isA[*Field](n) || !s.isReachable(n) {
			continue
		}
		if seen := intersection(n.area, n.clip); seen.W > 0 && seen.H > 0 && s.nodeAt(seen.Center()) == n {
			s.input.OfferText(seen)
		}
	}
}

// startsTyping reports whether the player has typed at a field that has the focus and is not being edited. That goes on its end.
func (s *System) startsTyping(focus *node) bool {
	w := widgetOf[*Field](focus)
	if w == nil || s.editing != 0 || strings.TrimSpace(s.input.Text()) == "" {
		return false
	}
	w.editor.moveTo(len(w.Text), false)
	return true
}

// typeIn puts text in place of the selection. A line break becomes a space, and other control characters are left out.
func (w *Field) typeIn(typed string) {
	typed = strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return ' '
		case unicode.IsControl(r):
			return -1
		}
		return r
	}, typed)
	most := min(cmp.Or(w.MaxLength, defaultFieldLength), maxFieldLength)
	if typed != "" && len(w.Text) < most*maxGraphemeBytes {
		w.editor.fit(w.Text)
		w.Text = w.editor.replace(w.Text, typed, most)
	}
}

// edit gives this frame's typing and keys to the field that is being edited.
func (s *System) edit(n *node) {
	w := widgetOf[*Field](n)
	if w == nil {
		s.editing = 0
		return
	}
	w.editor.fit(w.Text)
	before, caret := w.Text, w.editor.caret
	w.typeIn(s.input.Text())
	usesKeys := s.input.Composition() == "" && w.Text == before // the keys that work an IME, or end its work, are not the field's
	if usesKeys {
		w.useKeys(n)
	}
	if w.Text != before {
		s.emit(Changed, Event{Entity: n.entity, Text: w.Text})
	}
	if w.Text != before || w.editor.caret != caret {
		s.blink = 0
	}
	v := w.view(n)
	w.shift = v.room.X - v.corner.X
	if s.input.Composition() == "" {
		s.leaveField(n, w)
	}
	if s.editing != 0 {
		s.input.EditText(v.caret)
	}
}

// useKeys moves the caret, erases, and carries out the shortcuts.
func (w *Field) useKeys(n *node) {
	s, e, raw := n.system, &w.editor, n.system.input.Raw()
	shift, control := raw.Down(input.Shift), raw.Down(input.Control) || raw.Down("meta")
	from, to := e.selection()
	switch {
	case raw.Repeated(input.Left), raw.Repeated(input.Right):
		// The arrows go by the direction of the text, whatever that of the menu.
		words := w.view(n).words
		backward := words.Caret(0).X > words.Caret(len(w.shown(w.Text))).X
		e.step(w.Text, raw.Repeated(input.Right) != backward, control, shift)
	case raw.Pressed("home"):
		e.moveTo(0, shift)
	case raw.Pressed("end"):
		e.moveTo(len(w.Text), shift)
	case raw.Repeated(input.Backspace), raw.Repeated("delete"):
		w.Text = e.erase(w.Text, raw.Repeated("delete"), control)
	case !control:
	case raw.Pressed("a"):
		e.moveTo(0, false)
		e.moveTo(len(w.Text), true)
	case raw.Repeated("z"), raw.Repeated("y"):
		w.Text = e.undo(w.Text, shift || raw.Repeated("y"))
	case (raw.Pressed("c") || raw.Pressed("x")) && from != to && !w.Secret:
		s.clipboard = w.Text[from:to]
		if raw.Pressed("x") {
			w.Text = e.erase(w.Text, false, false)
		}
	case raw.Repeated("v"):
		w.typeIn(s.clipboard)
	}
}

// leaveField ends the editing, if the player asks to.
func (s *System) leaveField(n *node, w *Field) {
	switch {
	case s.pressed(command{input.Enter, input.PadA}):
		s.emit(Pressed, Event{Entity: n.entity, Text: w.Text})
	case s.pressed(backCommand()):
	case s.pressed(command{input.Tab}):
		s.tabFrom(n)
	default:
		for _, steering := range steerings() {
			if steering.way.Y != 0 && s.pressed(steering.command) {
				s.editing = 0
				s.moveFocusTo(s.neighbour(n, steering.way))
			}
		}
		return
	}
	s.editing = 0
}
