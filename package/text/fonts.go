package text

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/go-text/typesetting/harfbuzz"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/script/plaindata"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/text/unicode/norm"
)

// The fonts that need no file.
const (
	// DefaultFont is Go Regular, which has Latin, Greek and Cyrillic letters. It follows every list of fonts.
	DefaultFont pack.Asset = "default"
	// BoldFont is Go Bold.
	BoldFont pack.Asset = "default-bold"
	// SystemFonts stands for the fonts of the player's machine, which are tried last wherever it is in a list.
	// They differ from one machine to the next, and a browser has none.
	SystemFonts pack.Asset = "system"
)

// ErrNoFont is the error for a name that is neither a file's nor that of a font that has been added.
var ErrNoFont = errors.New("there is no such font")

// typeface is a font of outlines or of bitmaps.
type typeface interface {
	has(r rune) bool
	metrics() fontMetrics
	// shape appends the glyphs of a run, from left to right, in the font's own units.
	shape(into []shapedGlyph, r *run) []shapedGlyph
	// picture draws a glyph with some pixels to the em, moved right by a part of a pixel.
	picture(id glyphID, pixelsPerEm, shift float64) glyphPicture
}

// glyphID is a glyph's number within its font.
type glyphID uint32

// fontMetrics is in the font's own units.
type fontMetrics struct {
	em              float64
	ascent, descent float64 // the room that a line needs above and below its baseline
	bitmap          bool    // the units are the pixels of its pictures, which are scaled but never drawn again
}

// glyphPicture is a glyph's pixels, whose bounds count from its origin on the baseline.
type glyphPicture struct {
	pixels  *image.RGBA // nil if it is blank
	colored bool        // an emoji, which the text's colour must not tint
}

// fontLibrary reads each font once.
type fontLibrary struct {
	host        *pack.Host
	added       map[pack.Asset][]byte
	read        map[fontKey]fontOrError
	fromOptions []pack.Asset
	system      systemFonts
}

// fontKey is the same for every spelling of a font's name.
type fontKey struct {
	file  string
	index int // within a collection
}

type fontOrError struct {
	face typeface
	err  error
}

func newFontLibrary(h *pack.Host) fontLibrary {
	added := map[pack.Asset][]byte{DefaultFont: goregular.TTF, BoldFont: gobold.TTF}
	return fontLibrary{host: h, added: added, read: map[fontKey]fontOrError{}}
}

// AddFont puts the bytes of a font file under a name, which texts then use as they would a path.
// It suits a font from a Go module. The bytes must not change afterwards.
func (s *System) AddFont(name pack.Asset, file []byte) error {
	if name == "" || name == SystemFonts {
		return fmt.Errorf("a font cannot be named %q", name)
	}
	face, err := s.fonts.parse(string(name), file, 0)
	if err != nil {
		return fmt.Errorf("font %s: %w", name, err)
	}
	s.fonts.forget(string(name))
	s.fonts.added[name] = file
	s.fonts.read[s.fonts.keyOf(name)] = fontOrError{face: face}
	s.layouts.clear()
	return nil
}

// maxFontsRead bounds what a script that makes up names can leave behind.
const maxFontsRead = 1024

func (l *fontLibrary) font(name pack.Asset) (typeface, error) {
	if name == "" {
		return nil, errors.New("a font's name is empty")
	}
	key := l.keyOf(name)
	result, known := l.read[key]
	if !known {
		if len(l.read) >= maxFontsRead {
			clear(l.read)
		}
		result.face, result.err = l.load(name, key)
		l.read[key] = result
	}
	return result.face, result.err
}

func (l *fontLibrary) keyOf(name pack.Asset) fontKey {
	if _, added := l.added[name]; added {
		return fontKey{file: string(name)}
	}
	file, index := splitIndex(name)
	if _, added := l.added[pack.Asset(file)]; !added {
		file = plaindata.CleanPath(file)
	}
	return fontKey{file: file, index: index}
}

func (l *fontLibrary) load(name pack.Asset, key fontKey) (typeface, error) {
	file, added := l.added[pack.Asset(key.file)]
	if !added {
		var err error
		file, err = l.host.ReadFile(key.file)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%w: %w", ErrNoFont, err)
		}
		if err != nil {
			return nil, fmt.Errorf("font %w", err)
		}
	}
	face, err := l.parse(key.file, file, key.index)
	if err != nil {
		return nil, fmt.Errorf("font %s: %w", name, err)
	}
	return face, nil
}

// parse tells the kind of a font by its contents, since files get renamed.
func (l *fontLibrary) parse(name string, file []byte, index int) (typeface, error) {
	text := plaindata.Text(file)
	if !isBMFont(text) {
		return parseOutlineFont(file, index)
	}
	if index != 0 {
		return nil, errors.New("a BMFont file has only one font")
	}
	return parseBMFont(text, func(page string) (*assets.Image, error) {
		return assets.From(l.host).Image(path.Join(path.Dir(plaindata.CleanPath(name)), plaindata.CleanPath(page)))
	})
}

// splitIndex takes the number of a font within its collection off a name such as "fonts/cjk.ttc#2".
func splitIndex(name pack.Asset) (file string, index int) {
	at := strings.LastIndexByte(string(name), '#')
	index, err := strconv.Atoi(string(name[at+1:]))
	if at < 0 || err != nil {
		return string(name), 0
	}
	return string(name[:at]), index
}

// forget drops the fonts that may depend on a file, and reports whether there were any. Besides its own, those are
// the ones that could not be read, since it may be a page that one lacked.
func (l *fontLibrary) forget(file string) bool {
	before := len(l.read)
	maps.DeleteFunc(l.read, func(key fontKey, result fontOrError) bool {
		return result.err != nil || plaindata.CleanPath(key.file) == plaindata.CleanPath(file)
	})
	return len(l.read) < before
}

// fontList is the fonts that are tried for each character. It has at least one.
type fontList struct {
	faces  []typeface
	system *systemFonts // nil unless the list asks for them
}

// list reads some fonts, and ends them with the default one.
func (l *fontLibrary) list(names []pack.Asset) (*fontList, error) {
	list := &fontList{}
	for _, name := range slices.Concat(names, []pack.Asset{DefaultFont}) {
		if err := l.appendTo(list, name); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func (l *fontLibrary) appendTo(list *fontList, name pack.Asset) error {
	if name == SystemFonts {
		list.system = &l.system
		return nil
	}
	face, err := l.font(name)
	if err == nil && !slices.Contains(list.faces, face) {
		list.faces = append(list.faces, face)
	}
	return err
}

// startingWith returns a list that tries another font first.
func (l *fontLibrary) startingWith(name pack.Asset, rest *fontList) (*fontList, error) {
	list := &fontList{system: rest.system}
	err := l.appendTo(list, name)
	for _, face := range rest.faces {
		if !slices.Contains(list.faces, face) {
			list.faces = append(list.faces, face)
		}
	}
	return list, err
}

// choose returns the first font that has all of a grapheme, or else the best that there is, and false.
func (l *fontList) choose(grapheme []rune, language string) (face typeface, whole bool) {
	for _, face := range l.faces {
		if hasGrapheme(face, grapheme) {
			return face, true
		}
	}
	if l.system != nil {
		if face := l.system.find(grapheme, language); face != nil {
			return face, true
		}
	}
	for _, face := range l.faces {
		if face.has(grapheme[0]) {
			return face, false
		}
	}
	return l.faces[0], false
}

// hasGrapheme also accepts a font that has a letter and its accent only as one character, which the shaper then uses.
func hasGrapheme(face typeface, grapheme []rune) bool {
	if hasAll(face.has, grapheme) {
		return true
	}
	return len(grapheme) > 1 && hasAll(face.has, composed(grapheme))
}

func composed(grapheme []rune) []rune { return []rune(norm.NFC.String(string(grapheme))) }

func hasAll(has func(rune) bool, grapheme []rune) bool {
	for _, r := range grapheme {
		if !has(r) && !harfbuzz.IsDefaultIgnorable(r) {
			return false
		}
	}
	return true
}
