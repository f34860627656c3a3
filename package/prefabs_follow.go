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

// undoList holds what takes back each of some changes, oldest first.
type undoList []func() error

// followPrefabs brings the entities that were made from prefabs up to their newest versions. It first adds and writes components,
// and takes all of that back if any is refused. Only then does it do what cannot be taken back, and reports those errors.
func (b *builder) followPrefabs() error {
	isCurrent := func(origin madeFrom) bool { return !b.world.Alive(origin.entity) || origin.prefab.successor == nil }
	behind := slices.DeleteFunc(slices.Clone(b.origins), isCurrent)
	var undos undoList
	for _, origin := range behind {
		err := b.followComponents(origin, &undos)
		if err == nil {
			continue
		}
		for _, undo := range slices.Backward(undos) {
			b.reporter.report(undo())
		}
		return origin.prefab.latest().locate(err)
	}
	for _, origin := range behind {
		if !b.world.Alive(origin.entity) { // another's callback has destroyed it
			continue
		}
		plan := origin.prefab.latest()
		b.origins[indexOf(origin.entity)].prefab = plan
		removalErr := b.removeDropped(origin)
		if err := cmp.Or(removalErr, b.followBags(origin.entity, origin.prefab, plan)); err != nil {
			b.reporter.report(plan.locate(err))
		}
	}
	return nil
}

// followComponents adds the components that an entity's prefab has gained, and writes the fields that it has changed.
func (b *builder) followComponents(origin madeFrom, undos *undoList) error {
	e, old, plan := origin.entity, origin.prefab, origin.prefab.latest()
	err := b.run(func() {
		for _, planned := range plan.components {
			t := planned.component
			if old.find(t) == nil && b.world.Alive(e) && !t.isOn(e) {
				t.put(e, componentValue{codec.Clone(planned.value.fields), planned.value.keys})
				*undos = append(*undos, func() error {
					t.remove(e)
					return nil
				})
			}
		}
	})
	for _, before := range old.components {
		after := plan.find(before.component)
		if err == nil && after != nil && before.component.isOn(e) {
			err = b.followFields(e, before, *after, undos)
		}
	}
	return err
}

// removeDropped removes the components that an entity's prefab no longer has, unless the scene gave them too.
func (b *builder) removeDropped(origin madeFrom) (firstErr error) {
	for _, before := range slices.Backward(origin.prefab.components) { // those that require others come later, and must go first
		t := before.component
		if t.isOn(origin.entity) && origin.prefab.latest().find(t) == nil && !slices.Contains(origin.plan.overlaid, t) {
			firstErr = cmp.Or(firstErr, b.components.remove(origin.entity, t.Key))
		}
	}
	return firstErr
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
func (b *builder) followFields(e ecs.Entity, old, next plannedComponent, undos *undoList) error {
	key := old.component.Key
	current, keys, err := b.components.read(e, key, "")
	if err != nil {
		return err
	}
	change, err := changeToFollow(old.value, next.value, current)
	if change == nil || err != nil {
		return err
	}
	// It is one write, since fields are checked against each other.
	if err := b.components.write(e, key, "", change.to, next.value.keys); err != nil {
		return err
	}
	*undos = append(*undos, func() error { return b.components.write(e, key, "", change.from, keys) })
	return nil
}

// fieldChange is some of a component's fields before and after a write, as plain data.
type fieldChange struct{ from, to any }

// changeToFollow returns the fields that differ between two versions of a component, and still have the old value in current.
// It returns nil if there are none.
func changeToFollow(old, next componentValue, current any) (*fieldChange, error) {
	before, beforeErr := codec.Read(old.fields, "")
	after, afterErr := codec.Read(next.fields, "")
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return nil, err
	}
	afterFields, hasFields := after.(map[string]any)
	if !hasFields {
		if !follows(before, after, current) {
			return nil, nil
		}
		return &fieldChange{from: before, to: after}, nil
	}
	beforeFields, _ := before.(map[string]any)
	currentFields, _ := current.(map[string]any)
	from, to := map[string]any{}, map[string]any{}
	for field := range keysOfBoth(beforeFields, afterFields) {
		if follows(beforeFields[field], afterFields[field], currentFields[field]) {
			from[field], to[field] = beforeFields[field], afterFields[field]
		}
	}
	if len(to) == 0 {
		return nil, nil
	}
	return &fieldChange{from: from, to: to}, nil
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

// followBags writes each field of a bag that the prefab has added, changed or dropped, unless the entity has changed it.
func (b *builder) followBags(e ecs.Entity, old, plan *blueprint) error {
	for _, bag := range slices.Concat(plan.bags, old.bags) {
		for _, field := range bag.fields {
			before, after := old.bagField(bag.name, field.name), plan.bagField(bag.name, field.name)
			if after == nil && b.bags.findTyped(bag.name) != nil { // a struct cannot lose a field
				continue
			}
			current, err := b.bags.read(e, bag.name, field.name)
			if err == nil && follows(before, after, current) {
				err = b.bags.write(e, bag.name, field.name, after, nil)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", b.entities.describe(e), err)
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
