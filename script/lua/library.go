package lua

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

type functions map[string]glua.LGFunction

func (v *vm) define(table *glua.LTable, fns functions) {
	for _, name := range slices.Sorted(maps.Keys(fns)) {
		table.RawSetString(name, v.root.NewFunction(fns[name]))
	}
}

// sorted copies a table in the order of its keys. gopher-lua fills its libraries in the order of a Go map.
func (v *vm) sorted(table *glua.LTable, without ...string) *glua.LTable {
	var keys []string
	table.ForEach(func(key, _ glua.LValue) {
		if !slices.Contains(without, key.String()) {
			keys = append(keys, key.String())
		}
	})
	slices.Sort(keys)
	copied := v.root.CreateTable(0, len(keys))
	for _, key := range keys {
		copied.RawSetString(key, table.RawGetString(key))
	}
	return copied
}

func (v *vm) openLibraries() error {
	l := v.root
	open := func(stock glua.LGFunction, without ...string) *glua.LTable {
		l.Push(l.NewFunction(stock))
		l.Call(0, 1)
		defer l.Pop(1)
		return v.sorted(l.ToTable(-1), without...)
	}
	globals := open(glua.OpenBase, "dofile", "loadfile", "module", "newproxy", "_printregs", "_GOPHER_LUA_VERSION")
	table, text, maths := open(glua.OpenTable), open(glua.OpenString, "__index", "dump"), open(glua.OpenMath)
	coroutine, json := open(glua.OpenCoroutine), l.CreateTable(0, 2)
	l.G.Global, l.Env = globals, globals
	globals.RawSetString("_G", globals)
	globals.RawSetString("coroutine", coroutine)
	globals.RawSetString("json", json)
	globals.RawSetString("math", maths)
	globals.RawSetString("string", text)
	globals.RawSetString("table", table)

	methods := l.CreateTable(0, 1)
	methods.RawSetString("__index", text)
	l.SetMetatable(glua.LString(""), methods)
	v.helpers = map[glua.LValue]glua.LValue{
		glua.LString(concatHelper): l.NewFunction(v.concat),
		glua.LString(appendHelper): l.NewFunction(appendValues),
		glua.LString(extendHelper): l.NewFunction(extendList),
	}
	v.define(globals, functions{
		"print": v.print, "warn": v.warn, "require": v.require, "pcall": v.pcall, "xpcall": v.xpcall,
		"error": baseError, "assert": baseAssert, "tonumber": baseToNumber, "tostring": baseToString, "unpack": v.unpack,
		"load": v.load, "loadstring": v.loadString, "collectgarbage": collectGarbage, "setmetatable": setMetatable,
		"rawset": rawSet,
	})
	v.define(json, functions{"encode": v.jsonEncode, "decode": v.jsonDecode})
	v.openTable(table)
	v.openString(text)
	v.openMath(maths)
	return v.openCoroutine(coroutine)
}

func (v *vm) print(l *glua.LState) int {
	_, _ = fmt.Fprintln(v.config.Output, joinArguments(l))
	return 0
}

func (v *vm) warn(l *glua.LState) int {
	v.config.Logger.Warn(joinArguments(l))
	return 0
}

func joinArguments(l *glua.LState) string {
	parts := make([]string, l.GetTop())
	for i := range parts {
		parts[i] = display(l, l.Get(i+1)).String()
	}
	return strings.Join(parts, "\t")
}

func display(l *glua.LState, value glua.LValue) glua.LValue {
	if n, ok := value.(glua.LNumber); ok {
		return glua.LString(formatNumber(float64(n)))
	}
	return l.ToStringMeta(value)
}

func baseToString(l *glua.LState) int { return push(l, display(l, l.CheckAny(1))) }

func baseAssert(l *glua.LState) int {
	if glua.LVIsFalse(l.CheckAny(1)) {
		l.Error(glua.LString(where(l, 1)+optString(l, 2, "assertion failed!")), 0)
	}
	return l.GetTop()
}

// setMetatable takes only tables. gopher-lua's would set the metatable of every number or string.
func setMetatable(l *glua.LState) int {
	table := l.CheckTable(1)
	l.CheckTypes(2, glua.LTNil, glua.LTTable)
	if l.GetMetaField(table, "__metatable") != glua.LNil {
		l.RaiseError("cannot change a protected metatable")
	}
	table.Metatable = l.Get(2)
	return push(l, table)
}

func rawSet(l *glua.LState) int {
	l.RawSet(l.CheckTable(1), l.CheckAny(2), l.CheckAny(3))
	return push(l, l.Get(1))
}

// collectGarbage leaves collecting to Go, whose heap is the whole program's.
func collectGarbage(l *glua.LState) int {
	var stats runtime.MemStats
	if optString(l, 1, "collect") == "count" {
		runtime.ReadMemStats(&stats)
	}
	return push(l, glua.LNumber(stats.HeapAlloc)/1024)
}

func (v *vm) loadString(l *glua.LState) int {
	return v.pushChunk(l, checkString(l, 1), optString(l, 2, "(string)"))
}

func (v *vm) load(l *glua.LState) int {
	reader, name := l.CheckFunction(1), optString(l, 2, "(load)")
	var src strings.Builder
	for {
		l.Push(reader)
		l.Call(0, 1)
		piece, _ := asText(l.Get(-1))
		if l.Pop(1); piece == "" {
			return v.pushChunk(l, src.String(), name)
		}
		v.write(l, &src, piece)
	}
}

func (v *vm) pushChunk(l *glua.LState, src, name string) int {
	proto, err := v.compileString(strings.TrimLeft(name, "=@"), src)
	if err != nil {
		return push(l, glua.LNil, glua.LString(err.Error()))
	}
	return push(l, v.root.NewFunctionFromProto(proto))
}
