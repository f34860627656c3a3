package text

import (
	"image"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
	pack "github.com/jengine-go/jengine/package"
)

// spacesPerTab is the fixed width of a tab. There are no tab stops.
const spacesPerTab = 4

// shaper turns the graphemes of one line into glyphs. It keeps its buffers from one line to the next.
type shaper struct {
	bidi      bidi.Paragraph
	segmenter segmenter.Segmenter

	runes  []rune
	owners []int // for each rune, its grapheme's place in the line
	runs   []run
	shaped []shapedGlyph
	glyphs []placedGlyph // the result: each has its place on the line, and its grapheme's number within that
}

// run is a stretch of a line with one font, size, script and direction.
type run struct {
	line        []rune // all of it, since a letter's form depends on its neighbours
	owners      []int  // for each of those runes, its grapheme's place in the line
	start, end  int    // within line
	first, stop int    // the same in graphemes
	script      language.Script
	language    language.Language
	level       level
	rightToLeft bool
}

// shapedGlyph is what a font makes of a run, in its own units.
type shapedGlyph struct {
	id      glyphID
	cluster int // the first of the line's runes that it stands for
	advance int
	offset  image.Point
}

// shapeLine fills s.glyphs, sets each grapheme's x and width, and returns the width of them all.
func (s *shaper) shapeLine(line []grapheme, tag string) float64 {
	s.splitRuns(line, language.NewLanguage(tag))
	putInVisualOrder(s.runs)
	s.glyphs = s.glyphs[:0]
	x := 0.0
	for i := range s.runs {
		r := &s.runs[i]
		switch first := &line[r.first]; {
		case first.collapsed:
			for j := r.first; j < r.stop; j++ {
				line[j].x, line[j].width = x, 0
			}
		case first.look.image != nil:
			first.x, first.width = x, imageSize(first.look).X
			s.glyphs = append(s.glyphs, placedGlyph{look: first.look, at: pack.V(x, 0), grapheme: int32(r.first)})
			x += first.width
		default:
			x = s.shapeRun(line, r, x)
		}
	}
	return x
}

// imageSize returns the size of an inline image, which is one em tall.
func imageSize(look *span) pack.Vec {
	return pack.V(look.size*look.image.Size.X/max(look.image.Size.Y, 1), look.size)
}

func (s *shaper) splitRuns(line []grapheme, tag language.Language) {
	s.runes, s.owners, s.runs = s.runes[:0], s.owners[:0], s.runs[:0]
	for i := range line {
		g := &line[i]
		if i == 0 || !shapedTogether(&line[i-1], g) {
			s.runs = append(s.runs, run{
				start: len(s.runes), first: i, script: g.script, language: tag, level: g.level, rightToLeft: g.level.rightToLeft(),
			})
		}
		s.addRunes(g)
		for len(s.owners) < len(s.runes) {
			s.owners = append(s.owners, i)
		}
		current := &s.runs[len(s.runs)-1]
		current.end, current.stop = len(s.runes), i+1
	}
	for i := range s.runs {
		s.runs[i].line, s.runs[i].owners = s.runes, s.owners
	}
}

// addRunes stands in for the control characters, which a font would draw as boxes.
func (s *shaper) addRunes(g *grapheme) {
	const zeroWidthSpace = '\u200B'
	switch first := g.runes[0]; {
	case first == '\t':
		for range spacesPerTab {
			s.runes = append(s.runes, ' ')
		}
	case unicode.IsControl(first):
		s.runes = append(s.runes, zeroWidthSpace)
	default:
		s.runes = append(s.runes, g.runes...)
	}
}

// shapedTogether leaves colour out, so that a coloured letter still joins and kerns with its neighbours.
func shapedTogether(a, b *grapheme) bool {
	sameFont := a.face == b.face && a.look.size == b.look.size
	noImage := a.look.image == nil && b.look.image == nil
	return sameFont && noImage && a.script == b.script && a.level == b.level && a.collapsed == b.collapsed
}

// shapeRun places a run's glyphs from left, and returns where it ends.
func (s *shaper) shapeRun(line []grapheme, r *run, left float64) float64 {
	face := line[r.first].face
	scale := line[r.first].look.size / face.metrics().em
	pixels := func(units int) float64 { return float64(float64(units) * scale) } // the conversion keeps it from being fused
	s.shaped = face.shape(s.shaped[:0], r)

	const noGlyph = -1
	graphemes := line[r.first:r.stop]
	for i := range graphemes {
		graphemes[i].x, graphemes[i].width = left, noGlyph
	}
	pen := 0
	for _, shaped := range s.shaped {
		owner := s.owners[shaped.cluster]
		g := &line[owner]
		if g.width == noGlyph {
			g.x = left + pixels(pen)
		}
		if shaped.id != 0 || !g.isBlank() { // a space is blank even if the font lacks it
			at := pack.V(left+pixels(pen+shaped.offset.X), pixels(shaped.offset.Y))
			s.glyphs = append(s.glyphs, placedGlyph{face: face, id: shaped.id, look: g.look, at: at, grapheme: int32(owner)})
		}
		pen += shaped.advance
		g.width = max(left+pixels(pen)-g.x, 0)
	}
	for start := 0; start < len(graphemes); {
		more := slices.IndexFunc(graphemes[start+1:], func(g grapheme) bool { return g.width != noGlyph })
		if more < 0 {
			more = len(graphemes) - start - 1
		}
		shareWidth(graphemes[start:start+1+more], r.rightToLeft)
		start += 1 + more
	}
	return left + max(pixels(pen), 0)
}

// shareWidth divides the width of a ligature, which its first grapheme has, among the letters in it, so that a caret can
// stand between them.
func shareWidth(ligature []grapheme, rightToLeft bool) {
	left, whole := ligature[0].x, max(ligature[0].width, 0)
	letters := 1
	for i := 1; i < len(ligature); i++ {
		if !ligature[i].isBlank() {
			letters++
		}
	}
	used := 0.0
	for i := range ligature {
		g := &ligature[i]
		g.width = 0
		if i == 0 || !g.isBlank() {
			g.width = whole / float64(letters)
		}
		g.x = left + used
		used += g.width
		if rightToLeft {
			g.x = left + whole - used
		}
	}
}
