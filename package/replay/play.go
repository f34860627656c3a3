package replay

import (
	"context"
	"fmt"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// Mismatch is the error for a replay that has left its recording. Frames count from 1, as the flag -frames does.
type Mismatch struct {
	// Frame is the first whose hashes differ, and Agreed the last whose hashes did not, or 0.
	Frame, Agreed int
	// Parts names what differs, sorted, as in `component "transform"` or `bag "Score"`.
	Parts []string
}

func (m *Mismatch) Error() string {
	when := fmt.Sprintf("at frame %d", m.Frame)
	if m.Agreed+1 < m.Frame {
		when = fmt.Sprintf("from some frame between %d and %d", m.Agreed+1, m.Frame)
	}
	return fmt.Sprintf("the replay differs from the recording %s, in %s", when, strings.Join(m.Parts, ", "))
}

// Player runs the frames of an engine that replays. Step the engine only through it.
type Player struct {
	host      *pack.Host
	recording *Recording
	checked   bool

	records decoder
	current frame
	read    int // frames

	want   hashes
	agreed int
	err    error
}

// From returns the engine's player, or nil if it is not replaying.
func From(h *pack.Host) *Player { return pack.Get[*Player](h) }

func newPlayer(h *pack.Host, r *Recording, s *state, checked bool) *Player {
	p := &Player{host: h, recording: r, checked: checked, records: decoder{data: r.records}, want: hashes{}}
	input.Latching.On(h, func(events *[]input.Event) { *events = append((*events)[:0], p.frame().events...) })
	if checked {
		pack.FrameStart.On(h, func(dt float64) {
			if f := p.frame(); f.stepped && dt != f.dt && p.err == nil {
				p.err = fmt.Errorf("frame %d was stepped by %v seconds, not the recording's %v: step through the replay's Player", h.Frame()+1, dt, f.dt)
			}
		})
		atFrameEnd(h, func() { p.check(s) })
	}
	return p
}

// frame returns the records of the engine's present frame.
func (p *Player) frame() *frame {
	for ; p.read <= p.host.Frame(); p.read++ {
		p.current, _ = p.records.frame()
	}
	return &p.current
}

func (p *Player) check(s *state) {
	f := p.frame()
	if !f.hashed || p.err != nil {
		return
	}
	for _, changed := range f.changed {
		p.want[changed.part] = changed.hash
	}
	mismatch := Mismatch{Frame: p.host.Frame() + 1, Agreed: p.agreed}
	for _, differing := range s.hash().changedSince(p.want) {
		mismatch.Parts = append(mismatch.Parts, differing.part)
	}
	if mismatch.Parts == nil {
		p.agreed = mismatch.Frame
	} else if p.err = &mismatch; p.recording.Game != p.host.GameName() {
		p.err = fmt.Errorf("%w (it is a recording of %q, and this is %q)", p.err, p.recording.Game, p.host.GameName())
	}
}

func (p *Player) done() bool {
	return p.err != nil || p.host.Quitting() || p.host.Frame() >= p.recording.Frames
}

// Step runs the next frame, if there is one, and reports whether there are more. There are none after a mismatch.
func (p *Player) Step() (more bool) {
	if p.done() {
		return false
	}
	p.host.Step(p.frame().dt)
	if left := p.recording.Frames - p.host.Frame(); p.host.Quitting() && left > 0 && p.checked && p.err == nil {
		p.err = fmt.Errorf("the game quit at frame %d, and the recording goes on to frame %d", p.host.Frame(), p.recording.Frames)
	}
	return !p.done()
}

// Err returns why the game could not load or left the recording, such as a [*Mismatch], or nil.
func (p *Player) Err() error {
	if err := p.host.LoadErr(); err != nil {
		return err
	}
	return p.err
}

// Run plays until the recording or ctx ends, and returns [Player.Err]. With a nil driver it goes at full speed. With
// one, such as a window, it goes at the recorded speed, whatever the driver's frame rate. The engine stays open.
func (p *Player) Run(ctx context.Context, driver pack.Driver) error {
	if driver == nil {
		if p.host.WaitForLoads(ctx) == nil {
			for ctx.Err() == nil && p.Step() {
			}
		}
		return p.Err()
	}
	ahead := 0.0 // the driver's seconds, less the recording's
	err := driver.Drive(ctx, func(dt float64) bool {
		for ahead = min(ahead+dt, maxCatchUp); !p.done() && ahead >= min(p.frame().dt, maxCatchUp)/2; {
			before, spent := p.host.Frame(), p.frame().dt
			if p.Step(); p.host.Frame() == before { // it is still loading
				ahead = 0
				break
			}
			ahead -= spent
		}
		return !p.done()
	})
	if err != nil {
		return err
	}
	return p.Err()
}

// maxCatchUp is the most seconds that one of a driver's frames plays.
const maxCatchUp = 0.25
