package js

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script/vmkit"
)

func (v *vm) openConsole() error {
	rt, log := v.runtime, v.config.Logger
	printLine := func(line string) { _, _ = fmt.Fprintln(v.config.Output, line) }
	warn, fail := func(line string) { log.Warn(line) }, func(line string) { log.Error(line) }
	global, console := rt.GlobalObject(), rt.NewObject()
	errs := []error{
		v.define(global, "print", v.writing(printLine, "\t")), v.define(global, "warn", v.writing(warn, "\t")),
		rt.Set("console", console),
		v.define(console, "warn", v.writing(warn, " ")), v.define(console, "error", v.writing(fail, " ")),
		v.define(console, "assert", v.asserting(fail)),
	}
	for _, name := range []string{"log", "info", "debug"} {
		errs = append(errs, v.define(console, name, v.writing(printLine, " ")))
	}
	return errors.Join(errs...)
}

// asserting returns console.assert, which writes its other arguments if the first is false, and does not throw.
func (v *vm) asserting(write func(line string)) func(goja.FunctionCall) goja.Value {
	fail := v.writing(func(line string) { write(strings.TrimSuffix("assertion failed: "+line, ": ")) }, " ")
	return func(call goja.FunctionCall) goja.Value {
		if !call.Argument(0).ToBoolean() {
			fail(goja.FunctionCall{Arguments: call.Arguments[min(1, len(call.Arguments)):]})
		}
		return goja.Undefined()
	}
}

// writing returns a function that writes its arguments as one line.
func (v *vm) writing(write func(line string), separator string) func(goja.FunctionCall) goja.Value {
	return func(call goja.FunctionCall) goja.Value {
		parts := make([]string, len(call.Arguments))
		for i, arg := range call.Arguments {
			parts[i] = v.display(arg)
		}
		write(strings.Join(parts, separator))
		return goja.Undefined()
	}
}

// display writes data as JSON, and anything else as its toString does. What JSON would leave out or write as null,
// such as NaN or the items of a Map, is shown: it is often what the reader is looking for.
func (v *vm) display(value goja.Value) string {
	if _, ok := value.(*goja.Object); !ok {
		return value.String()
	}
	p := printer{vm: v}
	if err := p.value(value); err != nil {
		return "(" + err.Error() + ")"
	}
	return p.out.String()
}

type printer struct {
	vm   *vm
	walk walk
	out  strings.Builder
}

func (p *printer) value(value goja.Value) error {
	if limit := p.vm.config.MaxString; p.out.Len() > limit {
		return vmkit.TooLong(limit)
	}
	switch value := value.(type) {
	case nil: // a hole in an array
		p.out.WriteString("undefined")
	case goja.String:
		p.quote(value.String())
	case *goja.Object:
		return p.object(value)
	default:
		p.out.WriteString(value.String())
	}
	return nil
}

func (p *printer) quote(text string) {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string cannot fail
	p.out.WriteString(strings.TrimSuffix(quoted.String(), "\n"))
}

func (p *printer) object(object *goja.Object) error {
	if _, ok := goja.AssertFunction(object); ok {
		p.out.WriteString("(function)")
		return nil
	}
	if p.walk.Enter(object) != nil { // it is inside itself, or too deep
		p.out.WriteString("...")
		return nil
	}
	defer p.walk.Leave()
	if isList(object) {
		return p.list(object)
	}
	kind := kindOf(object)
	if kind == "Map" || kind == "Set" {
		p.out.WriteString(kind + " ")
		return p.items(object)
	}
	if _, ok := goja.AssertFunction(object.Get("toString")); ok {
		if text := object.String(); text != "[object Object]" {
			p.out.WriteString(text)
			return nil
		}
	}
	keys := object.Keys()
	return p.each("{", "}", int64(len(keys)), func(i int) error {
		p.quote(keys[i])
		p.out.WriteString(":")
		return p.value(object.Get(keys[i]))
	})
}

func (p *printer) list(list *goja.Object) error {
	return p.each("[", "]", lengthOf(list), func(i int) error { return p.value(list.Get(strconv.Itoa(i))) })
}

// items writes what an iterable yields.
func (p *printer) items(iterable *goja.Object) error {
	var items []goja.Value
	p.vm.runtime.ForOf(iterable, func(item goja.Value) bool {
		items = append(items, item)
		return len(items) <= vmkit.MaxValues
	})
	return p.each("[", "]", int64(len(items)), func(i int) error { return p.value(items[i]) })
}

func (p *printer) each(opening, closing string, count int64, write func(i int) error) error {
	if err := p.walk.Count(count); err != nil {
		return err
	}
	p.out.WriteString(opening)
	for i := range int(count) {
		if i > 0 {
			p.out.WriteString(",")
		}
		if err := write(i); err != nil {
			return err
		}
	}
	p.out.WriteString(closing)
	return nil
}
