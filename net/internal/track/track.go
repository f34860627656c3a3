// Package track holds one seat's moves through a match of rollback. The room and each client have one for every seat.
package track

import (
	"cmp"
	"slices"

	"github.com/jengine-go/jengine/net/internal/wire"
)

// MaxTicks is the length of the longest match: six hours.
const MaxTicks = 6 * 60 * 60 * wire.TicksPerSecond

// Track is a move for each tick from 0 on. It stores only changes. The zero value is empty.
type Track struct {
	changes []change
	length  int
}

type change struct {
	from int // the first tick that has it
	move wire.Move
}

// Len returns how many ticks have a move.
func (t *Track) Len() int { return t.length }

// Add appends a move for some ticks, unless those are fewer than one.
func (t *Track) Add(move wire.Move, ticks int) {
	if ticks < 1 {
		return
	}
	if t.length == 0 || t.Last() != move {
		t.changes = append(t.changes, change{from: t.length, move: move})
	}
	t.length += ticks
}

// Last returns the latest move, or the zero one.
func (t *Track) Last() wire.Move {
	if t.length == 0 {
		return wire.Move{}
	}
	return t.changes[len(t.changes)-1].move
}

// At returns a tick's move. Past the end it is the last, which is the best guess.
func (t *Track) At(tick int) wire.Move {
	if tick >= t.length {
		return t.Last()
	}
	return t.changes[t.indexOf(tick)].move
}

// Runs returns the moves from one tick up to another, as far as there are any.
func (t *Track) Runs(from, to int) []wire.Run {
	var runs []wire.Run
	for to = min(to, t.length); from < to; {
		i := t.indexOf(from)
		end := to
		if i+1 < len(t.changes) {
			end = min(end, t.changes[i+1].from)
		}
		runs = append(runs, wire.Run{Ticks: end - from, Move: t.changes[i].move})
		from = end
	}
	return runs
}

// indexOf finds the change that is in force at a tick which has a move.
func (t *Track) indexOf(tick int) int {
	i, startsThere := slices.BinarySearchFunc(t.changes, tick, func(c change, tick int) int { return cmp.Compare(c.from, tick) })
	if startsThere {
		return i
	}
	return i - 1
}

// Changes returns how many different moves follow each other in some tracks, which is what their memory depends on.
func Changes(tracks []Track) (count int) {
	for i := range tracks {
		count += len(tracks[i].changes)
	}
	return count
}

// Shortest returns the length of the shortest of some tracks. Every seat's move is known for the ticks before that.
func Shortest(tracks []Track) int {
	length := MaxTicks
	for i := range tracks {
		length = min(length, tracks[i].length)
	}
	return length
}
