package replay

import (
	"fmt"
	"io"

	pack "github.com/jengine-go/jengine/package"
)

// Name is the package's name.
const Name = "jengine-replay"

// Option changes how a recording is played.
type Option func(*options)

// options says what one instance of the package does: it plays, records, or does both.
type options struct {
	playFrom  *Recording // nil if it does not play
	recordTo  io.Writer  // nil if it does not record
	inputOnly bool
}

// InputOnly plays a recording without comparing the state, for a game that has changed on purpose.
func InputOnly() Option { return func(o *options) { o.inputOnly = true } }

// RecordTo records the replay as [Record] would. With [InputOnly] too, the game is recorded anew, under the newest rules.
func RecordTo(w io.Writer) Option { return func(o *options) { o.recordTo = w } }

// Record returns a package that records the engine's run. It first writes to w in the first frame, and the recording
// is whole once the engine is closed. If a write fails, that is reported and the game goes on unrecorded.
func Record(w io.Writer) pack.Package { return options{recordTo: w}.newPackage() }

// Play returns a package that replays a recording, through the [Player] that [From] returns.
// Give the engine the recording's seed. The engine runs under the recording's rules.
func Play(r *Recording, opts ...Option) pack.Package {
	o := options{playFrom: r}
	for _, opt := range opts {
		opt(&o)
	}
	return o.newPackage()
}

func (o options) newPackage() pack.Package {
	return pack.New(pack.Meta{Name: Name, Version: pack.Version, Description: "Records a run, and replays it exactly."}, o.install)
}

func (o options) install(h *pack.Host) error {
	s := &system{host: h, callCounts: map[string]int{}, hasher: newStateHasher(h)}
	if o.playFrom != nil {
		if h.Seed() != o.playFrom.Seed {
			return fmt.Errorf("the recording has the seed %d and the engine has %d: pass the recording's to jengine.WithSeed",
				o.playFrom.Seed, h.Seed())
		}
		s.player = newPlayer(h, o.playFrom, s.hasher, !o.inputOnly)
		pack.Provide(h, s.player)
		recordsAnew := o.inputOnly && o.recordTo != nil
		if !recordsAnew {
			pack.Provide(h, o.playFrom.Rules)
		}
	}
	if o.recordTo != nil { // after the player, so that it hears the replayed input
		s.recorder = newRecorder(h, o.recordTo, s.hasher)
	}
	pack.Provide[pack.Tape](h, s)
	return nil
}

// system is the engine's [pack.Tape], which all data from outside the game passes through.
// It has a player, a recorder or both.
type system struct {
	host     *pack.Host
	hasher   *stateHasher
	player   *Player
	recorder *recorder

	countedFrame int
	callCounts   map[string]int // the calls of Pass in that frame, by channel
}

func (s *system) Replaying() bool { return s.player != nil }

func (s *system) Pass(channel string, fetch func() [][]byte) (items [][]byte) {
	call := s.nextCall(channel)
	if s.player != nil {
		items = s.player.currentFrame().outside[call]
	} else {
		items = fetch()
	}
	if s.recorder != nil && len(items) > 0 {
		s.recorder.frameEncoder().outside(call, items)
	}
	return items
}

// nextCall numbers a call on a channel within its frame, so that a replay gives each call the data that it had.
func (s *system) nextCall(channel string) outsideCall {
	if s.countedFrame != s.host.FramesRun() {
		s.countedFrame = s.host.FramesRun()
		clear(s.callCounts)
	}
	call := outsideCall{channel: channel, index: s.callCounts[channel]}
	s.callCounts[channel]++
	return call
}

// atFrameEnd runs fn as each frame ends. It starts to listen only once every package is installed, so fn runs after
// their listeners, wherever this package is in their order.
func atFrameEnd(h *pack.Host, fn func()) {
	pack.Init.On(h, func(struct{}) { onFirstRun(h, pack.FrameEnd, func(float64) { fn() }) })
}

// onFirstRun listens to a hook, but not while a frame is run again. A recording has each frame once.
func onFirstRun[T any](h *pack.Host, hook pack.Hook[T], fn func(T)) {
	hook.On(h, func(value T) {
		if !h.Rerunning() {
			fn(value)
		}
	})
}
