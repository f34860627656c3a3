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

type options struct {
	from      *Recording
	to        io.Writer
	unchecked bool
}

// InputOnly plays a recording without comparing the state, for a game that has changed on purpose.
func InputOnly() Option { return func(o *options) { o.unchecked = true } }

// RecordTo records the replay as [Record] would.
func RecordTo(w io.Writer) Option { return func(o *options) { o.to = w } }

// Record returns a package that records the engine's run. It first writes to w in the first frame, and the recording
// is whole once the engine is closed. If a write fails, that is reported and the game goes on unrecorded.
func Record(w io.Writer) pack.Package { return options{to: w}.pkg() }

// Play returns a package that replays a recording, through the [Player] that [From] returns.
// Give the engine the recording's seed.
func Play(r *Recording, opts ...Option) pack.Package {
	o := options{from: r}
	for _, opt := range opts {
		opt(&o)
	}
	return o.pkg()
}

func (o options) pkg() pack.Package {
	return pack.New(pack.Meta{Name: Name, Version: pack.Version, Description: "Records a run, and replays it exactly."}, o.install)
}

func (o options) install(h *pack.Host) error {
	t := &tape{host: h, calls: map[string]int{}, state: newState(h)}
	if o.from != nil {
		if h.Seed() != o.from.Seed {
			return fmt.Errorf("the recording has the seed %d and the engine has %d: pass the recording's to jengine.WithSeed", o.from.Seed, h.Seed())
		}
		t.player = newPlayer(h, o.from, t.state, !o.unchecked)
		pack.Provide(h, t.player)
	}
	if o.to != nil { // after the player, so that it hears the replayed input
		t.recorder = newRecorder(h, o.to, t.state)
	}
	pack.Provide[pack.Tape](h, t)
	return nil
}

// tape is the engine's [pack.Tape]. It may have a player, a recorder or both.
type tape struct {
	host     *pack.Host
	state    *state
	player   *Player
	recorder *recorder

	frame int
	calls map[string]int // in that frame, by channel
}

func (t *tape) Replaying() bool { return t.player != nil }

func (t *tape) Pass(channel string, fetch func() [][]byte) (items [][]byte) {
	if t.frame != t.host.Frame() {
		t.frame = t.host.Frame()
		clear(t.calls)
	}
	c := call{channel, t.calls[channel]}
	t.calls[channel]++
	if t.player != nil {
		items = t.player.frame().outside[c]
	} else {
		items = fetch()
	}
	if t.recorder != nil && len(items) > 0 {
		t.recorder.frame().outside(c, items)
	}
	return items
}

// atFrameEnd listens after every package, wherever this one is in their order.
func atFrameEnd(h *pack.Host, fn func()) {
	pack.Init.On(h, func(struct{}) { pack.FrameEnd.On(h, func(float64) { fn() }) })
}
