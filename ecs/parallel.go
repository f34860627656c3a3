package ecs

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// pieceRows is the most entities that one call of a parallel loop gets. It is fixed, so the pieces are the same on every machine.
const pieceRows = 1024

// piece is a run of one table's rows.
type piece struct {
	view      int // the table's place among those of the query
	low, high int
	first     int // how many entities come before it in the whole loop
}

// runPieces cuts the matched tables into pieces, and calls run for each on all the cores. If any call panics, the rest still run, and
// then the panic of the earliest piece goes on in the caller.
func (m *matcher) runPieces(run func(piece)) {
	var pieces []piece
	total := 0
	for view, t := range m.matched() {
		for low := 0; low < len(t.entities); low += pieceRows {
			pieces = append(pieces, piece{view: view, low: low, high: min(low+pieceRows, len(t.entities)), first: total + low})
		}
		total += len(t.entities)
	}
	panics := make([]error, len(pieces))
	var taken atomic.Int64
	work := func() {
		for i := int(taken.Add(1)) - 1; i < len(pieces); i = int(taken.Add(1)) - 1 {
			panics[i] = panicOf(run, pieces[i])
		}
	}

	m.world.parallel = true
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(pieces)) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	m.world.parallel = false
	m.world.endLoop()

	for _, value := range panics {
		if value != nil {
			panic(value)
		}
	}
}

// panicOf returns a call's panic with its stack, which would be lost on the way to the caller's goroutine.
func panicOf(run func(piece), p piece) (failure error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case error:
			failure = fmt.Errorf("%w\n\n%s", value, debug.Stack())
		default:
			failure = fmt.Errorf("%v\n\n%s", value, debug.Stack())
		}
	}()
	run(p)
	return nil
}

// InParallel reports whether a parallel loop is in progress. Code that others may call from one can then refuse, and not race.
func (w *World) InParallel() bool { return w.parallel }

// checkNotParallel stops what would race, or would depend on which piece ran first.
func (w *World) checkNotParallel() {
	if w.parallel {
		panic("ecs: a parallel loop cannot spawn, destroy, add, remove, query, run an observer, or be the first to name a component type")
	}
}

// checkCanRunParallel refuses a parallel loop while changes may be waiting for another loop to end.
func (w *World) checkCanRunParallel() {
	if w.loops > 0 {
		panic("ecs: a parallel loop cannot start inside another loop")
	}
}

// part returns a piece of a column, or nil for an optional column that the table lacks.
func part[T any](column []T, p piece) []T {
	if len(column) == 0 {
		return nil
	}
	return column[p.low:p.high:p.high]
}
