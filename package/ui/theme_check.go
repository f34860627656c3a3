package ui

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/script/plaindata"
)

// maxThemePixels bounds each length in a theme, so that the sums that place a widget's parts stay finite.
const maxThemePixels = 4096

// checkTheme looks for a theme's fonts, skins and images, and checks its sizes.
func (s *System) checkTheme(theme *Theme) error {
	if _, err := s.texts.Layout("", &text.Style{Fonts: theme.Fonts}); err != nil {
		return plaindata.At("fonts", err)
	}
	err := cmp.Or(s.checkTextSize(theme.TextSize), checkPixels("gap", 0, theme.Gap), checkPixels("control_width", 0, theme.ControlWidth))
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(DefaultTheme().Skins)) {
		if theme.Skins[name] == nil {
			return fmt.Errorf("it lacks the skin %q: start from the default theme", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(theme.Skins)) {
		if err := s.checkSkin(cmp.Or(theme.Skins[name], &Skin{})); err != nil {
			return plaindata.At("skins", plaindata.At(name, err))
		}
	}
	return nil
}

func (s *System) checkSkin(skin *Skin) error {
	for _, look := range [...]Look{skin.Look, skin.Hover.over(skin.Look), skin.Pressed.over(skin.Look)} {
		if look.Image == "" {
			continue
		}
		if _, err := s.library.Frame(string(look.Image), look.Frame); err != nil {
			return err
		}
	}
	return cmp.Or(
		s.checkTextSize(skin.TextSize),
		checkPixels("padding", -maxThemePixels, skin.Padding.X, skin.Padding.Y), // a negative one puts the focus's ring inside
		checkPixels("radius", 0, skin.Radius),
		checkPixels("border_width", 0, skin.BorderWidth),
	)
}

// checkTextSize refuses a size that package text would.
func (s *System) checkTextSize(size float64) error {
	if _, err := s.texts.Layout("", &text.Style{Size: size}); err != nil {
		return plaindata.At("text_size", err)
	}
	return nil
}

// checkPixels checks the lengths that a theme has under a key.
func checkPixels(key string, least float64, lengths ...float64) error {
	for _, length := range lengths {
		if !(length >= least && length <= maxThemePixels) { // written so that NaN fails too
			return plaindata.At(key, fmt.Errorf("it is %g, and must be from %g to %d", length, least, maxThemePixels))
		}
	}
	return nil
}
