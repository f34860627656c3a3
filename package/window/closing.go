package window

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/jengine-go/jengine/package/input"
)

// closeRequests takes over a request to close the window, but only while the game listens to [input.Closing]. At any other time
// that is left to Ebitengine, and to a game that has told Ebitengine that it handles closing itself.
type closeRequests struct{ taken bool }

// follow is told in each frame whether the game listens, and whether the player is closing the window. It reports whether
// the game is to be asked about that.
func (c *closeRequests) follow(listens, isBeingClosed bool) (asked bool) {
	asked = c.taken && isBeingClosed
	take := listens && (c.taken || !ebiten.IsWindowClosingHandled())
	if take != c.taken {
		ebiten.SetWindowClosingHandled(take)
		c.taken = take
	}
	return asked
}

// stepToClose runs the frame in which the player has asked to close the window, and reports whether to go on. The game decides,
// if it hears. It does not while it loads, in a replay, or with no input package, and the window then closes.
func (w *Window) stepToClose(step func() bool) bool {
	in := input.From(w.host)
	if in == nil || w.host.Replaying() {
		return false
	}
	heard := false
	listener := input.Closing.On(w.host, func(struct{}) { heard = true })
	defer listener.Cancel()
	in.Inject(input.Event{Kind: input.CloseRequested})
	return step() && heard
}
