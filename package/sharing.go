package pack

import (
	"fmt"
	"maps"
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
