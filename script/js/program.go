package js

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/token"
	"github.com/jengine-go/jengine/script"
)

func (v *vm) Compile(name string, src []byte, entries []string) (script.Program, error) {
	found := make([]string, len(entries))
	for i, entry := range entries {
		found[i] = "null" // only an export can have such a name
		if keyword, _ := token.IsKeyword(entry); keyword == 0 && parser.IsIdentifier(entry) {
			found[i] = fmt.Sprintf("typeof %s==='function'?%[1]s:null", entry)
		}
	}
	var unused []string
	top, err := v.compileWrapped(name, src, "["+strings.Join(found, ",")+"]", func(statements []ast.Statement) {
		unused = unusedFunctions(statements, v.transform != nil)
	})
	if err != nil {
		return nil, err
	}
	return &program{v, name, top, slices.Clone(entries), unused}, nil
}

type program struct {
	vm      *vm
	name    string
	top     goja.Callable
	entries []string
	unused  []string
}

// UnusedFunctions makes a program a [script.Outline].
func (p *program) UnusedFunctions() []string { return slices.Clone(p.unused) }

func (p *program) NewInstance() script.Instance { return p.Successor(nil) }

func (p *program) Successor(old script.Instance) script.Instance {
	if old, ok := old.(*instance); ok && old.vm == p.vm {
		return &instance{program: p, state: old.currentState()}
	}
	return &instance{program: p, state: p.vm.runtime.NewObject()}
}

type instance struct {
	*program
	state     goja.Value    // as the top level was given it
	readState goja.Callable // gives what the script has since assigned to state; nil if it never names it
	found     []goja.Value  // by entry
	closed    bool
}

func (in *instance) currentState() goja.Value {
	state := in.state
	if in.readState != nil {
		_ = in.vm.run(nil, func() error {
			current, err := in.readState(goja.Undefined())
			if err == nil {
				state = current
			}
			return err
		})
	}
	return state
}

func (in *instance) Run() error {
	return in.vm.run(in, func() error {
		module := in.vm.newModule()
		exports := module.Get("exports")
		result, err := in.top(exports, module, exports, in.state)
		if err != nil {
			return err
		}
		return in.vm.try(func() {
			in.readState, _ = goja.AssertFunction(field(result, stateReaderKey))
			in.found = in.findEntries(field(result, resultKey), module.Get("exports"))
		})
	})
}

// findEntries prefers what the top level declares to what it exports. A global of the same name is neither.
func (p *program) findEntries(declared, exports goja.Value) []goja.Value {
	found := make([]goja.Value, len(p.entries))
	for i, entry := range p.entries {
		if fn, ok := field(declared, strconv.Itoa(i)).(*goja.Object); ok && !fn.SameAs(p.vm.runtime.Get(entry)) {
			found[i] = fn
		} else {
			found[i] = field(exports, entry)
		}
	}
	return found
}

// field reads a property of what may not be an object. It is nil if there is none.
func field(value goja.Value, name string) goja.Value {
	if object, ok := value.(*goja.Object); ok {
		return object.Get(name)
	}
	return nil
}

func (in *instance) Func(name string) script.Func {
	if i := slices.Index(in.entries, name); i >= 0 && in.found != nil {
		return in.vm.funcOf(in.found[i], in)
	}
	return nil
}

func (in *instance) Close() { in.closed, in.vm.closings = true, in.vm.closings+1 }

// public returns the instance as the interface, in which nil is nil.
func (in *instance) public() script.Instance {
	if in == nil {
		return nil
	}
	return in
}
