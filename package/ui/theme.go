package ui

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Theme is how widgets look. A theme's file is JSON with the same fields and "version": 1. What it leaves out is as in
// [DefaultTheme], in each skin too.
type Theme struct {
	Fonts        []pack.Asset     `doc:"Tried in order. Empty for package text's default."`
	TextSize     float64          `doc:"In pixels to the em. 0 for package text's."`
	Text         pack.Color       `doc:"Of words whose skin gives no colour."`
	Gap          float64          `doc:"Between a box's children."`
	ControlWidth float64          `doc:"Of a slider, dropdown, bar or text field, beside its label."`
	Skins        map[string]*Skin `doc:"By name. A box can ask for any, so add your own."`
}

// Skin is how one kind of box, or one part of a widget, looks.
type Skin struct {
	Look
	Hover    Look     `doc:"Under the pointer. Its colours and image take the place of those above, where it has any."`
	Pressed  Look     `doc:"Likewise, while it is held, on or chosen."`
	Padding  pack.Vec `doc:"Around what it holds."`
	TextSize float64  `doc:"0 for the theme's."`

	Radius      float64 `doc:"Of its corners."`
	BorderWidth float64
	Slice       render.NineSlice `doc:"The borders of its images."`
}

// Look is the colours and the art of a skin in one state.
type Look struct {
	Color  pack.Color `doc:"Fills it, unless it has an image."`
	Border pack.Color `doc:"Unless it has an image."`
	Text   pack.Color `doc:"The zero colour is the theme's."`
	Image  pack.Asset `doc:"Nine-slice art."`
	Frame  string     `doc:"One frame of the image, or empty for all of it."`
}

// over returns a look with what it lacks taken from another.
func (l Look) over(base Look) Look {
	if l.Image == "" {
		l.Image = base.Image
	}
	l.Frame = cmp.Or(l.Frame, base.Frame)
	l.Color, l.Border, l.Text = cmp.Or(l.Color, base.Color), cmp.Or(l.Border, base.Border), cmp.Or(l.Text, base.Text)
	return l
}

// DefaultTheme returns a copy of the theme that a game starts with. It suits a screen of about 640 by 360.
//
// Its skins are panel, well, title and note, for boxes; button and primary; field, popup, item, tab and tooltip; track, fill and knob,
// for sliders, toggles and bars; scrollbar, selection, focus and backdrop; and touch, for the controls on a phone's screen.
func DefaultTheme() Theme {
	ink, slate, steel, mist := pack.RGB(0x12151f), pack.RGB(0x1d2333), pack.RGB(0x333c55), pack.RGB(0x94a0bd)
	lit, white, amber, gold := pack.RGB(0x44507a), pack.RGB(0xeef1f8), pack.RGB(0xffb03b), pack.RGB(0xffc96e)
	control := pack.V(10, 4)
	return Theme{
		TextSize: 12, Text: white, Gap: 6, ControlWidth: 140,
		Skins: map[string]*Skin{
			"panel": {Look: Look{Color: slate.Fade(0.97), Border: steel}, BorderWidth: 1, Radius: 8, Padding: pack.V(14, 12)},
			"well":  {Look: Look{Color: ink, Border: steel}, Hover: Look{Border: amber}, BorderWidth: 1, Radius: 5, Padding: pack.V(4, 4)},
			"title": {Look: Look{Text: gold}, TextSize: 18},
			"note":  {Look: Look{Text: mist}, TextSize: 10},
			"button": {
				Look: Look{Color: steel}, Hover: Look{Color: lit}, Pressed: Look{Color: ink}, Radius: 5, Padding: control,
			},
			"primary": {
				Look: Look{Color: amber, Text: ink}, Hover: Look{Color: gold}, Pressed: Look{Color: pack.RGB(0xd98d1c)}, Radius: 5, Padding: control,
			},
			"field": {
				Look: Look{Color: ink, Border: steel}, Hover: Look{Border: lit}, Pressed: Look{Border: amber},
				BorderWidth: 1, Radius: 5, Padding: pack.V(7, 4),
			},
			"popup": {Look: Look{Color: ink, Border: lit}, BorderWidth: 1, Radius: 5, Padding: pack.V(3, 3)},
			"item":  {Hover: Look{Color: steel}, Pressed: Look{Color: lit, Text: gold}, Radius: 3, Padding: pack.V(6, 3)},
			"tab": {
				Look: Look{Text: mist}, Hover: Look{Text: white}, Pressed: Look{Color: steel, Text: gold}, Radius: 5, Padding: control,
			},
			"tooltip":   {Look: Look{Color: white, Text: ink}, TextSize: 10, Radius: 4, Padding: pack.V(6, 3)},
			"track":     {Look: Look{Color: ink, Border: lit}, Hover: Look{Border: mist}, BorderWidth: 1, Radius: 99},
			"fill":      {Look: Look{Color: amber}, Radius: 99},
			"knob":      {Look: Look{Color: white}, Pressed: Look{Color: gold}, Radius: 99},
			"scrollbar": {Look: Look{Color: lit}, Pressed: Look{Color: mist}, Radius: 99},
			"selection": {Look: Look{Color: amber.Fade(0.35)}},
			"focus":     {Look: Look{Border: gold}, BorderWidth: 1.5, Radius: 7, Padding: pack.V(2, 2)},
			"backdrop":  {Look: Look{Color: pack.RGB(0).Fade(0.55)}},
			"touch": {
				Look: Look{Color: ink.Fade(0.35), Border: white.Fade(0.5)}, Pressed: Look{Color: white.Fade(0.6), Text: ink},
				BorderWidth: 1.5, Radius: 999, TextSize: 14,
			},
		},
	}
}

// themeVersion is the version of the format of a theme's file.
const themeVersion = 1

// knownTheme is a theme that has been added or read, or why it could not be.
type knownTheme struct {
	theme    *Theme
	err      error
	fromFile bool
}

func (s *System) installThemes() {
	s.themes = map[string]*knownTheme{"": {theme: new(DefaultTheme())}}
	pack.FileSaved.On(s.host, func(name string) {
		if old := s.themes[name]; old != nil && old.fromFile {
			theme, err := s.readTheme(name)
			s.host.Report(err)
			if err == nil { // otherwise the old one goes on
				*old = knownTheme{theme: theme, fromFile: true}
			}
		}
	})
}

// AddTheme adds a theme under a name, by which the settings and boxes can ask for it. Start from [DefaultTheme].
// The empty name replaces the default.
func (s *System) AddTheme(name string, theme Theme) error {
	if err := s.checkTheme(&theme); err != nil {
		return fmt.Errorf("the theme %q: %w", name, err)
	}
	s.themes[themeKey(pack.Asset(name))] = &knownTheme{theme: &theme}
	return nil
}

func themeKey(name pack.Asset) string {
	if name == "" {
		return ""
	}
	return plaindata.CleanPath(string(name))
}

// themeNamed returns the theme that was added under a name, or else reads that file.
func (s *System) themeNamed(name pack.Asset) (*Theme, error) {
	key := themeKey(name)
	if s.themes[key] == nil {
		theme, err := s.readTheme(key)
		s.themes[key] = &knownTheme{theme: theme, err: err, fromFile: true}
	}
	return s.themes[key].theme, s.themes[key].err
}

// themeOr is themeNamed for where an error can only be reported.
func (s *System) themeOr(name pack.Asset, fallback *Theme) *Theme {
	theme, err := s.themeNamed(name)
	if err != nil {
		s.host.Report(err)
		return fallback
	}
	return theme
}

// themeFile is the format of a theme. Its skins are left plain, to be read over the default's.
type themeFile struct {
	Version int
	Theme
	Skins map[string]any
}

func (s *System) readTheme(name string) (*Theme, error) {
	file, err := plaindata.ReadJSON(s.host.Assets(), name)
	if err != nil {
		return nil, err
	}
	read := themeFile{Version: themeVersion, Theme: DefaultTheme()}
	if err := script.Decode(file.Data, &read); err != nil {
		return nil, file.Locate(err)
	}
	if read.Version != themeVersion {
		return nil, file.Locate(plaindata.At("version", fmt.Errorf("it is %d, and this release reads %d", read.Version, themeVersion)))
	}
	for _, key := range slices.Sorted(maps.Keys(read.Skins)) {
		skin := cmp.Or(read.Theme.Skins[key], &Skin{})
		if err := script.Decode(read.Skins[key], skin); err != nil {
			return nil, file.Locate(plaindata.At("skins", plaindata.At(key, err)))
		}
		read.Theme.Skins[key] = skin
	}
	return &read.Theme, file.Locate(s.checkTheme(&read.Theme))
}

// skinNamed returns one of the theme's skins. A wrong name is reported, and gives the panel's.
func (n *node) skinNamed(name string) *Skin {
	if skin := n.theme.Skins[name]; skin != nil {
		return skin
	}
	h := n.system.host
	hint := plaindata.Hint(name, slices.Sorted(maps.Keys(n.theme.Skins)))
	h.Report(fmt.Errorf("%s: the theme has no skin %q%s", h.Describe(n.entity), name, hint))
	return n.theme.Skins["panel"]
}

// lookWhen returns a skin's look in a state.
func (s *Skin) lookWhen(hovered, pressed bool) Look {
	switch {
	case pressed:
		return s.Pressed.over(s.Look)
	case hovered:
		return s.Hover.over(s.Look)
	}
	return s.Look
}
