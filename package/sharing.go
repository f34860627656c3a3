package pack

import (
	"fmt"
	"maps"
	"reflect"

	"github.com/jengine-go/jengine/ecs"
)

// Sharing is the resource of a package that has several machines play one game from the players' input alone, as net/rollback
// does. With it, the sync test also checks that a shared scene depends on nothing else.
type Sharing interface {
	// IsShared reports whether the current scene is one that machines share. The sync test then runs each frame a third time, with
	// only what is shared, and fails if the game comes out differently. It also fails at a frame that cannot be captured.
	IsShared() bool
	// Hides reports whether that run gets nothing from a channel of [Host.Outside].
	Hides(channel string) bool
	// SetIsolated is called before and after that run, in which the package hides the input that it would not share.
	SetIsolated(isolated bool)
	// NoteOutside is told of each call of [Host.Outside] in a shared scene under the sync test, in its first frame too.
	NoteOutside(channel string)
}

// Piece is a small part of a game's state, and its hash.
type Piece struct {
	Entity    ecs.Entity // zero if it belongs to none
	Component string     // its key, or else its Go type; empty unless it is a component
	Variable  string     // says what it is, unless it is a component
	Hash      uint64
}

// Digest hashes the game piece by piece: scripts' variables, kept variables, components, the dice, the clock and the timers. Two
// engines that have played the same game give the same pieces on any machine, though not always in the same order. It leaves out
// what jengine's own packages keep, such as the state of the keyboard: what that decides shows in the rest. Call it between frames.
func (h *Host) Digest() []Piece {
	state := h.digest(false)
	keys := map[reflect.Type]string{}
	pieces := make([]Piece, len(state))
	for i, p := range state {
		if p.component != nil && keys[p.component] == "" {
			keys[p.component] = h.components.keyOfType(p.component)
		}
		pieces[i] = Piece{Entity: p.entity, Component: keys[p.component], Variable: p.name, Hash: p.hash}
	}
	return pieces
}

// Rerun calls fn with [Host.Rerunning] true. In it, restore a snapshot and run frames again with better input, as rollback does.
// Such frames get nothing from [Host.Outside], and are not followed by [BetweenFrames]. Since they may come out differently,
// their errors and what their scripts print are passed on, and the restore takes back a [Host.Quit].
func (h *Host) Rerun(fn func()) {
	defer h.syncTest.setCorrecting(h.syncTest.isCorrecting())
	h.syncTest.setCorrecting(true)
	fn()
}

// NextScene returns the name of the scene that has been asked for and not yet entered, or "".
func (h *Host) NextScene() string {
	if names := h.scenes.names(); len(names) > 1 {
		return names[1]
	}
	return ""
}

// sharing returns nil unless the current scene is one that machines share.
func (h *Host) sharing() Sharing {
	if sharing := Get[Sharing](h); sharing != nil && sharing.IsShared() {
		return sharing
	}
	return nil
}

// checkIsolated runs a frame of a shared scene again, with only what machines share, and returns an error if that differs.
// The game must be as the frame's first run left it, and is left as this run does.
func (t *syncTest) checkIsolated(h *Host, sharing Sharing, dt float64) error {
	first := h.digest(false)
	arrivals := t.arrivals
	t.arrivals = maps.Clone(arrivals)
	maps.DeleteFunc(t.arrivals, func(channel string, _ [][][]byte) bool { return sharing.Hides(channel) })
	sharing.SetIsolated(true)
	t.runAgain(h, dt)
	sharing.SetIsolated(false)
	t.arrivals = arrivals
	if h.closed {
		return nil
	}
	if difference := h.findDesync(first, false, nil); difference != nil {
		return fmt.Errorf("sync test: frame %d would differ online, in %s: that depends on what only one player has, such as the pointer, "+
			"a key that is not read through an action, or a save", h.FramesRun(), difference.Where)
	}
	return nil
}
