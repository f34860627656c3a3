package main

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/ui"
)

// showSettings is the settings screen. Each change takes effect, and is saved, at once.
func showSettings(h *pack.Host, s *settings) error {
	tabs := ui.Tabs{Titles: []string{"settings.general", "settings.controls"}}
	reset := ui.Button{Label: "settings.reset"}.OnPress(func() { askToReset(h, s) })
	showPage(h, "home.settings", tabs.Of(generalTab(h, s), controlsTab(h, s)), reset)
	return nil
}

// generalTab has a row for each setting. Each starts at the setting's value, and writes it back as it changes.
func generalTab(h *pack.Host, s *settings) pack.Part {
	tags := []string{"en", "fr", "ja", "ar"}
	language := ui.Dropdown{
		Label: "settings.language",
		// No translation has these as keys, so each language keeps its own name, by which its readers can find it.
		Options:  []string{"English", "Français", "日本語", "العربية"},
		Selected: max(slices.Index(tags, s.Language), 0),
	}
	name := ui.Field{Label: "settings.name", Text: s.Name, Placeholder: "traveller", MaxLength: 16}
	volume := ui.Slider{Label: "settings.volume", Value: s.Volume, Step: 0.1}
	fireflies := ui.Toggle{Label: "settings.fireflies", On: s.Fireflies}
	themes := []pack.Asset{"", "ui/wood.json"}
	theme := ui.Radio{
		Label:    "settings.theme",
		Options:  []string{"settings.night", "settings.wood"},
		Selected: max(slices.Index(themes, s.Theme), 0),
		Sideways: true,
	}

	return ui.Column(
		language.OnChange(func(index int) {
			s.Language = tags[index]
			s.save(h)
		}),
		name.OnChange(func(typed string) {
			s.Name = typed
			s.save(h)
		}),
		volume.OnChange(func(value float64) {
			s.Volume = value
			s.save(h)
			audio.From(h).Beep(audio.Tone{Wave: audio.Sine, Freq: 660, Duration: 0.08})
		}),
		fireflies.OnChange(func(on bool) {
			s.Fireflies = on
			s.save(h)
		}),
		theme.OnChange(func(index int) {
			s.Theme = themes[index]
			s.save(h)
		}),
	)
}

// controlsTab lets the player rebind the walk's actions. An action's name is also the key of its label.
func controlsTab(h *pack.Host, s *settings) pack.Part {
	controls := ui.Controls{Actions: []input.Button{"walk_up", "walk_down", "walk_left", "walk_right", "talk"}}
	return controls.OnChange(func() {
		s.Bindings = input.From(h).SaveBindings()
		s.save(h)
	})
}

// askToReset goes back to the defaults, if the player says yes. It keeps the language, so that they can still read the screen.
func askToReset(h *pack.Host, s *settings) {
	question := ui.Ask("settings.reset_question", []string{"yes", "no"}, func(choice int) {
		if choice != 0 {
			return
		}
		language := s.Language
		s.reset()
		s.Language = language
		s.save(h)
		h.Report(h.Go("settings")) // builds the rows again, with their new values
	})
	h.Spawn(question, ui.Box{Translate: true})
}
