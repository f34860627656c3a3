package codec

import (
	"reflect"

	"github.com/mitchellh/mapstructure"
)

// HookedForms returns the types of plain data that the codec's hooks take up for t. It offers them a sample of each.
func (c *Codec) HookedForms(t reflect.Type) []reflect.Type {
	if c.Hook == nil {
		return nil
	}
	var forms []reflect.Type
	for _, sample := range []any{"1", 1.0, true, []any{}, map[string]any{}} {
		if c.hookTakesUp(sample, t) {
			forms = append(forms, reflect.TypeOf(sample))
		}
	}
	return forms
}

// hookTakesUp reports whether the hooks turn a sample into another type, or refuse it: `"1" is no address` shows that
// strings are read. A hook that panics did not expect the sample.
func (c *Codec) hookTakesUp(sample any, t reflect.Type) (takesUp bool) {
	defer func() { _ = recover() }()
	converted, err := mapstructure.DecodeHookExec(c.Hook, reflect.ValueOf(sample), reflect.New(t).Elem())
	return err != nil || reflect.TypeOf(converted) != reflect.TypeOf(sample)
}
