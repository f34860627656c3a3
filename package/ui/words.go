package ui

import (
	"cmp"
	"fmt"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui/internal/layout"
)

// said returns a label in the player's language, if the node is to be translated.
func (n *node) said(label string) string {
	if n.translate && label != "" {
		return n.system.texts.Translate(label, nil)
	}
	return label
}

// saidOr returns a key's translation, if the node is to be translated and there is one, or else some other words.
func (n *node) saidOr(key, otherwise string) string {
	if n.translate && n.system.texts.HasKey(key) {
		return n.system.texts.Translate(key, nil)
	}
	return otherwise
}

// styleFor returns the style of words in a skin, which may be nil. It is good until the next call.
func (n *node) styleFor(skin *Skin) *text.Style {
	style := &n.system.style
	*style = text.Style{Fonts: n.theme.Fonts, Size: n.theme.TextSize}
	if skin != nil {
		style.Size = cmp.Or(skin.TextSize, style.Size)
	}
	return style
}

// layOut lays out words. A mistake is reported, and then they are taken as plain, or left out.
func (n *node) layOut(words string, style *text.Style) *text.Layout {
	s := n.system
	laidOut, err := s.texts.Layout(words, style)
	if err != nil {
		s.host.Report(fmt.Errorf("%s: %w", s.host.Describe(n.entity), err))
		laidOut, _ = s.texts.Layout("", &text.Style{}) // which cannot fail
	}
	return laidOut
}

// sizeOf returns the whole pixels that a line of words takes in a skin.
func (n *node) sizeOf(words string, skin *Skin) pack.Vec {
	return pack.V(math.Ceil(n.layOut(words, n.styleFor(skin)).Size().X), n.lineHeight(skin))
}

// lineHeight is the same for all words in a skin, so that widgets do not change size with the fonts that they need.
func (n *node) lineHeight(skin *Skin) float64 {
	return math.Ceil(n.layOut("", n.styleFor(skin)).Caret(0).H)
}

// paddedSize returns the size of a skin around a line of words.
func (n *node) paddedSize(words string, skin *Skin) pack.Vec {
	return n.sizeOf(words, skin).Add(skin.Padding).Add(skin.Padding)
}

// drawLine draws words on one line in an area, with an ellipsis if they do not fit. along is 0 for the start, and 1 for the end.
func (n *node) drawLine(c *render.Canvas, words string, skin *Skin, area pack.Rect, along float64, tint pack.Color) {
	style := n.styleFor(skin)
	line := n.layOut(words, style)
	if line.Size().X > area.W+1 {
		style.Wrap, style.MaxLines = max(area.W, 1), 1
		line = n.layOut(words, style)
	}
	n.drawWords(c, line, area, pack.V(along, 0.5), text.Paint{Color: tint})
}

// drawWords draws words that are laid out, at a share of the spare room in an area. The zero colour is the theme's.
func (n *node) drawWords(c *render.Canvas, words *text.Layout, area pack.Rect, share pack.Vec, paint text.Paint) {
	if n.rightToLeft {
		share.X = 1 - share.X
	}
	at := area.Min().Add(area.Size().Sub(words.Size()).Mul(share))
	paint.Color = cmp.Or(paint.Color, n.theme.Text)
	n.system.texts.Draw(c, words, pack.V(math.Round(at.X), math.Round(at.Y)), paint)
}

// textColor returns the colour of words in the node's own skin. It is zero for the theme's.
func (n *node) textColor() pack.Color {
	if n.skin == nil {
		return pack.Color{}
	}
	return n.ownLook().Text
}

// A labelled widget is a row, with its label at the start and the thing itself at the end.

// rowHeight is the height of a field, which labelled widgets share so that a column of them is even.
func (n *node) rowHeight() float64 { return n.paddedSize("", n.skinNamed("field")).Y }

// measureLabelled makes room for a label, and for a thing of some width.
func (n *node) measureLabelled(l *layout.Node, label string, width float64) {
	if label != "" {
		width += n.sizeOf(n.said(label), n.skin).X + n.theme.Gap + n.theme.Gap
	}
	l.Content = layout.Pair[float64]{width, n.rowHeight()}
	l.Shrinks[layout.X] = true
}

// thingArea returns where the thing of a labelled widget goes, in the middle of its height. With no label it fills the row.
func (n *node) thingArea(label string, width float64) pack.Rect {
	const mostOfRow = 0.65
	if label == "" {
		width = n.inner.W
	} else {
		width = min(width, math.Floor(mostOfRow*n.inner.W))
	}
	height := n.rowHeight()
	return n.mirrored(pack.Rect{X: n.inner.Max().X - width, Y: n.inner.Y + math.Floor((n.inner.H-height)/2), W: width, H: height}, n.inner)
}

// drawLabel draws the label beside a thing.
func (n *node) drawLabel(c *render.Canvas, label string, thing pack.Rect) {
	if label != "" {
		area := pack.Rect{X: n.inner.X, Y: thing.Y, W: n.inner.W - thing.W - n.theme.Gap, H: thing.H}
		n.drawLine(c, n.said(label), n.skin, n.mirrored(area, n.inner), 0, n.textColor())
	}
}
