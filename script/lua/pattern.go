package lua

import (
	"strings"

	glua "github.com/yuin/gopher-lua"
)

const (
	maxCaptures     = 32   // as in Lua
	maxPatternDepth = 5000 // nested calls of match: one for each capture or repeat that may yet be backtracked into
)

// noMatch takes the place of an end position when the pattern does not match.
const noMatch = -1

// These take the place of a capture's length.
const (
	unclosedCapture = -1 // its ")" has not been reached
	positionCapture = -2 // it is "()", which captures a position and no text
)

// matcher matches Lua patterns by backtracking. gopher-lua's own has no %f, and the limits cannot stop it.
//
// Positions are byte offsets from 0: pos is one in the text, and patternPos one in the pattern.
type matcher struct {
	vm            *vm
	l             *glua.LState
	text, pattern string
	captures      []capture
	depth         int
}

// capture is the part of the text that a pair of parentheses in the pattern has matched.
type capture struct{ start, length int }

// search returns the bounds of the first match that starts at or after from, or only at from if it is anchored.
// The end is noMatch if there is none.
func (m *matcher) search(from int, anchored bool) (start, end int) {
	for start = from; start <= len(m.text); start++ {
		m.captures = m.captures[:0]
		end = m.match(start, 0)
		if end != noMatch || anchored {
			return start, end
		}
	}
	return start, noMatch
}

// match matches the pattern from patternPos on against the text at pos. It returns where the match ends, or noMatch.
func (m *matcher) match(pos, patternPos int) int {
	m.depth++
	if m.depth > maxPatternDepth {
		m.l.RaiseError("pattern too complex")
	}
	for pos != noMatch && patternPos < len(m.pattern) {
		m.vm.countWork(m.l, 1)
		pos, patternPos = m.matchItem(pos, patternPos)
	}
	m.depth--
	return pos
}

// matchItem matches one item of the pattern, and returns where the text and the pattern go on. An item that may have to
// backtrack matches the rest of the pattern too, and so goes on at the pattern's end.
func (m *matcher) matchItem(pos, patternPos int) (end, next int) {
	switch rest := m.pattern[patternPos:]; {
	case rest[0] == '(':
		return m.openCapture(pos, patternPos+1), len(m.pattern)
	case rest[0] == ')':
		return m.closeCapture(pos, patternPos+1), len(m.pattern)
	case rest == "$":
		return endIf(pos == len(m.text), pos), len(m.pattern)
	case strings.HasPrefix(rest, "%b"):
		return m.matchBalanced(pos, rest[2:]), patternPos + len("%b()")
	case strings.HasPrefix(rest, "%f"):
		return m.matchFrontier(pos, patternPos+len("%f"))
	case len(rest) > 1 && rest[0] == '%' && isDigit(rest[1]):
		return m.matchBackReference(pos, int(rest[1])-'1'), patternPos + len("%1")
	}
	return m.matchClass(pos, patternPos)
}

// endIf returns end, or noMatch if matched is false.
func endIf(matched bool, end int) int {
	if matched {
		return end
	}
	return noMatch
}

// matchClass is matchItem for a character class, which one of ?, *, + and - may follow.
func (m *matcher) matchClass(pos, patternPos int) (end, next int) {
	class := m.classAt(patternPos)
	next = patternPos + len(class)
	if next < len(m.pattern) {
		rest, done := next+1, len(m.pattern)
		switch m.pattern[next] {
		case '-':
			return m.matchShortest(class, pos, rest), done
		case '?':
			longest := pos
			if m.acceptsAt(class, pos) {
				longest++
			}
			return m.matchLongest(pos, longest, rest), done
		case '*':
			return m.matchLongest(pos, m.endOfRun(class, pos), rest), done
		case '+':
			return m.matchLongest(pos+1, m.endOfRun(class, pos), rest), done
		}
	}
	return endIf(m.acceptsAt(class, pos), pos+1), next
}

// acceptsAt reports whether the text has a byte of the class at pos.
func (m *matcher) acceptsAt(class string, pos int) bool {
	return pos < len(m.text) && classAccepts(class, m.text[pos])
}

// endOfRun returns the first position from pos on that does not hold a byte of the class.
func (m *matcher) endOfRun(class string, pos int) int {
	// The work is counted once for a stretch of bytes. A long set costs more, because it is read again for each byte.
	const stretch, baseWork = 16, 3
	for m.acceptsAt(class, pos) {
		pos++
		if pos%stretch == 0 {
			m.vm.countWork(m.l, baseWork+len(class))
		}
	}
	return pos
}

// matchShortest skips as few bytes of the class as it takes for the rest of the pattern to match.
func (m *matcher) matchShortest(class string, pos, patternPos int) int {
	for ; ; pos++ {
		if end := m.match(pos, patternPos); end != noMatch || !m.acceptsAt(class, pos) {
			return end
		}
	}
}

// matchLongest tries the rest of the pattern at each position from last back to first.
func (m *matcher) matchLongest(first, last, patternPos int) int {
	for pos := last; pos >= first; pos-- {
		if end := m.match(pos, patternPos); end != noMatch {
			return end
		}
	}
	return noMatch
}

// matchFrontier is matchItem for the set after %f. It matches between a byte outside the set and one inside it.
func (m *matcher) matchFrontier(pos, patternPos int) (end, next int) {
	if !strings.HasPrefix(m.pattern[patternPos:], "[") {
		m.l.RaiseError("%s", "missing '[' after '%f' in pattern")
	}
	set := m.classAt(patternPos)
	entersSet := !classAccepts(set, m.byteAt(pos-1)) && classAccepts(set, m.byteAt(pos))
	return endIf(entersSet, pos), patternPos + len(set)
}

// byteAt returns 0 outside the text, which is how %f sees its two ends.
func (m *matcher) byteAt(pos int) byte {
	if pos < 0 || pos >= len(m.text) {
		return 0
	}
	return m.text[pos]
}

// matchBackReference matches the text of an earlier capture again, as %1 asks.
func (m *matcher) matchBackReference(pos, index int) int {
	if m.hasCapture(index) && m.captures[index].length == positionCapture {
		return noMatch
	}
	earlier := m.captureText(index)
	m.vm.countWork(m.l, len(earlier)/bytesCopiedPerInstruction)
	return endIf(strings.HasPrefix(m.text[pos:], earlier), pos+len(earlier))
}

// matchBalanced matches from an opening byte to the closing one that pairs with it, as %b() asks. The two bytes are the
// start of delimiters.
func (m *matcher) matchBalanced(pos int, delimiters string) int {
	if len(delimiters) < 2 {
		m.l.RaiseError("unbalanced pattern")
	}
	opener, closer := delimiters[0], delimiters[1]
	if pos == len(m.text) || m.text[pos] != opener {
		return noMatch
	}
	unclosed := 1
	for i := pos + 1; i < len(m.text); i++ {
		m.vm.countWork(m.l, 1)
		switch m.text[i] {
		case closer:
			unclosed--
			if unclosed == 0 {
				return i + 1
			}
		case opener:
			unclosed++
		}
	}
	return noMatch
}

// openCapture starts a capture and matches the rest of the pattern. If that fails, it takes the capture back.
func (m *matcher) openCapture(pos, patternPos int) int {
	count := len(m.captures)
	if count == maxCaptures {
		m.l.RaiseError("too many captures")
	}
	length := unclosedCapture
	if strings.HasPrefix(m.pattern[patternPos:], ")") {
		length = positionCapture
		patternPos++
	}
	m.captures = append(m.captures, capture{start: pos, length: length})
	end := m.match(pos, patternPos)
	if end == noMatch {
		m.captures = m.captures[:count]
	}
	return end
}

// closeCapture ends the innermost unclosed capture and matches the rest of the pattern. If that fails, it reopens it.
func (m *matcher) closeCapture(pos, patternPos int) int {
	i := len(m.captures) - 1
	for i >= 0 && m.captures[i].length != unclosedCapture {
		i--
	}
	if i < 0 {
		m.l.RaiseError("invalid pattern capture")
	}
	m.captures[i].length = pos - m.captures[i].start
	end := m.match(pos, patternPos)
	if end == noMatch {
		m.captures[i].length = unclosedCapture
	}
	return end
}

func (m *matcher) hasCapture(index int) bool { return 0 <= index && index < len(m.captures) }

// captureText returns the text of a closed capture, and raises an error for any other.
func (m *matcher) captureText(index int) string {
	if !m.hasCapture(index) || m.captures[index].length < 0 {
		m.l.RaiseError("invalid capture index")
	}
	c := m.captures[index]
	return m.text[c.start : c.start+c.length]
}
