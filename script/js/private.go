package js

import (
	"fmt"
	"reflect"

	"github.com/dop251/goja"
)

// The profiler and the memory limit need a few of goja's private fields. A VM with neither touches none.

// privateField is a field that goja must have, by its path from a Runtime.
type privateField struct {
	path []string
	kind reflect.Kind
}

// checkPrivateFields fails if the program was built with a version of goja that lacks a field which an option needs.
func checkPrivateFields(option string, fields ...privateField) error {
	for _, wanted := range fields {
		if t := typeAt(wanted.path); t == nil || t.Kind() != wanted.kind {
			return fmt.Errorf("%s does not work with this version of goja: use the one in jengine's go.mod", option)
		}
	}
	return nil
}

// typeAt returns the type of the field at a path from a Runtime, or nil.
func typeAt(path []string) reflect.Type {
	t := reflect.TypeFor[*goja.Runtime]()
	for _, name := range path {
		if t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct {
			return nil
		}
		field, found := t.Elem().FieldByName(name)
		if !found {
			return nil
		}
		t = field.Type
	}
	return t
}

// openField returns a field of the struct that owner points to, which can be read and set even if it is private.
func openField(owner reflect.Value, name string) reflect.Value {
	field := owner.Elem().FieldByName(name)
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

// machineField returns a field of the runtime's interpreter.
func (v *vm) machineField(name string) reflect.Value {
	return openField(openField(reflect.ValueOf(v.runtime), "vm"), name)
}
