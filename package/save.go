package pack

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/internal/rewind"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// gameSaveVersion is the version of the format that SaveGame writes.
const gameSaveVersion = 1

// gameSave is the format of a whole game. Components, bags and kept variables are as internal/rewind encodes them.
type gameSave struct {
	Format     int
	Scene      savedScene
	NextScene  *savedScene
	Transition TransitionState `json:",omitzero"`
	Clock      savedClock
	Dice       any
	Entities   []savedEntity
	NextIDs    []ecs.Entity   `json:"next_ids"`
	Kept       map[string]any // by keptVariable.key
	Order      savedOrder
	Plugins    map[string]savedPlugin // by name
}

type savedScene struct {
	Name       string
	Args       any
	NumberKeys *plaindata.NumberKeys // of Args
	Options    GoOptions             `json:",omitzero"` // of a scene that has yet to be entered
}

type savedEntity struct {
	ID         ecs.Entity
	Name       string       `json:",omitempty"`
	Tags       []string     `json:",omitempty"`
	Children   []ecs.Entity `json:",omitempty"`
	Persistent bool         `json:",omitempty"`
	Listened   bool         `json:",omitempty"` // it had listeners of its own
	Components map[string]any
	Bags       any // the free ones
	State      any // its script's
}

// savedOrder says who came first, where a game can tell. An entity that is not listed comes after those that are.
type savedOrder struct {
	Names, Tags map[string][]ecs.Entity
	Scripts     []ecs.Entity
}

// KeepComponent lets saves hold a component type that is not registered, under a name that is unique in the package.
// Call it in a package's Install: a save is checked before its scene is entered. Snapshots in memory need no such name.
func KeepComponent[T any](h *Host, name string) {
	h.keepComponent(name, ecs.AnyStoreOf[T](h.world))
}

func (h *Host) keepComponent(name string, store ecs.AnyStore) {
	if err := h.components.addSaved(h.newComponentType(name, store)); err != nil {
		h.failRegistration("%w", err)
	}
}

// SaveGame returns the whole game as plain data that JSON can hold, for [LoadGame]. Call it between frames.
// package/snapshot keeps that in a file, and says what a save holds and what a game must do to resume from one.
func SaveGame(h *Host) (data any, err error) {
	if err := h.checkBetweenFrames(); err != nil {
		return nil, err
	}
	err = h.reporter.catch(func() error { // a value's own MarshalData or MarshalText may panic
		data, err = h.saveGame()
		return err
	})
	return data, err
}

func (h *Host) saveGame() (any, error) {
	variables, err := h.kept.byKey()
	if err != nil {
		return nil, err
	}
	encoder := rewind.NewEncoder(rootsOf(h.clock, variables))
	save := gameSave{
		Format:  gameSaveVersion,
		Clock:   h.clock.save(),
		NextIDs: h.world.NextIDs(),
		Kept:    map[string]any{},
		Order:   h.entities.saveOrder(),
	}
	save.Order.Scripts = h.scripts.entitiesInOrder()
	save.Scene, save.NextScene = h.scenes.save()
	save.Transition = h.scenes.currentTransition()
	save.Dice, err = encoder.Encode(h.dice)
	if err != nil {
		return nil, err
	}
	for _, key := range slices.Sorted(maps.Keys(variables)) {
		save.Kept[key], err = encoder.Encode(variables[key].pointer)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", variables[key], err)
		}
	}
	save.Entities, err = h.saveEntities(encoder)
	if err != nil {
		return nil, err
	}
	save.Plugins, err = h.savePlugins()
	if err != nil {
		return nil, err
	}
	_, err = h.programs.snapshot()
	if _, underWay := errors.AsType[*script.Error](err); underWay {
		h.Logger().Warn(fmt.Sprintf("a save holds only a script's state, so on_reload must start again what is under way: %v", err))
	}
	return codec.EncodeExact(reflect.ValueOf(save)) // a Go scene's arguments may hold any integer
}

// rootsOf returns what a save refers to by name, since it is there before the save is loaded: kept variables, and the clock.
func rootsOf(clock *clock, variables map[string]*keptVariable) map[string]any {
	pointers := map[string]any{"clock": clock}
	for key, variable := range variables {
		pointers[key] = variable.pointer
	}
	return pointers
}

func (h *Host) saveEntities(encoder *rewind.Encoder) ([]savedEntity, error) {
	types := h.components.savedTypes()
	if err := h.checkEveryTypeIsSaved(types); err != nil {
		return nil, err
	}
	keys := slices.Sorted(maps.Keys(types))
	var all []savedEntity
	for _, e := range h.world.Entities() {
		saved := savedEntity{
			ID: e, Name: h.Name(e), Tags: h.Tags(e), Children: h.Children(e), Persistent: h.Persistent(e),
			Listened: h.hasOwnListeners(e), Components: map[string]any{},
		}
		if len(saved.Tags) == 0 { // an empty list is left out, as a nil one is
			saved.Tags = nil
		}
		if len(saved.Children) == 0 {
			saved.Children = nil
		}
		if err := h.saveContents(&saved, encoder, types, keys); err != nil {
			return nil, fmt.Errorf("%s: %w", h.Describe(e), err)
		}
		all = append(all, saved)
	}
	return all, nil
}

// saveContents adds an entity's components, its free bags and its script's state. keys are those of types, sorted.
func (h *Host) saveContents(saved *savedEntity, encoder *rewind.Encoder, types map[string]*componentType, keys []string) (err error) {
	for _, key := range keys {
		if value := types[key].get(saved.ID); value.IsValid() {
			saved.Components[key], err = encoder.Encode(value.Addr().Interface())
			if err != nil {
				return plaindata.At(key, err)
			}
		}
	}
	if bags := ecs.Get[freeBags](h.world, saved.ID); bags != nil {
		saved.Bags, err = encoder.Encode(bags)
		if err != nil {
			return plaindata.At("bags", err)
		}
	}
	saved.State, err = h.scripts.saveState(saved.ID)
	return err
}

// checkEveryTypeIsSaved refuses a component that a save has no name for, and would lose.
func (h *Host) checkEveryTypeIsSaved(types map[string]*componentType) error {
	saved := map[reflect.Type]bool{
		reflect.TypeFor[entityInfo](): true, reflect.TypeFor[parentLink](): true, reflect.TypeFor[freeBags](): true,
	}
	for _, t := range types {
		saved[t.Default.Type()] = true
	}
	for entities, components := range h.world.Columns() {
		if t := reflect.TypeOf(components).Elem().Elem(); !saved[t] {
			return fmt.Errorf("%s has a %s, which a save has no name for: give the type to pack.Register or pack.KeepComponent",
				h.Describe(entities[0]), t)
		}
	}
	return nil
}

// decodeDice reads the state of the game's random numbers.
func decodeDice(decoder *rewind.Decoder, data any) (dice rand.PCG, err error) {
	err = decoder.Decode(data, &dice)
	return dice, plaindata.At("dice", err)
}
