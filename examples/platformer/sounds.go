package main

import (
	"fmt"
	"math"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
)

const sampleRate = 22050

func loadSounds(h *pack.Host) error {
	tones := map[string]audio.Tone{
		"jump":   {Wave: audio.Triangle, Freq: 280, SlideTo: 620, Duration: 0.13},
		"land":   {Wave: audio.Triangle, Freq: 130, SlideTo: 60, Duration: 0.07},
		"stomp":  {Wave: audio.Square, Freq: 330, SlideTo: 90, Duration: 0.12},
		"hurt":   {Wave: audio.Saw, Freq: 300, SlideTo: 70, Duration: 0.3},
		"spring": {Wave: audio.Sine, Freq: 180, SlideTo: 950, Duration: 0.25},
		"splash": {Wave: audio.Noise, Freq: 5000, SlideTo: 600, Duration: 0.45},
		"tick":   {Wave: audio.Triangle, Freq: 660, Duration: 0.04},
	}
	for name, tone := range tones {
		sound, err := audio.Synthesize(tone)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		audio.From(h).Add(name, sound)
	}
	tunes := map[string]tune{
		"coin":    {beat: 0.05, volume: 0.2, voices: []string{"G A - -"}, octaves: 1},
		"lantern": {beat: 0.07, volume: 0.2, voices: []string{"g C E G - - -"}},
		"win":     {beat: 0.11, volume: 0.2, voices: []string{"g a C - D E G - E G - - - -", "c - e - f - g - - C - - - -"}},
		"theme": {beat: 0.2, volume: 0.07, voices: []string{
			"E - D C g - C D  E G E - D - . .  C - a C D - C a  g - a C D - . . " +
				"E - G A G - E D  C D E - a - . .  f a C E D - b g  C - - - . . g a",
			"c . g . c . g .  c . g . d . g .  f . a . f . a .  d . g . d . g . " +
				"c . g . e . g .  e . a . e . a .  f . a . d . g .  c . g . c . . .",
		}},
	}
	for name, t := range tunes {
		sound, err := audio.NewSound(sampleRate, 1, t.samples())
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		audio.From(h).Add(name, sound)
	}
	return nil
}

// tune is voices that play together, each an octave below the last. A letter is a note, an octave higher as a
// capital; a dash holds it, and a dot is a rest.
type tune struct {
	beat, volume float64
	octaves      int // above middle C
	voices       []string
}

func (t tune) samples() []float32 {
	beat := int(t.beat * sampleRate)
	mix := make([]float32, beat*len(strings.Fields(t.voices[0])))
	for v, voice := range t.voices {
		notes := strings.Join(strings.Fields(voice), "")
		for i, letter := range notes {
			semitone := strings.IndexRune("c_d_ef_g_a_bC_D_EF_G_A_B", letter)
			if semitone < 0 {
				continue
			}
			beats := len(notes[i:]) - len(strings.TrimLeft(notes[i+1:], "-"))
			freq := 261.63 * math.Exp2(float64(semitone)/12+float64(t.octaves-v))
			pluck(mix[i*beat:(i+beats)*beat], freq, t.volume)
		}
	}
	return mix
}

// pluck adds a triangle wave that dies away.
func pluck(into []float32, freq, volume float64) {
	for n := range into {
		cycles := float64(n) * freq / sampleRate
		loudness := min(float64(n)/60, 1-float64(n)/float64(len(into)))
		into[n] += float32(volume * loudness * (4*math.Abs(cycles-math.Floor(cycles)-0.5) - 1))
	}
}
