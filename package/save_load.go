package pack

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/catalog"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// LoadGame replaces the running game with one that [SaveGame] gave, maybe in another process, and then emits
// [Restored]. Call it between frames. A save that is damaged, of a newer format, or does not fit this game is refused,
// and the running game goes on. package/snapshot gives the steps, and the one case in which a refusal cannot be undone.
func LoadGame(h *Host, data any, options script.DecodeOptions) error {
	if err := h.checkBetweenFrames(); err != nil {
		return err
	}
	save, err := h.checkSave(data, options)
	if err != nil {
		return err
	}
	// What a scene's function or an OnAdd thinks of the save is known only once the running game has made room for it.
	var running Snapshot
	snapshotErr := h.Snapshot(&running)
	err = h.applySave(save)
	if err != nil && snapshotErr == nil {
		return errors.Join(err, h.Restore(&running))
	}
	*h.dice = save.dice // last, since scripts' top levels have run again
	Restored.Emit(h, struct{}{})
	h.warnOfLostListeners(save.Entities)
	if err != nil {
		return fmt.Errorf("%w (the save is partly loaded, since the running game could not be kept: %w)", err, snapshotErr)
	}
	return nil
}

// Resuming reports whether [LoadGame] is running a scene's function or a component's OnAdd again. The saved entities
// are there already, so nothing may be spawned, and nothing that happens once, such as a sound, should happen.
func (h *Host) Resuming() bool { return h.builder.isResuming() }

func (h *Host) applySave(s *checkedSave) error {
	h.scenes.leaveForSave()
	h.listeners.forgetDead() // their ids may be about to live again
	if err := h.world.Recreate(s.ids, s.NextIDs); err != nil {
		return err
	}
	h.listeners.shiftTimers(s.Clock.Time - h.Time())
	h.clock.load(s.Clock)
	var sceneErr error
	buildErr := h.builder.resume(func() {
		h.builder.fail(h.entities.load(s.Entities, s.Order))
		for _, e := range s.ids {
			for _, c := range s.components[e] {
				c.component.set(e, c.value)
			}
			if bags := s.bags[e]; bags != nil {
				ecs.Set(h.world, e, bags)
			}
		}
		h.loadPlugins(s)
	}, func() { sceneErr = h.scenes.resume(s.scene, s.next, s.Transition, h.sceneHandle) })
	if err := errors.Join(sceneErr, buildErr, h.reporter.catch(func() error { return h.overlaySave(s) })); err != nil {
		return err
	}
	for _, p := range h.scripts.allPlugins() {
		p.announceReload()
	}
	for _, e := range inOrder(s.ids, s.Order.Scripts) {
		h.scripts.resume(e, s.states[e])
	}
	return nil
}

// overlaySave decodes the components again, over whatever their OnAdd has reset or rebuilt, and fills the kept variables.
func (h *Host) overlaySave(s *checkedSave) error {
	variables, err := h.kept.byKey()
	if err != nil {
		return err
	}
	decoder := s.newDecoder(rootsOf(h.clock, variables))
	for _, e := range s.ids {
		for _, c := range s.components[e] {
			value := c.component.get(e)
			if !value.IsValid() { // its OnAdd has refused it
				continue
			}
			if err := decoder.Decode(c.data, value.Addr().Interface()); err != nil {
				return fmt.Errorf("%s: %w", h.Describe(e), plaindata.At(c.component.Key, err))
			}
		}
	}
	var errs []error // the others are still filled, in case the running game cannot be put back
	for _, key := range slices.Sorted(maps.Keys(s.Kept)) {
		variable := variables[key]
		if variable == nil {
			if !s.options.IgnoreUnknown && !isOursAndEmpty(key, s.Kept[key]) {
				hint := plaindata.Hint(key, slices.Collect(maps.Keys(variables)))
				errs = append(errs, fmt.Errorf("nothing keeps the saved variable %q%s", key, hint))
			}
			continue
		}
		// A variable that outlasts the scene holds the old game's entries, and no defaults.
		decoder.MergeMaps = s.options.MergeMaps && variable.owner.scope != h.listeners.engineScope()
		if err := decoder.Decode(s.Kept[key], variable.pointer); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", variable, err))
		}
	}
	return errors.Join(errs...)
}

// isOursAndEmpty reports whether a saved variable is one of jengine's packages', and has no field, as the window's has none.
// A game can then load the save without that package. In a game's own variable, the same data may be a map that has been emptied.
func isOursAndEmpty(key string, data any) bool {
	owner, _, _ := strings.Cut(key, ":")
	name, isPackages := strings.CutPrefix(owner, "package ")
	fields, isObject := data.(map[string]any)
	return isPackages && catalog.IsOurs(name) && isObject && len(fields) == 0
}

// hasOwnListeners reports whether an entity, or a plugin's component on it, has any listener but a timer.
func (h *Host) hasOwnListeners(e ecs.Entity) bool {
	return h.listeners.hasEntityListeners(e) || slices.ContainsFunc(h.scripts.pluginScopesOf(e), h.listeners.hasListeners)
}

// warnOfLostListeners names the first entity that had listeners of its own when it was saved, and has none now.
func (h *Host) warnOfLostListeners(saved []savedEntity) {
	for _, e := range saved {
		if e.Listened && h.world.Alive(e.ID) && !h.hasOwnListeners(e.ID) {
			h.Logger().Warn(fmt.Sprintf("%s had listeners, which a save cannot hold: add them again in a component's OnAdd, "+
				"in on_reload, or in the scene's function while it is resuming", e))
			return
		}
	}
}

// inOrder returns a copy of some entities in a saved order. Those that it does not list come last.
func inOrder(entities, order []ecs.Entity) []ecs.Entity {
	ranks := make(map[ecs.Entity]int, len(order))
	for i, e := range order {
		ranks[e] = i - len(order) // below zero, which is the rank of the others
	}
	sorted := slices.Clone(entities)
	sort.SliceStable(sorted, func(i, j int) bool { return ranks[sorted[i]] < ranks[sorted[j]] })
	return sorted
}
