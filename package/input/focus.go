package input

import pack "github.com/jengine-go/jengine/package"

// These hooks are emitted at the start of a frame, in a pause too, just before [Latched]. They come from events, so a
// recording has them.
var (
	// FocusLost is emitted when the player turns to another window or tab. Many games pause.
	FocusLost = pack.NewHook[struct{}]("input.FocusLost")
	// FocusGained is emitted when the player comes back to the window.
	FocusGained = pack.NewHook[struct{}]("input.FocusGained")
	// Closing is emitted when the player asks to close the window. The game quits after this frame, unless a listener
	// calls [State.CancelClose]. A browser's tab closes without it.
	Closing = pack.NewHook[struct{}]("input.Closing")
)

// Focused reports whether the game's window has the keyboard. With no window, it has.
func (s *State) Focused() bool { return !s.seen.unfocused }

// CancelClose keeps the game running, from a listener of [Closing]: to ask about unsaved work, say. Call Host.Quit later.
func (s *State) CancelClose() { s.seen.closing = false }

// announceWindowEvents emits the hooks for this frame's changes of focus, in order, and for a request to close.
func (s *State) announceWindowEvents(wasFocused bool) {
	for _, event := range s.events {
		if event.Kind != FocusChanged || (event.Value > 0) == wasFocused || checkEvent(event) != nil {
			continue
		}
		wasFocused = !wasFocused
		if wasFocused {
			FocusGained.Emit(s.host, struct{}{})
		} else {
			FocusLost.Emit(s.host, struct{}{})
		}
	}
	if s.seen.closing {
		Closing.Emit(s.host, struct{}{})
	}
	if s.seen.closing {
		s.seen.closing = false
		s.host.Quit()
	}
}
