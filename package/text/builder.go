package text

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// builder makes one layout.
type builder struct {
	shaper   *shaper
	style    *Style
	language string
	wrap     float64
	base     *span
	source   *source
	length   int // of the text as it was given, in bytes
	layout   *Layout
}

func (s *System) build(content string, style *Style) (_ *Layout, err error) {
	defer recoverDamage(&err)
	if err := style.check(); err != nil {
		return nil, err
	}
	fonts, err := s.fonts.list(slices.Concat(style.Fonts, s.projectFonts()))
	if err != nil {
		return nil, err
	}
	b := builder{
		shaper: &s.shaper, style: style, language: s.Language(), wrap: cmp.Or(style.Wrap, math.Inf(1)),
		base: &span{fonts: fonts, size: s.sizeOf(style, fonts.faces[0])}, length: len(content), layout: &Layout{},
	}
	if style.Markup {
		b.source, err = s.readMarkup(content, b.base)
	} else {
		b.source = readPlain(content, b.base)
	}
	if err != nil {
		return nil, err
	}
	b.addParagraphs()
	b.align()
	return b.layout, nil
}

func (s *System) sizeOf(style *Style, first typeface) float64 {
	if metrics := first.metrics(); metrics.bitmap && style.Size == 0 {
		return metrics.em
	}
	return cmp.Or(style.Size, s.settings.Size, defaultSize)
}

func (b *builder) addParagraphs() {
	for start := 0; ; {
		p, next := b.nextParagraph(start)
		if room := b.wrapParagraph(p); !room || p.last {
			return
		}
		b.layout.graphemes++ // the line end
		start = next
	}
}

// addLine adds the line that has just been shaped. end is the byte offset that follows it.
func (b *builder) addLine(p *paragraph, graphemes []grapheme, width float64, end int) {
	l := b.layout
	ascent, descent := lineExtents(p, graphemes)
	top := 0.0
	if len(l.lines) > 0 {
		above := &l.lines[len(l.lines)-1]
		top = above.top + max(above.height+b.style.Spacing, 0)
	}
	added := line{
		top: top, baseline: top + ascent, height: ascent + descent, width: width,
		end: end, rightToLeft: p.level.rightToLeft(), wrapped: end != p.end && !l.truncated,
		cells: make([]cell, 0, len(graphemes)), glyphs: slices.Clone(b.shaper.glyphs),
	}
	var words strings.Builder
	for i := range graphemes {
		g := &graphemes[i]
		if !g.collapsed {
			words.WriteString(string(g.runes))
		}
		if g.offset != addedOffset {
			added.cells = append(added.cells, cell{offset: int32(g.offset), x: g.x, width: g.width, rightToLeft: g.level.rightToLeft()})
		}
	}
	added.text = words.String()
	for i := range added.glyphs {
		// A hyphen or an ellipsis appears together with the grapheme before it.
		within := min(int(added.glyphs[i].grapheme), max(len(added.cells)-1, 0))
		added.glyphs[i].grapheme = int32(l.graphemes + within)
	}
	l.graphemes += len(added.cells)
	l.lines = append(l.lines, added)
	l.size.X = max(l.size.X, width)
	l.size.Y = max(l.size.Y, top+added.height)
}

// lineExtents returns the room that a line needs above and below its baseline, in whole pixels so that each line is sharp.
// The first font of a list always counts, so a line is no shorter for being all in a later one.
func lineExtents(p *paragraph, graphemes []grapheme) (ascent, descent float64) {
	include := func(face typeface, size float64) {
		metrics := face.metrics()
		ascent = max(ascent, math.Round(metrics.ascent*size/metrics.em))
		descent = max(descent, math.Round(metrics.descent*size/metrics.em))
	}
	if len(graphemes) == 0 {
		include(p.look.fonts.faces[0], p.look.size)
	}
	for i := range graphemes {
		g := &graphemes[i]
		include(g.look.fonts.faces[0], g.look.size)
		include(g.face, g.look.size)
	}
	return ascent, descent
}

// align sets each line within the width of the longest.
func (b *builder) align() {
	for i := range b.layout.lines {
		line := &b.layout.lines[i]
		line.left = float64((b.layout.size.X - line.width) * b.style.Align.share(line.rightToLeft))
	}
}
