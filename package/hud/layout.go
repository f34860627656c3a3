package hud

import (
	"strings"
	"unicode"
	"unicode/utf8"

	pack "github.com/jengine-go/jengine/package"
	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// line is one row of text after wrapping.
type line struct {
	text  string
	width float64 // in pixels
}

// cluster is what a reader takes for one character: a letter with its accents, say. A line never ends inside one.
type cluster struct {
	start, end int     // in the paragraph, in bytes
	width      float64 // in pixels
	isSpace    bool
	// mayStartLine says that a line may break before it with no space there, as in Chinese and Japanese.
	mayStartLine bool
}

// layout breaks text into lines, which are good until the next call, and returns its size.
func (s *System) layout(t *Text, textFace *face) (lines []line, size pack.Vec) {
	s.lines = s.lines[:0]
	// A font has "é" more often than it has an accent by itself, and there is no shaping to put that over a letter.
	text := norm.NFC.String(t.Text)
	text = strings.ReplaceAll(text, "\u2028", "\n") // Unicode's line separator
	text = strings.ReplaceAll(text, "\u2029", "\n") // and its paragraph separator
	for paragraph := range strings.SplitSeq(text, "\n") {
		s.addParagraph(strings.TrimSuffix(paragraph, "\r"), textFace, t.Wrap)
	}
	for _, l := range s.lines {
		size.X = max(size.X, l.width)
	}
	size.Y = float64(float64(len(s.lines))*(textFace.lineHeight+t.Spacing)) - t.Spacing
	return s.lines, size
}

// addParagraph adds a paragraph's lines. Even an empty one takes a line.
func (s *System) addParagraph(paragraph string, textFace *face, wrap float64) {
	width := textFace.width(paragraph)
	mustWrap := wrap > 0 && width > wrap
	if !mustWrap {
		s.lines = append(s.lines, line{text: paragraph, width: width})
		return
	}
	s.clusters = appendClusters(s.clusters[:0], paragraph, textFace)
	for rest := s.clusters; len(rest) > 0; {
		count := countFitting(rest, wrap)
		s.lines = append(s.lines, joinClusters(paragraph, rest[:count]))
		rest = rest[count:]
		for len(rest) > 0 && rest[0].isSpace { // the spaces at a break are dropped
			rest = rest[1:]
		}
	}
}

// countFitting returns how many clusters the first line takes: as many whole words as fit in wrap pixels. A word that is
// too long by itself is cut, after one that takes room. It returns 0 only if the first cluster is a space.
func countFitting(clusters []cluster, wrap float64) int {
	wholeWords := 0 // the count up to the last place where the line may break
	width := 0.0
	for i, c := range clusters {
		afterWord := i > 0 && !clusters[i-1].isSpace
		if afterWord && (c.isSpace || c.mayStartLine) {
			wholeWords = i
		}
		width += c.width
		switch {
		case width <= wrap || c.width == 0:
		case wholeWords > 0 || c.isSpace:
			return wholeWords
		case width > c.width: // the line has something else to show
			return i
		}
	}
	return len(clusters)
}

func joinClusters(paragraph string, clusters []cluster) (joined line) {
	for _, c := range clusters {
		joined.text = paragraph[clusters[0].start:c.end]
		joined.width += c.width
	}
	return joined
}

// appendClusters splits a paragraph by Unicode's rules. Of the places where those let a line break, it marks only the
// ones beside writing that has no spaces between its words. So "well-known" and "3/4" stay whole.
func appendClusters(clusters []cluster, paragraph string, textFace *face) []cluster {
	start := 0
	afterUnspaced := false
	// A segment runs from one place where a line may break to the next. uniseg takes -1 as the state at the start.
	for rest, lineState := paragraph, -1; rest != ""; {
		var segment string
		segment, rest, _, lineState = uniseg.FirstLineSegmentInString(rest, lineState)
		segmentStart := start
		for clusterState := -1; segment != ""; {
			var text string
			var columns int
			text, segment, columns, clusterState = uniseg.FirstGraphemeClusterInString(segment, clusterState)
			first, _ := utf8.DecodeRuneInString(text)
			unspaced := isUnspaced(first, columns)
			clusters = append(clusters, cluster{
				start: start, end: start + len(text), width: textFace.width(text),
				isSpace:      isBreakingSpace(first),
				mayStartLine: start == segmentStart && (unspaced || afterUnspaced),
			})
			start += len(text)
			afterUnspaced = unspaced
		}
	}
	return clusters
}

// isBreakingSpace reports whether a character is a space or a tab that a line may break at. The no-break spaces are not.
func isBreakingSpace(r rune) bool {
	const zeroWidthSpace, noBreakSpaces = '\u200b', "\u00a0\u2007\u202f"
	return r == '\t' || r == zeroWidthSpace || unicode.Is(unicode.Zs, r) && !strings.ContainsRune(noBreakSpaces, r)
}

// isUnspaced reports whether a character is of Chinese or Japanese, with their signs. Most of those take two columns of
// a terminal. Korean does too, but it has spaces between its words.
func isUnspaced(r rune, columns int) bool {
	isWide := columns == 2
	return isWide && !unicode.Is(unicode.Hangul, r) || unicode.Is(unicode.Katakana, r)
}
