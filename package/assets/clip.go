package assets

import (
	"fmt"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	defaultSeconds = 0.1   // that a frame shows for, if nothing says otherwise
	minSeconds     = 0.001 // that a frame may show for; it bounds how many an animation passes in one update
)

// Clip is a run of an image's frames, for an animation to play.
type Clip struct {
	Frames    []string  `doc:"The frames by name. Leave it out to use from and to."`
	From      int       `doc:"The position of the first frame, counted from 0."`
	To        int       `doc:"The position of the last frame. Left at 0, the clip is one frame."`
	FPS       float64   `doc:"Frames a second, up to 1000. Zero for the atlas's durations, or else 10."`
	Durations []float64 `doc:"Seconds for each frame, in place of fps."`
	Reverse   bool
	PingPong  bool `doc:"Turns round at each end, instead of starting again."`
	Passes    int  `doc:"How many passes it makes before it ends, or zero for no end. A ping-pong there and back is two."`
}

// AddClip names a clip of an image's frames.
func (l *Library) AddClip(path, name string, clip Clip) error {
	s, err := l.sheetOf(path)
	if err != nil {
		return err
	}
	resolved, err := s.resolveClip(clip)
	if err != nil {
		return fmt.Errorf("%s: clip %q: %w", path, name, err)
	}
	s.clips[name] = resolved
	l.entryOf(path).edits.addClip(name, clip)
	return nil
}

// maxFramesListed bounds the frames in all of a file's clips, since a few bytes can name every frame.
const maxFramesListed = 1 << 20

// addClipFromFile resolves a clip and stores it.
func (s *sheet) addClipFromFile(name string, clip Clip) error {
	resolved, err := s.resolveClip(clip)
	if err != nil {
		return err
	}
	s.framesListed += len(resolved.Frames)
	if s.framesListed > maxFramesListed {
		return fmt.Errorf("the clips list more than %d frames", maxFramesListed)
	}
	s.clips[name] = resolved
	return nil
}

// Clip returns a clip with its Frames and Durations filled in, in playing order; do not write to them.
// The name "" gives all of the image's frames.
func (l *Library) Clip(path, name string) (Clip, error) {
	s, err := l.sheetOf(path)
	if err != nil {
		return Clip{}, err
	}
	clip, err := s.findClip(name)
	if err != nil {
		return Clip{}, fmt.Errorf("%s: %w", path, err)
	}
	return clip, nil
}

// findClip returns a clip by its name. "" is all of the frames, unless a clip has been given that name.
func (s *sheet) findClip(name string) (Clip, error) {
	if clip, ok := s.clips[name]; ok {
		return clip, nil
	}
	if name == "" {
		return s.resolveClip(Clip{To: max(len(s.frames)-1, 0)})
	}
	if s.fault != nil {
		return Clip{}, fmt.Errorf("unknown clip %q: %w", name, s.fault)
	}
	if reason := s.unusableClips[name]; reason != nil {
		return Clip{}, fmt.Errorf("tag %q: %w", name, reason)
	}
	return Clip{}, fmt.Errorf("unknown clip %q%s", name, plaindata.Hint(name, slices.Collect(maps.Keys(s.clips))))
}

// resolveClip checks a clip, and returns it as an animation plays it: with a name and a duration for each frame, in
// playing order.
func (s *sheet) resolveClip(c Clip) (Clip, error) {
	frames, err := s.framesOf(c)
	switch {
	case err != nil:
		return Clip{}, err
	case !(c.FPS >= 0 && c.FPS <= 1/minSeconds):
		return Clip{}, fmt.Errorf("fps is %g, and must be from 0 to %g", c.FPS, 1/minSeconds)
	case c.Passes < 0:
		return Clip{}, fmt.Errorf("passes is %d, and cannot be negative", c.Passes)
	case len(c.Durations) > 0 && len(c.Durations) != len(frames):
		return Clip{}, fmt.Errorf("there are %d durations for %d frames", len(c.Durations), len(frames))
	}
	resolved := Clip{PingPong: c.PingPong, Passes: c.Passes}
	for i, f := range frames {
		seconds := defaultSeconds
		switch {
		case len(c.Durations) > 0:
			seconds = c.Durations[i]
		case c.FPS > 0:
			seconds = 1 / c.FPS
		case f.seconds > 0:
			seconds = max(f.seconds, minSeconds)
		}
		if !(seconds >= minSeconds) {
			return Clip{}, fmt.Errorf("a duration is %g seconds, and the least is %g", seconds, minSeconds)
		}
		resolved.Frames = append(resolved.Frames, f.name)
		resolved.Durations = append(resolved.Durations, seconds)
	}
	if c.Reverse {
		slices.Reverse(resolved.Frames)
		slices.Reverse(resolved.Durations)
	}
	return resolved, nil
}

// framesOf returns the frames that a clip names, or else those from its From to its To.
func (s *sheet) framesOf(c Clip) (frames []frame, err error) {
	for _, name := range c.Frames {
		f, err := s.findFrame(name)
		if err != nil {
			return nil, err
		}
		frames = append(frames, *f)
	}
	if c.To == 0 {
		c.To = c.From
	}
	switch {
	case frames != nil:
		return frames, nil
	case len(s.frames) == 0:
		return nil, fmt.Errorf("there are no frames: %w", s.whyEmpty())
	case c.From < 0 || c.From > c.To || c.To >= len(s.frames):
		return nil, fmt.Errorf("it goes from frame %d to %d, and the frames go from 0 to %d", c.From, c.To, len(s.frames)-1)
	}
	return s.frames[c.From : c.To+1], nil
}
