package audio

import (
	"cmp"
	"fmt"
	"math"
)

// part is a run of a sound's frames. It does not include end.
type part struct{ start, end int }

// playedPart returns the frames that a loop repeats, or else all of them. If the loop's points lie outside the sound, as they
// may once its file is read again, all of it repeats.
func (v *voice) playedPart() part {
	whole := part{end: v.sound.frames}
	if !v.Loop {
		return whole
	}
	given := part{start: v.frameAt(v.LoopStart), end: whole.end}
	if v.LoopEnd > 0 {
		given.end = v.frameAt(v.LoopEnd)
	}
	if given.start >= given.end {
		return whole
	}
	return given
}

// frameAt returns the frame of the voice's sound that is nearest to a time.
func (v *voice) frameAt(seconds float64) int {
	return int(math.Round(min(seconds*float64(v.sound.rate), float64(v.sound.frames))))
}

// wrap brings a place that is at or past the end of a loop back into the loop.
func wrap(place, start, end float64) float64 {
	if place < end {
		return place
	}
	wrapped := start + math.Mod(place-start, end-start)
	if wrapped >= end { // the sum was rounded up
		return start
	}
	return wrapped
}

func (s settings) checkLoop() error {
	const shortest = 0.001 // seconds: one frame at the lowest sample rate
	if err := cmp.Or(checkSeconds("loop's start", s.LoopStart), checkSeconds("loop's end", s.LoopEnd)); err != nil {
		return err
	}
	if s.LoopEnd > 0 && s.LoopEnd < s.LoopStart+shortest {
		return fmt.Errorf("the loop's end is %v, and must be at least %v seconds after its start, %v", s.LoopEnd, shortest, s.LoopStart)
	}
	return nil
}

func (v *voice) checkLoopFits() error {
	if v.Loop && v.frameAt(v.LoopStart) >= v.sound.frames {
		return fmt.Errorf("the loop's start is %v, but %s lasts only %.3f seconds", v.LoopStart, cmp.Or(v.origin.name, "the tone"), v.length)
	}
	return nil
}
