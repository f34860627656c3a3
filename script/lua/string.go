package lua

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

func (v *vm) openString(library *glua.LTable) {
	v.define(library, functions{
		"rep": v.stringRep, "split": v.stringSplit, "sub": stringSub, "byte": v.stringByte, "char": stringChar,
		"upper": v.rewriting(shifting('a', 'z', 'A')), "lower": v.rewriting(shifting('A', 'Z', 'a')),
		"reverse": v.rewriting(slices.Reverse[[]byte]), "len": stringLen,
		"find": v.stringFind, "match": v.stringMatch, "gmatch": v.stringGmatch, "gfind": v.stringGmatch,
		"gsub": v.stringGsub, "format": v.stringFormat,
	})
}

// write adds to a string that a script is building, within the limits of length and time.
func (v *vm) write(l *glua.LState, out *strings.Builder, text string) {
	if len(text) > v.config.MaxString-out.Len() {
		v.raise(l, vmkit.TooLong(v.config.MaxString))
	}
	out.WriteString(text)
	v.charge(l, 1+len(text)/64)
}

// concat is the .. operator, over all the operands of a chain.
func (v *vm) concat(l *glua.LState) int {
	for top := l.GetTop(); top > 1; top = l.GetTop() {
		var room [8]string
		texts, length := room[:0], 0
		for i := top; i > 0; i-- {
			text, ok := asText(l.Get(i))
			if !ok {
				break
			}
			texts, length = append(texts, text), length+len(text)
		}
		if len(texts) < 2 {
			concatByMetamethod(l)
			continue
		}
		if length > v.config.MaxString {
			v.raise(l, vmkit.TooLong(v.config.MaxString))
		}
		v.charge(l, length/64)
		slices.Reverse(texts)
		l.Pop(len(texts))
		l.Push(glua.LString(strings.Join(texts, "")))
	}
	return 1
}

func concatByMetamethod(l *glua.LState) {
	left, right := l.Get(-2), l.Get(-1)
	method := l.GetMetaField(left, "__concat")
	if method == glua.LNil {
		method = l.GetMetaField(right, "__concat")
	}
	if method == glua.LNil {
		bad := l.GetTop()
		if !glua.LVCanConvToString(left) {
			bad--
		}
		l.RaiseError("attempt to concatenate a %s value%s", l.Get(bad).Type(), argumentName(l, bad))
	}
	l.Insert(method, l.GetTop()-1)
	l.Call(2, 1)
}

func (v *vm) stringRep(l *glua.LState) int {
	text, count := checkString(l, 1), max(checkInt(l, 2), 0)
	if text != "" && count > v.config.MaxString/len(text) {
		v.raise(l, vmkit.TooLong(v.config.MaxString))
	}
	v.charge(l, count*len(text)/64)
	return push(l, glua.LString(strings.Repeat(text, count)))
}

func (v *vm) stringSplit(l *glua.LState) int {
	text := checkString(l, 1)
	parts := strings.SplitN(text, optString(l, 2, ","), vmkit.MaxValues+1)
	if len(parts) > vmkit.MaxValues {
		v.raise(l, fmt.Errorf("string.split: %w", vmkit.ErrTooLarge))
	}
	v.charge(l, len(parts)+len(text)/64)
	list := l.CreateTable(len(parts), 0)
	for _, part := range parts {
		list.Append(glua.LString(part))
	}
	return push(l, list)
}

// absolute turns a position that may count from the end into one that counts from 1.
func absolute(position, length int) int {
	if position < 0 {
		return max(length+position+1, 0)
	}
	return position
}

func substring(text string, first, last int) string {
	first, last = max(absolute(first, len(text)), 1), min(absolute(last, len(text)), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

func stringSub(l *glua.LState) int {
	return push(l, glua.LString(substring(checkString(l, 1), checkInt(l, 2), optInt(l, 3, -1))))
}

func stringLen(l *glua.LState) int { return push(l, glua.LNumber(len(checkString(l, 1)))) }

func (v *vm) stringByte(l *glua.LState) int {
	first := optInt(l, 2, 1)
	text := substring(checkString(l, 1), first, optInt(l, 3, first))
	if len(text) > maxUnpack {
		l.RaiseError("string slice too long")
	}
	for i := range len(text) {
		v.charge(l, 1)
		l.Push(glua.LNumber(text[i]))
	}
	return len(text)
}

func stringChar(l *glua.LState) int {
	out := make([]byte, l.GetTop())
	for i := range out {
		code := checkInt(l, i+1)
		if code < 0 || code > 255 {
			l.ArgError(i+1, "invalid value")
		}
		out[i] = byte(code)
	}
	return push(l, glua.LString(out))
}

// rewriting makes a function of one that changes a string's bytes in place.
func (v *vm) rewriting(change func([]byte)) glua.LGFunction {
	return func(l *glua.LState) int {
		text := []byte(checkString(l, 1))
		v.charge(l, len(text)/16)
		change(text)
		return push(l, glua.LString(text))
	}
}

// shifting changes the case of ASCII letters only, so that other bytes stay as they are.
func shifting(first, last, to byte) func([]byte) {
	return func(text []byte) {
		for i, c := range text {
			if first <= c && c <= last {
				text[i] = c - first + to
			}
		}
	}
}
