package pack

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
)

// successors gives the new version of each entity of the prefabs that have been read again.
type successors map[*blueprint]*blueprint

// reload reads every prefab again if file is one of them, since others may include it. One that fails stays as it was.
func (ps *prefabs) reload(file string) (successors, error) {
	old := ps.byFile
	if old[file] == nil {
		return nil, nil
	}
	ps.byFile = map[string]*blueprint{}
	if _, err := ps.planPrefab(file, nil); err != nil {
		ps.byFile = old
		return nil, fmt.Errorf("%w (the old prefab goes on)", err)
	}
	next := successors{}
	var firstErr error
	for _, name := range slices.Sorted(maps.Keys(old)) {
		plan, err := ps.planPrefab(name, nil)
		if err != nil {
			firstErr = cmp.Or(firstErr, fmt.Errorf("%w (the old prefab goes on)", err))
			ps.byFile[name] = old[name]
			continue
		}
		next.pair(old[name], plan)
	}
	return next, firstErr
}

// pair records that plan follows old, and pairs their children: by place, or else by name.
func (next successors) pair(old, plan *blueprint) {
	if next[old] != nil { // a prefab that is included many times is gone through once
		return
	}
	next[old] = plan
	named := map[string]*blueprint{}
	for _, child := range plan.children {
		named[child.name] = child
	}
	for i, child := range old.children {
		if i < len(plan.children) && plan.children[i].name == child.name {
			next.pair(child, plan.children[i])
		} else if child.name != "" && named[child.name] != nil {
			next.pair(child, named[child.name])
		}
	}
}

// markAsPrefab makes a prefab's blueprint, and its children, the origin of what is made from them.
func (plan *blueprint) markAsPrefab() {
	if plan.origin == plan { // it belongs to a prefab that this one includes
		return
	}
	plan.origin = plan
	for _, child := range plan.children {
		child.markAsPrefab()
	}
}

// noteOrigin remembers which prefab's entity a new entity was made from. origin may be nil.
func (b *builder) noteOrigin(e ecs.Entity, origin *blueprint) {
	if origin == nil {
		return
	}
	// The dead are dropped in bulk, so that destroying an entity costs nothing here.
	if len(b.origins) >= b.pruneOriginsAt {
		maps.DeleteFunc(b.origins, func(made ecs.Entity, _ *blueprint) bool { return !b.world.Alive(made) })
		b.pruneOriginsAt = 2*len(b.origins) + 1024
	}
	b.origins[e] = origin
}

// followPrefabs brings the entities that were made from prefabs up to their new versions. It returns the first error.
func (b *builder) followPrefabs(next successors) error {
	if len(next) == 0 {
		return nil
	}
	var firstErr error
	for _, e := range slices.Sorted(maps.Keys(b.origins)) {
		old := b.origins[e]
		plan := next[old]
		if plan == nil || !b.world.Alive(e) {
			continue
		}
		b.origins[e] = plan
		componentsErr := b.followComponents(e, old, plan)
		bagsErr := b.followBags(e, old, plan)
		if err := cmp.Or(componentsErr, bagsErr); err != nil && firstErr == nil {
			firstErr = plan.locate(fmt.Errorf("%s: %w", b.entities.describe(e), err))
		}
	}
	return firstErr
}

// followComponents adds, changes and removes what the prefab has.
func (b *builder) followComponents(e ecs.Entity, old, plan *blueprint) error {
	err := b.run(func() {
		for _, planned := range plan.components {
			if old.find(planned.component) == nil && !planned.component.isOn(e) {
				planned.component.put(e, componentValue{codec.Clone(planned.value.fields), planned.value.keys})
			}
		}
	})
	for _, before := range slices.Backward(old.components) { // those that require others come later, and must go first
		t := before.component
		if !t.isOn(e) {
			continue
		}
		if after := plan.find(t); after != nil {
			err = cmp.Or(err, b.followFields(e, t, before.value, after.value))
		} else {
			err = cmp.Or(err, b.components.remove(e, t.Key))
		}
	}
	return err
}

func (plan *blueprint) find(t *componentType) *plannedComponent {
	for i := range plan.components {
		if plan.components[i].component == t {
			return &plan.components[i]
		}
	}
	return nil
}

// followFields writes each field that the prefab has changed, unless the entity has a value of its own there.
func (b *builder) followFields(e ecs.Entity, t *componentType, old, next componentValue) error {
	before, beforeErr := codec.Read(old.fields, "")
	after, afterErr := codec.Read(next.fields, "")
	if err := cmp.Or(beforeErr, afterErr); err != nil || reflect.DeepEqual(before, after) {
		return err
	}
	current, _, err := b.components.read(e, t.Key, "")
	if err != nil {
		return err
	}
	afterFields, hasFields := after.(map[string]any)
	if !hasFields {
		if !follows(before, after, current) {
			return nil
		}
		return b.components.write(e, t.Key, "", after, next.keys)
	}
	beforeFields, _ := before.(map[string]any)
	currentFields, _ := current.(map[string]any)
	changed := map[string]any{}
	for field := range keysOfBoth(beforeFields, afterFields) {
		if follows(beforeFields[field], afterFields[field], currentFields[field]) {
			changed[field] = afterFields[field]
		}
	}
	if len(changed) == 0 {
		return nil
	}
	return b.components.write(e, t.Key, "", changed, next.keys) // in one write, since fields are checked against each other
}

// follows reports whether a prefab's value has changed, and an entity still has the old one.
func follows(before, after, current any) bool {
	return !reflect.DeepEqual(before, after) && reflect.DeepEqual(before, current)
}

func keysOfBoth(a, b map[string]any) map[string]any {
	both := map[string]any{}
	maps.Copy(both, a)
	maps.Copy(both, b)
	return both
}

// followBags writes each field that the prefab has added to a bag, or has changed while the entity has not.
func (b *builder) followBags(e ecs.Entity, old, plan *blueprint) error {
	for _, bag := range plan.bags {
		for _, field := range bag.fields {
			before := old.bagField(bag.name, field.name)
			current, err := b.bags.read(e, bag.name, field.name)
			if err != nil {
				return err
			}
			if !follows(before, field.data, current) {
				continue
			}
			if err := b.bags.write(e, bag.name, field.name, field.data, nil); err != nil {
				return err
			}
		}
	}
	return nil
}

// bagField returns what a blueprint puts in a field of a bag, or nil.
func (plan *blueprint) bagField(bagName, name string) any {
	for _, bag := range plan.bags {
		for _, field := range bag.fields {
			if bag.name == bagName && field.name == name {
				return field.data
			}
		}
	}
	return nil
}
