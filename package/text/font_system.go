package text

import (
	"cmp"
	"io"
	"log"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
)

// systemFonts finds characters among the fonts of the machine. It looks at none until a character is missing from all others.
type systemFonts struct {
	installed []fontscan.Footprint           // the plainest first
	opened    map[fontscan.Location]typeface // nil for a font that cannot be read
}

// find returns a font that has a grapheme, or nil. One that is made for the language comes first, since Chinese and
// Japanese draw the same characters differently.
func (s *systemFonts) find(grapheme []rune, tag string) typeface {
	if s.opened == nil {
		s.scan()
	}
	id, _ := language.NewLangID(language.NewLanguage(tag))
	for _, anyLanguage := range []bool{false, true} {
		for i := range s.installed {
			candidate := &s.installed[i]
			suits := anyLanguage || candidate.Langs.Contains(id)
			if !suits || !hasAll(candidate.Runes.Contains, grapheme) {
				continue
			}
			if face := s.open(candidate.Location); face != nil {
				return face
			}
		}
	}
	return nil
}

func (s *systemFonts) scan() {
	s.opened = map[fontscan.Location]typeface{}
	// A machine with no fonts, as a browser is, gives an error. The character then shows as missing, which says as much.
	s.installed, _ = fontscan.SystemFonts(log.New(io.Discard, "", 0), "")
	slices.SortFunc(s.installed, func(a, b fontscan.Footprint) int {
		return cmp.Or(cmp.Compare(oddness(&a), oddness(&b)),
			cmp.Compare(a.Location.File, b.Location.File), cmp.Compare(a.Location.Index, b.Location.Index))
	})
}

// oddness is how far a font is from an upright, regular sans-serif.
func oddness(f *fontscan.Footprint) float64 {
	score := math.Abs(float64(f.Aspect.Weight - font.WeightNormal))
	for _, odd := range []bool{
		f.Aspect.Style == font.StyleItalic, f.Aspect.Stretch != font.StretchNormal,
		strings.Contains(f.Family, "mono"), !strings.Contains(f.Family, "sans"),
	} {
		if odd {
			score += 200
		}
	}
	return score
}

func (s *systemFonts) open(at fontscan.Location) typeface {
	face, tried := s.opened[at]
	if tried {
		return face
	}
	// The game is not at fault for a font of the machine's that cannot be read, so the next is tried instead.
	if file, err := os.ReadFile(at.File); err == nil {
		face, _ = parseOutlineFont(file, int(at.Index))
	}
	s.opened[at] = face
	return face
}
