package pack

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	sceneVersion = 2
	maxEntities  = 1_000_000 // in one scene or prefab, with its prefabs expanded
)

// entityFile is an entity as files and scripts write it, without its children.
type entityFile struct {
	Name       string
	Prefab     string
	Tags       []string
	Persistent *bool
	Components map[string]any
	Custom     map[string]map[string]any
	Children   []any
}

// planner turns the entities of one file, or of a script's definition, into blueprints.
type planner struct {
	host  *Host
	file  *plaindata.JSONFile // nil for a definition
	trail []string            // the prefabs being read
}

func (p planner) locate(err error, at []string) error {
	if p.file == nil {
		return err
	}
	return p.file.Locate(err, at...)
}

func (p planner) entity(data any, at []string) (*blueprint, error) {
	fields, err := codec.AsMap(data)
	if err != nil {
		return nil, p.locate(plaindata.Mismatch("an entity, which is a map", data), at)
	}
	fail := func(err error) error {
		who := "an unnamed entity"
		if name, ok := fields["name"].(string); ok && name != "" {
			who = fmt.Sprintf("entity %q", name)
		}
		return p.locate(fmt.Errorf("%s: %w", who, err), at)
	}

	// Children are kept from the decoder, which would copy each level once for every level above it.
	own := maps.Clone(fields)
	delete(own, "children")
	var def entityFile
	if err := codec.Decode(own, &def); err != nil {
		return nil, fail(err)
	}
	plan, err := p.base(def)
	if err != nil {
		return nil, fail(err)
	}
	if p.file != nil {
		plan.place = func(err error) error { return p.locate(err, at) }
	}
	if children := fields["children"]; children != nil {
		list, err := codec.AsList(children)
		if err != nil {
			return nil, fail(plaindata.At("children", err))
		}
		if err := p.children(plan, list, append(slices.Clip(at), "children")); err != nil {
			return nil, err
		}
	}
	return plan, nil
}

func (p planner) children(parent *blueprint, list []any, at []string) error {
	for i, data := range list {
		child, err := p.entity(data, append(slices.Clip(at), strconv.Itoa(i)))
		if err != nil {
			return err
		}
		parent.children = append(parent.children, child)
		if parent.size += child.size; parent.size > maxEntities {
			return p.locate(fmt.Errorf("more than %d entities", maxEntities), at)
		}
	}
	return nil
}

// base plans an entity's own fields, over its prefab's.
func (p planner) base(def entityFile) (*blueprint, error) {
	plan := &blueprint{size: 1}
	if def.Prefab != "" {
		prefab, err := p.host.prefab(def.Prefab, p.trail)
		if err != nil {
			return nil, plaindata.At("prefab", err)
		}
		*plan = *prefab
		plan.components, plan.children = slices.Clone(plan.components), slices.Clip(plan.children)
	}
	plan.name, plan.tags = cmp.Or(def.Name, plan.name), slices.Concat(plan.tags, def.Tags)
	if def.Persistent != nil {
		plan.persistent = *def.Persistent
	}
	for _, key := range slices.Sorted(maps.Keys(def.Components)) {
		k, err := p.host.kindOf(key)
		if err == nil {
			err = plan.planComponent(k, def.Components[key])
		}
		if err != nil {
			return nil, plaindata.At("components", plaindata.At(key, err))
		}
	}
	if len(def.Custom) > 0 {
		inherited := plan.custom
		plan.custom = map[string]map[string]any{}
		maps.Copy(plan.custom, inherited)
	}
	for _, name := range slices.Sorted(maps.Keys(def.Custom)) {
		if err := p.host.planBag(plan, name, def.Custom[name]); err != nil {
			return nil, plaindata.At("custom", plaindata.At(name, err))
		}
	}
	return plan, nil
}

// open reads a scene or prefab file, and returns its fields without the version.
func (h *Host) open(name string) (*plaindata.JSONFile, map[string]any, error) {
	file, err := plaindata.ReadJSON(h.Assets(), name)
	if err != nil {
		return nil, nil, err
	}
	fields, ok := file.Data.(map[string]any)
	if !ok {
		return nil, nil, file.Locate(plaindata.Mismatch("an object", file.Data))
	}
	version := 1
	if data, stated := fields["version"]; stated {
		err = codec.Decode(data, &version)
	}
	if err == nil && (version < 1 || version > sceneVersion) {
		err = fmt.Errorf("this is version %d, and jengine %s reads versions 1 to %d", version, Version, sceneVersion)
	}
	if err != nil {
		return nil, nil, file.Locate(plaindata.At("version", err))
	}
	delete(fields, "version")
	return file, fields, nil
}

func (p planner) scene(fields map[string]any) (*blueprint, error) {
	// The entities are kept from the decoder, which would copy them all.
	entities, _ := fields["entities"].([]any)
	if entities != nil {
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
	return all, p.children(all, entities, []string{"entities"})
}

func (h *Host) prefab(name string, trail []string) (*blueprint, error) {
	if name = plaindata.CleanPath(name); path.Ext(name) == "" {
		name += ".prefab"
	}
	if plan := h.prefabs[name]; plan != nil {
		return plan, nil
	}
	if slices.Contains(trail, name) {
		return nil, errors.New("the prefab includes itself: " + strings.Join(append(trail, name), " includes "))
	}
	if len(trail) >= maxSpawnDepth {
		return nil, fmt.Errorf("prefabs include each other more than %d deep", maxSpawnDepth)
	}
	file, fields, err := h.open(name)
	if err != nil {
		return nil, err
	}
	plan, err := planner{h, file, append(slices.Clip(trail), name)}.entity(fields, nil)
	if err == nil {
		h.prefabs[name] = plan
	}
	return plan, err
}

// SpawnPrefab makes the entity in a prefab file, such as "prefabs/coin.prefab". The parts are added after
// the file's components, and replace those of their type.
func (h *Host) SpawnPrefab(path string, parts ...Part) (ecs.Entity, error) {
	return h.SpawnData(path, parts...)
}

// SpawnData makes an entity from plain data: an entity as a scene file writes it, or a prefab's path.
// It is for packages whose own files or commands describe entities.
func (h *Host) SpawnData(data any, parts ...Part) (_ ecs.Entity, err error) {
	var plan *blueprint
	if name, ok := data.(string); ok {
		plan, err = h.prefab(name, nil)
	} else {
		plan, err = planner{host: h}.entity(data, nil)
	}
	if err != nil {
		return 0, err
	}
	return h.spawn(plan, parts)
}
