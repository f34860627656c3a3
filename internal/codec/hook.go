package codec

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/mitchellh/mapstructure"

	"github.com/jengine-go/jengine/script/plaindata"
)

// AddHooks has the codec run more hooks, after those that it has. It refuses one that mapstructure could not call.
func (c *Codec) AddHooks(hooks []mapstructure.DecodeHookFunc) error {
	for i, hook := range hooks {
		if !isHook(hook) {
			return fmt.Errorf("decode hook %d is a %T, which is no form of mapstructure.DecodeHookFunc", i+1, hook)
		}
		if c.Hook != nil {
			hook = chain(c.Hook, hook)
		}
		c.Hook = hook
	}
	return nil
}

func isHook(hook mapstructure.DecodeHookFunc) bool {
	forms := []reflect.Type{
		reflect.TypeFor[mapstructure.DecodeHookFuncType](),
		reflect.TypeFor[mapstructure.DecodeHookFuncKind](),
		reflect.TypeFor[mapstructure.DecodeHookFuncValue](),
	}
	return hook != nil && slices.ContainsFunc(forms, reflect.TypeOf(hook).ConvertibleTo)
}

// chain gives one hook's result to the next. Unlike mapstructure.ComposeDecodeHookFunc it stops at nil, which no hook expects.
func chain(first, second mapstructure.DecodeHookFunc) mapstructure.DecodeHookFuncValue {
	return func(from, to reflect.Value) (any, error) {
		data, err := mapstructure.DecodeHookExec(first, from, to)
		if err != nil || data == nil {
			return nil, err
		}
		return mapstructure.DecodeHookExec(second, reflect.ValueOf(data), to)
	}
}

// fillThroughHook lets the user's mapstructure hook convert data for out. A Go value of out's type is taken as it is.
// Anything else that the hook gives is decoded as strictly as the data would have been.
func (d decoder) fillThroughHook(data any, out reflect.Value) error {
	converted, err := d.runHook(data, out)
	if err != nil {
		return err
	}
	if d.isPlainData(converted) {
		return d.fillWithoutHook(converted, out)
	}
	value := reflect.ValueOf(converted)
	if value.Kind() == reflect.Pointer && !value.IsNil() && value.Type().Elem() == out.Type() {
		value = value.Elem()
	}
	if value.Type().AssignableTo(out.Type()) {
		out.Set(value)
		return nil
	}
	converted, err = encoder{Codec: d.Codec, exact: true}.encode(value, 0)
	if err != nil {
		return fmt.Errorf("a decode hook's result: %w", err)
	}
	return d.fillWithoutHook(converted, out)
}

// runHook turns a panic into an error: hooks often assert the type of data, which a file or a script decides.
func (d decoder) runHook(data any, out reflect.Value) (converted any, err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			err = fmt.Errorf("panic in a decode hook: %v", recovered)
		}
	}()
	// The hook gets a copy of out, since what out leads to must not be written.
	return mapstructure.DecodeHookExec(d.Hook, reflect.ValueOf(data), Clone(out))
}

// isPlainData reports whether data can be decoded as it is.
func (d decoder) isPlainData(data any) bool {
	switch data.(type) {
	case nil, bool, float64, string, []any, map[string]any, plaindata.Opaque:
		return true
	case []byte:
		return d.Rich
	}
	return false
}
