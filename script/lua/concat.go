package lua

import (
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
)

// concat is the helper for the .. operator. Its arguments are all the operands of a chain. Like Lua, it works from the
// right: it joins each run of strings and numbers at once, and leaves any other pair to a metamethod.
func (v *vm) concat(l *glua.LState) int {
	for l.GetTop() > 1 {
		var buffer [8]string // most chains fit, and then the slice is not allocated
		texts := buffer[:0]
		length := 0
		for i := l.GetTop(); i > 0; i-- {
			text, ok := asText(l.Get(i))
			if !ok {
				break
			}
			texts = append(texts, text)
			length += len(text)
		}
		if len(texts) < 2 {
			concatByMetamethod(l)
			continue
		}
		if length > v.config.MaxString {
			v.raise(l, vmkit.StringTooLong(v.config.MaxString))
		}
		v.reserve(l, length)
		v.countWork(l, length/bytesCopiedPerInstruction)
		slices.Reverse(texts)
		l.Pop(len(texts))
		l.Push(glua.LString(strings.Join(texts, "")))
	}
	return 1
}

// concatByMetamethod replaces the top two values of the stack with what the __concat of either gives for them.
func concatByMetamethod(l *glua.LState) {
	left, right := l.Get(-2), l.Get(-1)
	method := binaryMetamethod(l, left, right, "__concat")
	if method == glua.LNil {
		badArg := l.GetTop()
		if !glua.LVCanConvToString(left) {
			badArg--
		}
		l.RaiseError("attempt to concatenate a %s value%s", l.Get(badArg).Type(), argumentHint(l, badArg))
	}
	l.Insert(method, l.GetTop()-1)
	l.Call(2, 1)
}

// binaryMetamethod returns the left operand's metamethod for an operator, or else the right one's, or nil.
func binaryMetamethod(l *glua.LState, left, right glua.LValue, name string) glua.LValue {
	if method := l.GetMetaField(left, name); method != glua.LNil {
		return method
	}
	return l.GetMetaField(right, name)
}
