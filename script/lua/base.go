package lua

import (
	"fmt"
	"runtime"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// openBase defines the functions of Lua's base library, which are plain globals.
func (v *vm) openBase(globals *glua.LTable) {
	v.define(globals, functions{
		"assert":         baseAssert,
		"collectgarbage": baseCollectGarbage,
		"error":          baseError,
		"load":           v.baseLoad,
		"loadstring":     v.baseLoadString,
		"next":           v.baseNext,
		"pairs":          v.newPairs(),
		"pcall":          v.pcall,
		"print":          v.basePrint,
		"rawset":         v.baseRawSet,
		"require":        v.require,
		"setmetatable":   baseSetMetatable,
		"tonumber":       baseToNumber,
		"tostring":       baseToString,
		"unpack":         v.tableUnpack,
		"warn":           v.baseWarn,
		"xpcall":         v.xpcall,
	})
}

func (v *vm) basePrint(l *glua.LState) int {
	_, _ = fmt.Fprintln(v.config.Output, joinArguments(l))
	v.afterGoCall(l)
	return 0
}

func (v *vm) baseWarn(l *glua.LState) int {
	v.config.Logger.Warn(joinArguments(l))
	v.afterGoCall(l)
	return 0
}

// joinArguments writes every argument as tostring does, with tabs between them.
func joinArguments(l *glua.LState) string {
	parts := make([]string, l.GetTop())
	for i := range parts {
		parts[i] = toString(l, l.Get(i+1)).String()
	}
	return strings.Join(parts, "\t")
}

// toString is Lua's tostring. Its result is not a string if the value's __tostring returns something else.
func toString(l *glua.LState, value glua.LValue) glua.LValue {
	if n, ok := value.(glua.LNumber); ok {
		return glua.LString(formatNumber(float64(n)))
	}
	return l.ToStringMeta(value)
}

func baseToString(l *glua.LState) int { return push(l, toString(l, l.CheckAny(1))) }

// baseToNumber is tonumber(value, base?).
func baseToNumber(l *glua.LState) int {
	var n float64
	var ok bool
	large, isLarge := held[largeInteger](l.Get(1))
	switch base := optInt(l, 2, 10); {
	case base == 10 && isLarge:
		n, ok = large.rounded(), true
	case base == 10:
		n, ok = asNumber(l.CheckAny(1))
	case base < 2 || base > 36:
		l.ArgError(2, "base out of range")
	default:
		n, ok = parseInBase(checkString(l, 1), base)
	}
	if !ok {
		return push(l, glua.LNil)
	}
	return push(l, glua.LNumber(n))
}

// baseError is error(value, level?).
func baseError(l *glua.LState) int {
	thrown := l.Get(1)
	level := optInt(l, 2, 1)
	if text, ok := asText(thrown); ok && level > 0 {
		thrown = glua.LString(positionPrefix(l, level) + text)
	}
	l.Error(thrown, 0)
	return 0
}

// baseAssert is assert(value, message?, ...). It throws a table with a code as it is, so that assert(pcall(f)) keeps the code.
func baseAssert(l *glua.LState) int {
	if !glua.LVIsFalse(l.CheckAny(1)) {
		return l.GetTop()
	}
	thrown := l.Get(2)
	if _, hasCode := fieldText(withoutView(thrown), "code"); !hasCode {
		thrown = glua.LString(positionPrefix(l, 1) + optString(l, 2, "assertion failed!"))
	}
	l.Error(thrown, 0)
	return 0
}

// baseSetMetatable takes only tables. gopher-lua's would set the metatable of every number or string.
func baseSetMetatable(l *glua.LState) int {
	table := l.CheckTable(1)
	l.CheckTypes(2, glua.LTNil, glua.LTTable)
	if l.GetMetaField(table, "__metatable") != glua.LNil {
		l.RaiseError("cannot change a protected metatable")
	}
	table.Metatable = l.Get(2)
	return push(l, table)
}

// baseRawSet returns the table, as Lua's does. gopher-lua's returns nothing.
func (v *vm) baseRawSet(l *glua.LState) int {
	table, key := v.checkWritable(l), l.CheckAny(2)
	v.refuseConstant(l, table, key)
	value := l.CheckAny(3)
	if value == glua.LNil {
		v.freeDeletedKeys(table)
		defer v.shortenList(table)
	}
	l.RawSet(table, key, value)
	return push(l, l.Get(1))
}

// baseCollectGarbage collects nothing, because the heap is Go's and the whole program's. It returns that heap's size in
// kilobytes for the option "count", and otherwise 0.
func baseCollectGarbage(l *glua.LState) int {
	if optString(l, 1, "collect") == "count" {
		return push(l, glua.LNumber(heapKilobytes()))
	}
	return push(l, glua.LNumber(0))
}

func heapKilobytes() float64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1024
}

// baseLoadString is loadstring(source, name?).
func (v *vm) baseLoadString(l *glua.LState) int {
	return v.pushCompiled(l, checkString(l, 1), optString(l, 2, "(string)"))
}

// baseLoad is load(reader, name?). It calls the reader for pieces of the source until it gives none.
func (v *vm) baseLoad(l *glua.LState) int {
	reader := l.CheckFunction(1)
	name := optString(l, 2, "(load)")
	var src strings.Builder
	for {
		l.Push(reader)
		l.Call(0, 1)
		piece, _ := asText(pop(l))
		if piece == "" {
			return v.pushCompiled(l, src.String(), name)
		}
		v.writeLimited(l, &src, piece)
	}
}

// pushCompiled pushes the function that a source compiles to, or nil and the error's text.
func (v *vm) pushCompiled(l *glua.LState, src, name string) int {
	name = strings.TrimLeft(name, "=@") // Lua's marks for the kind of name, which it does not show
	proto, err := v.compileString(name, src)
	if err != nil {
		return push(l, glua.LNil, glua.LString(err.Error()))
	}
	return push(l, v.root.NewFunctionFromProto(proto))
}
