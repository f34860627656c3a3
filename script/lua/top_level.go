package lua

import (
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// A file's top-level locals outlive its top level only as the upvalues of its functions. Variables lists them by name,
// so those upvalues are told from others by this mark before their names, which no name in a source can start with.
const topLevelMark = "^"

// markTopLevelLocals marks the upvalues that are locals of the chunk, in all the functions inside parent. It starts
// with the chunk itself as the parent.
func markTopLevelLocals(parent, chunk *glua.FunctionProto) {
	for pc := 0; pc < len(parent.Code); pc++ {
		current := instruction(parent.Code[pc])
		if current.operation() != glua.OP_CLOSURE {
			continue
		}
		inner := parent.FunctionPrototypes[current.bx()]
		for i := range int(inner.NumUpvalues) { // the words that follow say where each upvalue comes from
			pc++
			source := instruction(parent.Code[pc])
			isInherited := source.operation() == glua.OP_GETUPVAL && isTopLevelLocal(parent, source.b())
			if parent == chunk || isInherited {
				inner.DbgUpvalues[i] = topLevelMark + inner.DbgUpvalues[i]
			}
		}
		markTopLevelLocals(inner, chunk)
	}
}

// isTopLevelLocal reports whether one of a function's upvalues is a top-level local. A Go function's proto is nil.
func isTopLevelLocal(proto *glua.FunctionProto, upvalue int) bool {
	return proto != nil && strings.HasPrefix(proto.DbgUpvalues[upvalue], topLevelMark)
}

// upvalueName returns the name that the source gives to one of a function's upvalues.
func upvalueName(proto *glua.FunctionProto, upvalue int) string {
	return strings.TrimPrefix(proto.DbgUpvalues[upvalue], topLevelMark)
}

// topLevelLocal is a local variable of a file's top level.
type topLevelLocal struct {
	upvalue    *glua.Upvalue
	file, name string
	env        *glua.LTable // of a function that uses it, which tells whose it is
}

func topLevelLocalOf(fn *glua.LFunction, upvalue int) topLevelLocal {
	return topLevelLocal{upvalue: fn.Upvalues[upvalue], file: fn.Proto.SourceName, name: upvalueName(fn.Proto, upvalue), env: fn.Env}
}

// handedLocals are the top-level locals that are used by functions handed to Go. No variable may lead to those functions,
// and Variables cannot ask which of them Go still holds: the answer would depend on when garbage was last collected.
//
// A list is never changed in place, so snapshots share it. It has only the latest local of each name in each file, so
// loading a file again and again does not make it grow.
type handedLocals []topLevelLocal

// with returns the list with a function's top-level locals in it.
func (h handedLocals) with(fn *glua.LFunction) handedLocals {
	for i, upvalue := range fn.Upvalues {
		isListed := func(listed topLevelLocal) bool { return listed.upvalue == upvalue }
		if !isTopLevelLocal(fn.Proto, i) || slices.ContainsFunc(h, isListed) {
			continue
		}
		local := topLevelLocalOf(fn, i)
		isOlder := func(listed topLevelLocal) bool { return listed.name == local.name && listed.file == local.file }
		h = append(slices.DeleteFunc(slices.Clone(h), isOlder), local)
	}
	return h
}

// noteHandedLocals remembers the top-level locals of a function that the running script is handing to Go.
func (v *vm) noteHandedLocals(fn *glua.LFunction) {
	if v.running == nil {
		v.sharedLocals = v.sharedLocals.with(fn)
		return
	}
	v.running.locals = v.running.locals.with(fn)
}
