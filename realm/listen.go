package realm

import "slices"

type listener struct {
	hear      func(Event)
	cancelled bool
}

// Listen calls fn with each event, in order, once the action that raised it is complete. fn may act on the game.
// cancel stops it for good, even in the middle of a delivery, and is safe twice.
func (g *Game) Listen(fn func(Event)) (cancel func()) {
	l := &listener{hear: fn}
	g.listeners = append(slices.Clip(g.listeners), l)
	return func() {
		l.cancelled = true
		g.listeners = slices.DeleteFunc(slices.Clone(g.listeners), func(other *listener) bool { return other == l })
	}
}

func (g *Game) raise(e Event) {
	if len(g.listeners) > 0 {
		g.queue = append(g.queue, e)
	}
}

// begin starts an action. Write `defer g.begin().finish()` before changing anything.
func (g *Game) begin() *Game {
	g.depth++
	return g
}

func (g *Game) finish() {
	g.revision++
	if g.settled != nil {
		g.settled()
	}
	if g.depth > 1 {
		g.depth--
		return
	}
	// Deferred, so that the game outlives a listener's panic.
	defer func() { g.depth, g.queue = 0, g.queue[:0] }()
	for i := 0; i < len(g.queue); i++ { //nolint:intrange // a listener's own actions add to the queue
		for _, l := range g.listeners {
			if !l.cancelled {
				l.hear(g.queue[i])
			}
		}
	}
}
