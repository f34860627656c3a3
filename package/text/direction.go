package text

import (
	"reflect"
	"slices"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

// level is how deeply a character is nested in changes of direction. An odd one reads from right to left.
type level int8

func (l level) rightToLeft() bool { return l%2 == 1 }

func classOf(r rune) classes.Class {
	properties, _ := classes.LookupRune(r)
	return properties.Class()
}

// paragraphLevel returns the level of a paragraph: that of its first letter outside any isolate, unless one is asked for.
func paragraphLevel(paragraph []rune, asked Direction) level {
	switch asked {
	case LeftToRight:
		return 0
	case RightToLeft:
		return 1
	}
	isolates := 0
	for _, r := range paragraph {
		switch class := classOf(r); {
		case class == classes.LRI || class == classes.RLI || class == classes.FSI:
			isolates++
		case class == classes.PDI:
			isolates = max(isolates-1, 0)
		case isolates == 0 && class == classes.L:
			return 0
		case isolates == 0 && isLetter(class):
			return 1
		}
	}
	return 0
}

// setLevels runs Unicode's bidirectional algorithm over a paragraph.
func setLevels(algorithm *bidi.Paragraph, p *paragraph) {
	direction := bidi.LeftToRight
	if p.level.rightToLeft() {
		direction = bidi.RightToLeft
	}
	runes, graphemes := p.runes, p.graphemes
	for len(graphemes) > 0 {
		stretch := graphemes[:stretchLength(graphemes, p.level)]
		length := 0
		for i := range stretch {
			length += len(stretch[i].runes)
		}
		// The library's runs join levels of one direction, such as a number inside Arabic (2) and the English after it (0).
		// That English would then be put before the Arabic. The level of each character is only in this field.
		levels := reflect.ValueOf(algorithm.Segment(runes[:length], direction)).FieldByName("levels")
		at := 0
		for i := range stretch {
			stretch[i].level = level(levels.Index(at).Int())
			at += len(stretch[i].runes)
		}
		runes, graphemes = runes[length:], graphemes[len(stretch):]
	}
}

// stretchLength returns how many graphemes to order at once. The library takes quadratic time over brackets, digits and
// isolates, so a very long paragraph is cut before a letter of its own direction. Only a pair that spans the cut notices.
func stretchLength(graphemes []grapheme, paragraphLevel level) int {
	const most = 2048
	if len(graphemes) <= most {
		return len(graphemes)
	}
	for length := most; length > most/2; length-- {
		class := classOf(graphemes[length].runes[0])
		if isLetter(class) && (class != classes.L) == paragraphLevel.rightToLeft() {
			return length
		}
	}
	return most
}

func isLetter(class classes.Class) bool {
	return class == classes.L || class == classes.R || class == classes.AL
}

// putInVisualOrder turns runs from the order in which they are read into that in which they stand, from the left.
func putInVisualOrder(runs []run) {
	var deepest level
	for i := range runs {
		deepest = max(deepest, runs[i].level)
	}
	for depth := deepest; depth > 0; depth-- {
		for start := 0; start < len(runs); start++ {
			end := start
			for end < len(runs) && runs[end].level >= depth {
				end++
			}
			slices.Reverse(runs[start:end])
			start = end
		}
	}
}
