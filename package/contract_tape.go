package pack

// Tape is the resource that records what reaches a game from outside, or supplies it again. replay provides it.
// Packages use it through [Host.Outside] and [Host.Replaying].
type Tape interface {
	// Replaying reports whether the tape supplies data, rather than recording it.
	Replaying() bool
	// Pass does the work of [Host.Outside].
	Pass(channel string, fetch func() [][]byte) [][]byte
}

// Outside is the way in for data that the seed and the player's input do not decide: messages from the network,
// a loaded save, the date. It returns what fetch returns, and a recording keeps a copy. In a replay fetch is
// not called: the result is what the same call gave when it was recorded, which is the call with the same channel,
// in the same frame, after as many others. An empty result takes no room, so it is fine to ask in every frame.
//
//	pack.FrameStart.On(h, func(float64) {
//		for _, arrival := range h.Outside("chat", conn.drain) { ... }
//	})
//
// All that the game can learn must come through here, failures and a connection's opening and closing too: encode
// them as items. Call it on the engine's goroutine, and never from a function given to [Host.Post], whose frame
// depends on real time. To call it in Install, list "jengine-replay" in [Meta.Optional].
func (h *Host) Outside(channel string, fetch func() [][]byte) [][]byte {
	if h.syncTest.isOn() && !h.Rerunning() {
		if sharing := h.sharing(); sharing != nil {
			sharing.NoteOutside(channel)
		}
	}
	return h.syncTest.passOutside(channel, func() [][]byte {
		if tape := Get[Tape](h); tape != nil {
			return tape.Pass(channel, fetch)
		}
		return fetch()
	})
}

// Replaying reports whether a recording is being replayed. A package must then leave the outside alone: it opens
// no connection, sends nothing and writes no save. Game state must not depend on the answer.
func (h *Host) Replaying() bool {
	tape := Get[Tape](h)
	return tape != nil && tape.Replaying()
}
