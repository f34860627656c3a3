package script

import (
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

// This file is for the tools that describe a registry, such as script/typings.

// HookedForms returns the forms that the registry's [WithDecodeHooks] may convert to a Go type: some of string, float64, bool,
// []any and map[string]any. It finds them by offering the hooks a sample of each.
func (r *Registry) HookedForms(t reflect.Type) []reflect.Type { return r.codec.HookedForms(t) }

// OutputFields lists a struct's fields under the keys that a script is given. Do not change the slice.
func (r *Registry) OutputFields(t reflect.Type) []plaindata.Field { return r.codec.Fields(t) }

// InputFields lists a struct's fields under the keys that a script may give. Without [WithRichValues], a field whose
// mapstructure tag gives it a second key is listed twice. Do not change the slice.
func (r *Registry) InputFields(t reflect.Type) []plaindata.Field {
	fields := slices.Clip(r.OutputFields(t))
	for _, tagged := range plaindata.MapstructureFields(t) {
		isListed := func(f plaindata.Field) bool { return f.Key == tagged.Key && f.Remain == tagged.Remain }
		if !slices.ContainsFunc(fields, isListed) {
			fields = append(fields, tagged)
		}
	}
	return fields
}
