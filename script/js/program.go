package js

import (
	"cmp"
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

// program is a compiled source. It implements script.Program and script.UnusedFinder.
type program struct {
	vm      *vm
	name    string
	wrapper goja.Callable // runs the top level; see wrapper.go
	entries []string
	unused  []string // for UnusedFunctions

	source          []byte
	wrapperWithArgs goja.Callable // compiled from source when an instance first needs it
}

func (v *vm) Compile(name string, src []byte, entries []string) (script.Program, error) {
	var unused []string
	wrapper, err := v.compileWrapped(name, src, wrapperPrefix, entryListCode(entries), func(statements []ast.Statement) {
		unused = unusedFunctions(statements, v.transform != nil)
	})
	if err != nil {
		return nil, err
	}
	return &program{vm: v, name: name, wrapper: wrapper, entries: slices.Clone(entries), unused: unused, source: slices.Clone(src)}, nil
}

// entryListCode returns an expression for a list that has, for each entry, the function of that name in scope, or null.
func entryListCode(entries []string) string {
	items := make([]string, len(entries))
	for i, entry := range entries {
		if isVariableName(entry) {
			items[i] = fmt.Sprintf("typeof %s==='function'?%[1]s:null", entry)
		} else {
			items[i] = "null" // only an export can have such a name
		}
	}
	return "[" + strings.Join(items, ",") + "]"
}

func isVariableName(name string) bool {
	keyword, _ := token.IsKeyword(name)
	return keyword == 0 && parser.IsIdentifier(name)
}

func (p *program) UnusedFunctions() []string { return slices.Clone(p.unused) }

func (p *program) NewInstance() script.Instance { return p.Successor(nil) }

func (p *program) Successor(old script.Instance) script.Instance {
	in := &instance{program: p}
	if old, ok := old.(*instance); ok && old.vm == p.vm {
		in.state = old.currentState()
	} else {
		in.state = p.vm.runtime.NewObject()
	}
	p.vm.addInstance(in)
	return in
}

// instance is one run of a program. It implements script.Instance.
type instance struct {
	*program
	state  goja.Value // as the top level was given it
	args   goja.Value // nil unless SetArgs was called
	closed bool
	instanceRun
}

// instanceRun is what running the top level gives an instance. It is zero until then.
type instanceRun struct {
	top         *goja.Object  // the accessor of its variables
	readState   goja.Callable // gives what the script has since assigned to state; nil if it cannot have
	entryValues []goja.Value  // in the order of entries
}

// currentState returns the value of the script's variable state. It works for a closed instance too.
func (in *instance) currentState() goja.Value {
	state := in.state
	if in.readState == nil {
		return state
	}
	_ = in.vm.run(nil, func() error {
		current, err := in.readState(goja.Undefined())
		if err == nil {
			state = current
		}
		return err
	})
	return state
}

func (in *instance) Run() error { return in.runTopLevel(func(_, _ goja.Value) {}) }

// runTopLevel runs the source, and shows finish its result and its exports. finish may throw.
func (in *instance) runTopLevel(finish func(result, exports goja.Value)) error {
	wrapper, err := in.chooseWrapper()
	if err != nil {
		return err
	}
	return in.vm.run(in, func() error {
		module := in.vm.newModule()
		exports := module.Get("exports")
		returned, err := wrapper(exports, module, exports, in.state, cmp.Or(in.args, goja.Undefined())) // as in Node, this is exports
		if err != nil {
			return err
		}
		return in.vm.try(func() {
			in.top, _ = propertyOf(returned, topKey).(*goja.Object)
			in.readState, _ = goja.AssertFunction(propertyOf(returned, stateReaderKey))
			in.entryValues = in.findEntries(propertyOf(returned, resultKey), module.Get("exports"))
			finish(propertyOf(returned, resultKey), module.Get("exports"))
		})
	})
}

// findEntries returns each entry's value. inScope is the list that entryListCode made. What the top level declares is
// preferred to what it exports. A global of the same name is in scope too, but is no entry.
func (p *program) findEntries(inScope, exports goja.Value) []goja.Value {
	values := make([]goja.Value, len(p.entries))
	for i, entry := range p.entries {
		fn, ok := propertyOf(inScope, strconv.Itoa(i)).(*goja.Object)
		if ok && !fn.SameAs(p.vm.runtime.Get(entry)) {
			values[i] = fn
		} else {
			values[i] = propertyOf(exports, entry)
		}
	}
	return values
}

func (in *instance) Func(name string) script.Func {
	i := slices.Index(in.entries, name)
	if i < 0 || in.entryValues == nil {
		return nil
	}
	return in.vm.funcOf(in.entryValues[i], in)
}

func (in *instance) Close() {
	in.closed = true
	in.vm.closeCount++
	in.vm.calls.CancelDropped()
}

// closedFlag returns what tells a wait or an async call that its instance has been closed. It is nil for no instance.
func (in *instance) closedFlag() *bool {
	if in == nil {
		return nil
	}
	return &in.closed
}

// asInterface returns the instance as a script.Instance, which is nil if the pointer is.
func (in *instance) asInterface() script.Instance {
	if in == nil {
		return nil
	}
	return in
}
