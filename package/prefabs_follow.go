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

// follower is an entity on its way to the newest version of its prefab.
type follower struct {
	madeFrom
	next *blueprint

	had    []*componentType // before it started
	writes []func() error   // each takes one write back; in the order of registering, as a component is checked against earlier ones
}

// followPrefabs brings the entities that were made from prefabs up to their newest versions. It first adds and writes components,
// and takes that back if any is refused. Only then does it do what cannot be taken back, and reports those errors.
func (b *builder) followPrefabs() error {
	var followers []*follower
	for _, origin := range slices.Clone(b.origins) { // a callback may spawn more
		if !b.world.Alive(origin.entity) || origin.prefab.successor == nil {
			continue
		}
		f := &follower{madeFrom: origin, next: origin.prefab.latest(), had: b.components.typesOn(origin.entity)}
		followers = append(followers, f)
		err := b.startFollowing(f)
		if err == nil {
			continue
		}
		for _, started := range followers {
			b.takeBack(started)
		}
		return f.next.locate(err)
	}
	for _, f := range followers {
		if err := b.finishFollowing(f); err != nil {
			b.reporter.report(f.next.locate(err))
		}
	}
	return nil
}

// startFollowing adds and writes the components, in the order of registering. It only checks the script, since starting that
// cannot be taken back.
func (b *builder) startFollowing(f *follower) (err error) {
	var gained []plannedComponent // those in a row are added in one build, so that each finds the others there
	for _, planned := range f.next.components {
		t := planned.component
		for _, key := range t.Requires {
			if required, _ := b.components.lookUpFor(t.Package, key); f.drops(required) {
				return fmt.Errorf("the component %q cannot go while %q requires it", key, t.Key)
			}
		}
		switch {
		case !f.changes(planned):
		case t.isScript():
			err = t.checkBeforeStart(planned.value.fields)
		case f.gains(t):
			gained = append(gained, planned)
		default:
			err = b.addAll(f.entity, gained...)
			gained = nil
			err = cmp.Or(err, b.followComponent(f, planned))
		}
		if err != nil {
			return err
		}
	}
	return b.addAll(f.entity, gained...)
}

// takeBack undoes startFollowing. It also removes what the new components brought with them, as a body brings an area.
func (b *builder) takeBack(f *follower) {
	for _, t := range slices.Backward(b.components.typesOn(f.entity)) {
		if !slices.Contains(f.had, t) {
			t.remove(f.entity)
		}
	}
	for _, undo := range f.writes {
		b.reporter.report(undo())
	}
}

// finishFollowing removes what the prefab has dropped, and follows its bags and its script. It returns the first error.
func (b *builder) finishFollowing(f *follower) (err error) {
	if !b.world.Alive(f.entity) { // another's callback has destroyed it
		return nil
	}
	b.origins[f.entity.Index()].prefab = f.next
	err = b.removeDropped(f)
	err = cmp.Or(err, b.followBags(f.entity, f.prefab, f.next))
	for _, planned := range f.next.components {
		t := planned.component
		switch {
		case t.isScript() && f.gains(t):
			err = cmp.Or(err, b.addAll(f.entity, planned))
		case t.isScript() && f.prefab.find(t) != nil: // and not one that the game has added
			err = cmp.Or(err, b.followComponent(f, planned))
		}
	}
	return err
}

// removeDropped goes in rounds, since a component cannot go before those that require it. It returns why any is left.
func (b *builder) removeDropped(f *follower) error {
	for {
		var firstErr error
		removed := false
		for _, t := range b.components.typesOn(f.entity) {
			if f.drops(t) {
				err := b.components.remove(f.entity, t.Key)
				firstErr = cmp.Or(firstErr, err)
				removed = removed || !t.isOn(f.entity)
			}
		}
		if firstErr == nil || !removed {
			return firstErr
		}
	}
}

// changes reports whether a component of the new version is not in the old one, or differs there.
func (f *follower) changes(planned plannedComponent) bool {
	old := f.prefab.find(planned.component)
	return old == nil || !reflect.DeepEqual(old.value.fields.Interface(), planned.value.fields.Interface())
}

// drops reports whether the entity is to lose a component: its prefab no longer has that, and its scene did not give it too.
func (f *follower) drops(t *componentType) bool {
	return f.prefab.find(t) != nil && f.next.find(t) == nil && !slices.Contains(f.plan.overlaid, t)
}

// gains reports whether a component is new to both the prefab and the entity.
func (f *follower) gains(t *componentType) bool {
	return f.prefab.find(t) == nil && !slices.Contains(f.had, t)
}

// addAll adds components in one build.
func (b *builder) addAll(e ecs.Entity, components ...plannedComponent) error {
	if !b.world.Alive(e) { // a callback has destroyed it
		return nil
	}
	return b.run(func() {
		for _, planned := range components {
			planned.component.put(e, componentValue{codec.Clone(planned.value.fields), planned.value.keys})
		}
	})
}

// followComponent writes the fields that have changed in a component that the entity had.
func (b *builder) followComponent(f *follower, planned plannedComponent) error {
	t := planned.component
	old := f.prefab.find(t)
	if old == nil && !slices.Contains(f.plan.overlaid, t) { // another component brought it, or the game added it
		old = &plannedComponent{t, t.defaults()}
	}
	if old == nil || !t.isOn(f.entity) {
		return nil
	}
	return b.followFields(f, *old, planned)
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
func (b *builder) followFields(f *follower, old, next plannedComponent) error {
	e, key := f.entity, old.component.Key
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
	f.writes = append(f.writes, func() error { return b.components.write(e, key, "", change.from, keys) })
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
