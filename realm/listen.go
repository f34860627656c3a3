package realm

import "slices"

// listener is a function given to [Game.Listen].
type listener struct {
	callback  func(Event)
	cancelled bool
}

// Listen calls fn with each event, in order, once the action that raised it is complete. fn may act on the game.
// cancel stops it for good, even in the middle of a delivery, and is safe twice.
func (g *Game) Listen(fn func(Event)) (cancel func()) {
	l := &listener{callback: fn}
	g.listeners = append(slices.Clip(g.listeners), l)
	return func() {
		l.cancelled = true
		g.listeners = slices.DeleteFunc(slices.Clone(g.listeners), func(other *listener) bool { return other == l })
	}
}

// raise queues an event, to be delivered when the action under way is complete.
func (g *Game) raise(e Event) {
	if len(g.listeners) > 0 {
		g.pendingEvents = append(g.pendingEvents, e)
	}
}

// beginAction starts an action. Write `defer g.beginAction().endAction()` before changing anything.
func (g *Game) beginAction() *Game {
	g.actionDepth++
	return g
}

// endAction completes an action. Actions may nest, and only the outermost delivers the events.
func (g *Game) endAction() {
	g.revision++
	if g.afterAction != nil {
		g.afterAction()
	}
	if g.actionDepth > 1 {
		g.actionDepth--
		return
	}
	// Deferred, so that the game outlives a listener's panic.
	defer func() {
		g.actionDepth = 0
		g.pendingEvents = g.pendingEvents[:0]
	}()
	for i := 0; i < len(g.pendingEvents); i++ { //nolint:intrange // a listener's own actions add to the queue
		for _, l := range g.listeners {
			if !l.cancelled {
				l.callback(g.pendingEvents[i])
			}
		}
	}
}
