package text

import (
	"fmt"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// Layout is a text that has been shaped and broken into lines. It never changes, so it may be kept.
// Its coordinates count from its top left, and its byte indices are those of the text as it was given, with any tags.
type Layout struct {
	lines     []line // at least one
	size      pack.Vec
	graphemes int
	truncated bool
	missing   []rune
}

type line struct {
	text                  string
	cells                 []cell // in reading order
	glyphs                []placedGlyph
	left, width           float64
	top, baseline, height float64
	end                   int  // the byte index after its last grapheme
	rightToLeft           bool // its paragraph's direction
	wrapped               bool // the next line goes on from end
}

// cell is the room of one grapheme, counted from the left of its line.
type cell struct {
	x, width    float64
	offset      int32
	rightToLeft bool
}

// placedGlyph is a glyph or an inline image, counted from the left end of its line's baseline.
type placedGlyph struct {
	face     typeface // nil for an image
	look     *span
	at       pack.Vec
	id       glyphID
	grapheme int32 // how many come before it in the text
}

// Layout shapes a text and breaks it into lines. A nil style is the zero one.
//
// The result is cached, and asking again allocates nothing. It needs no drawing, so it works in a tick, and it has the same
// numbers on every machine unless it uses [SystemFonts].
func (s *System) Layout(content string, style *Style) (*Layout, error) {
	if len(content) > maxBytes {
		return nil, fmt.Errorf("the text has %d bytes, and the limit is %d", len(content), maxBytes)
	}
	if style == nil {
		style = &Style{}
	}
	cache := &s.layouts
	cache.setKey(content, style, s.Language(), s.images.Version())
	entry := cache.find(s.host.FramesRun())
	if entry == nil {
		own := *style // so that the caller's stays on its stack
		own.Fonts = slices.Clone(style.Fonts)
		layout, err := s.build(content, &own)
		cache.setKey(content, style, s.Language(), s.images.Version())
		entry = cache.add(layout, err, s.host.FramesRun())
	}
	return entry.layout, entry.err
}

// Size returns the size of the text itself: its width is that of the longest line, and not the wrap.
// An empty text is one line tall.
func (l *Layout) Size() pack.Vec { return l.size }

// Graphemes returns how many steps a typewriter takes to show it all. A typed line end counts as one, and so does an image.
func (l *Layout) Graphemes() int { return l.graphemes }

// Baseline returns how far the first line's baseline is from the top.
func (l *Layout) Baseline() float64 { return l.lines[0].baseline }

// Truncated reports whether the style's MaxLines has left some of the text out.
func (l *Layout) Truncated() bool { return l.truncated }

// Missing returns the first 64 different characters that none of the fonts has. They show as boxes.
func (l *Layout) Missing() []rune { return slices.Clone(l.missing) }

// Lines returns the text of each line in reading order, without tags, line ends and the spaces at a break.
// A hyphen or an ellipsis that was added is there, and an image is U+FFFC.
func (l *Layout) Lines() []string {
	lines := make([]string, len(l.lines))
	for i := range l.lines {
		lines[i] = l.lines[i].text
	}
	return lines
}
