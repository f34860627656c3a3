package pack

import (
	"errors"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
)

// forReloads is what the builder remembers so that a saved file can show in the running game. Snapshots hold it, since a restore
// hands the same ids out again.
type forReloads struct {
	origins []madeFrom // by an entity's index
	leftOff []leftOff  // of the current scene, in the order of their adding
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
	b.leftOff = nil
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

// retryLeftOff adds the components that were left off again, since any file may have been their cure. It returns only new errors.
func (b *builder) retryLeftOff() error {
	var errs []error
	waiting := b.leftOff
	b.leftOff = nil
	for _, old := range waiting {
		planned := old.planned()
		if planned == nil || !b.world.Alive(old.entity) || old.component.isOn(old.entity) {
			continue
		}
		err := b.run(func() {
			old.component.put(old.entity, componentValue{codec.Clone(planned.value.fields), planned.value.keys})
		})
		if err == nil {
			continue
		}
		if err.Error() != old.reason && len(errs) < maxListedErrors {
			errs = append(errs, old.plan.locate(err))
		}
		old.reason = err.Error()
		b.leftOff = append(b.leftOff, old)
	}
	return errors.Join(errs...)
}

// planned returns the component as the files now have it, or nil if they do not.
func (l leftOff) planned() *plannedComponent {
	switch {
	case l.plan == nil:
		return nil
	case l.plan.origin != nil && !slices.Contains(l.plan.overlaid, l.component):
		return l.plan.origin.latest().find(l.component)
	default:
		return l.plan.find(l.component)
	}
}
