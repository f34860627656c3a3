package pack

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/ecs"
)

// madeFrom says which prefab an entity was made from, for a reload. It is not a component, since that would change the order
// in which queries visit a game's entities.
type madeFrom struct {
	entity ecs.Entity
	plan   *blueprint `keep:"-"` // which is the prefab's entity, or is laid over it
	prefab *blueprint `keep:"-"` // the version of the prefab's entity that it has caught up with
}

// noteOrigin remembers the blueprint of a new entity, if that comes from a prefab.
func (b *builder) noteOrigin(e ecs.Entity, plan *blueprint) {
	if plan.origin == nil {
		return
	}
	index := e.Index()
	for len(b.origins) <= index {
		b.origins = append(b.origins, madeFrom{})
	}
	b.origins[index] = madeFrom{entity: e, plan: plan, prefab: plan.origin}
}

// reload reads a saved prefab again, with those that include it. One of those that fails stays as it was.
// follow then brings the entities up to date. If it cannot, as when a sprite names a frame that is not there, all stay as they were.
func (ps *prefabs) reload(file string, follow func() error) (firstErr error) {
	old := ps.byFile
	if old[file] == nil {
		return nil
	}
	stale := ps.withIncluders(file)
	ps.byFile = maps.Clone(old)
	maps.DeleteFunc(ps.byFile, func(name string, _ *blueprint) bool { return slices.Contains(stale, name) })
	if _, err := ps.planPrefab(file, nil); err != nil {
		ps.byFile = old
		return fmt.Errorf("%w (the old prefab goes on)", err)
	}
	for _, name := range stale {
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
	for _, name := range stale {
		old[name].forgetSuccessor()
	}
	return fmt.Errorf("%w (the old prefab goes on)", err)
}

// withIncluders returns a prefab's file, and those of the prefabs that have included it at any depth.
func (ps *prefabs) withIncluders(file string) []string {
	files := []string{file}
	for i := 0; i < len(files); i++ {
		for _, includer := range ps.includers[files[i]] {
			if ps.byFile[includer] != nil && !slices.Contains(files, includer) {
				files = append(files, includer)
			}
		}
	}
	return files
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
