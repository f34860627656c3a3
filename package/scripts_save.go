package pack

import (
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script"
)

// entitiesInOrder returns the entities whose scripts are running, in the order that they run.
func (ss *scripts) entitiesInOrder() []ecs.Entity {
	var running []ecs.Entity
	for _, s := range ss.all {
		if !s.hasStopped() {
			running = append(running, s.entity)
		}
	}
	return running
}

// saveState returns the state table of an entity's script, or nil if none is running there.
func (ss *scripts) saveState(e ecs.Entity) (any, error) {
	s := ss.byEntity[e]
	if s == nil {
		return nil, nil
	}
	saver, ok := s.instance.(script.StateSaver)
	if !ok {
		return nil, fmt.Errorf("%s: its backend cannot save a script's state", s.path)
	}
	state, err := saver.SaveState()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.path, err)
	}
	if state == nil { // the script has set state to nothing, which must not pass for a script that is not running
		return map[string]any{}, nil
	}
	return state, nil
}

// newWithState returns an instance of a file that has a saved state, and has not run yet.
func (ss *scripts) newWithState(path Asset, state any) (script.Instance, error) {
	program, err := ss.programs.get(path)
	if err != nil {
		return nil, err
	}
	instance := program.NewInstance()
	saver, ok := instance.(script.StateSaver)
	if !ok {
		instance.Close()
		return nil, fmt.Errorf("%s: its backend cannot load a script's state", path)
	}
	if err := saver.LoadState(state); err != nil {
		instance.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return instance, nil
}

// checkState returns the error that resume would report before it runs any code.
func (ss *scripts) checkState(path Asset, state any) error {
	if state == nil {
		_, err := ss.programs.get(path)
		return err
	}
	instance, err := ss.newWithState(path, state)
	if err == nil {
		instance.Close()
	}
	return err
}

// resume runs an entity's script with its saved state, as after a reload. With no state, as for a script that an error
// had stopped, it starts anew.
func (ss *scripts) resume(e ecs.Entity, state any) {
	component := ecs.Get[Script](ss.world, e)
	if state == nil || component == nil || ss.byEntity[e] != nil {
		ss.start(e)
		return
	}
	instance, err := ss.newWithState(component.Path, state)
	if err != nil {
		ss.reporter.report(err)
		return
	}
	s := ss.runTopLevel(e, component.Path, instance)
	s.initDone = true
	ss.call(s, entryOnReload)
}
