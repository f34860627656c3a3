package online

import (
	"errors"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/net/internal/wire"
)

const (
	// maxNudge is how much faster or slower than real time the picture may run, to find its distance from the newest patch.
	maxNudge = 0.1
	// nudgePerTick is the nudge for each tick that it is out by.
	nudgePerTick = 0.02
	// settleSeconds is how long the measure of that distance takes to follow it, which evens out the arrival of patches.
	settleSeconds = 0.25
	// maxTicksBehind is how much further behind it may fall before it jumps.
	maxTicksBehind = 30
	// maxDelay is more than any room asks for, in seconds.
	maxDelay = 60

	// maxWaitingBytes bounds the memory of the patches that wait, of which a small frame can take a lot. Past half of it they are
	// shown early. Past all of it, the client starts again on a new connection.
	maxWaitingBytes = 256 << 20
	// leastPatchBytes is what any patch counts as, which bounds their number.
	leastPatchBytes = 128 << 10
	// valueBytes is the size of a [wire.Value].
	valueBytes = 24
)

var errFlooded = errors.New("more patches have come than the client can keep")

// playback has the patches that have arrived, and a clock that runs a little behind the newest, so that there is nearly always one
// to move toward.
type playback struct {
	ticksPerPatch int
	delay         float64 // in ticks

	layouts map[int]*wire.Layout `keep:"-"` // of this connection
	base    *wire.View           `keep:"-"` // what its next patch starts from

	newest  shot   `keep:"-"`
	waiting []shot `keep:"-"` // newer than current, oldest first
	current shot   `keep:"-"` // its tick is 0 until there is one

	waitingBytes int

	clock  float64 // in the room's ticks
	behind float64 // the newest patch's tick less the clock, evened out
}

// shot is a patch, with its delta applied.
type shot struct {
	tick, step int
	view       *wire.View
	messages   []wire.Message
	bytes      int // the most memory that it can take
}

// restart begins a new connection, whose first patch has everything.
func (p *playback) restart(welcome *wire.Welcome) {
	p.ticksPerPatch = welcome.TicksPerPatch
	p.delay = float64(min(max(welcome.Delay, 0), maxDelay) * wire.TicksPerSecond)
	p.layouts = nil
	p.base = nil
}

// add takes a patch, and returns how many messages it has.
func (p *playback) add(frame []byte) (messages int, err error) {
	if p.waitingBytes > maxWaitingBytes {
		return 0, errFlooded
	}
	patch, err := wire.DecodePatch(frame)
	if err != nil {
		return 0, err
	}
	if patch.Tick < max(p.newest.tick, 1) {
		return 0, errors.New("a patch is older than the one before")
	}
	if len(patch.Layouts) > 0 {
		layouts := map[int]*wire.Layout{}
		maps.Copy(layouts, p.layouts)
		for _, layout := range patch.Layouts {
			layouts[layout.ID] = layout
		}
		p.layouts = layouts
	}
	p.base, err = wire.Apply(p.base, patch.Delta, p.layouts)
	if err != nil {
		return 0, err
	}
	p.newest = shot{tick: patch.Tick, step: patch.Step, view: p.base, messages: patch.Messages, bytes: bytesOf(frame, p.base)}
	p.waiting = append(slices.Clip(p.waiting), p.newest) // a new array, so that the old one lets go of what has been shown
	p.waitingBytes += p.newest.bytes
	return len(patch.Messages), nil
}

func bytesOf(frame []byte, view *wire.View) int {
	bytes := len(frame)
	for _, e := range view.All() {
		bytes += valueBytes * len(e.Values)
	}
	return max(bytes, leastPatchBytes)
}

// advance moves the clock on. It waits at the newest patch, and never guesses what comes after.
func (p *playback) advance(dt float64) {
	newest := float64(p.newest.tick)
	wanted := p.delay - float64(p.ticksPerPatch)/2 // on average, since the newest patch grows older until the next comes
	if p.current.tick == 0 || newest-p.clock > p.delay+maxTicksBehind {
		p.clock = newest - p.delay
		p.behind = wanted
		return
	}
	nudge := min(max((p.behind-wanted)*nudgePerTick, -maxNudge), maxNudge)
	p.clock = min(p.clock+float64(float64(dt*wire.TicksPerSecond)*(1+float64(nudge))), newest)
	p.behind += float64((newest - p.clock - p.behind) * min(dt/settleSeconds, 1))
}

// isDue reports whether there is a patch to show now. The first is shown at once, and so are the last.
func (p *playback) isDue(isEnding bool) bool {
	if len(p.waiting) == 0 {
		return false
	}
	return isEnding || p.current.tick == 0 || float64(p.waiting[0].tick) <= p.clock || p.waitingBytes > maxWaitingBytes/2
}

// takeNext makes the next patch the current one, and returns its messages.
func (p *playback) takeNext() []wire.Message {
	p.current = p.waiting[0]
	p.waiting = p.waiting[1:]
	p.waitingBytes -= p.current.bytes
	return p.current.messages
}

// next returns the view that the picture is moving toward, or nil, and how far it has come.
func (p *playback) next() (view *wire.View, share float64) {
	if len(p.waiting) == 0 {
		return nil, 0
	}
	return p.waiting[0].view, wire.Share(p.clock, p.waiting[0].tick, p.ticksPerPatch)
}

// seen returns the moment that the picture shows.
func (p *playback) seen() wire.Moment { return wire.MomentAt(max(p.clock, float64(p.current.tick))) }
