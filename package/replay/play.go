package replay

import (
	"context"
	"fmt"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// maxCatchUp is the most seconds of a recording that one of a driver's frames plays, so that a slow machine slows the
// replay and does not fall ever further behind.
const maxCatchUp = 0.25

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
	checked   bool // the game is compared with the recording

	records    decoder
	current    frame
	framesRead int

	expected   partHashes // the recording's, as of its last frame with hashes
	lastAgreed int        // as Mismatch.Agreed
	err        error

	recordedStrike, ownStrike strike // the first in the recording so far, and the first in this run
}

// From returns the engine's player, or nil if it is not replaying.
func From(h *pack.Host) *Player { return pack.Get[*Player](h) }

func newPlayer(h *pack.Host, r *Recording, hasher *stateHasher, checked bool) *Player {
	p := &Player{host: h, recording: r, checked: checked, records: decoder{data: r.records}, expected: partHashes{}}
	// The recorded input takes the place of the live input.
	input.Latching.On(h, func(events *[]input.Event) { *events = append((*events)[:0], p.currentFrame().events...) })
	if checked {
		onFirstRun(h, pack.FrameStart, p.checkFrameTime)
		onBackstop(h, func(message string) { p.ownStrike.keepFirst(h.FramesRun()+1, message) })
		atFrameEnd(h, func() { p.checkState(hasher) })
	}
	return p
}

// currentFrame returns the records of the frame that the engine is in, decoding as far as that.
func (p *Player) currentFrame() *frame {
	for p.framesRead <= p.host.FramesRun() {
		p.current, _ = p.records.frame()
		p.framesRead++
		if p.current.backstop != "" {
			p.recordedStrike.keepFirst(p.framesRead, p.current.backstop)
		}
	}
	return &p.current
}

// checkFrameTime catches an engine that is stepped directly, and not by the recorded times.
func (p *Player) checkFrameTime(dt float64) {
	recorded := p.currentFrame()
	if recorded.hasTime && dt != recorded.dt && p.err == nil {
		p.err = fmt.Errorf("frame %d was stepped by %v seconds, not the recording's %v: step through the replay's Player",
			p.host.FramesRun()+1, dt, recorded.dt)
	}
}

// checkState compares the game's hashes with the recording's, if the frame has any, and keeps the first mismatch.
func (p *Player) checkState(hasher *stateHasher) {
	recorded := p.currentFrame()
	if !recorded.hasHashes || p.err != nil {
		return
	}
	for _, changed := range recorded.changedHashes {
		p.expected[changed.part] = changed.hash
	}
	mismatch := Mismatch{Frame: p.host.FramesRun() + 1, Agreed: p.lastAgreed}
	for _, differing := range hasher.hashParts().changedSince(p.expected) {
		mismatch.Parts = append(mismatch.Parts, differing.part)
	}
	if mismatch.Parts == nil {
		p.lastAgreed = mismatch.Frame
		return
	}
	p.err = p.withCauses(&mismatch)
}

// withCauses adds what is known of why the replay has left its recording.
func (p *Player) withCauses(err error) error {
	const struck = "%w (in frame %d of the %s the wall clock stopped a script, which cannot be repeated: %s)"
	if p.recording.Game != p.host.GameName() {
		err = fmt.Errorf("%w (it is a recording of %q, and this is %q)", err, p.recording.Game, p.host.GameName())
	}
	if p.recordedStrike.frame > 0 {
		err = fmt.Errorf(struck, err, p.recordedStrike.frame, "recording", p.recordedStrike.message)
	}
	if p.ownStrike.frame > 0 {
		err = fmt.Errorf(struck, err, p.ownStrike.frame, "replay", p.ownStrike.message)
	}
	if rules := p.host.Rules(); rules == pack.RulesPlatform {
		err = fmt.Errorf("%w (the engine's rules have changed since it was recorded: it has rules %d, which hold only on a machine "+
			"like the one that made it; record it again under rules %d with -replay OLD -record NEW)", err, rules, pack.RulesNewest)
	}
	return err
}

func (p *Player) done() bool {
	return p.err != nil || p.host.Quitting() || p.host.FramesRun() >= p.recording.Frames
}

// Step runs the next frame, if there is one, and reports whether there are more. There are none after a mismatch.
func (p *Player) Step() (more bool) {
	if p.done() {
		return false
	}
	p.host.Step(p.currentFrame().dt)
	quitEarly := p.host.Quitting() && p.host.FramesRun() < p.recording.Frames
	if quitEarly && p.checked && p.err == nil {
		quit := fmt.Errorf("the game quit at frame %d, and the recording goes on to frame %d", p.host.FramesRun(), p.recording.Frames)
		p.err = p.withCauses(quit)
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
		p.runAtFullSpeed(ctx)
		return p.Err()
	}
	owed := 0.0 // the driver's seconds, less the recording's
	err := driver.Drive(ctx, func(dt float64) bool {
		owed = p.catchUp(min(owed+dt, maxCatchUp))
		return !p.done()
	})
	if err != nil {
		return err
	}
	return p.Err()
}

func (p *Player) runAtFullSpeed(ctx context.Context) {
	if p.host.WaitForLoads(ctx) != nil {
		return // a load failed, which Err reports, or ctx has ended
	}
	more := true
	for more && ctx.Err() == nil {
		more = p.Step()
	}
}

// catchUp plays the frames that fit in the seconds owed, and returns what is left, which may be below zero. A frame
// is played once half of it is owed, so a driver at the recorded rate plays one each time even if its clock jitters.
func (p *Player) catchUp(owed float64) float64 {
	for !p.done() && owed >= min(p.currentFrame().dt, maxCatchUp)/2 {
		before := p.host.FramesRun()
		dt := p.currentFrame().dt
		p.Step()
		if stillLoading := p.host.FramesRun() == before; stillLoading {
			return 0
		}
		owed -= dt
	}
	return owed
}
