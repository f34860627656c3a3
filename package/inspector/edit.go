package inspector

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

type setRequest struct {
	Entity    ecs.Entity
	Component string // or
	Bag       string
	Field     string
	Value     any
}

func (in *Inspector) set(q setRequest) (struct{}, error) {
	h := in.host
	if q.Bag != "" {
		return struct{}{}, h.SetCustom(q.Entity, q.Bag, q.Field, q.Value)
	}
	form, err := h.Editor().Form(q.Component)
	if err != nil {
		return struct{}{}, err
	}
	for _, f := range form.Fields {
		if within(q.Field, f.Key) {
			err = allowed(f, q.Value)
		} else if within(f.Key, q.Field) {
			err = errors.New("its fields are set one by one")
		}
		if err != nil {
			return struct{}{}, fmt.Errorf("%s.%s: %w", q.Component, q.Field, err)
		}
	}
	return struct{}{}, h.SetField(q.Entity, q.Component, q.Field, q.Value)
}

// within reports whether a dotted path names a field or a part of it.
func within(path, field string) bool { return field == "" || strings.HasPrefix(path+".", field+".") }

// allowed holds a value to what the field's form says. Its type is checked when it is written.
func allowed(f pack.FormField, value any) error {
	if f.ReadOnly {
		return errors.New("it is read-only")
	}
	switch value := value.(type) {
	case float64:
		if f.Min < f.Max && (value < f.Min || value > f.Max) {
			return fmt.Errorf("%v is outside the range %v to %v", value, f.Min, f.Max)
		}
	case string:
		if f.Kind == pack.FieldEnum && value != "" && !slices.Contains(f.Options, value) {
			return fmt.Errorf("%q is not one of %q", value, f.Options)
		}
	}
	return nil
}

type callRequest struct {
	Name string
	Args []any
}

func (in *Inspector) call(q callRequest) (any, error) {
	result, err := in.host.Registry().Call(q.Name, q.Args...)
	if err != nil {
		return nil, err
	}
	return showable(result)
}

type actionRequest struct {
	Menu, Label string
	Selected    ecs.Entity
}

func (in *Inspector) act(q actionRequest) (struct{}, error) {
	if !in.host.World().Alive(q.Selected) {
		q.Selected = 0
	}
	for _, a := range in.host.Editor().Actions() {
		if a.Menu == q.Menu && a.Label == q.Label {
			return struct{}{}, a.Run(q.Selected)
		}
	}
	return struct{}{}, fmt.Errorf("there is no action %q", q.Label)
}
