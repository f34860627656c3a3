// Package tune turns the examples' music, which is written as text, into sounds.
package tune

import (
	"math"
	"strings"

	"github.com/jengine-go/jengine/package/audio"
)

const (
	sampleRate = 22050  // samples a second
	middleC    = 261.63 // hertz

	// noteLetters has each note at its number of semitones above c. An underscore is a sharp, which tunes do not use.
	noteLetters = "c_d_ef_g_a_bC_D_EF_G_A_B"
)

// Tune is a short piece of music, written as text.
type Tune struct {
	BeatSeconds float64
	Volume      float64
	Octaves     int // of the first voice, above middle C

	// The voices play together, each an octave below the last. A voice has one symbol to a beat. A letter is a note,
	// an octave higher as a capital; a dash holds the note, and a dot is a rest.
	Voices []string
}

// Sound renders the tune in mono.
func (t Tune) Sound() (*audio.Sound, error) {
	samplesPerBeat := int(t.BeatSeconds * sampleRate)
	mix := make([]float32, samplesPerBeat*len(strings.Fields(t.Voices[0])))
	for voiceIndex, voice := range t.Voices {
		symbols := strings.Join(strings.Fields(voice), "")
		for beat, symbol := range symbols {
			semitone := strings.IndexRune(noteLetters, symbol)
			if semitone < 0 {
				continue // a dash or a dot
			}
			endBeat := beat + 1
			for endBeat < len(symbols) && symbols[endBeat] == '-' {
				endBeat++
			}
			hertz := middleC * math.Exp2(float64(semitone)/12+float64(t.Octaves-voiceIndex))
			addNote(mix[beat*samplesPerBeat:endBeat*samplesPerBeat], hertz, t.Volume)
		}
	}
	return audio.NewSound(sampleRate, 1, mix)
}

// addNote mixes a triangle wave into some samples. It fades out over their whole length.
func addNote(samples []float32, hertz, volume float64) {
	const fadeIn = 60 // samples; a sudden start would click
	for i := range samples {
		cycles := float64(i) * hertz / sampleRate
		triangle := 4*math.Abs(cycles-math.Floor(cycles)-0.5) - 1
		envelope := min(float64(i)/fadeIn, 1-float64(i)/float64(len(samples)))
		samples[i] += float32(volume * envelope * triangle)
	}
}
