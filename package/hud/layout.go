package hud

import (
	"strings"

	pack "github.com/jengine-go/jengine/package"
)

// line is one row of text after wrapping.
type line struct {
	text  string
	width float64 // in pixels
}

// layout breaks text into lines, which are good until the next call, and returns its size.
func (s *System) layout(t *Text, textFace *face) (lines []line, size pack.Vec) {
	s.lines = s.lines[:0]
	for paragraph := range strings.SplitSeq(t.Text, "\n") {
		rest := strings.TrimSuffix(paragraph, "\r")
		for { // even an empty paragraph takes a line
			var next line
			next, rest = s.breakLine(rest, textFace, t.Wrap)
			s.lines = append(s.lines, next)
			size.X = max(size.X, next.width)
			if rest == "" {
				break
			}
		}
	}
	size.Y = float64(float64(len(s.lines))*(textFace.lineHeight+t.Spacing)) - t.Spacing
	return s.lines, size
}

// breakLine takes as many whole words as fit in wrap pixels, or all the text if wrap is 0. A word that is too long by
// itself is cut, after at least one character. The spaces at a break are dropped.
func (s *System) breakLine(text string, textFace *face, wrap float64) (first line, rest string) {
	var wholeWords line // the text up to the end of the last word
	width := 0.0
	previous := ' '
	for i, r := range text {
		advance := s.fonts.glyph(textFace, r).advance
		if r == ' ' && previous != ' ' {
			wholeWords = line{text: text[:i], width: width}
		}
		mayBreak := wrap > 0 && i > 0 && r != ' '
		if mayBreak && width+advance > wrap {
			first = wholeWords
			if first.text == "" {
				first = line{text: text[:i], width: width}
			}
			return first, strings.TrimLeft(text[len(first.text):], " ")
		}
		width += advance
		previous = r
	}
	return line{text: text, width: width}, ""
}
