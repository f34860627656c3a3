package rollback

import (
	"fmt"

	"github.com/jengine-go/jengine/package/debug"
)

// State is how a match stands.
type State string

// The states.
const (
	None       State = "none"      // there has been no match
	Gathering  State = "gathering" // it waits for its players
	CatchingUp State = "catching_up"
	Playing    State = "playing"
	Waiting    State = "waiting" // for another's input: past the window, or before a pause or a change of scene
	Over       State = "over"
)

// Enum lists the states, for tools.
func (State) Enum() []string {
	return []string{string(None), string(Gathering), string(CatchingUp), string(Playing), string(Waiting), string(Over)}
}

// Stats is how a match stands for one peer.
type Stats struct {
	State      State
	Tick       int     `doc:"How many ticks have been played, guesses included."`
	Confirmed  int     `doc:"How many of them are final."`
	Ahead      int     `doc:"How many are guesses."`
	Behind     int     `doc:"How many are known and yet to be played, as when catching up."`
	Skew       float64 `doc:"By how many ticks this peer's clock is ahead of the others'."`
	Rewinds    int     `doc:"How often a guess has been wrong."`
	Rerun      int     `doc:"How many ticks those have undone in all."`
	Ping       float64 `doc:"Seconds to the room and back."`
	InputDelay int     `doc:"By how many ticks this player's input is held back."`
	Window     int     `doc:"How many ticks this peer may guess before it waits."`
	Hash       string  `doc:"Of the game after the last confirmed tick. Peers that agree have the same for one tick."`
}

// Stats tells of the match, or else of the last one. In a match's own engine it tells nothing, since that differs between peers.
func (s *System) Stats() Stats {
	p := s.peer
	if p == nil && s.last.State == "" {
		return Stats{State: None}
	}
	if p == nil {
		return s.last
	}
	t := p.timeline
	stats := Stats{
		State: p.state(), Tick: t.Present(), Confirmed: t.Confirmed(), Ahead: t.Present() - t.Confirmed(), Behind: max(t.Known()-t.Present(), 0),
		Skew: p.pace.Skew(), Ping: p.ping, InputDelay: t.Delay, Window: t.Window,
	}
	stats.Rewinds, stats.Rerun = t.Rewinds()
	if hashes := p.journal.Hashes; len(hashes) > 0 {
		stats.Hash = fmt.Sprintf("%08x", hashes[len(hashes)-1])
	}
	return stats
}

func (p *peer) state() State {
	switch t := p.timeline; {
	case t.IsOver():
		return Over
	case t.Known() == 0:
		return Gathering
	case t.IsCatchingUp():
		return CatchingUp
	case p.isWaiting:
		return Waiting
	}
	return Playing
}

// watch puts the match's figures on the F1 overlay, or takes them off.
func (s *System) watch(overlay *debug.Overlay) {
	var ping, ahead, rewinds string
	if s.peer != nil {
		stats := s.Stats()
		ping = fmt.Sprintf("%.0f ms", 1000*stats.Ping)
		ahead = fmt.Sprintf("%d of %d", stats.Ahead, stats.Window)
		rewinds = fmt.Sprintf("%d (%d ticks)", stats.Rewinds, stats.Rerun)
	}
	overlay.Watch("ping", ping)
	overlay.Watch("ticks ahead", ahead)
	overlay.Watch("rewinds", rewinds)
}
