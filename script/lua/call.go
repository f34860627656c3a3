package lua

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/script"
	glua "github.com/yuin/gopher-lua"
)

// function is a Lua function held by Go.
type function struct {
	vm    *vm
	fn    *glua.LFunction
	owner *instance
	first glua.LValue // set by Bind
}

func (v *vm) funcOf(value glua.LValue, owner *instance) script.Func {
	if fn, ok := value.(*glua.LFunction); ok {
		return &function{vm: v, fn: fn, owner: owner}
	}
	return nil
}

func (v *vm) run(fn *glua.LFunction, owner *instance) error {
	_, err := (&function{vm: v, fn: fn, owner: owner, first: glua.LNil}).Invoke(nil)
	return err
}

func (*function) Opaque() {}

func (f *function) Owner() script.Instance {
	if f.owner == nil {
		return nil
	}
	return f.owner
}

func (f *function) Bind(first script.Value) script.Func {
	return &function{f.vm, f.fn, f.owner, f.vm.toLua(first)}
}

func (f *function) Invoke(args []script.Value) (script.Value, error) {
	v, l := f.vm, f.vm.state
	if v.closed || f.owner != nil && f.owner.closed {
		return script.Value{}, script.ErrClosed
	}
	l.Push(f.fn)
	count, results := len(args), 1
	if f.first != nil {
		l.Push(f.first)
		count, results = count+1, 0
	}
	for _, arg := range args {
		l.Push(v.toLua(arg))
	}
	outer := v.running
	v.running = f.owner
	defer func() { v.running = outer }()
	if err := l.PCall(count, results, v.handler); err != nil {
		if v.failure == nil {
			return script.Value{}, &script.Error{Message: err.Error()}
		}
		failure := v.failure
		v.failure = nil
		return script.Value{}, failure
	}
	var result script.Value
	if results == 0 {
		return result, nil
	}
	defer l.Pop(1)
	err := v.fromLua(l.Get(-1), &result)
	return result, err
}

var position = regexp.MustCompile(`(?s)^([^:\n]+):(\d+): (.*)$`)

// describe is the error handler: it runs while the failed calls are still on the stack.
func (v *vm) describe(l *glua.LState) int {
	failure := &script.Error{Message: l.Get(1).String()}
	for level := 1; level < 20; level++ {
		frame, ok := l.GetStack(level)
		if !ok {
			break
		}
		if _, err := l.GetInfo("Sl", frame, glua.LNil); err == nil && frame.CurrentLine > 0 {
			if failure.Line == 0 {
				failure.File, failure.Line = frame.Source, frame.CurrentLine
			}
			failure.Stack += frame.Source + ":" + strconv.Itoa(frame.CurrentLine) + "\n"
		}
	}
	if parts := position.FindStringSubmatch(failure.Message); parts != nil {
		failure.File, failure.Message = parts[1], parts[3]
		failure.Line, _ = strconv.Atoi(parts[2])
	}
	if v.cause != nil && strings.Contains(failure.Message, v.cause.Error()) {
		failure.Err = v.cause
	}
	v.failure = failure
	return 1
}
