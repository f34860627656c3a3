package lua

import (
	"math"

	glua "github.com/yuin/gopher-lua"
)

// push pushes values and returns their count, which is what a library function returns.
func push(l *glua.LState, values ...glua.LValue) int {
	for _, value := range values {
		l.Push(value)
	}
	return len(values)
}

// pop removes the value on top of the stack, and returns it.
func pop(l *glua.LState) glua.LValue {
	value := l.Get(-1)
	l.Pop(1)
	return value
}

// The functions below read a library function's argument, counted from 1, and raise an error for one of the wrong type.
// Those named opt give a fallback for nil. Unlike gopher-lua's, they convert between strings and numbers as Lua does.

func checkString(l *glua.LState, arg int) string {
	text, ok := asText(l.Get(arg))
	if !ok {
		text, ok = messageOf(l.Get(arg))
	}
	if !ok {
		l.TypeError(arg, glua.LTString)
	}
	return text
}

func optString(l *glua.LState, arg int, fallback string) string {
	if l.Get(arg) == glua.LNil {
		return fallback
	}
	return checkString(l, arg)
}

func checkNumber(l *glua.LState, arg int) float64 {
	n, ok := asNumber(l.Get(arg))
	if !ok {
		l.TypeError(arg, glua.LTNumber)
	}
	return n
}

// checkInt returns a position or a count, clamped to a range in which the sum of two cannot overflow.
func checkInt(l *glua.LState, arg int) int {
	const limit = min(maxExactInteger, math.MaxInt/2)
	n := checkNumber(l, arg)
	if math.IsNaN(n) {
		return 0
	}
	return int(min(max(n, -limit), limit))
}

func optInt(l *glua.LState, arg, fallback int) int {
	if l.Get(arg) == glua.LNil {
		return fallback
	}
	return checkInt(l, arg)
}
