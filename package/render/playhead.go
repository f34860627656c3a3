package render

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// playhead is a place in a clip.
type playhead struct {
	cued  bool
	image pack.Asset
	name  string
	clip  assets.Clip // empty if it could not be found

	at, passes int
	shown      float64 // seconds of the frame at at
	done       bool
}

// advance reports whether the clip has just ended.
func (p *playhead) advance(seconds float64, once bool) bool {
	limit, last := p.clip.Passes, len(p.clip.Frames)-1
	turns := p.clip.PingPong && last > 0
	if once {
		if limit = 1; turns {
			limit = 2
		}
	}
	const slack = 1e-9 // absorbs rounding in sums of frame times
	for p.shown += seconds; p.shown+slack >= p.clip.Durations[p.at]; {
		p.shown -= p.clip.Durations[p.at]
		step := 1
		if turns && p.passes%2 == 1 {
			step = -1
		}
		if next := p.at + step; next >= 0 && next <= last {
			p.at = next
			continue
		}
		// A looping clip that is then told to play once ends with the round that it is in.
		if p.passes++; limit > 0 && p.passes%limit == 0 {
			p.done = true
			return true
		}
		if turns {
			p.at -= step
		} else {
			p.at = 0
		}
	}
	return false
}
