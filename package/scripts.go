package pack

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script"
)

// scripts starts and stops the scripts that run on entities. Its methods for reloading are in scripts_reload.go.
type scripts struct {
	world     *ecs.World
	logger    *slog.Logger
	reporter  *reporter  `keep:"-"`
	listeners *listeners `keep:"-"`
	entities  *entities  `keep:"-"`
	programs  *programs  `keep:"-"`

	all        []*entityScript // oldest first
	stopped    int             // of those; they are removed in bulk
	changes    int             // counts the scripts that have started or stopped, so that a runner can keep its list
	byEntity   map[ecs.Entity]*entityScript
	byInstance map[script.Instance]*entityScript
	failed     map[ecs.Entity]*entityScript // stopped by an error, and kept for a reload
	leaving    []ecs.Entity                 // whose scripts are in their last on_destroy, outermost first
	topLevelOf Asset                        `keep:"-"` // the innermost file whose top level is running

	plugins    []*plugin // their methods are in scripts_plugins.go
	pluginRuns map[script.Instance]*pluginRun
}

// entityScript is one instance of a script file, on one entity.
type entityScript struct {
	entries  [entryCount]script.Func // with the entity as their first argument; all nil once it has stopped
	entity   ecs.Entity
	path     Asset
	instance script.Instance
	scope    *scope // its listeners, which end if it stops

	topLevelDone, initDone bool
	listensAfterTopLevel   bool // it has listeners that a reload, which runs only the top level, would not bring back
}

func (s *entityScript) hasStopped() bool { return s.scope.hasEnded() }

func newScripts(world *ecs.World, logger *slog.Logger, r *reporter, ls *listeners, es *entities, ps *programs) *scripts {
	return &scripts{
		world: world, logger: logger, reporter: r, listeners: ls, entities: es, programs: ps,
		byEntity:   map[ecs.Entity]*entityScript{},
		byInstance: map[script.Instance]*entityScript{},
		failed:     map[ecs.Entity]*entityScript{},
		pluginRuns: map[script.Instance]*pluginRun{},
	}
}

// changeCount differs from its last result if a script has started or stopped since.
func (ss *scripts) changeCount() int { return ss.changes }

// noteRestored keeps changeCount from going back with a snapshot. before is what it was until then.
func (ss *scripts) noteRestored(before int) { ss.changes = before + 1 }

// entityOf returns the entity that an instance runs on, or zero.
func (ss *scripts) entityOf(instance script.Instance) ecs.Entity {
	if s := ss.byInstance[instance]; s != nil {
		return s.entity
	}
	return 0
}

// oldestFirst returns the scripts, with some that have stopped among them. Do not change the slice.
func (ss *scripts) oldestFirst() []*entityScript { return ss.all }

// start runs the top level and the init of an entity's script, unless it has none or that has been done.
func (ss *scripts) start(e ecs.Entity) {
	component := ecs.Get[Script](ss.world, e)
	if component == nil || ss.byEntity[e] != nil || ss.failed[e] != nil {
		return
	}
	if ss.isEnding(e) {
		return
	}
	program, err := ss.programs.get(component.Path)
	if err != nil {
		ss.reporter.report(err)
		return
	}
	ss.callInit(ss.runTopLevel(e, component.Path, program.NewInstance()))
}

// isEnding reports whether an entity is at any stage of being destroyed, or is losing its script component.
func (ss *scripts) isEnding(e ecs.Entity) bool {
	return slices.Contains(ss.leaving, e) || ss.entities.isDying(e) || ss.listeners.isDying(e)
}

// runTopLevel makes a new instance an entity's script. If that fails, the result has stopped, and has no entries.
func (ss *scripts) runTopLevel(e ecs.Entity, path Asset, instance script.Instance) *entityScript {
	s := &entityScript{entity: e, path: path, instance: instance, scope: &scope{}}
	ss.all = append(ss.all, s)
	ss.byEntity[e] = s
	ss.byInstance[s.instance] = s
	ss.stopIfFailed(s, ss.runWithArgs(s))
	if !s.hasStopped() {
		ss.bindEntries(s)
	}
	return s
}

// runningTopLevel returns the file whose top level is running now, or "".
func (ss *scripts) runningTopLevel() string { return string(ss.topLevelOf) }

// runWithArgs gives a script the args of its component, if that has any, and runs its top level.
func (ss *scripts) runWithArgs(s *entityScript) error {
	outer := ss.topLevelOf
	ss.topLevelOf = s.path
	defer func() { ss.topLevelOf = outer }()
	component := ecs.Get[Script](ss.world, s.entity)
	if component == nil || component.Args == nil {
		return s.instance.Run()
	}
	hosted, takesArgs := s.instance.(script.HostedInstance)
	if !takesArgs {
		return fmt.Errorf("%s: its backend cannot give a script args", s.path)
	}
	args, err := script.ValueOf(component.Args)
	if err != nil {
		return fmt.Errorf("%s: args: %w", s.path, err)
	}
	args.Keys = scriptNumberKeysOf(ss.world, s.entity).At("args")
	hosted.SetArgs(args)
	return s.instance.Run()
}

// changePath replaces an entity's script with another file's, if that compiles.
func (ss *scripts) changePath(e ecs.Entity, path Asset) error {
	if s := ss.byEntity[e]; s != nil && s.path == path {
		return nil
	}
	if _, err := ss.programs.get(path); err != nil {
		return err
	}
	ss.end(e)
	ss.start(e)
	return nil
}

// end calls the on_destroy of an entity's script, if it has one, and stops it.
func (ss *scripts) end(e ecs.Entity) {
	delete(ss.failed, e)
	if s := ss.byEntity[e]; s != nil {
		delete(ss.byEntity, e) // first, so that on_destroy runs once, whatever it does
		ss.call(s, entryOnDestroy)
		ss.stop(s)
	}
}

// endForGood is end for an entity that is being destroyed, or is losing its script component. on_destroy cannot start
// another script on it.
func (ss *scripts) endForGood(e ecs.Entity) {
	ss.leaving = append(ss.leaving, e)
	defer func() { ss.leaving = ss.leaving[:len(ss.leaving)-1] }()
	ss.end(e)
}

// bindEntries finds the entries, once the top level has run.
func (ss *scripts) bindEntries(s *entityScript) {
	ss.changes++
	s.topLevelDone = true
	for i, name := range entryNames() {
		if fn := s.instance.Func(name); fn != nil {
			s.entries[i] = fn.Bind(script.Number(float64(s.entity)))
		}
	}
}

func (ss *scripts) callInit(s *entityScript) {
	ss.call(s, entryInit)
	s.initDone = !s.hasStopped()
}

// call runs an entry that takes only the entity, if the script has it.
func (ss *scripts) call(s *entityScript, which entry) {
	if fn := s.entries[which]; fn != nil {
		ss.stopIfFailed(s, fn.Invoke(nil, nil))
	}
}

// stopIfFailed reports the error of a call into a script, and stops the script. The entity stays.
// A call that was refused because the script has already stopped is no failure.
func (ss *scripts) stopIfFailed(s *entityScript, err error) {
	if err == nil || errors.Is(err, script.ErrClosed) {
		return
	}
	// The key leaves out the entity, so that one mistake in a script that many run is reported once.
	ss.reporter.reportAs(err.Error(), fmt.Errorf("%w (the script of %s has been stopped)", err, ss.entities.describe(s.entity)))
	if ss.byEntity[s.entity] == s {
		ss.failed[s.entity] = s
	}
	ss.stop(s)
}

// handleLateError takes the failure of code that ran with no caller, such as after a wait.
func (ss *scripts) handleLateError(instance script.Instance, err error) {
	if s := ss.byInstance[instance]; s != nil {
		ss.stopIfFailed(s, err)
	} else {
		ss.reporter.report(err)
	}
}

// stop closes a script and takes it off the lists. It does nothing to one that has stopped.
func (ss *scripts) stop(s *entityScript) {
	if s.hasStopped() {
		return
	}
	if ss.byEntity[s.entity] == s {
		delete(ss.byEntity, s.entity)
	}
	ss.close(s)
	ss.stopped++
	if ss.stopped*2 > len(ss.all) {
		ss.all = slices.DeleteFunc(slices.Clone(ss.all), (*entityScript).hasStopped)
		ss.stopped = 0
	}
}

// close ends a script's code, its listeners and its waits.
func (ss *scripts) close(s *entityScript) {
	ss.changes++
	s.entries = [entryCount]script.Func{}
	s.scope.end()
	s.instance.Close()
	delete(ss.byInstance, s.instance)
}

// callback does the work of [Host.Callback]. The scope is nil if the function belongs to no entity.
func (ss *scripts) callback(fn script.Func) (*scope, func(args ...any)) {
	if s := ss.byInstance[fn.Owner()]; s != nil {
		s.listensAfterTopLevel = s.topLevelDone
		return s.scope, func(args ...any) { ss.stopIfFailed(s, script.Do(fn, args...)) }
	}
	if run := ss.pluginRuns[fn.Owner()]; run != nil {
		return run.callback(fn)
	}
	call := func(args ...any) {
		if err := script.Do(fn, args...); !errors.Is(err, script.ErrClosed) {
			ss.reporter.report(err)
		}
	}
	if fn.Owner() != nil { // its script has stopped
		return newEndedScope(), call
	}
	return nil, call
}
