package script

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

var signatureForm = regexp.MustCompile(`^(async +)?([A-Za-z_]\w*)\(((?:\s*(?:\.\.\.)?[A-Za-z_]\w*\??\s*,?)*)\)$`)

// receiverName is what a method's first parameter is called in errors.
const receiverName = "self"

// readSignature fills in the function's parameters from its signature and its Go parameters' types, and returns its name.
func (f *GoFunc) readSignature(signature string, types []reflect.Type) (name string, err error) {
	parts := signatureForm.FindStringSubmatch(signature)
	if parts == nil {
		return "", errors.New(`a signature looks like "name(first, second?)", "name(first, ...rest)" or "async name(first)"`)
	}
	f.async = parts[1] != ""
	names := strings.Fields(strings.ReplaceAll(parts[3], ",", " "))
	contextAt, unnamed := 0, 0
	if class := f.group.class; class != nil {
		if len(types) == 0 || types[0] != class.Type {
			return "", fmt.Errorf("a method of %s takes a %s first", class.Name, class.Type)
		}
		names = slices.Insert(names, 0, receiverName)
		contextAt, unnamed = 1, 1
	}
	if len(types) > len(names) && types[contextAt] == reflect.TypeFor[context.Context]() {
		f.contextAt = contextAt
		types = slices.Concat(types[:contextAt], types[contextAt+1:])
	}
	if len(names) != len(types) {
		if slices.Contains(types, reflect.TypeFor[context.Context]()) {
			return "", errors.New("a context.Context must be the Go function's first parameter, or follow a method's receiver")
		}
		return "", fmt.Errorf("it names %d arguments, and the Go function takes %d", len(names)-unnamed, len(types)-unnamed)
	}
	f.Params = make([]Param, len(names))
	for i, name := range names {
		name, variadic := strings.CutPrefix(name, "...")
		name, optional := strings.CutSuffix(name, "?")
		f.Params[i] = Param{Name: name, Type: types[i], Optional: optional || variadic, Variadic: variadic}
	}
	f.adaptsArguments = f.contextAt != noContext || f.IsVariadic()
	return parts[2], f.checkParams()
}

func (f *GoFunc) checkParams() error {
	for i, param := range f.Params {
		switch {
		case param.Variadic && (i != len(f.Params)-1 || param.Type.Kind() != reflect.Slice):
			return fmt.Errorf("...%s must be the last argument, and a slice in Go", param.Name)
		case f.async && param.Type == reflect.TypeFor[Func]():
			return errCallbackInAsync
		}
	}
	return nil
}
