package lua

import (
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// patternSpecials are the characters that make a pattern more than plain text.
const patternSpecials = "^$*+?.([%-"

// newMatcher reads a text and a pattern from the first two arguments. A pattern that starts with ^ is anchored.
func (v *vm) newMatcher(l *glua.LState) (m matcher, anchored bool) {
	text := checkString(l, 1)
	pattern, anchored := strings.CutPrefix(checkString(l, 2), "^")
	return matcher{vm: v, l: l, text: text, pattern: pattern}, anchored
}

// startOffset reads the third argument of find or match, the position to start at, as an offset into the text.
func startOffset(l *glua.LState, text string) int {
	position := absolutePosition(optInt(l, 3, 1), len(text))
	return min(max(position-1, 0), len(text))
}

// captureValue returns a capture of the match from start to end. If the pattern has none, the first is the whole match.
func (m *matcher) captureValue(index, start, end int) glua.LValue {
	if index == 0 && len(m.captures) == 0 {
		return m.vm.piece(m.text[start:end], m.text)
	}
	if m.hasCapture(index) {
		switch m.captures[index].length {
		case positionCapture:
			return glua.LNumber(m.captures[index].start + 1)
		case unclosedCapture:
			m.l.RaiseError("unfinished capture")
		}
	}
	return m.vm.piece(m.captureText(index), m.text)
}

// pushCaptures pushes the captures of a match, and returns their count.
func (m *matcher) pushCaptures(start, end int) int {
	for i := range m.captures {
		m.l.Push(m.captureValue(i, start, end))
	}
	return len(m.captures)
}

// pushCapturesOrMatch is pushCaptures, but pushes the whole match if the pattern has no captures.
func (m *matcher) pushCapturesOrMatch(start, end int) int {
	if len(m.captures) == 0 {
		return push(m.l, m.vm.piece(m.text[start:end], m.text))
	}
	return m.pushCaptures(start, end)
}

// stringFind is string.find(text, pattern, from?, plain?).
func (v *vm) stringFind(l *glua.LState) int {
	m, anchored := v.newMatcher(l)
	from := startOffset(l, m.text)
	wanted := checkString(l, 2) // with the ^ that m.pattern has lost
	if l.ToBool(4) || !strings.ContainsAny(wanted, patternSpecials) {
		return v.findPlain(l, m.text, wanted, from)
	}
	start, end := m.search(from, anchored)
	if end == noMatch {
		return push(l, glua.LNil)
	}
	count := push(l, glua.LNumber(start+1), glua.LNumber(end))
	return count + m.pushCaptures(start, end)
}

// findPlain is stringFind for text that is not a pattern.
func (v *vm) findPlain(l *glua.LState, text, wanted string, from int) int {
	i := strings.Index(text[from:], wanted)
	if i < 0 {
		v.countWork(l, (len(text)-from)/bytesSearchedPerInstruction)
		return push(l, glua.LNil)
	}
	v.countWork(l, (i+len(wanted))/bytesSearchedPerInstruction)
	start := from + i
	return push(l, glua.LNumber(start+1), glua.LNumber(start+len(wanted)))
}

// stringMatch is string.match(text, pattern, from?).
func (v *vm) stringMatch(l *glua.LState) int {
	m, anchored := v.newMatcher(l)
	start, end := m.search(startOffset(l, m.text), anchored)
	if end == noMatch {
		return push(l, glua.LNil)
	}
	return m.pushCapturesOrMatch(start, end)
}

// stringGmatch is string.gmatch(text, pattern). As in Lua 5.1, a ^ does not anchor it.
func (v *vm) stringGmatch(l *glua.LState) int {
	m := matcher{vm: v, text: checkString(l, 1), pattern: checkString(l, 2)}
	from := glua.UpvalueIndex(1) // the offset to go on from is an upvalue, so that a snapshot captures it
	step := func(l *glua.LState) int {
		m.l = l     // each step may be called from a different thread
		m.depth = 0 // an error in the last step may have left it raised
		start, end := m.search(l.ToInt(from), false)
		if end == noMatch {
			return 0
		}
		l.Replace(from, glua.LNumber(max(end, start+1))) // an empty match must not be found again
		return m.pushCapturesOrMatch(start, end)
	}
	if v.memory != nil { // which finds a string in an upvalue, but not in a Go closure
		return push(l, l.NewClosure(step, glua.LNumber(0), glua.LString(m.text), glua.LString(m.pattern)))
	}
	return push(l, l.NewClosure(step, glua.LNumber(0)))
}

// stringGsub is string.gsub(text, pattern, replacement, limit?).
func (v *vm) stringGsub(l *glua.LState) int {
	m, anchored := v.newMatcher(l)
	_, isText := asText(l.Get(3))
	_, isView := held[view](l.Get(3))
	if !isText && !isView {
		l.CheckTypes(3, glua.LTString, glua.LTNumber, glua.LTTable, glua.LTFunction)
	}
	limit := optInt(l, 4, len(m.text)+1)
	if anchored {
		limit = min(limit, 1)
	}
	var out strings.Builder
	count := 0
	written := 0 // how much of the text has been copied or replaced
	for from := 0; count < limit; count++ {
		start, end := m.search(from, anchored)
		if end == noMatch {
			break
		}
		v.writeLimited(l, &out, m.text[written:start])
		m.writeReplacement(&out, l.Get(3), start, end)
		written = end
		from = max(end, start+1) // an empty match must not be found again
	}
	v.writeLimited(l, &out, m.text[written:])
	return push(l, glua.LString(out.String()), glua.LNumber(count))
}

// writeReplacement writes what takes the place of one match. The replacement is a template, a table or a function.
func (m *matcher) writeReplacement(out *strings.Builder, replacement glua.LValue, start, end int) {
	if template, ok := asText(replacement); ok {
		m.writeTemplate(out, template, start, end)
		return
	}
	l := m.l
	var value glua.LValue
	if replacement.Type() != glua.LTFunction {
		value = l.GetTable(replacement, m.captureValue(0, start, end))
	} else {
		l.Push(replacement)
		argCount := m.pushCapturesOrMatch(start, end)
		l.Call(argCount, 1)
		value = pop(l)
	}
	if glua.LVIsFalse(value) { // nil and false keep the match as it is
		m.vm.writeLimited(l, out, m.text[start:end])
		return
	}
	text, ok := asText(value)
	if !ok {
		l.RaiseError("invalid replacement value (a %s)", value.Type())
	}
	m.vm.writeLimited(l, out, text)
}

// writeTemplate writes a template in which %0 is the match, %1 to %9 are its captures, and % escapes anything else.
func (m *matcher) writeTemplate(out *strings.Builder, template string, start, end int) {
	for {
		plain, rest, _ := strings.Cut(template, "%")
		m.vm.writeLimited(m.l, out, plain)
		if rest == "" {
			return
		}
		var text string
		switch escaped := rest[0]; {
		case escaped == '0':
			text = m.text[start:end]
		case isDigit(escaped):
			text, _ = asText(m.captureValue(int(escaped-'1'), start, end))
		default:
			text = rest[:1]
		}
		m.vm.writeLimited(m.l, out, text)
		template = rest[1:]
	}
}
