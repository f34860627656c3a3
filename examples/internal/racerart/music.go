package main

import (
	"math"
	"strconv"
	"strings"
)

const sampleRate = 16000 // samples a second

// tune is a loop of bars in four-four. Notes are semitones above the A below middle C.
type tune struct {
	tempo  float64      // beats a minute
	chords [][3]float64 // one to a bar
	melody string       // eight steps to a bar: a note, "-" to hold it, or "." to rest
}

func sunsetTune() tune {
	return tune{
		tempo:  132,
		chords: [][3]float64{{-4, 0, 7}, {-2, 2, 5}, {-5, 2, 5}, {0, 3, 7}, {-7, 0, 3}, {-2, 2, 5}, {3, 7, 14}, {-5, -1, 2}},
		melody: `
		19 - - 15 - 12 15 19   17 - - 14 - - 10 12   14 - 17 - 19 - 22 19   - - - 15 14 12 - .
		20 - - 19 - 17 15 17   - - 14 - 10 - 17 -    19 - - 22 - 19 15 -    14 - 11 - 14 17 19 .`,
	}
}

func coralTune() tune {
	return tune{
		tempo:  144,
		chords: [][3]float64{{5, 9, 12}, {2, 5, 9}, {-2, 2, 5}, {0, 4, 7}, {5, 9, 12}, {-3, 0, 4}, {-2, 2, 5}, {0, 4, 7}},
		melody: `
		17 . 21 24 - 21 19 17   14 - 17 - 21 - - .   22 . 22 21 - 17 14 -   16 - 19 - 12 - - .
		17 . 21 24 - 26 24 21   24 - 21 - 16 - - .   14 17 22 - 21 - 19 17  19 - - 16 12 14 16 .`,
	}
}

// samples plays the tune once through, with a bass line, chords and drums.
func (t tune) samples() []float64 {
	const stepsPerBar = 8
	stepSeconds := 30 / t.tempo // a step is half a beat
	steps := strings.Fields(t.melody)
	mix := make(loop, int(float64(len(steps))*stepSeconds*sampleRate))
	for i, step := range steps {
		start := float64(i) * stepSeconds
		chord := t.chords[i/stepsPerBar]

		// The melody, and its echo.
		if note, err := strconv.ParseFloat(step, 64); err == nil {
			held := 1
			for i+held < len(steps) && steps[i+held] == "-" {
				held++
			}
			mix.add(start, float64(held)*stepSeconds, fmVoice(note, 0.25, 1.5, 1.4))
			mix.add(start+1.5*stepSeconds, float64(held)*stepSeconds, fmVoice(note, 0.07, 0.8, 2))
		}

		// The bass takes turns between two octaves, and the chord sounds on every third step of the bar.
		bassNote := chord[0] - 24 + 12*float64(i&1)
		mix.add(start, 0.85*stepSeconds, fmVoice(bassNote, 0.26, 2.2, 4))
		if i%stepsPerBar%3 == 0 {
			for _, note := range chord {
				mix.add(start, 1.6*stepSeconds, fmVoice(note, 0.08, 0.9, 5))
			}
		}

		mix.add(start, 0.05, noiseVoice(0.16, 70)) // the hi-hat
		switch i % 4 {
		case 0:
			mix.add(start, 0.14, kickDrum)
		case 2:
			mix.add(start, 0.16, noiseVoice(0.5, 22)) // the snare
		}
	}
	return mix
}

// loop is samples that repeat, so a sound that runs past the end goes on at the start.
type loop []float64

// add mixes in a voice from a start time, for some seconds. It fades both ends quickly, so that they do not click.
func (l loop) add(start, seconds float64, v voice) {
	first := int(start * sampleRate)
	for i := range int(seconds * sampleRate) {
		t := float64(i) / sampleRate
		envelope := min(t*300, (seconds-t)*60, 1)
		l[(first+i)%len(l)] += v(t) * envelope
	}
}

// voice gives a sound's sample at t seconds after its start.
type voice func(t float64) float64

// fmVoice plays a note by two-operator FM. More modulation is a brighter tone, and more decay a shorter one.
func fmVoice(note, volume, modulation, decay float64) voice {
	return func(t float64) float64 {
		phase := 2 * math.Pi * 220 * math.Exp2(note/12) * t // note 0 is 220 Hz
		modulator := modulation * (0.4 + math.Exp(-7*t)) * math.Sin(phase)
		return volume * math.Exp(-decay*t) * math.Sin(phase+modulator)
	}
}

// noiseVoice is a burst of white noise that dies away.
func noiseVoice(volume, decay float64) voice {
	return func(t float64) float64 { return volume * (hash(t*sampleRate, decay) - 0.5) * math.Exp(-decay*t) }
}

// kickDrum is a sine wave whose pitch drops fast.
func kickDrum(t float64) float64 {
	return 0.4 * math.Sin(40*(1-math.Exp(-26*t))+260*t) * math.Exp(-16*t)
}
