package audio

import (
	"cmp"
	"fmt"
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

const (
	maxVolume = 16 // times as loud as recorded
	maxPitch  = 64 // times as fast as recorded: six octaves up
)

// settings say how a voice plays.
type settings struct {
	Volume float64
	Pitch  float64
	Pan    float64
	Loop   bool
	Start  float64
	FadeIn float64

	LoopStart, LoopEnd float64 // seconds; an end of 0 is the sound's

	Placed    bool // it comes from Point
	Point     pack.Vec
	Follows   bool // Point is where Entity is
	Entity    ecs.Entity
	Near, Far float64 // pixels; see Falloff
}

var (
	effectDefaults = settings{Volume: 1, Pitch: 1}
	musicDefaults  = settings{Volume: 1, Pitch: 1, Loop: true}
)

// Option says how a sound is played.
type Option func(*settings)

// Volume scales the sound, from 0 to 16. 1 is as recorded.
func Volume(volume float64) Option { return func(s *settings) { s.Volume = volume } }

// Pitch sets the speed, from 0 to 64. 2 is an octave up, and lasts half as long.
func Pitch(pitch float64) Option { return func(s *settings) { s.Pitch = pitch } }

// Pan turns down the far side: -1 is only left and 1 only right.
func Pan(pan float64) Option { return func(s *settings) { s.Pan = pan } }

// Loop repeats the sound until it is stopped.
func Loop() Option { return func(s *settings) { s.Loop = true } }

// LoopBetween repeats a part of the sound, given in seconds and kept to the sample. What comes before the part is played
// once, as an intro. An end of 0, or one past the sound's, is the sound's end.
func LoopBetween(start, end float64) Option {
	return func(s *settings) {
		s.Loop = true
		s.LoopStart = start
		s.LoopEnd = end
	}
}

// Once plays music to its end and no further.
func Once() Option { return func(s *settings) { s.Loop = false } }

// StartAt begins some seconds into the sound.
func StartAt(seconds float64) Option { return func(s *settings) { s.Start = seconds } }

// FadeIn raises the sound from silence over some seconds.
func FadeIn(seconds float64) Option { return func(s *settings) { s.FadeIn = seconds } }

// At has the sound come from a point of the world.
func At(point pack.Vec) Option { return func(s *settings) { s.placeAt(point) } }

// Follow has the sound come from an entity, wherever that goes. If the entity is destroyed, a looping effect stops,
// any other rings out where it was, and music plays on with no place.
func Follow(e ecs.Entity) Option { return func(s *settings) { s.placeOn(e) } }

// Falloff sets how far a sound with a place is heard, in pixels of the world: at its full volume up to near, and not at all
// from far. A far of 0 is the screen's width, or four times near if that is more. A near of 0 is a quarter of far.
func Falloff(near, far float64) Option {
	return func(s *settings) {
		s.Near = near
		s.Far = far
	}
}

// with returns a copy of the settings that the options have changed.
func (s settings) with(opts []Option) settings {
	for _, opt := range opts {
		opt(&s)
	}
	return s
}

func (s settings) check() error {
	return cmp.Or(
		checkRange("volume", s.Volume, 0, maxVolume),
		checkRange("pitch", s.Pitch, 0, maxPitch),
		checkRange("pan", s.Pan, -1, 1),
		checkSeconds("start", s.Start),
		checkSeconds("fade", s.FadeIn),
		s.checkLoop(),
		s.checkPlace(),
	)
}

func checkRange(what string, value, low, high float64) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("the %s is %v, and must be from %v to %v", what, value, low, high)
}

func checkSeconds(what string, seconds float64) error {
	if seconds >= 0 && !math.IsInf(seconds, 1) {
		return nil
	}
	return fmt.Errorf("the %s is %v, and must be 0 seconds or more", what, seconds)
}

// clamp brings a value into a range. It takes NaN as 0.
func clamp(value, low, high float64) float64 {
	if math.IsNaN(value) {
		value = 0
	}
	return min(max(value, low), high)
}
