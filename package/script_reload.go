package pack

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Reload reads a script or a module again, by its path under the assets folder, and swaps in the new code for
// every entity that runs or requires it. A file that no script uses is ignored. script/watch says when to call it.
//
// Each entity's top level runs again and only its state table is kept, so its listeners and waits end.
// Then its on_reload(e) is called, and not init. A script that had been stopped by an error starts again.
// If the new code does not compile, or its top level fails, the old code goes on and the error is returned.
func (h *Host) Reload(file string) error {
	name := plaindata.CleanPath(file)
	vm := h.vmByExt[strings.ToLower(path.Ext(name))]
	if vm == nil || h.closed {
		return nil
	}
	users, err := vm.Reload(name)
	if err == nil {
		for _, user := range append([]string{name}, users...) {
			err = errors.Join(err, h.reloadProgram(user))
		}
	}
	if err != nil {
		return fmt.Errorf("%w (the old code goes on)", err)
	}
	return nil
}

func (h *Host) reloadProgram(name string) error {
	old := h.programs[name]
	if old == nil {
		return nil
	}
	delete(h.programs, name)
	p, err := h.program(Asset(name))
	if err != nil {
		h.programs[name] = old
		return err
	}
	failed := slices.SortedFunc(maps.Values(h.failed), func(a, b *actor) int { return cmp.Compare(a.entity, b.entity) })
	swapped := 0
	for _, a := range slices.Concat(h.actors, failed) {
		if plaindata.CleanPath(string(a.path)) != name || !h.current(a) {
			continue
		}
		if failure := h.swap(a, p); failure == nil {
			swapped++
		} else if err == nil {
			err = failure
		}
	}
	if err != nil && swapped == 0 {
		h.programs[name] = old
		return err
	}
	h.Logger().Info("reloaded "+name, "entities", swapped)
	return err
}

// current reports whether an actor is still its entity's, running or failed.
func (h *Host) current(a *actor) bool { return h.byEntity[a.entity] == a || h.failed[a.entity] == a }

// swap gives an actor's place to one that runs p, unless p's top level fails.
func (h *Host) swap(old *actor, p script.Program) error {
	next := &actor{entity: old.entity, path: old.path, instance: p.Successor(old.instance), scope: &scope{}, ready: old.ready}
	h.byInstance[next.instance] = next
	if err := next.instance.Run(); err != nil || next.scope.ended || !h.current(old) {
		h.retire(next)
		return err
	}
	lost := old.listensLate
	if old.scope.ended {
		delete(h.failed, old.entity)
		h.actors = append(h.actors, next)
	} else {
		h.actors[slices.Index(h.actors, old)] = next
		h.retire(old)
	}
	h.byEntity[next.entity] = next
	if h.bindEntries(next); !next.ready {
		h.initialize(next)
	} else if next.entries[entryOnReload] != nil {
		h.enter(next, entryOnReload, nil)
	} else if lost {
		h.Logger().Warn(fmt.Sprintf("%s: the reload ended the listeners of %s: add them again in on_reload(e)", next.path, h.Describe(next.entity)))
	}
	return nil
}
