package main

import (
	"errors"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
)

// settings is all that the player has chosen. It is saved whole, and scripts read it with Storage.load("settings").
type settings struct {
	Name      string
	Language  string     // a tag, such as "fr"
	Theme     pack.Asset // empty for the default
	Volume    float64
	Fireflies bool
	Bindings  input.SavedBindings

	defaultBindings input.SavedBindings // the project's, for reset; unexported, so never saved
}

// load starts the game with the saved settings, or with the defaults if there are none that can be used.
func (s *settings) load(h *pack.Host) error {
	pack.Keep(h, "settings", s) // so that a rewind takes them back too
	s.defaultBindings = input.From(h).SaveBindings()
	s.reset()

	_, err := storage.LoadWith(h, "settings", s, storage.LoadOptions{IgnoreUnknown: true})
	if err == nil {
		err = s.apply(h)
	}
	if err == nil {
		return nil
	}
	h.Logger().Warn("starting with the default settings", "cause", err)
	s.reset()
	return s.apply(h)
}

// reset goes back to the defaults.
func (s *settings) reset() {
	*s = settings{Language: "en", Volume: 0.8, Fireflies: true, Bindings: s.defaultBindings, defaultBindings: s.defaultBindings}
}

// apply makes the engine follow the settings.
func (s *settings) apply(h *pack.Host) error {
	audio.From(h).MasterVolume = s.Volume
	ui.From(h).Theme = s.Theme
	h.Add(h.Find("Fireflies"), render.Style{Opacity: 1, Hidden: !s.Fireflies})
	return errors.Join(text.From(h).SetLanguage(s.Language), input.From(h).LoadBindings(s.Bindings))
}

// save applies the settings, and keeps them for the next run.
func (s *settings) save(h *pack.Host) {
	h.Report(s.apply(h))
	h.Report(storage.Save(h, "settings", *s))
}
