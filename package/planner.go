package pack

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// maxEntities is the most in one scene or prefab, with its prefabs expanded.
const maxEntities = 1_000_000

// entityDefinition is an entity as files and scripts write it.
type entityDefinition struct {
	Name       string
	Prefab     string
	Tags       []string
	Persistent *bool
	Components map[string]any
	Custom     map[string]map[string]any
	Children   []any // never decoded into; it is here so that a misspelling of it gets the right hint
}

// planner turns the entities of one file, or of a script's definition, into blueprints. Its methods' argument "at" is
// the path in the file to what they read.
type planner struct {
	prefabs    *prefabs
	components *components
	bags       *bags

	file          *plaindata.JSONFile   // nil for a definition
	packageFolder string                // that the file is in, if it is in one
	includedBy    []string              // the prefabs that are being read, outermost first
	numberKeys    *plaindata.NumberKeys // of a definition that a script gave
}

// locate starts an error with its file and line, if there is a file.
func (p planner) locate(err error, at []string) error {
	if p.file == nil {
		return err
	}
	return p.file.Locate(err, at...)
}

// scene plans a scene's entities, as the children of one blueprint.
func (p planner) scene(fields map[string]any) (*blueprint, error) {
	// The entities are kept from the decoder, which checks the rest.
	entities, isList := fields["entities"].(plaindata.LazyList)
	if isList {
		delete(fields, "entities")
	}
	var rest struct {
		Name     string
		Entities []any
	}
	if err := codec.Decode(fields, &rest); err != nil {
		return nil, p.file.Locate(err)
	}
	all := &blueprint{}
	if !isList {
		return all, nil
	}
	return all, p.children(all, entities.Items(), []string{"entities"})
}

// entity plans an entity and its children.
func (p planner) entity(data any, at []string) (*blueprint, error) {
	fields, err := codec.AsMap(data)
	if err != nil {
		return nil, p.locate(plaindata.Mismatch("an entity, which is a map", data), at)
	}
	inEntity := func(err error) error {
		who := "an unnamed entity"
		if name, ok := fields["name"].(string); ok && name != "" {
			who = fmt.Sprintf("entity %q", name)
		}
		return p.locate(fmt.Errorf("%s: %w", who, err), at)
	}

	// Children are kept from the decoder, which would copy each level once for every level above it.
	own := fields
	if _, hasChildren := fields["children"]; hasChildren || p.packageFolder != "" {
		own = maps.Clone(fields)
		delete(own, "children")
	}
	if p.packageFolder != "" {
		resolveInPackage(own, p.prefabs.assetsFolder(), p.packageFolder)
	}
	var def entityDefinition
	if err := codec.Decode(own, &def); err != nil {
		return nil, inEntity(err)
	}
	plan, err := p.ownFields(def, p.numberKeys.At(at...))
	if err != nil {
		return nil, inEntity(err)
	}
	if file := p.file; file != nil {
		plan.locate = func(err error) error { return file.Locate(err, at...) }
	}
	if fields["children"] == nil {
		return plan, nil
	}
	children, err := itemsOf(fields["children"])
	if err != nil {
		return nil, inEntity(plaindata.At("children", err))
	}
	if err := p.children(plan, children, append(slices.Clip(at), "children")); err != nil {
		return nil, err
	}
	return plan, nil
}

// itemsOf goes through a list, whether it is a file's or a definition's.
func itemsOf(data any) (iter.Seq2[any, error], error) {
	if lazy, isLazy := data.(plaindata.LazyList); isLazy {
		return lazy.Items(), nil
	}
	list, err := codec.AsList(data)
	items := func(yield func(any, error) bool) {
		for _, item := range list {
			if !yield(item, nil) {
				return
			}
		}
	}
	return items, err
}

// children plans a list of entities, and adds them to parent.
func (p planner) children(parent *blueprint, list iter.Seq2[any, error], at []string) error {
	inherited := len(parent.children) // from its prefab
	for data, err := range list {
		if err != nil {
			return err
		}
		position := len(parent.children) - inherited
		child, err := p.entity(data, slices.Concat(at, []string{strconv.Itoa(position)}))
		if err != nil {
			return err
		}
		parent.children = append(parent.children, child)
		parent.size += child.size
		if parent.size > maxEntities {
			return p.locate(fmt.Errorf("more than %d entities", maxEntities), at)
		}
	}
	return nil
}

// ownFields plans all of an entity but its children, over its prefab if it names one.
func (p planner) ownFields(def entityDefinition, keys *plaindata.NumberKeys) (*blueprint, error) {
	plan := &blueprint{size: 1}
	if def.Prefab != "" {
		prefab, err := p.prefabs.planPrefab(def.Prefab, p.includedBy)
		if err != nil {
			return nil, plaindata.At("prefab", err)
		}
		*plan = *prefab
		// The prefab's own blueprint must not see what is changed or appended below.
		plan.components = slices.Clone(plan.components)
		plan.children = slices.Clip(plan.children)
	}
	plan.name = cmp.Or(def.Name, plan.name)
	plan.tags = slices.Concat(plan.tags, def.Tags)
	if def.Persistent != nil {
		plan.persistent = *def.Persistent
	}
	for _, key := range slices.Sorted(maps.Keys(def.Components)) {
		t, err := p.components.lookUp(key)
		if err == nil {
			err = plan.planComponent(t, def.Components[key], keys.At("components", key))
		}
		if err != nil {
			return nil, plaindata.At("components", plaindata.At(key, err))
		}
		if def.Prefab != "" {
			plan.overlaid = append(plan.overlaid, t)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(def.Custom)) {
		if err := p.bags.checkFields(name, def.Custom[name]); err != nil {
			return nil, plaindata.At("custom", plaindata.At(name, err))
		}
	}
	plan.planBags(def.Custom)
	plan.bagKeys = keys.At("custom")
	return plan, nil
}
