package lua

import (
	"strings"

	glua "github.com/yuin/gopher-lua"
)

const (
	maxCaptures     = 32
	maxPatternDepth = 5000 // of choices still open

	unclosed     = -1 // as a capture's length
	positionOnly = -2
	noMatch      = -1
)

// matcher matches Lua patterns by backtracking. gopher-lua's own has no %f, and cannot be stopped.
type matcher struct {
	vm            *vm
	l             *glua.LState
	text, pattern string
	captures      []capture
	depth         int
}

type capture struct{ start, length int }

// search returns the bounds of the first match that starts at or after from, or noMatch.
func (m *matcher) search(from int, anchored bool) (start, end int) {
	for start = from; start <= len(m.text); start++ {
		m.captures = m.captures[:0]
		if end = m.match(start, 0); end != noMatch || anchored {
			return start, end
		}
	}
	return start, noMatch
}

// match returns where the pattern from p on ends, if it matches the text at s.
func (m *matcher) match(s, p int) int {
	if m.depth++; m.depth > maxPatternDepth {
		m.l.RaiseError("pattern too complex")
	}
	for final := false; !final && s != noMatch && p < len(m.pattern); {
		m.vm.charge(m.l, 1)
		s, p, final = m.step(s, p)
	}
	m.depth--
	return s
}

// step matches one item. If that takes matching the rest of the pattern too, its result is final.
func (m *matcher) step(s, p int) (end, next int, final bool) {
	switch rest := m.pattern[p:]; {
	case rest[0] == '(':
		return m.open(s, p+1), 0, true
	case rest[0] == ')':
		return m.close(s, p+1), 0, true
	case rest == "$":
		return orNoMatch(s, s == len(m.text)), 0, true
	case strings.HasPrefix(rest, "%b"):
		return m.balanced(s, rest[2:]), p + 4, false
	case strings.HasPrefix(rest, "%f"):
		if !strings.HasPrefix(rest, "%f[") {
			m.l.RaiseError("%s", "missing '[' after '%f' in pattern")
		}
		set := m.item(p + 2)
		return orNoMatch(s, !accepts(set, m.byteAt(s-1)) && accepts(set, m.byteAt(s))), p + 2 + len(set), false
	case len(rest) > 1 && rest[0] == '%' && inClass('d', rest[1]):
		i := int(rest[1]) - '1'
		if 0 <= i && i < len(m.captures) && m.captures[i].length == positionOnly {
			return noMatch, 0, true
		}
		earlier := m.closed(i)
		m.vm.charge(m.l, len(earlier)/64)
		return orNoMatch(s+len(earlier), strings.HasPrefix(m.text[s:], earlier)), p + 2, false
	}
	return m.repeat(s, p)
}

func (m *matcher) repeat(s, p int) (end, next int, final bool) {
	item := m.item(p)
	next = p + len(item)
	fits := func(at int) bool { return at < len(m.text) && accepts(item, m.text[at]) }
	if next == len(m.pattern) || !strings.Contains("?*+-", m.pattern[next:next+1]) {
		return orNoMatch(s+1, fits(s)), next, false
	}
	least, most := s, s
	switch m.pattern[next] {
	case '-':
		for ; ; s++ {
			if end = m.match(s, next+1); end != noMatch || !fits(s) {
				return end, 0, true
			}
		}
	case '?':
		if fits(s) {
			most++
		}
	case '+':
		least++
		fallthrough
	default:
		for fits(most) {
			if most++; most%16 == 0 {
				m.vm.charge(m.l, 3+len(item))
			}
		}
	}
	for end = noMatch; end == noMatch && most >= least; most-- {
		end = m.match(most, next+1)
	}
	return end, 0, true
}

func orNoMatch(end int, matched bool) int {
	if matched {
		return end
	}
	return noMatch
}

func (m *matcher) byteAt(s int) byte {
	if s < 0 || s >= len(m.text) {
		return 0
	}
	return m.text[s]
}

func (m *matcher) open(s, p int) int {
	if len(m.captures) == maxCaptures {
		m.l.RaiseError("too many captures")
	}
	length, before := unclosed, len(m.captures)
	if strings.HasPrefix(m.pattern[p:], ")") {
		length, p = positionOnly, p+1
	}
	m.captures = append(m.captures, capture{s, length})
	end := m.match(s, p)
	if end == noMatch {
		m.captures = m.captures[:before]
	}
	return end
}

func (m *matcher) close(s, p int) int {
	i := len(m.captures) - 1
	for i >= 0 && m.captures[i].length != unclosed {
		i--
	}
	if i < 0 {
		m.l.RaiseError("invalid pattern capture")
	}
	m.captures[i].length = s - m.captures[i].start
	end := m.match(s, p)
	if end == noMatch {
		m.captures[i].length = unclosed
	}
	return end
}

func (m *matcher) closed(i int) string {
	if i < 0 || i >= len(m.captures) || m.captures[i].length < 0 {
		m.l.RaiseError("invalid capture index")
	}
	return m.text[m.captures[i].start:][:m.captures[i].length]
}

func (m *matcher) balanced(s int, pair string) int {
	if len(pair) < 2 {
		m.l.RaiseError("unbalanced pattern")
	}
	if s == len(m.text) || m.text[s] != pair[0] {
		return noMatch
	}
	for open, i := 1, s+1; i < len(m.text); i++ {
		m.vm.charge(m.l, 1)
		switch m.text[i] {
		case pair[1]:
			if open--; open == 0 {
				return i + 1
			}
		case pair[0]:
			open++
		}
	}
	return noMatch
}

// item returns the character, class or set that starts at p.
func (m *matcher) item(p int) string {
	rest := m.pattern[p:]
	switch rest[0] {
	case '%':
		if len(rest) == 1 {
			m.l.RaiseError("%s", "malformed pattern (ends with '%')")
		}
		return rest[:2]
	case '[':
		first := 1
		if strings.HasPrefix(rest, "[^") {
			first = 2
		}
		for i := first; i < len(rest); i++ {
			if rest[i] == '%' {
				i++
			} else if rest[i] == ']' && i > first {
				m.vm.charge(m.l, i/16)
				return rest[:i+1]
			}
		}
		m.l.RaiseError("malformed pattern (missing ']')")
	}
	return rest[:1]
}

func accepts(item string, c byte) bool {
	switch item[0] {
	case '.':
		return true
	case '%':
		return inClass(item[1], c)
	case '[':
		set, negated := strings.CutPrefix(item[1:len(item)-1], "^")
		return inSet(set, c) != negated
	}
	return item[0] == c
}

func inSet(set string, c byte) (found bool) {
	for set != "" && !found {
		switch {
		case len(set) > 1 && set[0] == '%':
			found, set = inClass(set[1], c), set[2:]
		case len(set) > 2 && set[1] == '-':
			found, set = set[0] <= c && c <= set[2], set[3:]
		default:
			found, set = set[0] == c, set[1:]
		}
	}
	return found
}

func inClass(class, c byte) (found bool) {
	lower, upper, digit := 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9'
	switch class {
	case 'a', 'A':
		found = lower || upper
	case 'c', 'C':
		found = c < ' ' || c == 0x7f
	case 'd', 'D':
		found = digit
	case 'l', 'L':
		found = lower
	case 'p', 'P':
		found = ' ' < c && c < 0x7f && !lower && !upper && !digit
	case 's', 'S':
		found = c == ' ' || '\t' <= c && c <= '\r'
	case 'u', 'U':
		found = upper
	case 'w', 'W':
		found = lower || upper || digit
	case 'x', 'X':
		found = digit || 'a' <= c && c <= 'f' || 'A' <= c && c <= 'F'
	case 'z', 'Z':
		found = c == 0
	default:
		return class == c
	}
	return found == (class >= 'a')
}
