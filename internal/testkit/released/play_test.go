package released_test

import (
	"math/rand/v2"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// options returns those that run the game from its folder, with the packages that it was written for.
func (g game) options(folder string, network ...net.Option) []jengine.Option {
	if g.since == "v0.1.0" {
		return project(folder, network...)
	}
	return append(fullProject(folder, network...), g.inGo...)
}

// play runs the game's frames from first up to end, each with its input.
func (g game) play(h *pack.Host, first, end int) {
	jitter := rand.New(rand.NewPCG(seed, 0))
	for frame := range end {
		seconds := frameTime(frame, jitter)
		if frame < first { // a frame has the same time wherever play begins
			continue
		}
		input.From(h).Inject(g.input[frame]...)
		h.Step(seconds)
		if g.online { // the server answers in real time
			time.Sleep(time.Duration(seconds * float64(time.Second)))
		}
	}
}

// frameTime returns a frame's seconds on an unsteady machine, so that frames hold from zero to five fixed steps.
func frameTime(frame int, jitter *rand.Rand) float64 {
	switch {
	case frame == 87:
		return 0.4 // more than a frame may count for
	case frame%37 == 36:
		return 0.045
	case frame%10 == 9:
		return 1.0 / 144
	case frame%2 == 0:
		return pack.FixedStep
	default:
		return pack.FixedStep * (0.8 + float64(0.4*jitter.Float64()))
	}
}
