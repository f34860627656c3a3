package text

import (
	"errors"
	"fmt"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// The limits of one text.
const (
	maxBytes   = 1 << 18
	maxSize    = 1024
	maxFonts   = 32
	maxSpacing = 4096
)

const defaultSize = 16

// Align says which side the lines of a text are set against.
type Align string

// The alignments, whose start is the side that a paragraph is read from. The empty one is taken as AlignStart.
const (
	AlignStart  Align = "start"
	AlignCenter Align = "center"
	AlignEnd    Align = "end"
	AlignLeft   Align = "left"
	AlignRight  Align = "right"
)

// Enum lists the alignments, for files and editors.
func (Align) Enum() []string { return []string{"start", "center", "end", "left", "right"} }

// share returns how much of a line's spare room goes to its left.
func (a Align) share(rightToLeft bool) float64 {
	switch a {
	case AlignCenter:
		return 0.5
	case AlignLeft:
		return 0
	case AlignRight:
		return 1
	}
	if rightToLeft == (a == AlignEnd) {
		return 0
	}
	return 1
}

// Direction is the way that a paragraph reads. Words of the other direction inside it still read their own way.
type Direction string

// The directions, without which each paragraph takes that of its first letter.
const (
	LeftToRight Direction = "ltr"
	RightToLeft Direction = "rtl"
)

// Enum lists the directions, for files and editors.
func (Direction) Enum() []string { return []string{"ltr", "rtl"} }

// Style is all that decides where a text's letters go. The zero value is the project's font and size, on unbroken lines.
type Style struct {
	Fonts     []pack.Asset `doc:"Tried in order for each character, before the project's and the built-in one."`
	Size      float64      `doc:"Pixels to the em, up to 1,024. 0 is the project's, or a bitmap font's own."`
	Wrap      float64      `doc:"The width at which lines break. 0 for none."`
	Align     Align        `doc:"Of each line, within the longest. The default is start."`
	Direction Direction    `doc:"The default is that of each paragraph's first letter."`
	MaxLines  int          `doc:"A text that needs more ends in an ellipsis. 0 for no limit."`
	Spacing   float64      `doc:"Extra pixels between lines. It may be negative."`
	Markup    bool         `doc:"Reads tags such as [color=#f00] and [img=coin.png]."`
}

func (s *Style) check() error {
	var errs []error
	if len(s.Fonts) > maxFonts {
		errs = append(errs, fmt.Errorf("a text may name %d fonts, not %d", maxFonts, len(s.Fonts)))
	}
	if s.MaxLines < 0 {
		errs = append(errs, fmt.Errorf("max_lines must not be negative, but is %d", s.MaxLines))
	}
	if !(s.Wrap >= 0) {
		errs = append(errs, fmt.Errorf("wrap must be 0 or more, not %g", s.Wrap))
	}
	if !(s.Spacing >= -maxSpacing && s.Spacing <= maxSpacing) {
		errs = append(errs, fmt.Errorf("spacing must be from %d to %d, not %g", -maxSpacing, maxSpacing, s.Spacing))
	}
	if s.Align != "" && !slices.Contains(s.Align.Enum(), string(s.Align)) {
		errs = append(errs, fmt.Errorf("align must be one of %q, not %q", s.Align.Enum(), s.Align))
	}
	if s.Direction != "" && !slices.Contains(s.Direction.Enum(), string(s.Direction)) {
		errs = append(errs, fmt.Errorf("direction must be one of %q, not %q", s.Direction.Enum(), s.Direction))
	}
	return errors.Join(append(errs, checkRange("size", s.Size, maxSize))...)
}

func checkRange(name string, value, most float64) error {
	if !(value >= 0 && value <= most) {
		return fmt.Errorf("%s must be from 0 to %g, not %g", name, most, value)
	}
	return nil
}
