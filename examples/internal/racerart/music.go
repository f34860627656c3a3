package main

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"
)

const sampleRate = 16000

// tune is a loop of bars in four-four. Notes are semitones above the A below middle C.
type tune struct {
	tempo  float64
	chords [][3]float64 // one to a bar
	melody string       // eight to a bar: a note, "-" to hold it, or "." to rest
}

func sunsetTune() tune {
	return tune{132, [][3]float64{{-4, 0, 7}, {-2, 2, 5}, {-5, 2, 5}, {0, 3, 7}, {-7, 0, 3}, {-2, 2, 5}, {3, 7, 14}, {-5, -1, 2}}, `
		19 - - 15 - 12 15 19   17 - - 14 - - 10 12   14 - 17 - 19 - 22 19   - - - 15 14 12 - .
		20 - - 19 - 17 15 17   - - 14 - 10 - 17 -    19 - - 22 - 19 15 -    14 - 11 - 14 17 19 .`}
}

func coralTune() tune {
	return tune{144, [][3]float64{{5, 9, 12}, {2, 5, 9}, {-2, 2, 5}, {0, 4, 7}, {5, 9, 12}, {-3, 0, 4}, {-2, 2, 5}, {0, 4, 7}}, `
		17 . 21 24 - 21 19 17   14 - 17 - 21 - - .   22 . 22 21 - 17 14 -   16 - 19 - 12 - - .
		17 . 21 24 - 26 24 21   24 - 21 - 16 - - .   14 17 22 - 21 - 19 17  19 - - 16 12 14 16 .`}
}

// wav plays the tune on two-operator FM voices and drums, as 8-bit mono.
func (t tune) wav() []byte {
	eighth, steps := 30/t.tempo, strings.Fields(t.melody)
	mix := make([]float64, int(float64(len(steps))*eighth*sampleRate))
	play := func(at, seconds float64, voice func(t float64) float64) {
		for i := range int(seconds * sampleRate) {
			t := float64(i) / sampleRate
			mix[(int(at*sampleRate)+i)%len(mix)] += voice(t) * min(t*300, (seconds-t)*60, 1)
		}
	}
	fm := func(note, level, bite, decay float64) func(float64) float64 {
		return func(t float64) float64 {
			phase := 2 * math.Pi * 220 * math.Exp2(note/12) * t
			return level * math.Exp(-decay*t) * math.Sin(phase+bite*(0.4+math.Exp(-7*t))*math.Sin(phase))
		}
	}
	hiss := func(level, decay float64) func(float64) float64 {
		return func(t float64) float64 { return level * (hash(t*sampleRate, decay) - 0.5) * math.Exp(-decay*t) }
	}
	for i, step := range steps {
		at, chord := float64(i)*eighth, t.chords[i/8]
		if note, err := strconv.ParseFloat(step, 64); err == nil {
			held := 1
			for i+held < len(steps) && steps[i+held] == "-" {
				held++
			}
			play(at, float64(held)*eighth, fm(note, 0.25, 1.5, 1.4))
			play(at+1.5*eighth, float64(held)*eighth, fm(note, 0.07, 0.8, 2))
		}
		play(at, 0.85*eighth, fm(chord[0]-24+12*float64(i&1), 0.26, 2.2, 4))
		if i%8%3 == 0 {
			for _, note := range chord {
				play(at, 1.6*eighth, fm(note, 0.08, 0.9, 5))
			}
		}
		play(at, 0.05, hiss(0.16, 70))
		switch i % 4 {
		case 0:
			play(at, 0.14, func(t float64) float64 { return 0.4 * math.Sin(40*(1-math.Exp(-26*t))+260*t) * math.Exp(-16*t) })
		case 2:
			play(at, 0.16, hiss(0.5, 22))
		}
	}
	out := []byte("RIFF")
	words := func(values ...int) {
		for _, v := range values {
			out = binary.LittleEndian.AppendUint32(out, uint32(v))
		}
	}
	mix = mix[:len(mix)&^1] // a chunk's length is even
	words(36 + len(mix))
	out = append(out, "WAVEfmt "...)
	words(16, 1|1<<16, sampleRate, sampleRate, 1|8<<16)
	out = append(out, "data"...)
	words(len(mix))
	for _, v := range mix {
		out = append(out, byte(128+127*math.Tanh(v*1.2)))
	}
	return out
}
