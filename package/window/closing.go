package window

import "github.com/jengine-go/jengine/package/input"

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
