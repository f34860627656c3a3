package typings

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

type someFunction struct{}

func (someFunction) Opaque() {}

// accepted finds the forms that a type's UnmarshalData reads, by offering it samples. A form counts unless
// every sample of it is refused in the words that a function is: `unknown preset "a"` shows that strings are read.
func (c *catalog) accepted(t reflect.Type) shape {
	wrongKind := refusal(t, someFunction{})
	if wrongKind == "" {
		return of(kindAny)
	}
	reads := func(samples ...any) bool {
		for _, sample := range samples {
			if refusal(t, sample) != wrongKind {
				return true
			}
		}
		return false
	}
	var forms []shape
	if reads(map[string]any{}, zeroFields(t)) {
		if t.Kind() == reflect.Map || len(zeroFields(t)) > 0 && takesOwnFields(t) {
			forms = append(forms, c.plain(use{t, true}))
		} else if !reads([]any{}) || t.Kind() == reflect.Struct { // an empty map also passes for an empty list
			forms = append(forms, of(kindMap, of(kindAny)))
		}
	}
	if reads("a", zeroText(t)) {
		forms = append(forms, of(kindString))
	}
	if reads(0.0, 1.0) {
		forms = append(forms, of(kindNumber))
	}
	if reads(true) {
		forms = append(forms, of(kindBool))
	}
	if numbers := []any{0.0, 0.0, 0.0, 0.0}; reads(numbers[:1], numbers[:2], numbers[:3], numbers) {
		item := of(kindAny)
		if t.Kind() == reflect.Struct && allNumbers(t) {
			item = of(kindNumber)
		}
		forms = append(forms, of(kindList, item))
	} else if reads([]any{"a"}, []any{map[string]any{}}) {
		forms = append(forms, of(kindList, of(kindAny)))
	}
	return union(forms...)
}

// zeroFields returns a struct's fields as a map, whatever form the struct chooses for itself.
func zeroFields(t reflect.Type) map[string]any {
	fields := map[string]any{}
	if t.Kind() == reflect.Struct {
		for _, f := range plaindata.Fields(t) {
			fields[f.Key] = zeroData(f.Type)
		}
	}
	return fields
}

// takesOwnFields reports whether none of a struct's fields is refused as unknown.
func takesOwnFields(t reflect.Type) bool {
	for _, f := range plaindata.Fields(t) {
		if strings.Contains(refusal(t, map[string]any{f.Key: nil}), "unknown field") {
			return false
		}
	}
	return true
}

func allNumbers(t reflect.Type) bool {
	for _, f := range plaindata.Fields(t) {
		if zero := reflect.Zero(f.Type); !zero.CanInt() && !zero.CanUint() && !zero.CanFloat() {
			return false
		}
	}
	return true
}

// refusal returns the error that a type gives for data, without the part that describes the data.
func refusal(t reflect.Type, data any) (text string) {
	defer func() {
		if recovered := recover(); recovered != nil {
			text = "panic"
		}
	}()
	if err := codec.DecodeValue(data, reflect.New(t).Elem()); err != nil {
		text, _, _ = strings.Cut(fmt.Sprint(err), ", got ")
	}
	return text
}

// zeroData returns what a type's zero value is written as, or nil if it cannot be.
func zeroData(t reflect.Type) (data any) {
	defer func() { _ = recover() }()
	data, _ = codec.EncodeValue(reflect.New(t))
	return data
}

// zeroText is zeroData if that is a string.
func zeroText(t reflect.Type) string {
	text, _ := zeroData(t).(string)
	return text
}

// produced describes a type that has MarshalData. Only one that writes even its zero value as text is known.
func produced(t reflect.Type) shape {
	if zeroText(t) != "" {
		return of(kindString)
	}
	return of(kindAny)
}
