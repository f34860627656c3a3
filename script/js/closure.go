package js

import (
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script/vmkit"
)

// This file runs the accessors that expose.go adds to a source.

// blankCount is how many arguments a probe passes, and how many items each of them has.
const blankCount = 32

// A function's text is all that goja keeps of its syntax, so a mark before the text says how to get its accessor.
// No source can start with the mark's first byte, so a function made by eval is never taken for one that can be probed.
const (
	markEdge     = "\x00" // on both sides of the mark
	probedByCall = "c"
	probedByNext = "n" // a generator function, whose body starts at the first call of next
	unreadable   = "u" // followed by its label
)

func markOf(kind, label string) string { return markEdge + kind + label + markEdge }

// splitMark returns a function's mark, which may be "", and its text as written.
func splitMark(marked string) (mark, text string) {
	if rest, ok := strings.CutPrefix(marked, markEdge); ok {
		mark, text, _ = strings.Cut(rest, markEdge)
		return mark, text
	}
	return "", marked
}

// functionToString is Function.prototype.toString, which hides the mark.
func (v *vm) functionToString(call goja.FunctionCall) goja.Value {
	_, text := splitMark(v.intrinsics.functionText(call).String())
	return v.runtime.ToValue(text)
}

// origin is the variable through which a value was reached, for errors. Any part may be unknown.
type origin struct {
	name  string
	place vmkit.Place
}

// label returns an origin as the text that an accessor carries.
func (o origin) label() string { return o.name + ":" + strconv.Itoa(o.place.Line) + ":" + o.place.File }

func parseLabel(label string) origin {
	var o origin
	var line string
	o.name, label, _ = strings.Cut(label, ":")
	line, o.place.File, _ = strings.Cut(label, ":")
	o.place.Line, _ = strconv.Atoi(line)
	return o
}

// closure is what never changes about a function or a class.
type closure struct {
	text         string
	accessor     *goja.Object // nil if it captures nothing
	unreadableAt *vmkit.Place // nil unless it captures variables but cannot be probed
}

// newClosure finds a function's accessor. None of the script's own code runs.
func (v *vm) newClosure(fn *goja.Object) *closure {
	mark, text := splitMark(v.intrinsics.functionText.on(fn).String())
	c := &closure{text: text}
	switch mark {
	case "":
		c.accessor, _ = v.mustCall(v.intrinsics.functionAccessor, fn).(*goja.Object)
	case probedByCall, probedByNext:
		c.accessor = v.probe(fn, mark)
	default:
		place := parseLabel(strings.TrimPrefix(mark, unreadable)).place
		c.unreadableAt = &place
	}
	return c
}

// probe calls a function while %probe is set, so that it only hands over its accessor.
func (v *vm) probe(fn *goja.Object, mark string) *goja.Object {
	probe := v.intrinsics.probe
	_ = probe.Set("0", true)
	defer func() { _ = probe.Set("0", false) }()
	callable, _ := goja.AssertFunction(fn)
	result := v.mustCall(callable, v.intrinsics.blanks...)
	if mark == probedByNext {
		if _, err := v.intrinsics.generatorNext(result); err != nil {
			panic(err)
		}
	}
	accessor, _ := probe.GetIdx(0).(*goja.Object)
	return accessor
}

// mustCall calls code of our own, which should not fail. Like a builtin, it panics if it does.
func (v *vm) mustCall(fn goja.Callable, args ...goja.Value) goja.Value {
	result, err := fn(goja.Undefined(), args...)
	if err != nil {
		panic(err)
	}
	return result
}

// variables is what an accessor has shown.
type variables struct {
	accessor *goja.Object
	object   goja.Value // whose #fields they are, or undefined
	values   []variableValue
	top      *goja.Object // the accessor of the top level, if the code uses that
}

// variableValue is one variable or #field. Its value is nil if its declaration has not run.
type variableValue struct {
	value goja.Value
	label goja.Value // undefined for a part of a bound function
}

// visitor is the function that accessors are given. It is made once for many accessors, since making one is slow.
type visitor struct {
	vm       *vm
	function goja.Value
	current  *variables
	writing  bool
}

func newVisitor(v *vm, writing bool) *visitor {
	vis := &visitor{vm: v, writing: writing}
	vis.function = v.runtime.ToValue(vis.visit)
	return vis
}

// run calls an accessor, to fill in the values, or to assign them if the visitor is for writing.
func (vis *visitor) run(vars *variables) {
	vis.current = vars
	accessor, _ := goja.AssertFunction(vars.accessor)
	vis.vm.mustCall(accessor, vis.function, vars.object)
}

func (vis *visitor) visit(call goja.FunctionCall) goja.Value {
	vars := vis.current
	index, value := int(call.Argument(0).ToInteger()), call.Argument(1)
	switch {
	case vis.writing:
		if index != topIndex && index < len(vars.values) && vars.values[index].value != nil {
			return vars.values[index].value
		}
	case index == topIndex:
		vars.top, _ = value.(*goja.Object)
	default:
		for len(vars.values) < index {
			vars.values = append(vars.values, variableValue{})
		}
		vars.values = append(vars.values, variableValue{value: value, label: call.Argument(2)})
	}
	return value
}
