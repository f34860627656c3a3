package ui

import (
	"cmp"
	"math"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui/internal/layout"
)

// Label shows words. They wrap at the width that its box is given.
type Label struct {
	Text         string
	Args         map[string]any `doc:"Fill each {name} in its text or translation, and are never read as markup."`
	Untranslated bool           `doc:"Its text is no key, even in a box that translates: a player's name, say."`
	Markup       bool           `doc:"Reads package text's tags, such as [color=#f00]."`
	Align        text.Align     `doc:"The default is start."`
	Color        pack.Color     `doc:"The zero colour is its skin's."`
}

// Image shows an image, as large as fits its box without changing its shape.
type Image struct {
	Image pack.Asset
	Frame string     `doc:"One frame of the image, or empty for all of it."`
	Color pack.Color `doc:"Tints it. The zero colour is white."`
}

// Progress is a bar that shows how far something has come.
type Progress struct {
	Label string
	Value float64 `doc:"From 0 to 1."`
}

// AddTo makes the component a [pack.Part].
func (w Label) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, w) }

// AddTo makes the component a [pack.Part].
func (w Image) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, w) }

// AddTo makes the component a [pack.Part].
func (w Progress) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, w) }

func (w *Label) caption() string { return w.Text }

// wordsIn lays out the label in some width, or with 0 in as much as it likes.
func (w *Label) wordsIn(n *node, width float64) *text.Layout {
	style := n.styleFor(n.skin)
	style.Markup, style.Align = w.Markup, w.Align
	return n.wrapped(w.said(n), style, width)
}

// said returns the label's words: translated if they are to be, and with its arguments put in.
func (w *Label) said(n *node) string {
	switch texts, isKey := n.system.texts, n.translate && !w.Untranslated; {
	case isKey && w.Markup:
		return texts.TranslateMarkup(w.Text, w.Args)
	case isKey:
		return texts.Translate(w.Text, w.Args)
	case len(w.Args) == 0:
		return w.Text
	case w.Markup:
		return texts.FormatMarkup(w.Text, w.Args)
	default:
		return texts.Format(w.Text, w.Args)
	}
}

// wrapped lays out words, and wraps them only if they are wider than some width. That keeps one layout for every greater width.
func (n *node) wrapped(words string, style *text.Style, width float64) *text.Layout {
	laidOut := n.layOut(words, style)
	if width > 0 && laidOut.Size().X > width {
		style.Wrap = width
		return n.layOut(words, style)
	}
	return laidOut
}

func (w *Label) measure(n *node, l *layout.Node) {
	l.Content[layout.X] = math.Ceil(w.wordsIn(n, 0).Size().X)
	l.Shrinks[layout.X], l.Wraps = true, true
}

func (w *Label) heightAt(n *node, width float64) float64 {
	return math.Ceil(w.wordsIn(n, math.Floor(width)).Size().Y)
}

func (w *Label) draw(n *node, c *render.Canvas) {
	along := 0.0
	switch w.Align {
	case text.AlignCenter:
		along = 0.5
	case text.AlignEnd:
		along = 1
	case text.AlignLeft, text.AlignRight:
		if (w.Align == text.AlignRight) != n.rightToLeft {
			along = 1
		}
	default:
	}
	n.drawWords(c, w.wordsIn(n, n.inner.W), n.inner, pack.V(along, 0.5), text.Paint{Color: cmp.Or(w.Color, n.textColor())})
}

// find returns the image, or nil if there is none.
func (w *Image) find(s *System) (*assets.Image, error) {
	if w.Image == "" {
		return nil, nil
	}
	return s.library.Frame(string(w.Image), w.Frame)
}

func (w *Image) measure(n *node, l *layout.Node) {
	img, err := w.find(n.system)
	n.system.host.Report(err)
	if img != nil {
		l.Content = pairOf(img.Size)
	}
}

func (w *Image) draw(n *node, c *render.Canvas) {
	if img, _ := w.find(n.system); img != nil { // measuring has reported any error
		size := img.Size.Scale(min(n.inner.W/img.Size.X, n.inner.H/img.Size.Y))
		c.Quad(render.Quad{Image: img, Area: pack.RectAround(n.inner.Center(), size), Color: w.Color})
	}
}

func (w *Progress) caption() string { return w.Label }

func (w *Progress) measure(n *node, l *layout.Node) {
	n.measureLabelled(l, w.Label, n.theme.ControlWidth)
}

func (w *Progress) draw(n *node, c *render.Canvas) {
	thing := n.thingArea(w.Label, n.theme.ControlWidth)
	n.drawLabel(c, w.Label, thing)
	n.drawBar(c, inset(thing, pack.V(0, math.Round(thing.H*0.28))), w.Value)
}

// drawBar draws a track, filled from its start by a share.
func (n *node) drawBar(c *render.Canvas, track pack.Rect, share float64) {
	n.drawSkin(c, "track", track, n.isHovered(), false)
	if share > 0 {
		filled := track
		filled.W = max(math.Round(track.W*min(share, 1)), min(track.H, track.W))
		n.drawSkin(c, "fill", n.mirrored(filled, track), false, false)
	}
}
