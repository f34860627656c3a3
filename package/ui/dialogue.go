package ui

import (
	"cmp"
	"errors"
	"math"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui/internal/layout"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Dialogue is a box of speech. It types out each line in turn, and waits for a press between them. After the last it closes,
// which destroys its entity. Unless its box says otherwise, it is a panel at the bottom of the screen.
type Dialogue struct {
	Lines   []Line
	Choices []string `doc:"Offered after the last line."`
	Speed   float64  `doc:"Characters a second. 0 for 40."`
	Markup  bool     `doc:"The lines have markup."`

	line    int
	seconds float64 // since the line began
	cursor  int     // the choice that the focus is on
}

// Line is one thing that is said in a [Dialogue].
type Line struct {
	Speaker  string
	Text     string
	Args     map[string]any `doc:"Fill each {name} in its speaker and text, or in their translations."`
	Portrait pack.Asset
	Frame    string `doc:"One frame of the portrait, or empty for all of it."`
}

// AddTo makes the component a [pack.Part].
func (w Dialogue) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, w) }

// OnClose returns the dialogue as a part with a listener for [Closed]. The choice is -1 if it offers none.
func (w Dialogue) OnClose(fn func(choice int)) pack.Part {
	return With(w, On(Closed, func(event Event) { fn(event.Index) }))
}

const (
	defaultSpeed   = 40
	dialogueLines  = 2   // that there is always room for
	dialogueWidth  = 440 // unless the screen is narrower
	dialogueMargin = 8   // from the bottom of the screen
	portraitLines  = 3   // how many lines tall a portrait is
)

func (w *Dialogue) check() error {
	if len(w.Lines) == 0 {
		return errors.New("a dialogue needs a line")
	}
	return errors.Join(checkOptions(w.Choices, 0), plaindata.NotNegative("the speed", w.Speed))
}

func (w *Dialogue) current() Line {
	if len(w.Lines) == 0 {
		return Line{}
	}
	return w.Lines[min(w.line, len(w.Lines)-1)]
}

func (w *Dialogue) caption() string           { return w.current().Text }
func (w *Dialogue) ownSkin() string           { return "panel" }
func (w *Dialogue) focusArea(*node) pack.Rect { return pack.Rect{} }

// items returns the choices, on the last line.
func (w *Dialogue) items() []string {
	if w.line < len(w.Lines)-1 {
		return nil
	}
	return w.Choices
}

func (w *Dialogue) measure(n *node, l *layout.Node) {
	l.Content[layout.X], l.Shrinks[layout.X], l.Wraps = dialogueWidth, true, true
	if n.parent == 0 && n.box.Anchor == "" {
		l.Place = layout.Pair[layout.Align]{layout.Center, layout.End}
		l.Offset[layout.Y] -= dialogueMargin
	}
}

// portraitSide returns the size of the line's portrait, and the room that it takes from the words. Both are 0 if there is none.
func (w *Dialogue) portraitSide(n *node) (side, room float64) {
	if w.current().Portrait == "" {
		return 0, 0
	}
	side = float64(portraitLines * n.lineHeight(n.skin))
	return side, side + n.theme.Gap + n.theme.Gap
}

func (w *Dialogue) wordsIn(n *node, width float64) *text.Layout {
	line := w.current()
	_, portrait := w.portraitSide(n)
	label := Label{Text: line.Text, Args: line.Args, Markup: w.Markup}
	return label.wordsIn(n, max(math.Floor(width-portrait), 1))
}

// speechHeight is that of the speaker and the words, or of the portrait.
func (w *Dialogue) speechHeight(n *node, width float64) float64 {
	side, _ := w.portraitSide(n)
	words := max(math.Ceil(w.wordsIn(n, width).Size().Y), dialogueLines*n.lineHeight(n.skin))
	return max(w.speakerHeight(n)+words, side)
}

func (w *Dialogue) speakerHeight(n *node) float64 {
	if w.current().Speaker == "" {
		return 0
	}
	return n.lineHeight(n.skin) + 2
}

func (w *Dialogue) choiceHeight(n *node) float64 { return n.paddedSize("", n.skinNamed("item")).Y }

func (w *Dialogue) heightAt(n *node, width float64) float64 {
	return w.speechHeight(n, width) + float64(float64(len(w.items()))*w.choiceHeight(n))
}

func (w *Dialogue) itemArea(n *node, index int) pack.Rect {
	height := w.choiceHeight(n)
	return pack.Rect{X: n.inner.X, Y: n.inner.Y + w.speechHeight(n, n.inner.W) + float64(float64(index)*height), W: n.inner.W, H: height}
}

// unsaid returns how many characters of the line have yet to be typed.
func (w *Dialogue) unsaid(n *node) int {
	left := float64(w.wordsIn(n, n.inner.W).Graphemes()) - math.Floor(w.seconds*cmp.Or(w.Speed, defaultSpeed))
	if !(left > 0) {
		return 0
	}
	return int(left)
}

func (w *Dialogue) draw(n *node, c *render.Canvas) {
	s, line, unsaid := n.system, w.current(), w.unsaid(n)
	side, portrait := w.portraitSide(n)
	if line.Portrait != "" {
		img, err := s.library.Frame(string(line.Portrait), line.Frame)
		s.host.Report(err)
		if err == nil {
			square := n.mirrored(pack.Rect{X: n.inner.X, Y: n.inner.Y, W: side, H: side}, n.inner)
			c.Quad(render.Quad{Image: img, Area: pack.RectAround(square.Center(), img.Size.Scale(side/max(img.Size.X, img.Size.Y)))})
		}
	}
	accent := cmp.Or(n.skinNamed("title").Text, n.theme.Text)
	speech := n.mirrored(pack.Rect{X: n.inner.X + portrait, Y: n.inner.Y, W: n.inner.W - portrait, H: n.lineHeight(n.skin)}, n.inner)
	speaker := Label{Text: line.Speaker, Args: line.Args}
	n.drawLine(c, speaker.said(n), n.skin, speech, 0, accent)
	speech.Y += w.speakerHeight(n)
	n.drawWords(c, w.wordsIn(n, n.inner.W), speech, pack.Vec{}, text.Paint{Color: n.textColor(), HideLast: unsaid})
	if unsaid > 0 {
		return
	}
	for i, choice := range w.items() {
		area := w.itemArea(n, i)
		n.drawItem(c, n.said(choice), area, n.isHoveredIn(area), i == w.cursor && s.showsFocus())
	}
	if len(w.items()) == 0 {
		more := pack.Rect{X: n.area.Max().X - speech.H - ringRoom, Y: n.area.Max().Y - speech.H, W: speech.H, H: speech.H}
		s.drawChevron(c, n.mirrored(more, n.area), accent)
	}
}

// steer keeps the focus here, so that the arrows are not lost to a menu behind.
func (w *Dialogue) steer(n *node, way pack.Vec) bool {
	if count := len(w.items()); count > 0 && w.unsaid(n) == 0 {
		w.cursor = (w.cursor + int(way.Y) + count) % count
	}
	return true
}

// accept shows all of the line, or else goes on.
func (w *Dialogue) accept(n *node) {
	const longEnough = 1e9
	switch choices := w.items(); {
	case w.unsaid(n) > 0:
		w.seconds = longEnough
	case w.line < len(w.Lines)-1:
		w.line++
		w.seconds = 0
	case len(choices) == 0:
		n.system.close(n.entity, -1)
	default:
		choice := min(w.cursor, len(choices)-1)
		n.system.emit(Pressed, Event{Entity: n.entity, Index: choice, Text: choices[choice]})
		n.system.close(n.entity, choice)
	}
}

func (w *Dialogue) click(n *node, at pack.Vec) {
	if len(w.items()) > 0 && w.unsaid(n) == 0 {
		choice := n.itemAt(w, at)
		if choice < 0 {
			return
		}
		w.cursor = choice
	}
	w.accept(n)
}
