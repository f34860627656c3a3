package pack

import (
	"cmp"
	"errors"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/rewind"
	"github.com/jengine-go/jengine/script"
)

// Snapshot is a whole game between two frames, in memory: the entities and all that their components reach, the clock,
// the dice, the scene, listeners and timers, scripts and their variables, and what was given to [Keep].
// The zero value is ready for [Host.Snapshot]. Using one again saves most of the allocation.
type Snapshot struct {
	engine *engine // nil unless it holds a game

	world    ecs.Snapshot
	memory   rewind.Capture
	vms      []script.Snapshot
	quit     bool
	cleanups []*cleanup // those that were waiting, oldest first
}

// Snapshot captures the game into a snapshot, in place of what that held. Call it between frames: see [BetweenFrames].
// It fails, and leaves the snapshot alone, if a script holds what cannot be captured, such as a pending wait.
func (h *Host) Snapshot(into *Snapshot) error {
	if err := h.checkBetweenFrames(); err != nil {
		return err
	}
	vms, err := h.programs.snapshot()
	if err != nil {
		return err
	}
	into.engine = h.engine
	into.vms = vms
	into.quit = h.quit
	into.cleanups = h.waitingCleanups()
	h.world.Snapshot(&into.world)

	into.memory.Reset()
	for _, components := range h.world.Columns() {
		into.memory.AddReachedFrom(components)
	}
	for _, variable := range h.kept.living() {
		into.memory.Add(variable.pointer)
	}
	// These are the parts that change in play. In each, the fields that hold other parts are tagged `keep:"-"`.
	for _, part := range []any{h.dice, h.clock, h.listeners, h.kept, h.async, h.entities, h.scenes, h.scripts, h.builder.keptForReloads()} {
		into.memory.Add(part)
	}
	return nil
}

// Restore puts the game back as a snapshot has it, and then emits [Restored]. Call it between frames. A snapshot can be
// restored any number of times, before or after others.
//
// Nothing is spawned or destroyed, so no OnAdd, OnRemove, init or on_destroy runs. Listeners, timers and scripts that
// began since are gone, and those that ended since are back. A [Host.Cleanup] that a scene, an entity or a script has
// added since runs now. One that has run since will run again when its owner ends again.
func (h *Host) Restore(from *Snapshot) error {
	if err := h.checkBetweenFrames(); err != nil {
		return err
	}
	if from.engine != h.engine {
		return errors.New("the snapshot is empty, or is of another engine")
	}
	for _, c := range slices.Backward(h.waitingCleanups()) {
		if _, stays := slices.BinarySearchFunc(from.cleanups, c, compareCleanups); !stays {
			c.run()
		}
	}
	h.listeners.deactivateAll()                          // or those that began since would look active to whoever holds them
	engineCleanups := h.listeners.engineScope().cleanups // what they release was not a part of the game's state
	scriptChanges := h.scripts.changeCount()

	h.world.Restore(&from.world)
	from.memory.Restore()
	for _, vm := range from.vms {
		vm.Restore()
	}

	if h.syncTest.isCorrecting() {
		h.quit = from.quit
	}
	h.listeners.engineScope().cleanups = engineCleanups
	h.scripts.noteRestored(scriptChanges)
	Restored.Emit(h, struct{}{})
	return nil
}

func (h *Host) checkBetweenFrames() error {
	switch {
	case h.closed:
		return errors.New("the engine is closed")
	case h.installing || h.clock.isInFrame() || h.world.Depth() > 0 || h.builder.isBuilding() || h.listeners.isDestroying():
		return errors.New("a game is captured, saved, restored or loaded only between frames, and not from a callback or a query loop")
	}
	return nil
}

// waitingCleanups lists the cleanups of the scene, the entities and the scripts, oldest first.
func (h *Host) waitingCleanups() []*cleanup {
	all := h.listeners.entityCleanups()
	all = append(all, h.scenes.currentScope().cleanups...)
	for _, s := range h.scripts.oldestFirst() {
		all = append(all, s.scope.cleanups...)
	}
	all = append(all, h.scripts.pluginCleanups()...)
	slices.SortFunc(all, compareCleanups)
	return all
}

func compareCleanups(a, b *cleanup) int { return cmp.Compare(a.number, b.number) }
