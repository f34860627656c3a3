package js

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script/vmkit"
)

// display returns the text that print shows: data as JSON, and anything else as its toString gives it. What JSON would
// leave out or write as null, such as NaN or the items of a Map, is shown: it is often what the reader is looking for.
func (v *vm) display(value goja.Value) string {
	if _, ok := value.(*goja.Object); !ok {
		return value.String()
	}
	p := printer{vm: v}
	if err := p.writeValue(value); err != nil {
		return "(" + err.Error() + ")"
	}
	return p.out.String()
}

// printer builds the text of one object, for display.
type printer struct {
	vm   *vm
	walk walk
	out  strings.Builder
}

func (p *printer) writeValue(value goja.Value) error {
	if limit := p.vm.config.MaxString; p.out.Len() > limit {
		return vmkit.StringTooLong(limit)
	}
	switch value := value.(type) {
	case nil: // a hole in an array
		p.out.WriteString("undefined")
	case goja.String:
		p.writeQuoted(value.String())
	case *goja.Object:
		return p.writeObject(value)
	default:
		p.out.WriteString(value.String())
	}
	return nil
}

func (p *printer) writeQuoted(text string) {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string cannot fail
	p.out.WriteString(strings.TrimSuffix(quoted.String(), "\n"))
}

func (p *printer) writeObject(object *goja.Object) error {
	if _, ok := goja.AssertFunction(object); ok {
		p.out.WriteString("(function)")
		return nil
	}
	if err := p.walk.Enter(object); err != nil { // it is inside itself, or too deep
		p.out.WriteString("...")
		return nil
	}
	defer p.walk.Leave()
	if isList(object) {
		return p.writeList(object)
	}
	kind := kindOf(object)
	if kind == "Map" || kind == "Set" {
		p.out.WriteString(kind + " ")
		return p.writeIterable(object)
	}
	if _, ok := goja.AssertFunction(object.Get("toString")); ok {
		if text := object.String(); text != "[object Object]" { // the default, which says nothing
			p.out.WriteString(text)
			return nil
		}
	}
	return p.writeProperties(object)
}

func (p *printer) writeProperties(object *goja.Object) error {
	keys := object.Keys()
	return p.writeSequence("{", "}", int64(len(keys)), func(i int) error {
		p.writeQuoted(keys[i])
		p.out.WriteString(":")
		return p.writeValue(object.Get(keys[i]))
	})
}

func (p *printer) writeList(list *goja.Object) error {
	return p.writeSequence("[", "]", lengthOf(list), func(i int) error { return p.writeValue(list.Get(strconv.Itoa(i))) })
}

// writeIterable writes what an iterable yields.
func (p *printer) writeIterable(iterable *goja.Object) error {
	var items []goja.Value
	p.vm.runtime.ForOf(iterable, func(item goja.Value) bool {
		items = append(items, item)
		return len(items) <= vmkit.MaxValues // one too many, which writeSequence refuses
	})
	return p.writeSequence("[", "]", int64(len(items)), func(i int) error { return p.writeValue(items[i]) })
}

// writeSequence writes count items between brackets, with commas between them.
func (p *printer) writeSequence(opening, closing string, count int64, write func(i int) error) error {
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
