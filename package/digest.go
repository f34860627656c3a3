package pack

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/catalog"
	"github.com/jengine-go/jengine/internal/rewind"
)

// StateHash is the hash of one small piece of a game's state.
type StateHash struct {
	Entity    ecs.Entity // zero if the piece belongs to none
	Component string     // its key, or else its Go type; empty unless it is a component
	Variable  string     // says what it is, unless it is a component
	Hash      uint64
}

// Describe names the piece for a message, with its entity if it has one.
func (s StateHash) Describe(h *Host) string {
	what := s.Variable
	if s.Component != "" {
		what = fmt.Sprintf("the component %q", s.Component)
	}
	if s.Entity == 0 {
		return what
	}
	return what + " on " + h.Describe(s.Entity)
}

// StateHashes hashes the game piece by piece: scripts' variables, kept variables, components, the dice, the clock and the timers. Two
// engines that have played the same game give the same hashes on any machine, though not always in the same order. It leaves out
// what jengine's own packages keep, such as the state of the keyboard: what that decides shows in the rest. Call it between frames.
func (h *Host) StateHashes() []StateHash {
	pieces := h.digest(false)
	keys := map[reflect.Type]string{}
	hashes := make([]StateHash, len(pieces))
	for i, p := range pieces {
		if p.component != nil && keys[p.component] == "" {
			keys[p.component] = h.components.keyOfType(p.component)
		}
		hashes[i] = StateHash{Entity: p.entity, Component: keys[p.component], Variable: p.name, Hash: p.hash}
	}
	return hashes
}

// statePiece is the smallest thing that the sync test hashes by itself: one component of one entity, one kept variable,
// or one variable of a script.
type statePiece struct {
	pieceID
	hash  uint64
	value reflect.Value // good until the game changes; invalid for a script's variable
}

// pieceID says which piece it is, in both runs of a frame.
type pieceID struct {
	entity    ecs.Entity   // zero if it belongs to none
	component reflect.Type // nil unless it is one
	name      string       // for any other, all but its entity
}

// digest hashes the game's state, piece by piece. Causes come before their likely effects: the game's variables, then
// components, then what the engine has worked out from those. withOurs includes what jengine's own packages keep.
func (h *Host) digest(withOurs bool) []statePiece {
	var pieces []statePiece
	add := func(id pieceID, value reflect.Value) {
		pieces = append(pieces, statePiece{id, rewind.Hash(value), value})
	}
	addVariable := func(name string, pointer any) { add(pieceID{name: name}, reflect.ValueOf(pointer).Elem()) }

	componentOwners := h.scripts.componentOwners()
	for _, variable := range h.programs.variables() {
		name := fmt.Sprintf("the variable %q of %s", variable.Name, cmp.Or(variable.File, "scripts' globals"))
		owner := cmp.Or(h.scripts.entityOf(variable.Owner), componentOwners[variable.Owner])
		pieces = append(pieces, statePiece{pieceID: pieceID{entity: owner, name: name}, hash: variable.Hash})
	}
	addKept := func(ofOurPackages bool) {
		for _, variable := range h.kept.living() {
			if catalog.IsOurs(variable.pkg) == ofOurPackages {
				add(pieceID{entity: variable.owner.scope.entity, name: variable.String()}, reflect.ValueOf(variable.pointer).Elem())
			}
		}
	}
	addKept(false)
	firstComponent := len(pieces)
	for entities, components := range h.world.Columns() {
		values := reflect.ValueOf(components).Elem()
		for i, e := range entities {
			add(pieceID{entity: e, component: values.Type().Elem()}, values.Index(i))
		}
	}
	slices.SortStableFunc(pieces[firstComponent:], func(a, b statePiece) int { return cmp.Compare(a.entity, b.entity) })
	addVariable("the list of entities", new(h.world.Entities()))
	if withOurs {
		addKept(true)
	}
	addVariable("the dice", h.dice)
	addVariable("the clock", h.clock)
	addVariable("the timers", new(h.listeners.timerDeadlines()))
	addVariable("the scene and the next", new(h.scenes.names()))
	return pieces
}

// findDesync compares the game with the digest of a frame's first run, and returns the first difference, or nil.
// To name the field, it restores afterFirst, unless that is nil.
func (h *Host) findDesync(first []statePiece, withOurs bool, afterFirst *Snapshot) *Desync {
	second := h.digest(withOurs)
	i := 0
	for i < len(first) && i < len(second) && first[i].pieceID == second[i].pieceID && first[i].hash == second[i].hash {
		i++
	}
	if i == len(first) && i == len(second) {
		return nil
	}
	// Both lists end with the same pieces, so each has one at i.
	if first[i].pieceID != second[i].pieceID {
		if !slices.ContainsFunc(second[i:], func(p statePiece) bool { return p.pieceID == first[i].pieceID }) {
			return &Desync{Where: h.describePiece(first[i].pieceID), First: "there", Second: "absent"}
		}
		return &Desync{Where: h.describePiece(second[i].pieceID), First: "absent", Second: "there"}
	}
	desync := &Desync{Where: h.describePiece(second[i].pieceID)}
	if !second[i].value.IsValid() || afterFirst == nil {
		return desync
	}
	secondLeaves := rewind.Leaves(second[i].value)
	if h.Restore(afterFirst) != nil {
		return desync
	}
	var path string
	if again := h.digest(withOurs); i < len(again) && again[i].pieceID == first[i].pieceID {
		path, desync.First, desync.Second = rewind.FirstDifference(rewind.Leaves(again[i].value), secondLeaves)
	}
	if path != "" {
		desync.Where += ", at " + path
	}
	return desync
}

func (h *Host) describePiece(id pieceID) string {
	piece := StateHash{Entity: id.entity, Variable: id.name}
	if id.component != nil {
		piece.Component = h.components.keyOfType(id.component)
	}
	return piece.Describe(h)
}
