package audio

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/jengine-go/jengine/package/audio/internal/soundfile"
	"github.com/jengine-go/jengine/package/portable"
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

const (
	// toneLevel is a tone's peak, as a share of full scale. It leaves room for several tones at once.
	toneLevel = 0.25

	// What a Tone's zero fields stand for.
	defaultFreq          = 440 // hertz
	defaultToneSeconds   = 0.15
	defaultLoopSeconds   = 1
	defaultAttackSeconds = 0.003 // just long enough not to click

	maxFreq        = 20000 // hertz: the top of human hearing
	maxToneSeconds = 10
)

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
	loopSeconds := cmp.Or(t.Duration, defaultLoopSeconds)
	t = t.withDefaults()
	if err := t.check(); err != nil {
		return nil, err
	}
	meanFreq := t.meanFreq()
	sound := t.toSound(t.Duration, meanFreq*t.Duration, t.envelope)
	// The looped form has a steady level and a whole number of cycles, so that its end joins its start.
	loopCycles := max(math.Round(meanFreq*loopSeconds), 1)
	sound.looped = t.toSound(loopCycles/meanFreq, loopCycles, func(float64) float64 { return 1 })
	return sound, nil
}

func (t Tone) withDefaults() Tone {
	t.Wave = cmp.Or(t.Wave, Square)
	t.Freq = cmp.Or(t.Freq, defaultFreq)
	t.Duration = cmp.Or(t.Duration, defaultToneSeconds)
	t.SlideTo = cmp.Or(t.SlideTo, t.Freq)
	t.Attack = cmp.Or(t.Attack, defaultAttackSeconds)
	t.Release = cmp.Or(t.Release, t.Duration/2)
	return t
}

func (t Tone) check() error {
	if !slices.Contains(t.Wave.Enum(), string(t.Wave)) {
		return fmt.Errorf("unknown wave %q%s", t.Wave, plaindata.Hint(string(t.Wave), t.Wave.Enum()))
	}
	return cmp.Or(
		checkRange("frequency", t.Freq, 1, maxFreq),
		checkRange("frequency to slide to", t.SlideTo, 1, maxFreq),
		checkRange("duration", t.Duration, 0, maxToneSeconds),
		checkSeconds("attack", t.Attack),
		checkSeconds("release", t.Release),
	)
}

// meanFreq returns the tone's mean frequency. A slide is exponential, which the ear hears as even.
func (t Tone) meanFreq() float64 {
	if !t.slides() {
		return t.Freq
	}
	return (t.SlideTo - t.Freq) / portable.Log(t.SlideTo/t.Freq) // it sets a loop's length, and so its playhead
}

// envelope returns the level, up to 1, some seconds into the tone: it rises in the attack and falls in the release.
func (t Tone) envelope(seconds float64) float64 {
	return min(seconds/t.Attack, (t.Duration-seconds)/t.Release, 1)
}

// slides reports whether the frequency changes by enough for the formulas of a slide, which divide by that change.
func (t Tone) slides() bool {
	const minChange = 1e-6 // as a share of the frequency
	return math.Abs(t.SlideTo/t.Freq-1) > minChange
}

// toSound returns a mono sound that makes so many cycles of the wave in so many seconds, at the envelope's level.
func (t Tone) toSound(seconds, cycles float64, envelope func(seconds float64) float64) *Sound {
	frames := max(int(math.Round(seconds*SampleRate)), 1)
	samples := sync.OnceValue(func() []int16 { return t.generate(frames, cycles, envelope) })
	return &Sound{rate: SampleRate, channels: 1, frames: frames, samples: samples}
}

// generate works out the samples of toSound's sound.
func (t Tone) generate(frames int, cycles float64, envelope func(seconds float64) float64) []int16 {
	step := cycles / float64(frames) // of the phase, from one sample to the next
	growth := 1.0                    // of the step, likewise
	if t.slides() {
		// The steps are a geometric series, and the first is chosen so that they add up to cycles.
		ratio := t.SlideTo / t.Freq
		growth = math.Pow(ratio, 1/float64(frames))
		step = cycles * (growth - 1) / (ratio - 1)
	}
	samples := make([]int16, frames)
	wave := t.Wave.oscillator()
	phase := 0.0
	for i := range samples {
		samples[i] = soundfile.Quantize(toneLevel * envelope(float64(i)/SampleRate) * wave(phase, step))
		phase += step
		phase -= math.Floor(phase)
		step *= growth
	}
	return samples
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
		return noiseOscillator()
	default: // a square is the difference of two saws that are half a cycle apart
		return func(phase, step float64) float64 { return saw(math.Mod(phase+0.5, 1), step) - saw(phase, step) }
	}
}

// noiseOscillator jumps to a random level several times in each cycle, so that the frequency sets how bright it
// sounds. Its seed is fixed, so a tone is the same every time.
func noiseOscillator() func(phase, step float64) float64 {
	const slotsPerCycle = 16
	random := rand.New(rand.NewPCG(1, 1))
	level := 0.0
	lastSlot := -1
	return func(phase, _ float64) float64 {
		if slot := int(phase * slotsPerCycle); slot != lastSlot {
			level = 2*random.Float64() - 1
			lastSlot = slot
		}
		return level
	}
}

// saw rises from -1 to 1 over a cycle. It rounds off its jump over the two nearest samples (the PolyBLEP method),
// which takes out most of the aliasing.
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
