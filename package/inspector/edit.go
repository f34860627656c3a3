package inspector

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	pack "github.com/jengine-go/jengine/package"
)

// setRequest asks to write one field, of either a component or a bag.
type setRequest struct {
	Entity    ecs.Entity
	Component string
	Bag       string
	Field     string // a dotted path
	Value     any
}

// setField writes a field, if the component's form allows the value. A bag checks its writes itself.
func (in *Inspector) setField(request setRequest) (struct{}, error) {
	h := in.host
	if request.Bag != "" {
		return struct{}{}, in.setBagField(request)
	}
	form, err := h.Editor().Form(request.Component)
	if err != nil {
		return struct{}{}, err
	}
	if err := checkWrite(form, request.Field, request.Value); err != nil {
		return struct{}{}, err
	}
	return struct{}{}, h.SetField(request.Entity, request.Component, request.Field, request.Value)
}

// addRequest asks to add a component.
type addRequest struct {
	Entity    ecs.Entity
	Component string
	Fields    map[string]any // by the keys of its form; the others take their defaults
}

// addComponent adds a component, if its form allows the values and the entity has none of that key.
func (in *Inspector) addComponent(request addRequest) (struct{}, error) {
	h := in.host
	form, err := h.Editor().Form(request.Component)
	if err != nil {
		return struct{}{}, err
	}
	if slices.Contains(h.ComponentsOf(request.Entity), form.Key) {
		return struct{}{}, fmt.Errorf("%s already has the component %q", h.Describe(request.Entity), form.Key)
	}
	var data any
	for _, path := range slices.Sorted(maps.Keys(request.Fields)) {
		if err := checkWrite(form, path, request.Fields[path]); err != nil {
			return struct{}{}, err
		}
		data = codec.WithField(data, path, request.Fields[path])
	}
	_, err = h.Registry().Call("entity_add", float64(request.Entity), form.Key, data)
	return struct{}{}, err
}

// checkWrite returns an error if a component's form does not allow a value at a dotted path.
func checkWrite(form pack.Form, path string, value any) error {
	for _, field := range form.Fields {
		var err error
		if isWithin(path, field.Key) {
			err = checkValue(field, value)
		} else if isWithin(field.Key, path) {
			err = errors.New("its fields are set one by one")
		}
		if err != nil {
			return fmt.Errorf("%s.%s: %w", form.Key, path, err)
		}
	}
	return nil
}

// isWithin reports whether a dotted path names a field or a part of it.
func isWithin(path, field string) bool {
	return field == "" || strings.HasPrefix(path+".", field+".")
}

// checkValue returns an error if a field is read-only, or a value is outside its range or options.
// The value's type is checked when it is written.
func checkValue(field pack.FormField, value any) error {
	if field.ReadOnly {
		return errors.New("it is read-only")
	}
	switch value := value.(type) {
	case float64:
		hasRange := field.Min < field.Max
		if hasRange && (value < field.Min || value > field.Max) {
			return fmt.Errorf("%v is outside the range %v to %v", value, field.Min, field.Max)
		}
	case string:
		if field.Kind == pack.FieldEnum && value != "" && !slices.Contains(field.Options, value) {
			return fmt.Errorf("%q is not one of %q", value, field.Options)
		}
	}
	return nil
}

// callRequest asks to run a command or a query, by its flat name.
type callRequest struct {
	Name string
	Args []any
}

func (in *Inspector) call(request callRequest) (any, error) {
	if in.isCommand(request.Name) {
		if err := in.beginChange(); err != nil {
			return nil, err
		}
	}
	result, err := in.host.Registry().Call(request.Name, request.Args...)
	if err != nil {
		return nil, err
	}
	return toJSONValue(result)
}

// actionRequest asks to run a menu item or a button that a package has added.
type actionRequest struct {
	Menu, Label string
	Selected    ecs.Entity
}

func (in *Inspector) runAction(request actionRequest) (struct{}, error) {
	if !in.host.World().Alive(request.Selected) {
		request.Selected = 0
	}
	for _, a := range in.host.Editor().Actions() {
		if a.Menu == request.Menu && a.Label == request.Label {
			return struct{}{}, a.Run(request.Selected)
		}
	}
	return struct{}{}, fmt.Errorf("there is no action %q", request.Label)
}
