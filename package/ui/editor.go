package ui

import (
	"math"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// editor is the caret, the selection and the undo of one line of text. Places are byte indices, on the edges of graphemes.
// It knows nothing of widgets or keys.
type editor struct {
	caret, anchor int        // what is between them is selected
	undone, done  []revision `keep:"memory"`
	isTyping      bool       `keep:"memory"` // the last change was typing, which the next one joins for undo
}

// revision is a text as it was, and its selection.
type revision struct {
	text          string
	caret, anchor int
}

const maxUndo = 100

// fit keeps the caret in a text that something else may have changed.
func (e *editor) fit(line string) {
	onEdge := func(at int) int {
		if at >= len(line) {
			return len(line)
		}
		return graphemeBefore(line, max(at, 0)+1)
	}
	e.caret, e.anchor = onEdge(e.caret), onEdge(e.anchor)
}

func (e *editor) selection() (from, to int) { return min(e.caret, e.anchor), max(e.caret, e.anchor) }

// moveTo moves the caret. With selecting, the anchor stays.
func (e *editor) moveTo(at int, selecting bool) {
	e.caret, e.isTyping = at, false
	if !selecting {
		e.anchor = at
	}
}

// step moves the caret by a grapheme or a word. Without selecting, it first goes to that end of any selection.
func (e *editor) step(line string, forward, byWord, selecting bool) {
	from, to := e.selection()
	switch {
	case from != to && !selecting && !byWord && forward:
		e.moveTo(to, false)
	case from != to && !selecting && !byWord:
		e.moveTo(from, false)
	default:
		e.moveTo(nextEdge(line, e.caret, forward, byWord), selecting)
	}
}

// replace puts some text in place of the selection, and returns the new line. It leaves out what would make that longer than
// some graphemes.
func (e *editor) replace(line, typed string, most int) string {
	from, to := e.selection()
	result := line[:from] + typed + line[to:]
	if uniseg.GraphemeClusterCount(result) > most {
		room := most - uniseg.GraphemeClusterCount(line[:from]+line[to:])
		typed = typed[:indexOfGrapheme(typed, room)]
		result = line[:from] + typed + line[to:]
	}
	if result != line {
		if !e.isTyping || from != to || typed == " " { // so an undo takes back about a word
			e.done = append(e.done[max(len(e.done)-maxUndo+1, 0):], revision{text: line, caret: e.caret, anchor: e.anchor})
		}
		e.undone = nil
	}
	e.moveTo(from+len(typed), false)
	e.isTyping = typed != "" && result != line
	return result
}

// erase removes the selection, or else the grapheme or the word beside the caret.
func (e *editor) erase(line string, forward, byWord bool) string {
	if e.caret == e.anchor {
		e.anchor = nextEdge(line, e.caret, forward, byWord)
	}
	return e.replace(line, "", math.MaxInt)
}

// undo returns the line as it was before the last change, or with redo as it was before the last undo.
func (e *editor) undo(line string, redo bool) string {
	from, to := &e.done, &e.undone
	if redo {
		from, to = to, from
	}
	last := len(*from) - 1
	if last < 0 {
		return line
	}
	then := (*from)[last]
	*from = (*from)[:last]
	*to = append(*to, revision{text: line, caret: e.caret, anchor: e.anchor})
	e.caret, e.anchor, e.isTyping = then.caret, then.anchor, false
	return then.text
}

// indexOfGrapheme returns where a grapheme starts, counted from 0, or else the end.
func indexOfGrapheme(line string, number int) (at int) {
	for ; number > 0 && at < len(line); number-- {
		at = graphemeAfter(line, at)
	}
	return at
}

func graphemeAfter(line string, at int) int {
	grapheme, _, _, _ := uniseg.FirstGraphemeClusterInString(line[at:], -1)
	return at + len(grapheme)
}

// graphemeBefore returns the last edge of a grapheme that is before a place, or 0.
func graphemeBefore(line string, at int) (edge int) {
	for next := 0; next < at && edge < len(line); next = graphemeAfter(line, next) {
		edge = next
	}
	return edge
}

// nextEdge returns the edge of the next grapheme or word. A word is what lies between spaces.
func nextEdge(line string, at int, forward, byWord bool) int {
	switch {
	case forward && byWord:
		rest := strings.TrimLeftFunc(line[at:], unicode.IsSpace)
		return len(line) - len(strings.TrimLeftFunc(rest, isNotSpace))
	case forward:
		return graphemeAfter(line, at)
	case byWord:
		return len(strings.TrimRightFunc(strings.TrimRightFunc(line[:at], unicode.IsSpace), isNotSpace))
	default:
		return graphemeBefore(line, at)
	}
}

func isNotSpace(r rune) bool { return !unicode.IsSpace(r) }
