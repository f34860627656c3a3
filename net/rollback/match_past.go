package rollback

import (
	"fmt"

	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/rollback/internal/timeline"
	pack "github.com/jengine-go/jengine/package"
)

// ticksPerSnapshot is how many ticks share one snapshot. Taking one costs several ticks, and with scripts many, so it is quicker to
// go back a little too far and run forward again.
const ticksPerSnapshot = 4

// past is what a match needs to go back to any tick that is not yet confirmed.
type past struct {
	saved []savedTick                                           // oldest first
	spare []*pack.Snapshot                                      // for their memory
	moves [wire.MaxWindow + ticksPerSnapshot + 1]timeline.Moves // that each tick was last run with, round and round
}

type savedTick struct {
	tick     int
	snapshot *pack.Snapshot // of the game before that tick
}

// save makes sure that the match can come back to before the tick that is about to run.
func (m *match) save(tick int) error {
	p := &m.past
	if last := len(p.saved) - 1; last >= 0 && tick-p.saved[last].tick < ticksPerSnapshot {
		return nil
	}
	snapshot := &pack.Snapshot{}
	if last := len(p.spare) - 1; last >= 0 {
		snapshot, p.spare = p.spare[last], p.spare[:last]
	}
	if err := m.host.Snapshot(snapshot); err != nil {
		return fmt.Errorf("before tick %d: %w", tick, err)
	}
	p.saved = append(p.saved, savedTick{tick: tick, snapshot: snapshot})
	return nil
}

// load puts the match back to before a tick that was saved.
func (m *match) load(tick int) (err error) {
	p := &m.past
	last := len(p.saved) - 1
	for ; last >= 0 && p.saved[last].tick > tick; last-- {
		p.spare = append(p.spare, p.saved[last].snapshot)
	}
	p.saved = p.saved[:last+1]
	if last < 0 || tick-p.saved[last].tick >= ticksPerSnapshot {
		return fmt.Errorf("tick %d was not saved", tick)
	}
	m.host.Rerun(func() { err = m.host.Restore(p.saved[last].snapshot) })
	for earlier := p.saved[last].tick; earlier < tick && err == nil; earlier++ {
		m.play(earlier, p.moves[earlier%len(p.moves)])
	}
	return err
}

// isLeavingScene reports whether the latest tick to be run was a certain one, and another scene has been asked for.
func (m *match) isLeavingScene(tick int) bool {
	return m.host.Frame() == tick+1 && m.host.NextScene() != ""
}

// confirm lets go of what only a tick that is now final could need.
func (m *match) confirm(tick int) {
	if m.isLeavingScene(tick) { // later ticks were only guessed in the old scene, and the new one must not start as a rerun, unpainted
		m.furthest = tick + 1
	}
	p := &m.past
	for len(p.saved) > 1 && p.saved[1].tick <= tick {
		p.spare = append(p.spare, p.saved[0].snapshot)
		p.saved = p.saved[1:]
	}
}
