package inspector

import (
	"maps"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// formView is a component or a bag, as the page shows it.
type formView struct {
	Key      string      `json:"key"`
	Label    string      `json:"label"`
	Doc      string      `json:"doc"`
	Category string      `json:"category"`
	Fields   []fieldView `json:"fields,omitempty"`
}

// fieldView is one field of a formView: what the page needs to make an input for it, and its value.
type fieldView struct {
	Key      string         `json:"key"`
	Label    string         `json:"label"`
	Doc      string         `json:"doc,omitempty"`
	Kind     pack.FieldKind `json:"kind"`
	Min      *float64       `json:"min,omitempty"`
	Max      *float64       `json:"max,omitempty"`
	Step     float64        `json:"step,omitempty"`
	Options  []string       `json:"options,omitempty"`
	ReadOnly bool           `json:"readOnly,omitempty"`
	Default  any            `json:"default"`
	Value    any            `json:"value"`
	Problem  string         `json:"problem,omitempty"` // why there is no value
}

// newFormView describes a form, with the values that read gives.
func newFormView(form pack.Form, read func(field string) (any, error)) formView {
	view := formView{Key: form.Key, Label: form.Label, Doc: form.Doc, Category: form.Category}
	for _, field := range form.Fields {
		view.Fields = append(view.Fields, newFieldView(field, read))
	}
	return view
}

func newFieldView(field pack.FormField, read func(field string) (any, error)) fieldView {
	view := fieldView{Key: field.Key, Label: field.Label, Doc: field.Doc, Kind: field.Kind, Options: field.Options, ReadOnly: field.ReadOnly}
	if field.Min < field.Max {
		view.Min = finiteOrNil(field.Min)
		view.Max = finiteOrNil(field.Max)
	}
	if isFinite(field.Step) {
		view.Step = field.Step
	}
	view.Default, _ = toJSONValue(field.Default) // one that is too large is not offered
	value, err := read(field.Key)
	if err == nil {
		view.Value, err = toJSONValue(value)
	}
	if err != nil {
		view.Problem = err.Error()
	}
	return view
}

// finiteOrNil returns nil for a bound that JSON cannot carry, so that it is left out.
func finiteOrNil(bound float64) *float64 {
	if !isFinite(bound) {
		return nil
	}
	return &bound
}

// untypedBagForm makes a form for a bag that has no type, from what is in it now.
func (in *Inspector) untypedBagForm(e ecs.Entity, name string) pack.Form {
	form := pack.Form{Key: name, Label: name}
	data, _ := in.host.Custom(e, name, "") // cannot fail: such a bag is kept as plain data
	fields, _ := data.(map[string]any)
	keys := slices.Sorted(maps.Keys(fields))
	if len(keys) > maxRows {
		keys = keys[:maxRows]
		form.Doc = "Only the first " + strconv.Itoa(maxRows) + " fields are shown."
	}
	for _, key := range keys {
		kind := pack.FieldData
		switch fields[key].(type) {
		case float64:
			kind = pack.FieldNumber
		case bool:
			kind = pack.FieldFlag
		case string:
			kind = pack.FieldText
		}
		form.Fields = append(form.Fields, pack.FormField{Key: key, Label: key, Kind: kind})
	}
	return form
}
