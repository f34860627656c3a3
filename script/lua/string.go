package lua

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// openString replaces gopher-lua's string functions, and makes them the methods of every string.
func (v *vm) openString(library *glua.LTable) {
	v.define(library, functions{
		"byte":    v.stringByte,
		"char":    stringChar,
		"find":    v.stringFind,
		"format":  v.stringFormat,
		"gfind":   v.stringGmatch,
		"gmatch":  v.stringGmatch,
		"gsub":    v.stringGsub,
		"len":     stringLen,
		"lower":   v.byteTransform(changeCase('A', 'Z', 'a')),
		"match":   v.stringMatch,
		"rep":     v.stringRep,
		"reverse": v.byteTransform(slices.Reverse[[]byte]),
		"split":   v.stringSplit,
		"sub":     v.stringSub,
		"upper":   v.byteTransform(changeCase('a', 'z', 'A')),
	})
	v.stringMetatable = v.root.CreateTable(0, 1)
	v.stringMetatable.RawSetString("__index", library)
	v.root.SetMetatable(glua.LString(""), v.stringMetatable)
}

// writeLimited adds to a string that a script is building, within the limits of length and work.
func (v *vm) writeLimited(l *glua.LState, out *strings.Builder, text string) {
	if len(text) > v.config.MaxString-out.Len() {
		v.raise(l, vmkit.StringTooLong(v.config.MaxString))
	}
	if isFull := out.Len()+len(text) > out.Cap(); isFull {
		v.reserve(l, out.Len()+len(text))
	}
	out.WriteString(text)
	v.countWork(l, 1+len(text)/bytesCopiedPerInstruction)
}

// stringRep is string.rep(text, count).
func (v *vm) stringRep(l *glua.LState) int {
	text := checkString(l, 1)
	count := max(checkInt(l, 2), 0)
	if text != "" && count > v.config.MaxString/len(text) {
		v.raise(l, vmkit.StringTooLong(v.config.MaxString))
	}
	v.reserve(l, count*len(text))
	v.countWork(l, count*len(text)/bytesCopiedPerInstruction)
	return push(l, glua.LString(strings.Repeat(text, count)))
}

// stringSplit is string.split(text, separator?).
func (v *vm) stringSplit(l *glua.LState) int {
	text, separator := checkString(l, 1), optString(l, 2, ",")
	if v.memory != nil {
		v.reserve(l, min(strings.Count(text, separator), vmkit.MaxValues)*2*slotSize)
	}
	parts := strings.SplitN(text, separator, vmkit.MaxValues+1)
	if len(parts) > vmkit.MaxValues {
		v.raise(l, fmt.Errorf("string.split: %w", vmkit.ErrTooLarge))
	}
	v.countWork(l, len(parts)+len(text)/bytesCopiedPerInstruction)
	list := l.CreateTable(len(parts), 0)
	for _, part := range parts {
		list.Append(v.piece(part, text))
	}
	return push(l, list)
}

// absolutePosition turns a negative position, which counts from the end of a string, into one that counts from 1.
func absolutePosition(position, length int) int {
	if position < 0 {
		return max(length+position+1, 0)
	}
	return position
}

// substring returns the bytes between two of Lua's positions, both included.
func substring(text string, first, last int) string {
	first = max(absolutePosition(first, len(text)), 1)
	last = min(absolutePosition(last, len(text)), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

// stringSub is string.sub(text, first, last?).
func (v *vm) stringSub(l *glua.LState) int {
	text := checkString(l, 1)
	return push(l, v.piece(substring(text, checkInt(l, 2), optInt(l, 3, -1)), text))
}

func stringLen(l *glua.LState) int { return push(l, glua.LNumber(len(checkString(l, 1)))) }

// stringByte is string.byte(text, first?, last?).
func (v *vm) stringByte(l *glua.LState) int {
	first := optInt(l, 2, 1)
	text := substring(checkString(l, 1), first, optInt(l, 3, first))
	if len(text) > maxResults {
		l.RaiseError("string slice too long")
	}
	for i := range len(text) {
		v.countWork(l, 1)
		l.Push(glua.LNumber(text[i]))
	}
	return len(text)
}

// stringChar is string.char(...).
func stringChar(l *glua.LState) int {
	out := make([]byte, l.GetTop())
	for i := range out {
		code := checkInt(l, i+1)
		if code < 0 || code > math.MaxUint8 {
			l.ArgError(i+1, "invalid value")
		}
		out[i] = byte(code)
	}
	return push(l, glua.LString(out))
}

// byteTransform makes a library function that returns a copy of its string, with the bytes changed in place by change.
func (v *vm) byteTransform(change func([]byte)) glua.LGFunction {
	return func(l *glua.LState) int {
		text := []byte(checkString(l, 1))
		v.countWork(l, len(text)/bytesScannedPerInstruction)
		change(text)
		return push(l, glua.LString(text))
	}
}

// changeCase returns a function that moves the letters from first to last into the alphabet that starts at newFirst.
// Unlike strings.ToUpper, it leaves every byte that is not ASCII as it is.
func changeCase(first, last, newFirst byte) func([]byte) {
	return func(text []byte) {
		for i, c := range text {
			if first <= c && c <= last {
				text[i] = c - first + newFirst
			}
		}
	}
}
