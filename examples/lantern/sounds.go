package main

import (
	"fmt"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
)

// loadSounds synthesizes the game's effects, and adds them to the mixer by name.
func loadSounds(h *pack.Host) error {
	tones := map[string]audio.Tone{
		"flare":  {Wave: audio.Noise, Freq: 900, SlideTo: 6000, Duration: 0.35},
		"banish": {Wave: audio.Sine, Freq: 900, SlideTo: 180, Duration: 0.25},
		"hurt":   {Wave: audio.Saw, Freq: 220, SlideTo: 60, Duration: 0.3},
		"ignite": {Wave: audio.Triangle, Freq: 196, SlideTo: 784, Duration: 0.5},
		"dawn":   {Wave: audio.Triangle, Freq: 262, SlideTo: 1047, Duration: 1.4},
		"lost":   {Wave: audio.Triangle, Freq: 196, SlideTo: 49, Duration: 1.4},
	}
	for name, tone := range tones {
		sound, err := audio.Synthesize(tone)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		audio.From(h).Add(name, sound)
	}
	return nil
}
