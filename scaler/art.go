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

// art is a picture that stands on the road: a frame of the sheet, or else some blocks of one colour.
type art struct {
	aspect float64
	image  *assets.Image
	blocks []block
	color  pack.Color
}

// block is a rectangle within a unit square.
type block struct {
	pack.Rect
	light float32
}

func box(x, y, w, h float64, light float32) block {
	return block{pack.Rect{X: x, Y: y, W: w, H: h}, light}
}

func plainProp() art {
	return art{aspect: 0.6, color: pack.RGB(0x2a7d46), blocks: []block{box(0.42, 0.6, 0.16, 0.4, 0.45), box(0, 0.25, 1, 0.4, 1), box(0.2, 0, 0.6, 0.25, 1.2)}}
}

func plainGate() art {
	return art{aspect: 2.6, color: pack.RGB(0xf2c14e), blocks: []block{box(0, 0, 0.04, 1, 0.7), box(0.96, 0, 0.04, 1, 0.7), box(0, 0, 1, 0.25, 1)}}
}

func plainCar(i int) art {
	colors := [...]uint32{0xe4572e, 0x3a86ff, 0xffbe0b, 0xeeeeee}
	return art{aspect: 1.7, color: pack.RGB(colors[i%len(colors)]), blocks: []block{
		box(0.04, 0.8, 0.2, 0.2, 0.1), box(0.76, 0.8, 0.2, 0.2, 0.1), box(0.16, 0, 0.68, 0.4, 0.85), box(0.22, 0.08, 0.56, 0.28, 0.3), box(0, 0.4, 1, 0.45, 1),
	}}
}

// gallery finds the arts that a drive and its stages name.
type gallery struct {
	library *assets.Library
	sheet   string
	listed  []string // the drive's props
	gates   []string
	arts    map[string]*art
}

// load returns a frame of the sheet, or plain if there is no sheet. An aspect of 0 is the art's own.
func (g *gallery) load(name string, aspect float64, plain art) (*art, error) {
	if name == "" {
		return nil, errors.New("the art has no name")
	}
	if err := (bound{fmt.Sprintf("the aspect of %q", name), cmp.Or(aspect, 1), 0.01, 100}).check(); err != nil {
		return nil, err
	}
	if g.sheet != "" {
		img, err := g.library.Frame(g.sheet, name)
		if err != nil {
			return nil, fmt.Errorf("unknown art: %w", err)
		}
		plain = art{image: img, aspect: max(img.Size.X, 1) / max(img.Size.Y, 1)}
	}
	plain.aspect = cmp.Or(aspect, plain.aspect)
	return &plain, nil
}

func (g *gallery) prop(name string, aspect float64) (a *art, err error) {
	if g.arts[name] != nil {
		return g.arts[name], nil
	}
	if name != "" && g.sheet == "" && len(g.listed) > 0 && !slices.Contains(g.listed, name) {
		return nil, fmt.Errorf("unknown art %q, which is not among the drive's props%s", name, plaindata.Hint(name, g.listed))
	}
	plain := plainProp()
	if slices.Contains(g.gates, name) {
		plain = plainGate()
	}
	g.arts[name], err = g.load(name, aspect, plain)
	return g.arts[name], err
}
