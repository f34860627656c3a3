package lua

import (
	"cmp"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// sampling is what a VM keeps for [script.WithProfiler]. While a call is sampled, it has a checkpoint before every instruction.
type sampling struct {
	sampler       *vmkit.Sampler
	unsampled     atomic.Int64           // nanoseconds that the next sample stands for
	untilClock    int                    // checkpoints until the clock is next read
	goCalls       []goCall               // in progress in the sampled call, outermost first
	functionNames map[vmkit.Place]string // by where each function starts; nil if there is no profiler
}

// goCall is a script's call of a registered function.
type goCall struct {
	name string
	from *thread
}

func (v *vm) openSampling() {
	v.sampler = vmkit.NewSampler(v.config, func(_ script.Profile, elapsed time.Duration) { v.unsampled.Add(int64(elapsed)) })
	if v.config.Profiler != nil {
		v.functionNames = map[vmkit.Place]string{}
	}
}

// sampledCheckpoint ends a checkpoint in a sampled call. It reads the clock no more often than any other call does.
func (t *thread) sampledCheckpoint() {
	v := t.vm
	v.sample(t)
	v.untilClock--
	if v.untilClock < 0 || v.clock.isDue() {
		v.untilClock = clockInterval
		v.checkTimeAndContext(t.l)
	}
	v.reserve(t.l, 0)
	v.meter.checkAfter(0)
}

// sample counts the time since the last sample against a running thread. If t is nil, it is the innermost Go call that runs.
func (v *vm) sample(t *thread) {
	if v.unsampled.Load() != 0 {
		v.sampleStack(v.stackOf(t))
	}
}

func (v *vm) sampleStack(stack []script.StackFrame) {
	if len(stack) > 0 {
		v.sampler.Add(stack, time.Duration(v.unsampled.Swap(0)))
	}
}

// invokeSampled calls a registered function in a sampled call.
func (v *vm) invokeSampled(l *glua.LState, f *script.GoFunc, args []script.Value, result *script.Value) error {
	outer := len(v.goCalls)
	v.goCalls = append(v.goCalls, goCall{name: f.String(), from: threadOf(l)})
	defer func() { v.goCalls = slices.Delete(v.goCalls, outer, outer+1) }()
	err := f.InvokeContext(v.calls.Context(), args, result)
	v.sample(nil)
	return err
}

// asyncStack returns the stack that waiting for an async function counts against, or nil if this wait is not sampled.
func (v *vm) asyncStack(t *thread, f *script.GoFunc) []script.StackFrame {
	if !v.sampler.Active() || !v.calls.CanAwait() {
		return nil
	}
	return v.appendGoCalls(v.appendCaller(nil, goCall{name: f.String(), from: t}))
}

// stackOf returns the calls of a thread, which may be nil, and those that led to it.
func (v *vm) stackOf(t *thread) []script.StackFrame { return v.appendGoCalls(v.appendFrames(nil, t)) }

func (v *vm) appendGoCalls(stack []script.StackFrame) []script.StackFrame {
	for _, call := range slices.Backward(v.goCalls) {
		stack = v.appendCaller(stack, call)
	}
	return stack[:min(len(stack), vmkit.MaxSampleDepth)]
}

// appendCaller adds a registered function under its own name, and the script that called it.
func (v *vm) appendCaller(stack []script.StackFrame, call goCall) []script.StackFrame {
	stack = append(stack, script.StackFrame{Function: call.name})
	next := len(stack)
	stack = v.appendFrames(stack, call.from)
	if len(stack) > next && stack[next].File == "" { // the same function, under its flat name
		stack = slices.Delete(stack, next, next+1)
	}
	return stack
}

// appendFrames adds the calls of a thread and of those that resumed it. A Go function that has no name is left out.
func (v *vm) appendFrames(stack []script.StackFrame, t *thread) []script.StackFrame {
	for ; t != nil; t = t.caller {
		for frame := currentFrame(t.l); frame.exists() && len(stack) < vmkit.MaxSampleDepth; frame = frame.parent() {
			fn, next := frame.code()
			if !fn.IsG && fn.Proto.SourceName != preludeName {
				stack = append(stack, v.scriptFrame(fn.Proto, next, len(stack) == 0))
			} else if name := v.builtins.names[fn]; name != "" {
				stack = append(stack, script.StackFrame{Function: name})
			}
		}
	}
	return stack
}

// scriptFrame describes a call, given the index of its next instruction. The innermost has yet to run the instruction that
// it is at. If the one before is a call, the time went there.
func (v *vm) scriptFrame(proto *glua.FunctionProto, next int, innermost bool) script.StackFrame {
	at := max(next-1, 0)
	if innermost && at > 0 && instruction(proto.Code[at-1]).operation() == glua.OP_CALL {
		at--
	}
	name := cmp.Or(v.functionNames[vmkit.Place{File: proto.SourceName, Line: proto.LineDefined}], vmkit.AnonymousName)
	if proto.LineDefined == 0 {
		name = vmkit.TopLevelName
	}
	return script.StackFrame{Function: name, File: proto.SourceName, Line: proto.DbgSourcePositions[at]}
}

// nameFunctions notes the names that a statement gives to functions. In Lua a function has none of its own.
func (r *rewriter) nameFunctions(stmt ast.Stmt) {
	if r.functionNames == nil {
		return
	}
	switch s := stmt.(type) {
	case *ast.FuncDefStmt:
		if s.Name.Func != nil {
			r.nameFunction(s.Func, dottedName(s.Name.Func))
		} else {
			r.nameFunction(s.Func, dottedName(s.Name.Receiver)+":"+s.Name.Method)
		}
	case *ast.LocalAssignStmt:
		for i := range min(len(s.Names), len(s.Exprs)) {
			r.nameFunction(s.Exprs[i], s.Names[i])
		}
	case *ast.AssignStmt:
		for i := range min(len(s.Lhs), len(s.Rhs)) {
			r.nameFunction(s.Rhs[i], dottedName(s.Lhs[i]))
		}
	}
}

// nameFunction notes a value's name, if the value is a function.
func (r *rewriter) nameFunction(value ast.Expr, name string) {
	if r.functionNames != nil && isFunction(value) {
		r.functionNames[vmkit.Place{File: r.file, Line: value.Line()}] = name
	}
}

// dottedName returns the end of a name such as a.b.c, which is b.c, and "" for any other expression.
func dottedName(expr ast.Expr) string {
	field, isField := expr.(*ast.AttrGetExpr)
	if !isField {
		return plainName(expr)
	}
	owner := field.Object
	if outer, ok := owner.(*ast.AttrGetExpr); ok {
		owner = outer.Key
	}
	key, isNamed := field.Key.(*ast.StringExpr)
	if !isNamed {
		return ""
	}
	return plainName(owner) + "." + key.Value
}

// plainName returns the text of a variable or a string, and "" for any other expression.
func plainName(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.StringExpr:
		return e.Value
	}
	return ""
}
