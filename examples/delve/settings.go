package main

import (
	"errors"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
)

// settings is what outlasts a run: the player's choices, and how deep they have been.
type settings struct {
	Language       string
	Music, Effects float64
	Shake          bool
	Bindings       input.SavedBindings
	Cleared        int // floors, in the best run
}

// loadSettings provides the saved settings, or the defaults if there are none that can be used.
func loadSettings(h *pack.Host) error {
	defaults := settings{Language: "en", Music: 0.7, Effects: 0.7, Shake: true, Bindings: input.From(h).SaveBindings()}
	kept := struct {
		settings `keep:"memory"` // rewound, but no part of a saved run
	}{defaults}
	pack.Keep(h, "settings", &kept)
	s := &kept.settings
	pack.Provide(h, s)

	_, err := storage.LoadWith(h, "settings", s, storage.LoadOptions{IgnoreUnknown: true})
	if err == nil {
		err = s.apply(h)
	}
	if err == nil {
		return nil
	}
	h.Logger().Warn("starting with the default settings", "cause", err)
	*s = defaults
	return s.apply(h)
}

// apply makes the engine follow the settings.
func (s *settings) apply(h *pack.Host) error {
	audio.From(h).MusicVolume, audio.From(h).EffectsVolume = s.Music, s.Effects
	return errors.Join(text.From(h).SetLanguage(s.Language), input.From(h).LoadBindings(s.Bindings))
}

// save applies the settings, and keeps them for the next time.
func (s *settings) save(h *pack.Host) {
	s.Bindings = input.From(h).SaveBindings()
	h.Report(s.apply(h))
	h.Report(storage.Save(h, "settings", *s))
}

// settingsMenu is a modal in which each change takes effect, and is saved, at once.
func settingsMenu(h *pack.Host) pack.Part {
	s := pack.Get[*settings](h)
	volume := func(label string, value *float64) pack.Part {
		return ui.Slider{Label: label, Value: *value, Step: 0.1}.OnChange(func(to float64) {
			*value = to
			s.save(h)
		})
	}
	tags := []string{"en", "es"}
	language := ui.Radio{Label: "language", Options: []string{"English", "Español"}, Sideways: true}
	language.Selected = max(slices.Index(tags, s.Language), 0)
	general := ui.Column(
		language.OnChange(func(index int) {
			s.Language = tags[index]
			s.save(h)
		}),
		volume("music", &s.Music),
		volume("effects", &s.Effects),
		ui.Toggle{Label: "shake", On: s.Shake}.OnChange(func(on bool) {
			s.Shake = on
			s.save(h)
		}),
	)
	controls := ui.Controls{Actions: []input.Button{"walk_up", "walk_down", "walk_left", "walk_right", "dash", "flare", "bag", "pause"}}
	return ui.With(ui.Modal{}, ui.Box{Translate: true, Min: pack.V(340, 0)}.Of(
		ui.Title("settings"),
		ui.Tabs{Titles: []string{"general", "controls"}}.Of(general, ui.Scroll{}.Of(controls.OnChange(func() { s.save(h) }))),
		ui.Button{Label: "back", Closes: true},
	))
}
