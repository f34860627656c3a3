package text

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Name is the package's name.
const Name = "jengine-text"

const defaultSource = "en"

// settings is the project's setting "text".
type settings struct {
	Fonts        []pack.Asset `doc:"Tried in order, after any that a text names."`
	Size         float64      `doc:"Of a text that gives none, in pixels to the em."`
	Language     string       `doc:"The one that the game starts in. The default is the source language."`
	Source       string       `doc:"The language that the game is written in, which fills the gaps in others."`
	Translations string       `doc:"The folder that has a JSON file for each language."`
}

// System is the package's Go API.
type System struct {
	host     *pack.Host
	renderer *render.Renderer
	images   *assets.Library
	settings settings

	fonts   fontLibrary
	layouts layoutCache
	shaper  shaper
	glyphs  glyphCache
	catalog catalog
	filler  filler
	labels  *ecs.Store[Label]

	choice
}

// choice is the only state that the game depends on. It is the player's, so a save does not hold it.
type choice struct {
	language string `keep:"memory"` // empty until it is set
}

// Option changes how the package starts.
type Option func(s *System) error

// WithFont adds a font from memory, as [System.AddFont] does, and puts it at the end of the project's fonts.
func WithFont(name pack.Asset, file []byte) Option {
	return func(s *System) error {
		s.fonts.fromOptions = append(s.fonts.fromOptions, name)
		return s.AddFont(name, file)
	}
}

// WithSystemFonts tries the fonts of the player's machine after all others, as [SystemFonts] does in the project's setting.
func WithSystemFonts() Option {
	return func(s *System) error {
		s.fonts.fromOptions = append(s.fonts.fromOptions, SystemFonts)
		return nil
	}
}

// From returns the engine's text system, or nil if it has none.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package.
func New(options ...Option) pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Shaped text in any script, with markup and translations.",
		Dependencies: []string{transform.Name, assets.Name, render.Name}, Optional: []string{hud.Name},
	}, func(h *pack.Host) error { return install(h, options) })
}

func install(host *pack.Host, options []Option) error {
	h := host.GivingWay() // a game that the player runs has this package without asking, and may have labels of its own
	s := &System{
		host: h, renderer: render.From(h), images: assets.From(h),
		settings: settings{Source: defaultSource, Translations: "translations"},
	}
	s.fonts = newFontLibrary(h)
	s.layouts.clear()
	s.glyphs.clear()
	if err := pack.Setting(h, "text", &s.settings); err != nil {
		return err
	}
	for _, option := range options {
		if err := option(s); err != nil {
			return err
		}
	}
	pack.Init.On(h, func(struct{}) { // the setting has just been filled
		s.layouts.clear()
		s.catalog.forgetFiles()
		h.Report(s.checkSettings())
	})
	pack.FileSaved.On(h, s.fileSaved)
	pack.Keep(h, "language", &s.choice)
	s.registerLabel()
	s.registerCommands()
	pack.Provide(h, s)
	return nil
}

// checkSettings refuses what would otherwise make every text fail, and puts the default in its place.
func (s *System) checkSettings() error {
	sizeErr := checkRange("settings.text.size", s.settings.Size, maxSize)
	if sizeErr != nil {
		s.settings.Size = 0
	}
	sourceErr := settleLanguage("source", &s.settings.Source, defaultSource)
	return errors.Join(sizeErr, sourceErr, settleLanguage("language", &s.settings.Language, s.settings.Source))
}

// settleLanguage gives a setting's tag its usual spelling. One that is empty or bad becomes the fallback.
func settleLanguage(key string, tag *string, fallback string) error {
	parsed, err := parseLanguage(cmp.Or(*tag, fallback))
	if err != nil {
		*tag = fallback
		return fmt.Errorf("settings.text.%s: %w", key, err)
	}
	*tag = parsed.String()
	return nil
}

// projectFonts returns the fonts that follow those that a text names.
func (s *System) projectFonts() []pack.Asset {
	return slices.Concat(s.settings.Fonts, s.fonts.fromOptions)
}

// fileSaved drops what came from a font or a translation that has changed on disk.
func (s *System) fileSaved(path string) {
	if s.fonts.forget(path) {
		s.glyphs.clear()
	}
	if s.isTranslationFile(plaindata.CleanPath(path)) {
		s.catalog.forgetFiles()
	}
	s.layouts.clear() // the file may also be an image that a text has failed to find
}
