package render

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// timeSlack, in seconds, absorbs rounding in sums of frame times.
const timeSlack = 1e-9

// playhead is a place in a clip. Saves hold its fields by their names.
type playhead struct {
	loaded    bool // it is in the clip that image and clipName name
	image     pack.Asset
	clipName  string
	clip      assets.Clip `keep:"-"` // empty if it could not be found
	lookedUp  bool        `keep:"-"` // false if it has come from a save, which does not hold the clip
	savesSeen int         `keep:"-"` // the renderer's filesSaved when the clip was looked up

	index   int     // of the frame that is showing, in clip.Frames
	passes  int     // from one end of the clip to the other, so far
	elapsed float64 // seconds for which the frame has been showing
	done    bool
}

// hasClip reports whether the clip was found.
func (p *playhead) hasClip() bool { return len(p.clip.Frames) > 0 }

// advance moves on by some seconds, and reports whether the clip has just ended.
// With once it ends after one round, even if it loops.
func (p *playhead) advance(seconds float64, once bool) bool {
	last := len(p.clip.Frames) - 1
	pingPong := p.clip.PingPong && last > 0
	passLimit := p.clip.Passes // 0 for a clip that loops
	if once {
		passLimit = 1
		if pingPong {
			passLimit = 2 // there and back
		}
	}
	// A save may be of a clip that a patch has shortened since.
	p.index = min(max(p.index, 0), last)
	p.elapsed = min(p.elapsed, p.clip.Durations[p.index]) + seconds
	for p.elapsed+timeSlack >= p.clip.Durations[p.index] {
		p.elapsed -= p.clip.Durations[p.index]
		direction := 1
		if pingPong && p.passes%2 == 1 {
			direction = -1
		}
		if next := p.index + direction; next >= 0 && next <= last {
			p.index = next
			continue
		}
		p.passes++
		// By the remainder, a looping clip that is then told to play once ends with the round that it is in.
		if passLimit > 0 && p.passes%passLimit == 0 {
			p.done = true
			return true
		}
		if pingPong {
			p.index -= direction
		} else {
			p.index = 0
		}
	}
	return false
}
