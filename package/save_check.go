package pack

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"sort"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/internal/rewind"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// checkedSave is a save that has been read and checked without touching the game.
type checkedSave struct {
	gameSave
	options script.DecodeOptions

	encoded    []any // all that rewind encoded, in which references find what they lead to
	dice       rand.PCG
	scene      *nextScene
	next       *nextScene // nil unless a switch had been asked for
	ids        []ecs.Entity
	components map[ecs.Entity][]loadedComponent // in the order of registering
	bags       map[ecs.Entity]freeBags
	states     map[ecs.Entity]any
}

type loadedComponent struct {
	component *componentType
	value     reflect.Value
	data      any
}

// checkSave finds all that can be known to be wrong with a save before it is applied.
func (h *Host) checkSave(data any, options script.DecodeOptions) (*checkedSave, error) {
	var header struct{ Format int }
	if err := script.DecodeWith(data, &header, script.DecodeOptions{IgnoreUnknown: true}); err != nil || header.Format < 1 {
		return nil, plaindata.Mismatch("the save of a whole game", data)
	}
	if header.Format > gameSaveVersion {
		return nil, fmt.Errorf("it is of format %d, and jengine %s reads format %d", header.Format, Version, gameSaveVersion)
	}
	sections, _ := data.(map[string]any)
	for _, key := range []string{"scene", "clock", "dice", "entities", "next_ids", "kept"} {
		if sections[key] == nil {
			return nil, fmt.Errorf("it is damaged: %q is missing", key)
		}
	}
	s := &checkedSave{
		options:    options,
		components: map[ecs.Entity][]loadedComponent{},
		bags:       map[ecs.Entity]freeBags{},
		states:     map[ecs.Entity]any{},
	}
	if err := codec.Decode(data, &s.gameSave); err != nil {
		return nil, err
	}
	s.encoded = []any{s.Kept}
	for _, e := range s.Entities {
		s.ids = append(s.ids, e.ID)
		s.encoded = append(s.encoded, e.Components, e.Bags)
	}
	for _, check := range []func(*checkedSave) error{checkSavedTree, h.checkSavedScenes, h.checkSavedValues, h.checkSavedPlugins} {
		if err := check(s); err != nil {
			return nil, err
		}
	}
	return s, plaindata.At("clock", s.Clock.check())
}

// newDecoder returns a decoder for the parts of the save.
func (s *checkedSave) newDecoder(roots map[string]any) *rewind.Decoder {
	decoder := rewind.NewDecoder(s.encoded, roots)
	decoder.IgnoreUnknown = s.options.IgnoreUnknown
	decoder.MergeMaps = s.options.MergeMaps
	return decoder
}

// checkSavedTree tries the ids and the parents on a world of its own.
func checkSavedTree(s *checkedSave) error {
	world := ecs.NewWorld()
	if err := world.Recreate(s.ids, s.NextIDs); err != nil {
		return plaindata.At("entities", err)
	}
	return plaindata.At("entities", newEntities(world).load(s.Entities, s.Order))
}

func (h *Host) checkSavedScenes(s *checkedSave) (err error) {
	if err := s.Transition.check(); err != nil {
		return plaindata.At("transition", err)
	}
	s.scene, err = h.scenes.findSaved(s.Scene)
	if err != nil || s.NextScene == nil {
		return plaindata.At("scene", err)
	}
	s.next, err = h.scenes.findSaved(*s.NextScene)
	return plaindata.At("next_scene", err)
}

// checkSavedValues decodes the dice, the components and the bags, and tries the kept variables that are declared now.
func (h *Host) checkSavedValues(s *checkedSave) error {
	variables, err := h.kept.byKey()
	if err != nil {
		return err
	}
	decoder := s.newDecoder(rootsOf(h.clock, variables))
	s.dice, err = decodeDice(decoder, s.Dice)
	if err != nil {
		return err
	}
	types := h.components.savedTypes()
	for _, e := range s.Entities {
		if err := h.checkSavedEntity(s, e, decoder, types); err != nil {
			return fmt.Errorf("%s: %w", e, err)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(s.Kept)) {
		if variable := variables[key]; variable != nil {
			trial := reflect.New(reflect.TypeOf(variable.pointer).Elem())
			if err := h.reporter.catch(func() error { return decoder.Decode(s.Kept[key], trial.Interface()) }); err != nil {
				return fmt.Errorf("%s: %w", variable, err)
			}
		}
	}
	return nil
}

func (h *Host) checkSavedEntity(s *checkedSave, e savedEntity, decoder *rewind.Decoder, types map[string]*componentType) error {
	var components []loadedComponent
	for _, key := range slices.Sorted(maps.Keys(e.Components)) {
		t := types[key]
		if t == nil && s.options.IgnoreUnknown {
			continue
		}
		if t == nil {
			return fmt.Errorf("unknown component %q%s", key, plaindata.Hint(key, slices.Collect(maps.Keys(types))))
		}
		value := codec.Clone(t.Default)
		if err := h.reporter.catch(func() error { return decoder.Decode(e.Components[key], value.Addr().Interface()) }); err != nil {
			return plaindata.At(key, err)
		}
		if component, isScript := reflect.TypeAssert[Script](value); isScript {
			if err := h.scripts.checkState(component.Path, e.State); err != nil {
				return err
			}
		}
		components = append(components, loadedComponent{t, value, e.Components[key]})
	}
	sort.Slice(components, func(i, j int) bool { return components[i].component.order < components[j].component.order })
	s.components[e.ID] = components
	s.states[e.ID] = e.State

	var bags freeBags
	err := decoder.Decode(e.Bags, &bags)
	if bags != nil {
		s.bags[e.ID] = bags
	}
	return plaindata.At("bags", err)
}

// String names the entity as Host.Describe would.
func (e savedEntity) String() string { return describeEntity(e.ID, e.Name) }
