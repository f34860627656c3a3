package scaler

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/script/plaindata"
)

// art is a picture of a prop or a car: a frame of the sheet or, if there is no sheet, blocks of one colour.
type art struct {
	aspect float64       // width over height
	image  *assets.Image // nil if it is made of blocks
	blocks []block
	color  pack.Color
}

// block is one rectangle of a plain art, within a unit square whose top left is (0, 0).
type block struct {
	pack.Rect
	brightness float32 // multiplies the art's colour
}

func newBlock(x, y, w, h float64, brightness float32) block {
	return block{Rect: pack.Rect{X: x, Y: y, W: w, H: h}, brightness: brightness}
}

// plainProp is the tree that stands in for a prop when there is no sheet.
func plainProp() art {
	return art{aspect: 0.6, color: pack.RGB(0x2a7d46), blocks: []block{
		newBlock(0.42, 0.6, 0.16, 0.4, 0.45), // trunk
		newBlock(0, 0.25, 1, 0.4, 1),         // lower leaves
		newBlock(0.2, 0, 0.6, 0.25, 1.2),     // upper leaves
	}}
}

// plainGate stands in for a gate when there is no sheet.
func plainGate() art {
	return art{aspect: 2.6, color: pack.RGB(0xf2c14e), blocks: []block{
		newBlock(0, 0, 0.04, 1, 0.7),    // left post
		newBlock(0.96, 0, 0.04, 1, 0.7), // right post
		newBlock(0, 0, 1, 0.25, 1),      // banner
	}}
}

// plainCarColors are used in turn by the cars that have no sheet.
var plainCarColors = [...]uint32{0xe4572e, 0x3a86ff, 0xffbe0b, 0xeeeeee}

// plainCar stands in for the i'th car when there is no sheet.
func plainCar(i int) art {
	return art{aspect: 1.7, color: pack.RGB(plainCarColors[i%len(plainCarColors)]), blocks: []block{
		newBlock(0.04, 0.8, 0.2, 0.2, 0.1),    // left wheel
		newBlock(0.76, 0.8, 0.2, 0.2, 0.1),    // right wheel
		newBlock(0.16, 0, 0.68, 0.4, 0.85),    // cabin
		newBlock(0.22, 0.08, 0.56, 0.28, 0.3), // rear window
		newBlock(0, 0.4, 1, 0.45, 1),          // body
	}}
}

// artLoader finds the arts that a drive and its stages name.
type artLoader struct {
	library     *assets.Library
	sheet       string   // empty for plain arts
	propNames   []string // the drive's props
	gateNames   []string // the arts that stages use as gates
	loadedProps map[string]*art
}

// load returns a frame of the sheet, or plain if there is no sheet. An aspect of 0 is the art's own.
func (l *artLoader) load(name string, aspect float64, plain art) (*art, error) {
	if name == "" {
		return nil, errors.New("the art has no name")
	}
	if err := inRange(fmt.Sprintf("the aspect of %q", name), cmp.Or(aspect, 1), 0.01, 100).check(); err != nil {
		return nil, err
	}
	loaded := plain
	if l.sheet != "" {
		img, err := l.library.Frame(l.sheet, name)
		if err != nil {
			return nil, fmt.Errorf("unknown art: %w", err)
		}
		loaded = art{image: img, aspect: max(img.Size.X, 1) / max(img.Size.Y, 1)}
	}
	loaded.aspect = cmp.Or(aspect, loaded.aspect)
	return &loaded, nil
}

// loadProp returns the art of a prop, gate or sign. Each is loaded once, so the first aspect given for a name stays.
func (l *artLoader) loadProp(name string, aspect float64) (*art, error) {
	if loaded := l.loadedProps[name]; loaded != nil {
		return loaded, nil
	}
	// With no sheet to look a name up in, only the drive's list of props can show that it is misspelt.
	mustBeListed := l.sheet == "" && len(l.propNames) > 0
	if name != "" && mustBeListed && !slices.Contains(l.propNames, name) {
		return nil, fmt.Errorf("unknown art %q, which is not among the drive's props%s", name, plaindata.Hint(name, l.propNames))
	}
	plain := plainProp()
	if slices.Contains(l.gateNames, name) {
		plain = plainGate()
	}
	loaded, err := l.load(name, aspect, plain)
	l.loadedProps[name] = loaded
	return loaded, err
}
