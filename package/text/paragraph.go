package text

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

const softHyphen = '\u00AD'

// grapheme is what a reader takes for one character. Lines break, carets stand and typewriters stop only between two.
type grapheme struct {
	runes  []rune
	offset int // in the text as it was given, in bytes; addedOffset for a hyphen or an ellipsis of ours
	look   *span
	face   typeface
	script language.Script
	level  level

	startsWord bool // a line may break before it
	collapsed  bool // a space at a break, which takes no room

	x, width float64 // on its line, once that is shaped
}

const addedOffset = -1

// isSpace reports whether the grapheme may hang past the end of a line.
func (g *grapheme) isSpace() bool {
	const noBreakSpace, figureSpace, narrowNoBreakSpace = '\u00A0', '\u2007', '\u202F'
	r := g.runes[0]
	return len(g.runes) == 1 && unicode.IsSpace(r) && r != noBreakSpace && r != figureSpace && r != narrowNoBreakSpace
}

// isBlank reports whether the grapheme is never drawn, so that it needs no font of its own.
func (g *grapheme) isBlank() bool {
	return !slices.ContainsFunc(g.runes, func(r rune) bool {
		return !unicode.IsSpace(r) && !unicode.IsControl(r) && !harfbuzz.IsDefaultIgnorable(r)
	})
}

// paragraph is the text between two line ends that were typed.
type paragraph struct {
	runes     []rune
	graphemes []grapheme
	level     level
	look      *span // gives an empty line its height
	end       int   // the byte offset of its line end, or of the end of the text
	last      bool
}

// lineEndAt returns how many runes the line end at the start of some text has, which is 0 if there is none.
func lineEndAt(runes []rune) int {
	switch {
	case runes[0] == '\r' && len(runes) > 1 && runes[1] == '\n':
		return 2
	case isLineEnd(runes[0]):
		return 1
	}
	return 0
}

func isLineEnd(r rune) bool {
	switch r {
	case '\r', '\n', '\v', '\f', '\u001C', '\u001D', '\u001E', '\u0085', '\u2028', '\u2029':
		return true
	}
	return false
}

// nextParagraph analyses the paragraph that starts at a rune, and returns where the one after it starts.
func (b *builder) nextParagraph(start int) (p *paragraph, next int) {
	text := b.source
	end := start
	for end < len(text.runes) && lineEndAt(text.runes[end:]) == 0 {
		end++
	}
	p = &paragraph{runes: text.runes[start:end], look: b.base, end: b.length, last: end == len(text.runes)}
	if !p.last {
		p.look = text.spans[end]
		p.end = text.offsets[end]
		next = end + lineEndAt(text.runes[end:])
	}
	p.level = paragraphLevel(p.runes, b.style.Direction)
	if end > start {
		b.splitGraphemes(p, start)
		setLevels(&b.shaper.bidi, p)
		setScripts(p.graphemes)
		b.setFaces(p.graphemes)
	}
	return p, next
}

// splitGraphemes finds a paragraph's graphemes, and the places where Unicode lets a line break.
func (b *builder) splitGraphemes(p *paragraph, start int) {
	segmenter := &b.shaper.segmenter
	segmenter.Init(p.runes)
	words := segmenter.LineIterator()
	nextWord := 0
	p.graphemes = make([]grapheme, 0, len(p.runes))
	for graphemes := segmenter.GraphemeIterator(); graphemes.Next(); {
		found := graphemes.Grapheme()
		for nextWord < found.Offset && words.Next() {
			word := words.Line()
			nextWord = word.Offset + len(word.Text)
		}
		p.graphemes = append(p.graphemes, grapheme{
			runes: p.runes[found.Offset : found.Offset+len(found.Text)], startsWord: nextWord == found.Offset,
			offset: b.source.offsets[start+found.Offset], look: b.source.spans[start+found.Offset],
		})
	}
}

// setScripts gives spaces, digits and punctuation the script of the letters before them, or else of the first letter.
func setScripts(graphemes []grapheme) {
	current := language.Common
	for i := range graphemes {
		if own := language.LookupScript(graphemes[i].runes[0]); own.Strong() && own != language.Unknown {
			if current == language.Common {
				for before := range i {
					graphemes[before].script = own
				}
			}
			current = own
		}
		graphemes[i].script = current
	}
}

// setFaces picks each grapheme's font, and notes the characters that none has.
func (b *builder) setFaces(graphemes []grapheme) {
	for i := range graphemes {
		g := &graphemes[i]
		blank := g.look.image != nil || g.isBlank()
		// A space stays in the font of the word before it, whose kerning may count on that.
		if blank && i > 0 && graphemes[i-1].look.fonts == g.look.fonts && graphemes[i-1].face.has(' ') {
			g.face = graphemes[i-1].face
			continue
		}
		if blank {
			g.face, _ = g.look.fonts.choose([]rune{' '}, b.language)
			continue
		}
		face, whole := g.look.fonts.choose(g.runes, b.language)
		g.face = face
		if !whole {
			b.noteMissing(g)
		}
	}
}

// maxMissing bounds the list of missing characters, which is searched for each new one.
const maxMissing = 64

func (b *builder) noteMissing(g *grapheme) {
	for _, r := range g.runes {
		missing := &b.layout.missing
		if len(*missing) < maxMissing && !hasAll(g.face.has, []rune{r}) && !slices.Contains(*missing, r) {
			*missing = append(*missing, r)
		}
	}
}
