package main

import (
	"fmt"
	"strings"

	"github.com/jengine-go/jengine/examples/internal/tune"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
)

// effects are the game's sounds, each with its volume.
var effects = map[string]struct {
	tone   audio.Tone
	volume float64
}{
	"wand":   {audio.Tone{Wave: audio.Triangle, Freq: 900, SlideTo: 400, Duration: 0.07}, 0.4},
	"storm":  {audio.Tone{Wave: audio.Noise, Freq: 9000, SlideTo: 2000, Duration: 0.16}, 0.45},
	"bell":   {audio.Tone{Wave: audio.Sine, Freq: 880, Duration: 0.7, Release: 0.69}, 0.5},
	"boom":   {audio.Tone{Wave: audio.Noise, Freq: 900, SlideTo: 80, Duration: 0.35}, 0.9},
	"flare":  {audio.Tone{Wave: audio.Noise, Freq: 5000, SlideTo: 60, Duration: 1.1}, 1.4},
	"dash":   {audio.Tone{Wave: audio.Noise, Freq: 1200, SlideTo: 7000, Duration: 0.16}, 0.5},
	"splat":  {audio.Tone{Wave: audio.Square, Freq: 260, SlideTo: 70, Duration: 0.05}, 0.25},
	"spit":   {audio.Tone{Wave: audio.Sine, Freq: 200, SlideTo: 520, Duration: 0.12}, 0.6},
	"hurt":   {audio.Tone{Wave: audio.Saw, Freq: 240, SlideTo: 60, Duration: 0.25}, 1},
	"surge":  {audio.Tone{Wave: audio.Saw, Freq: 50, SlideTo: 120, Duration: 1.6, Attack: 0.3}, 1},
	"gem":    {audio.Tone{Wave: audio.Sine, Freq: 1320, SlideTo: 1760, Duration: 0.05}, 0.35},
	"heart":  {audio.Tone{Wave: audio.Triangle, Freq: 440, SlideTo: 880, Duration: 0.25}, 1},
	"level":  {audio.Tone{Wave: audio.Triangle, Freq: 330, SlideTo: 1320, Duration: 0.4}, 1},
	"stairs": {audio.Tone{Wave: audio.Triangle, Freq: 660, SlideTo: 110, Duration: 0.9}, 1},
}

var music = map[string]tune.Tune{
	"camp": {BeatSeconds: 0.34, Volume: 0.08, Voices: []string{
		"a - C E - - D C  a - f a - - . .  g - b D - - C b  e - g b a - - -",
		"a . e . a . e .  f . c . f . c .  g . d . g . d .  e . b . a - - -",
	}},
	"descent": {BeatSeconds: 0.14, Volume: 0.075, Voices: []string{
		"a - - C - - E -  D - C - b - C -  a - - C - - F -  E - - - - - . .  D - - F - - A -  G - F - E - D -  C - b - a - g -  e - - - g - b -",
		"a C E C a C E C  a C E C a C E C  f a C a f a C a  e g b g e g b g  d f a f d f a f  d f a f d f a f  f a C a f a C a  e g b g e g b g",
		"a . a a . a a .  a . a a . a g .  f . f f . f f .  e . e e . e e .  d . d d . d d .  d . d d . d e .  f . f f . f f .  e . e e . e g .",
	}},
	"queen": {BeatSeconds: 0.11, Volume: 0.08, Voices: []string{
		"E - - F - - E -  b - - C - - b -  E - - F - - G -  B - A - G - F -  E - - F - - E -  D - - C - - b -  a - b - C - D -  F - - - E - - -",
		strings.Repeat("e b E b f C F C ", 8),
		strings.Repeat("e e . e e . f . ", 8),
	}},
	"dawn": {BeatSeconds: 0.24, Volume: 0.08, Voices: []string{
		"C - E G - - E G  A - G E - - . .  F - A G - E D -  C - D E C - - -",
		"c g C g e g C g  f a C a c g C g  d a D a g b D b  f a g b c - - -",
	}},
}

// loadSounds renders the music, and adds it to the mixer by name.
func loadSounds(h *pack.Host) error {
	for name, piece := range music {
		sound, err := piece.Sound()
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		audio.From(h).Add(name, sound)
	}
	return nil
}

// sound plays an effect at a pitch that varies a little. A hundred at once are heard as one.
func (g *game) sound(name string) {
	if g.every(0.06, "sound of "+name) {
		audio.From(g.Host).Beep(effects[name].tone, audio.Volume(effects[name].volume), audio.Pitch(float64(94+g.Rand().IntN(12))/100))
	}
}
