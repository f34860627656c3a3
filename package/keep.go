package pack

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/internal/rewind"
)

// Keep declares a Go variable to be a part of the game's state, for as long as h's owner lasts. Snapshots then hold it,
// and the sync test compares it under that name. Declare every variable that one frame leaves for the next and that is
// not in a component:
//
//	score := 0
//	pack.Keep(h, "score", &score)
//
// A variable is restored in place, so closures and pointers that lead to it stay good. The same goes for all that it
// reaches, and that a component reaches: private fields, slices, maps, and pointers to a type of the same Go package, to
// one with no private field, or to a *rand.Rand. That package is the one of the variable's struct type or, for a slice, a map
// or a pointer, of the first struct that it leads to. So keep a list of images inside a struct of your own.
//
// Any other pointer, such as a *Host or an image, is a handle, as a func is: it is restored, but what it leads to is left
// alone. Tag a field `keep:"follow"` to follow its pointer into another package. Tag it `keep:"-"` to make it a handle that
// the sync test ignores, which suits a cache and data that never changes. A save holds all but the handles, and the fields
// tagged `keep:"memory"`. For saves, a name must be unique in its package or scene, or on its entity.
// `keep:"constant"` is "-" for snapshots, but is saved: it suits large data that is replaced, and never changed in place.
func Keep[T any](h *Host, name string, variable *T) { h.keep(name, variable) }

func (h *Host) keep(name string, pointer any) {
	if reflect.ValueOf(pointer).IsNil() {
		h.failRegistration("keeping %q: the pointer is nil", name)
		return
	}
	h.kept.add(&keptVariable{owner: h.owner, pkg: h.pkg, name: name, pointer: pointer})
}

// KeepWith has snapshots hold a variable for as long as a listener lasts, in place of any that it was given before. It is
// [Keep] for the state of something brief, such as one tween. Saves leave the variable out, as they do the listener, and
// the sync test rewinds it but does not compare it.
func KeepWith[T any](l *Listener, variable *T) {
	if l.Active() {
		l.kept = variable
	}
}

// KeptInfo describes a variable that was given to [Keep], for tools.
type KeptInfo struct {
	// Key is its name in a save, as in "scene play: score".
	Key string
	// Package is the one that declared it. It is "jengine" for a scene's.
	Package string
	// Read returns its value now, as a save would hold it. It fails unless equal values always give equal data.
	Read func() (any, error)
}

// Kept describes the kept variables whose owners have not ended, oldest first.
func (h *Host) Kept() []KeptInfo {
	var infos []KeptInfo
	for _, v := range h.kept.living() {
		infos = append(infos, KeptInfo{Key: v.key(), Package: v.pkg, Read: func() (any, error) { return v.read(h.clock) }})
	}
	return infos
}

// kept is the registry of the variables that were given to Keep.
type kept struct {
	variables []*keptVariable `keep:"-"` // oldest first; only ever appended to or replaced, so a snapshot can share it
}

type keptVariable struct {
	owner   owner
	pkg     string
	name    string
	pointer any
}

func (v *keptVariable) hasEnded() bool { return v.owner.scope.hasEnded() }

func (v *keptVariable) read(clock *clock) (any, error) {
	encoder := rewind.NewEncoder(rootsOf(clock, map[string]*keptVariable{"": v}))
	data, err := encoder.Encode(v.pointer)
	if err == nil && encoder.Unordered() {
		return nil, fmt.Errorf("%s has a map with pointers in its keys, which has no fixed order", v)
	}
	return data, err
}

// key names the variable in a save.
func (v *keptVariable) key() string {
	if e := v.owner.scope.entity; e != 0 {
		return fmt.Sprintf("entity %d: %s", e, v.name)
	}
	return v.owner.label + ": " + v.name
}

// String names the variable in a message.
func (v *keptVariable) String() string {
	return fmt.Sprintf("the kept variable %q of %s", v.name, v.owner.label)
}

// byKey returns the living variables by their keys in a save.
func (k *kept) byKey() (map[string]*keptVariable, error) {
	variables := map[string]*keptVariable{}
	for _, v := range k.living() {
		if variables[v.key()] != nil {
			return nil, fmt.Errorf("%s is declared twice, so a save could not tell the two apart", v)
		}
		variables[v.key()] = v
	}
	return variables, nil
}

func (k *kept) add(v *keptVariable) {
	if len(k.variables) == cap(k.variables) { // a game that takes no snapshot must not gather ended ones
		living := k.living()
		k.variables = slices.Grow(living, len(living))
	}
	k.variables = append(k.variables, v)
}

// living returns the variables whose owners have not ended, oldest first. It gives up the slice's spare room, so that
// what is added later is not written where a snapshot's list might be.
func (k *kept) living() []*keptVariable {
	if slices.ContainsFunc(k.variables, (*keptVariable).hasEnded) {
		k.variables = slices.DeleteFunc(slices.Clone(k.variables), (*keptVariable).hasEnded)
	}
	k.variables = slices.Clip(k.variables)
	return k.variables
}
