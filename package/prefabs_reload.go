package pack

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
)

// madeFrom says which prefab an entity was made from, for a reload. It is not a component, since that would change the order
// in which queries visit a game's entities.
type madeFrom struct {
	entity ecs.Entity
	plan   *blueprint `keep:"-"` // which is the prefab's entity, or is laid over it
	prefab *blueprint `keep:"-"` // the version of the prefab's entity that it has caught up with
}

// indexOf returns the low half of an id, which no two living entities share.
func indexOf(e ecs.Entity) int { return int(uint32(e)) }

// noteOrigin remembers the blueprint of a new entity, if that comes from a prefab.
func (b *builder) noteOrigin(e ecs.Entity, plan *blueprint) {
	if plan.origin == nil {
		return
	}
	index := indexOf(e)
	for len(b.origins) <= index {
		b.origins = append(b.origins, madeFrom{})
	}
	b.origins[index] = madeFrom{entity: e, plan: plan, prefab: plan.origin}
}

// reload reads every prefab again if file is one of them, since others may include it. One that fails stays as it was.
// follow then brings the entities up to date. If it cannot, as when a sprite names a frame that is not there, all stay as they were.
func (ps *prefabs) reload(file string, follow func() error) (firstErr error) {
	old := ps.byFile
	if old[file] == nil {
		return nil
	}
	ps.byFile = map[string]*blueprint{}
	if _, err := ps.planPrefab(file, nil); err != nil {
		ps.byFile = old
		return fmt.Errorf("%w (the old prefab goes on)", err)
	}
	for _, name := range slices.Sorted(maps.Keys(old)) {
		plan, err := ps.planPrefab(name, nil)
		if err == nil {
			old[name].setSuccessor(plan)
			continue
		}
		ps.byFile[name] = old[name]
		if _, statErr := fs.Stat(ps.assets, name); !errors.Is(statErr, fs.ErrNotExist) { // deleting one is no mistake
			firstErr = cmp.Or(firstErr, fmt.Errorf("%w (the old prefab goes on)", err))
		}
	}
	err := follow()
	if err == nil {
		return firstErr
	}
	ps.byFile = old
	for _, plan := range old {
		plan.forgetSuccessor()
	}
	return fmt.Errorf("%w (the old prefab goes on)", err)
}

func (plan *blueprint) forgetSuccessor() {
	plan.successor = nil
	for _, child := range plan.children {
		if child.file == plan.file {
			child.forgetSuccessor()
		}
	}
}

// setSuccessor records a blueprint's next version, and those of the children that its own file gives it. Children of one name,
// or of none, are paired in order. If their number has changed, nothing says which is which, and they get no successor.
func (plan *blueprint) setSuccessor(next *blueprint) {
	plan.successor = next
	after := next.ownChildren()
	for name, before := range plan.ownChildren() {
		if len(before) != len(after[name]) {
			continue
		}
		for i, child := range before {
			child.setSuccessor(after[name][i])
		}
	}
}

// ownChildren returns a blueprint's children by name, without those that come from an included prefab.
func (plan *blueprint) ownChildren() map[string][]*blueprint {
	byName := map[string][]*blueprint{}
	for _, child := range plan.children {
		if child.file == plan.file {
			byName[child.name] = append(byName[child.name], child)
		}
	}
	return byName
}

// latest returns the newest version of a prefab's entity.
func (plan *blueprint) latest() *blueprint {
	for plan.successor != nil {
		plan = plan.successor
	}
	return plan
}

// markAsPrefab makes a prefab's blueprint, and its children, the origin of what is made from them.
func (plan *blueprint) markAsPrefab(file string) {
	if plan.origin == plan { // it belongs to a prefab that this one includes
		return
	}
	plan.file = file
	plan.origin = plan
	plan.overlaid = nil
	for _, child := range plan.children {
		child.markAsPrefab(file)
	}
}

// followPrefabs brings the entities that were made from prefabs up to their newest versions. If one cannot follow, all go back.
func (b *builder) followPrefabs() error {
	isCurrent := func(origin madeFrom) bool { return !b.world.Alive(origin.entity) || origin.prefab.successor == nil }
	behind := slices.DeleteFunc(slices.Clone(b.origins), isCurrent)
	for i, origin := range behind {
		latest := origin.prefab.latest()
		err := b.follow(origin, origin.prefab, latest)
		if err == nil {
			continue
		}
		for _, changed := range behind[:i+1] {
			b.reporter.report(b.follow(changed, changed.prefab.latest(), changed.prefab))
		}
		return latest.locate(err)
	}
	return nil
}

// follow takes an entity from one version of its prefab to another.
func (b *builder) follow(origin madeFrom, old, plan *blueprint) error {
	if !b.world.Alive(origin.entity) { // another's callback has destroyed it
		return nil
	}
	b.origins[indexOf(origin.entity)].prefab = plan
	componentsErr := b.followComponents(origin, old, plan)
	return cmp.Or(componentsErr, b.followBags(origin.entity, old, plan))
}

// followComponents adds, changes and removes what the prefab has.
func (b *builder) followComponents(origin madeFrom, old, plan *blueprint) error {
	e := origin.entity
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
		} else if !slices.Contains(origin.plan.overlaid, t) {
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
