package audio

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/jengine-go/jengine/script/plaindata"
)

// Wave is the shape of a [Tone].
type Wave string

// The waves.
const (
	Square   Wave = "square"
	Sine     Wave = "sine"
	Triangle Wave = "triangle"
	Saw      Wave = "saw"
	Noise    Wave = "noise" // a hiss, or at a low frequency a rumble
)

// Enum lists the waves, for files and editors.
func (Wave) Enum() []string { return []string{"square", "sine", "triangle", "saw", "noise"} }

// toneLevel leaves room for several tones at once.
const toneLevel = 0.25

// Tone describes a synthesised sound, which peaks at a quarter of full scale. The zero Tone is a short beep.
// Played in a loop it has no attack or release, and its length is rounded to whole cycles, so it has no seam.
type Tone struct {
	Wave     Wave    `doc:"square if left out."`
	Freq     float64 `doc:"Hertz, from 1 to 20000. 440 if left out."`
	SlideTo  float64 `doc:"Hertz at the end. Left out, the tone is steady."`
	Duration float64 `doc:"Seconds, up to 10. 0.15 if left out, or 1 in a loop."`
	Attack   float64 `doc:"Seconds to rise. 0.003 if left out."`
	Release  float64 `doc:"Seconds to die away at the end. Half the duration if left out."`
}

// Synthesize makes a tone into a sound, to give to [Mixer.Add]. Its samples are worked out when a device needs them.
func Synthesize(t Tone) (*Sound, error) {
	loopSeconds := cmp.Or(t.Duration, 1)
	t.Wave, t.Freq, t.Duration = cmp.Or(t.Wave, Square), cmp.Or(t.Freq, 440), cmp.Or(t.Duration, 0.15)
	t.SlideTo, t.Attack, t.Release = cmp.Or(t.SlideTo, t.Freq), cmp.Or(t.Attack, 0.003), cmp.Or(t.Release, t.Duration/2)
	if !slices.Contains(t.Wave.Enum(), string(t.Wave)) {
		return nil, fmt.Errorf("unknown wave %q%s", t.Wave, plaindata.Hint(string(t.Wave), t.Wave.Enum()))
	}
	if err := cmp.Or(within("frequency", t.Freq, 1, 20000), within("frequency to slide to", t.SlideTo, 1, 20000),
		within("duration", t.Duration, 0, 10), checkSeconds("attack", t.Attack), checkSeconds("release", t.Release)); err != nil {
		return nil, err
	}
	mean := t.Freq // over a slide that is even to the ear
	if t.slides() {
		mean = (t.SlideTo - t.Freq) / math.Log(t.SlideTo/t.Freq)
	}
	s := t.sound(t.Duration, mean*t.Duration, func(at float64) float64 { return min(at/t.Attack, (t.Duration-at)/t.Release, 1) })
	cycles := max(math.Round(mean*loopSeconds), 1)
	s.seamless = t.sound(cycles/mean, cycles, func(float64) float64 { return 1 })
	return s, nil
}

func (t Tone) slides() bool { return math.Abs(t.SlideTo/t.Freq-1) > 1e-6 }

func (t Tone) sound(seconds, cycles float64, envelope func(at float64) float64) *Sound {
	frames := max(int(math.Round(seconds*SampleRate)), 1)
	return &Sound{rate: SampleRate, channels: 1, frames: frames, samples: sync.OnceValue(func() []int16 {
		step, growth := cycles/float64(frames), 1.0
		if ratio := t.SlideTo / t.Freq; t.slides() {
			growth = math.Pow(ratio, 1/float64(frames))
			step = cycles * (growth - 1) / (ratio - 1)
		}
		samples, wave, phase := make([]int16, frames), t.Wave.oscillator(), 0.0
		for i := range samples {
			samples[i] = quantize(toneLevel * envelope(float64(i)/SampleRate) * wave(phase, step))
			phase += step
			phase, step = phase-math.Floor(phase), step*growth
		}
		return samples
	})}
}

// oscillator returns the wave's level at a phase from 0 to 1, which grows by step with each sample.
func (w Wave) oscillator() func(phase, step float64) float64 {
	switch w {
	case Sine:
		return func(phase, _ float64) float64 { return math.Sin(2 * math.Pi * phase) }
	case Triangle:
		return func(phase, _ float64) float64 { return 1 - 4*math.Abs(math.Mod(phase+0.25, 1)-0.5) }
	case Saw:
		return saw
	case Noise:
		random, level, slot := rand.New(rand.NewPCG(1, 1)), 0.0, -1
		return func(phase, _ float64) float64 {
			if now := int(phase * 16); now != slot {
				level, slot = 2*random.Float64()-1, now
			}
			return level
		}
	default:
		return func(phase, step float64) float64 { return saw(math.Mod(phase+0.5, 1), step) - saw(phase, step) }
	}
}

// saw rounds off its jump over the two nearest samples, which takes out most of the aliasing.
func saw(phase, step float64) float64 {
	level := 2*phase - 1
	if after := 1 - phase/step; after > 0 {
		return level + after*after
	}
	if before := 1 - (1-phase)/step; before > 0 {
		return level - before*before
	}
	return level
}
