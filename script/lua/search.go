package lua

import (
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// newMatcher reads a text and a pattern from the first two arguments.
func (v *vm) newMatcher(l *glua.LState) (m matcher, anchored bool) {
	m = matcher{vm: v, l: l, text: checkString(l, 1)}
	m.pattern, anchored = strings.CutPrefix(checkString(l, 2), "^")
	return m, anchored
}

func startOf(l *glua.LState, text string) int {
	return min(max(absolute(optInt(l, 3, 1), len(text))-1, 0), len(text))
}

// captured returns a capture. With none, the first is the whole match.
func (m *matcher) captured(i, start, end int) glua.LValue {
	switch {
	case i == 0 && len(m.captures) == 0:
		return glua.LString(m.text[start:end])
	case i < len(m.captures) && m.captures[i].length == positionOnly:
		return glua.LNumber(m.captures[i].start + 1)
	case i < len(m.captures) && m.captures[i].length == unclosed:
		m.l.RaiseError("unfinished capture")
	}
	return glua.LString(m.closed(i))
}

func (m *matcher) pushCaptures(least, start, end int) int {
	count := max(len(m.captures), least)
	for i := range count {
		m.l.Push(m.captured(i, start, end))
	}
	return count
}

func (v *vm) stringFind(l *glua.LState) int {
	m, anchored := v.newMatcher(l)
	from := startOf(l, m.text)
	if plain := checkString(l, 2); l.ToBool(4) || !strings.ContainsAny(plain, "^$*+?.([%-") {
		v.charge(l, len(m.text)/256)
		if i := strings.Index(m.text[from:], plain); i >= 0 {
			return push(l, glua.LNumber(from+i+1), glua.LNumber(from+i+len(plain)))
		}
	} else if start, end := m.search(from, anchored); end != noMatch {
		return push(l, glua.LNumber(start+1), glua.LNumber(end)) + m.pushCaptures(0, start, end)
	}
	return push(l, glua.LNil)
}

func (v *vm) stringMatch(l *glua.LState) int {
	m, anchored := v.newMatcher(l)
	if start, end := m.search(startOf(l, m.text), anchored); end != noMatch {
		return m.pushCaptures(1, start, end)
	}
	return push(l, glua.LNil)
}

func (v *vm) stringGmatch(l *glua.LState) int {
	m, from := matcher{vm: v, text: checkString(l, 1), pattern: checkString(l, 2)}, 0
	return push(l, l.NewFunction(func(l *glua.LState) int {
		m.l, m.depth = l, 0
		start, end := m.search(from, false)
		if end == noMatch {
			return 0
		}
		from = max(end, start+1)
		return m.pushCaptures(1, start, end)
	}))
}

func (v *vm) stringGsub(l *glua.LState) int {
	m, anchored := v.newMatcher(l)
	l.CheckTypes(3, glua.LTString, glua.LTNumber, glua.LTTable, glua.LTFunction)
	limit := optInt(l, 4, len(m.text)+1)
	if anchored {
		limit = min(limit, 1)
	}
	var out strings.Builder
	count, copied := 0, 0
	for from := 0; count < limit; count++ {
		start, end := m.search(from, anchored)
		if end == noMatch {
			break
		}
		v.write(l, &out, m.text[copied:start])
		m.replace(&out, l.Get(3), start, end)
		copied, from = end, max(end, start+1)
	}
	v.write(l, &out, m.text[copied:])
	return push(l, glua.LString(out.String()), glua.LNumber(count))
}

func (m *matcher) replace(out *strings.Builder, with glua.LValue, start, end int) {
	l := m.l
	if template, ok := asText(with); ok {
		m.expand(out, template, start, end)
		return
	}
	if with.Type() == glua.LTTable {
		with = l.GetTable(with, m.captured(0, start, end))
	} else {
		l.Push(with)
		l.Call(m.pushCaptures(1, start, end), 1)
		with = l.Get(-1)
		l.Pop(1)
	}
	text, ok := asText(with)
	if glua.LVIsFalse(with) {
		text = m.text[start:end]
	} else if !ok {
		l.RaiseError("invalid replacement value (a %s)", with.Type())
	}
	m.vm.write(l, out, text)
}

func (m *matcher) expand(out *strings.Builder, template string, start, end int) {
	for {
		plain, rest, _ := strings.Cut(template, "%")
		if m.vm.write(m.l, out, plain); rest == "" {
			return
		}
		text := rest[:1]
		if text == "0" {
			text = m.text[start:end]
		} else if inClass('d', rest[0]) {
			text, _ = asText(m.captured(int(rest[0]-'1'), start, end))
		}
		m.vm.write(m.l, out, text)
		template = rest[1:]
	}
}
