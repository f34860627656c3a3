package hud

import (
	"fmt"
	"maps"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
)

const (
	// The built-in font's cell, in pixels, at a size of 10.
	cellWidth  = 6
	cellHeight = 10
	cellAscent = 8 // from the top of the cell to the baseline

	maxSize = 256 // of text, in pixels

	// Text whose size is animated would fill memory with faces. So beyond some number, those that are idle are dropped.
	facesAlwaysKept = 64
	maxIdleFrames   = 60

	// pixelDPI is the resolution at which a font's size in points is also its size in pixels.
	pixelDPI = 72
)

// face is a font at one size.
type face struct {
	size       int
	lineHeight float64
	glyphs     map[rune]glyph         // those drawn so far
	advances   map[rune]float64       // those measured so far
	outline    font.Face              // draws the glyphs; for the built-in font, only those that it lacks
	ascent     float64                // from the top of a line to its baseline
	pixelScale float64                // how many times the built-in font is enlarged; 0 for any other font
	pixelFont  map[rune]*assets.Image // nil for any other font
	lastUsed   int                    // a frame
}

// faceKey identifies a face. The font is "" for the built-in one.
type faceKey struct {
	font pack.Asset
	size int
}

// fontCache makes faces and glyphs as they are first needed, and keeps them.
type fontCache struct {
	host        *pack.Host
	parsed      map[pack.Asset]*opentype.Font
	faces       map[faceKey]*face
	pixelGlyphs map[rune]*assets.Image // of the built-in font, for all its sizes
	atlas       glyphAtlas
}

// clampSize brings a size into the range that is drawn. It takes NaN as the smallest.
func clampSize(size float64) float64 {
	if !(size > 1) {
		return 1
	}
	return min(size, maxSize)
}

// face returns a font at the nearest size that it can be drawn at. The path "" is the built-in font.
func (f *fontCache) face(path pack.Asset, size float64) (*face, error) {
	key := faceKey{font: path, size: int(math.Round(clampSize(size)))}
	if path == "" { // the nearest whole multiple of the cell, which keeps its pixels square
		key.size = cellHeight * max((key.size+cellHeight/2)/cellHeight, 1)
	}
	if cached := f.faces[key]; cached != nil {
		cached.lastUsed = f.host.FramesRun()
		return cached, nil
	}
	made, err := f.newFace(key)
	if err != nil {
		return nil, err
	}
	f.faces[key] = made
	return made, nil
}

// sharpened returns the face whose glyphs to draw where a pixel of the game takes several of the picture's, and the game's
// pixels to one of that face's. Text is still laid out by its own face. The built-in font is pixel art, and stays so.
func (f *fontCache) sharpened(own *face, path pack.Asset, density float64) (sharp *face, scale float64) {
	if density == 1 || path == "" {
		return own, 1
	}
	size := float64(own.size) * density
	sharp, err := f.face(path, size)
	if err != nil { // the same file has given its own face
		return own, 1
	}
	return sharp, float64(own.size) / clampSize(size)
}

// dropIdleFaces bounds the cache. It never drops a face that is on the screen, however many are.
func (f *fontCache) dropIdleFaces() {
	if len(f.faces) > facesAlwaysKept {
		now := f.host.FramesRun()
		maps.DeleteFunc(f.faces, func(_ faceKey, cached *face) bool { return now-cached.lastUsed > maxIdleFrames })
	}
}

func (f *fontCache) newFace(key faceKey) (*face, error) {
	parsed, err := f.parse(key.font)
	if err != nil {
		return nil, err
	}
	outline, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(key.size), DPI: pixelDPI, Hinting: font.HintingFull})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", key.font, err)
	}
	metrics := outline.Metrics()
	made := &face{
		size:       key.size,
		lineHeight: float64(metrics.Height.Ceil()),
		glyphs:     map[rune]glyph{},
		advances:   map[rune]float64{},
		lastUsed:   f.host.FramesRun(),
		outline:    outline,
		ascent:     float64(metrics.Ascent.Ceil()),
	}
	if key.font == "" {
		made.pixelFont = f.pixelFont()
		made.pixelScale = float64(key.size / cellHeight)
		made.lineHeight = cellHeight * made.pixelScale
		made.ascent = cellAscent * made.pixelScale
	}
	return made, nil
}

// parse reads a font file, the first time that it is asked for. For the built-in font it gives Go Mono, which has the
// letters that the pixel font lacks.
func (f *fontCache) parse(path pack.Asset) (*opentype.Font, error) {
	if parsed := f.parsed[path]; parsed != nil {
		return parsed, nil
	}
	data := gomono.TTF
	if path != "" {
		file, err := f.host.ReadFile(string(path))
		if err != nil {
			return nil, err
		}
		data = file
	}
	parsed, err := opentype.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: not a TrueType or OpenType font that can be read: %w", path, err)
	}
	f.parsed[path] = parsed
	return parsed, nil
}
