package main

import (
	"fmt"

	"github.com/jengine-go/jengine/examples/internal/tune"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
)

// loadSounds synthesizes the game's effects and music, and adds them to the mixer by name.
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
	tunes := map[string]tune.Tune{
		"coin":    {BeatSeconds: 0.05, Volume: 0.2, Voices: []string{"G A - -"}, Octaves: 1},
		"lantern": {BeatSeconds: 0.07, Volume: 0.2, Voices: []string{"g C E G - - -"}},
		"win":     {BeatSeconds: 0.11, Volume: 0.2, Voices: []string{"g a C - D E G - E G - - - -", "c - e - f - g - - C - - - -"}},
		"theme": {BeatSeconds: 0.2, Volume: 0.07, Voices: []string{
			"E - D C g - C D  E G E - D - . .  C - a C D - C a  g - a C D - . . " +
				"E - G A G - E D  C D E - a - . .  f a C E D - b g  C - - - . . g a",
			"c . g . c . g .  c . g . d . g .  f . a . f . a .  d . g . d . g . " +
				"c . g . e . g .  e . a . e . a .  f . a . d . g .  c . g . c . . .",
		}},
	}
	for name, t := range tunes {
		sound, err := t.Sound()
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		audio.From(h).Add(name, sound)
	}
	return nil
}
