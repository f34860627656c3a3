package pack

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// reload does the work of [Host.Reload].
func (ss *scripts) reload(file string) error {
	name := plaindata.CleanPath(file)
	vm := ss.programs.vmFor(name)
	if ext := extensionOf(name); vm == nil && (ext == ".json" || ext == ".cjs") { // no script, but JavaScript can require it
		vm = ss.programs.vmFor(".js")
	}
	if vm == nil {
		return nil
	}
	requiredBy, err := vm.Reload(name)
	if err == nil {
		stale := append([]string{name}, requiredBy...)
		err = ss.reloadPlugins(stale)
		for _, file := range stale {
			err = errors.Join(err, ss.reloadProgram(file))
		}
	}
	if err != nil {
		return fmt.Errorf("%w (the old code goes on)", err)
	}
	return nil
}

// reloadProgram compiles a file again, and swaps it in for each entity that runs it. It returns the first error.
func (ss *scripts) reloadProgram(name string) error {
	old := ss.programs.cached(name)
	if old == nil {
		return nil
	}
	program, err := ss.programs.compile(name)
	if err != nil {
		return err
	}
	failed := slices.SortedFunc(maps.Values(ss.failed), func(a, b *entityScript) int { return cmp.Compare(a.entity, b.entity) })
	var firstErr error
	swapped := 0
	for _, s := range slices.Concat(ss.all, failed) {
		if plaindata.CleanPath(string(s.path)) != name || !ss.isCurrent(s) {
			continue
		}
		if err := ss.swap(s, program); err != nil {
			firstErr = cmp.Or(firstErr, err)
			continue
		}
		swapped++
	}
	if firstErr != nil && swapped == 0 {
		ss.programs.putBack(name, old)
		return firstErr
	}
	ss.logger.Info("reloaded "+name, "entities", swapped)
	return firstErr
}

// isCurrent reports whether a script is still its entity's, running or failed.
func (ss *scripts) isCurrent(s *entityScript) bool {
	return ss.byEntity[s.entity] == s || ss.failed[s.entity] == s
}

// swap gives a script's place and its state table to a new instance of program, unless that one's top level fails.
func (ss *scripts) swap(old *entityScript, program script.Program) error {
	next := &entityScript{
		entity:   old.entity,
		path:     old.path,
		instance: program.Successor(old.instance),
		scope:    &scope{},
		initDone: old.initDone,
	}
	ss.byInstance[next.instance] = next
	err := ss.runWithArgs(next)
	if err != nil || next.hasStopped() || !ss.isCurrent(old) { // the top level may have destroyed the entity
		ss.close(next)
		return err
	}
	losesListeners := old.listensAfterTopLevel
	if old.hasStopped() {
		delete(ss.failed, old.entity)
		ss.all = append(ss.all, next)
	} else {
		ss.all[slices.Index(ss.all, old)] = next
		ss.close(old)
	}
	ss.byEntity[next.entity] = next
	ss.bindEntries(next)
	switch {
	case !next.initDone:
		ss.callInit(next)
	case next.entries[entryOnReload] != nil:
		ss.call(next, entryOnReload)
	case losesListeners:
		ss.logger.Warn(fmt.Sprintf("%s: the reload ended the listeners of %s: add them again in on_reload(e)",
			next.path, ss.entities.describe(next.entity)))
	}
	return nil
}
