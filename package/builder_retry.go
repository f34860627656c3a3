package pack

import (
	"errors"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
)

// forReloads is what the builder remembers so that a saved file can show in the running game. Snapshots hold it, since a restore
// hands the same ids out again.
type forReloads struct {
	origins []madeFrom // by an entity's index
	leftOff []leftOff  // of the scenes' entities, in the order of their adding
}

// leftOff is a component that could not start, as when its image was missing.
type leftOff struct {
	entity    ecs.Entity
	component *componentType `keep:"-"`
	plan      *blueprint     `keep:"-"` // of its entity; nil if no scene gave it
	reason    string
}

// keptForReloads is for snapshots.
func (b *builder) keptForReloads() *forReloads { return &b.forReloads }

// enterScene makes a scene's entities, which are the children of a blueprint, and remembers the components that were left off.
func (b *builder) enterScene(scene *blueprint) error {
	var job *build
	b.leftOff = slices.DeleteFunc(b.leftOff, func(l leftOff) bool { return !b.world.Alive(l.entity) })
	err := b.run(func() {
		job = b.current
		for _, entity := range scene.children {
			b.instantiate(entity, 0)
		}
	})
	if job == nil || len(job.leftOff) == 0 {
		return err
	}
	plans := map[ecs.Entity]*blueprint{}
	for i, plan := range scene.appendDescendants(nil) {
		if i < len(job.made) {
			plans[job.made[i]] = plan
		}
	}
	for _, failed := range job.leftOff {
		failed.plan = plans[failed.entity]
		b.leftOff = append(b.leftOff, failed)
	}
	return err
}

// appendDescendants lists all that is under a blueprint, in the order in which it is made.
func (plan *blueprint) appendDescendants(all []*blueprint) []*blueprint {
	for _, child := range plan.children {
		all = child.appendDescendants(append(all, child))
	}
	return all
}

// retryLeftOff adds the components that were left off again, since any file that is saved may be their cure.
// It returns the errors that are new, or that concern that file. prefabs are those that include it, and itself.
func (b *builder) retryLeftOff(saved string, prefabs []string) error {
	var errs []error
	waiting := b.leftOff
	b.leftOff = nil
	for _, old := range waiting {
		if old.plan == nil || old.plan.find(old.component) == nil || !b.world.Alive(old.entity) || old.component.isOn(old.entity) {
			continue
		}
		value, isWanted, err := old.planned()
		if isWanted && err == nil {
			err = b.run(func() { old.component.put(old.entity, componentValue{codec.Clone(value.fields), value.keys}) })
		}
		if err == nil {
			continue
		}
		concernsFile := strings.Contains(err.Error(), " "+saved+":") || old.plan.origin != nil && slices.Contains(prefabs, old.plan.origin.file)
		if (err.Error() != old.reason || concernsFile) && len(errs) < maxListedErrors {
			errs = append(errs, old.plan.locate(err))
		}
		old.reason = err.Error()
		b.leftOff = append(b.leftOff, old)
	}
	return errors.Join(errs...)
}

// planned returns the component as its scene gave it, with what its prefab has changed since. That may have dropped it.
func (l leftOff) planned() (_ componentValue, isWanted bool, _ error) {
	value, prefab := l.plan.find(l.component).value, l.plan.origin
	if prefab == nil || prefab.find(l.component) == nil {
		return value, true, nil
	}
	next := prefab.latest().find(l.component)
	if next == nil {
		return value, slices.Contains(l.plan.overlaid, l.component), nil
	}
	current, err := codec.Read(value.fields, "")
	if err != nil {
		return value, true, err
	}
	change, err := changeToFollow(prefab.find(l.component).value, next.value, current)
	if change != nil {
		value, err = l.component.decodeOver(value, change.to, next.value.keys)
	}
	return value, true, err
}
