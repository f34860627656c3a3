package inspector

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

// definitionRequest asks for an entity as a scene file has it.
type definitionRequest struct{ Entity ecs.Entity }

// definition is an entity, without its children, as a scene file has it.
type definition struct {
	Name       string                    `json:"name,omitempty"`
	Tags       []string                  `json:"tags,omitempty"`
	Persistent bool                      `json:"persistent,omitempty"`
	Components map[string]any            `json:"components"`
	Custom     map[string]map[string]any `json:"custom,omitempty"`
}

// define returns the text of an entity's definition. Its values are whole, even those too large for the page to show.
func (in *Inspector) define(request definitionRequest) (string, error) {
	h, e := in.host, request.Entity
	err := h.Check(e)
	if err != nil {
		return "", err
	}
	def := definition{
		Name: h.Name(e), Tags: h.Tags(e), Persistent: h.Persistent(e),
		Components: map[string]any{}, Custom: map[string]map[string]any{},
	}
	for _, key := range h.ComponentsOf(e) {
		def.Components[key], err = in.declaredFields(e, key)
		if err != nil {
			return "", fmt.Errorf("%s: component %q: %w", h.Describe(e), key, err)
		}
	}
	for _, name := range h.BagsOf(e) {
		fields, err := in.writableFields(e, name)
		if err != nil {
			return "", fmt.Errorf("%s: bag %q: %w", h.Describe(e), name, err)
		}
		if len(fields) > 0 {
			def.Custom[name] = fields
		}
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false) // it is for a file that people read
	if err := encoder.Encode(def); err != nil {
		return "", fmt.Errorf("%s cannot be written as JSON: %w", h.Describe(e), err)
	}
	return text.String(), nil
}

// declaredFields returns a component as a scene file may give it. That leaves out what a script's callbacks have added to it.
func (in *Inspector) declaredFields(e ecs.Entity, key string) (any, error) {
	h := in.host
	components := h.Components()
	component := components[slices.IndexFunc(components, func(c pack.ComponentInfo) bool { return c.Key == key })]
	if h.ScriptPackageFile(component.Package) == "" {
		return h.Field(e, key, "")
	}
	fields := map[string]any{}
	for _, f := range plaindata.Fields(component.Default.Type()) {
		data, err := h.Field(e, key, f.Key)
		if err != nil {
			return nil, plaindata.At(f.Key, err)
		}
		fields[f.Key] = data
	}
	return fields, nil
}

// writableFields returns the fields of a bag that a scene file may give.
func (in *Inspector) writableFields(e ecs.Entity, bag string) (map[string]any, error) {
	data, err := in.host.Custom(e, bag, "")
	if err != nil {
		return nil, err
	}
	fields, err := codec.AsMap(data)
	if err != nil {
		return nil, err
	}
	form, _ := in.host.Editor().BagForm(bag) // a bag with no type has no form, and all of it may be written
	for _, field := range form.Fields {
		if field.ReadOnly {
			key, _, _ := strings.Cut(field.Key, ".")
			delete(fields, key)
		}
	}
	return fields, nil
}
