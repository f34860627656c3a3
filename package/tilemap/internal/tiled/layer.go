package tiled

import (
	"errors"
	"fmt"
	"maps"

	"github.com/jengine-go/jengine/script/plaindata"
)

// Layer is a layer of tiles, of objects or of one image, with its groups' settings applied.
type Layer struct {
	Name       string
	Hidden     bool
	Offset     Point
	Parallax   Point
	Tint       Color // with the opacity
	Properties map[string]any

	Column, Row, Width int
	Tiles              []uint32

	Objects []Object // in drawing order

	Image            Image
	RepeatX, RepeatY bool
}

// Image is a picture's file.
type Image struct {
	Path  string
	Clear Color // pixels of this colour are see-through; zero for none
}

type layerFile struct {
	Type, Name           string
	Visible              *bool
	Opacity              *float32
	Offsetx, Offsety     float64
	Parallaxx, Parallaxy *float64
	Tintcolor            color
	Properties           properties

	Width, Height         int
	Encoding, Compression string
	Data                  raw
	Chunks                []chunk

	Objects   []raw
	Draworder string

	Image            string
	Transparentcolor color
	Repeatx, Repeaty bool

	Layers []layerFile
}

func orElse[T any](given *T, otherwise T) T {
	if given != nil {
		return *given
	}
	return otherwise
}

func (r *reader) addLayers(defs []layerFile, group *Layer) error {
	for i := range defs {
		if err := r.addLayer(&defs[i], group); err != nil {
			return at("layers", i, err)
		}
	}
	return nil
}

func (r *reader) addLayer(def *layerFile, group *Layer) (err error) {
	if r.layers++; r.layers > MaxLayers {
		return fmt.Errorf("the map has more than %d layers", MaxLayers)
	}
	l := def.within(group, r.name)
	if err := r.spend(len(l.Properties)); err != nil {
		return err
	}
	switch def.Type {
	case "group":
		return r.addLayers(def.Layers, &l)
	case "tilelayer":
		err = r.fillCells(&l, def)
	case "objectgroup":
		err = r.fillObjects(&l, def)
	case "imagelayer":
		l.Image, l.RepeatX, l.RepeatY = Image{beside(r.name, def.Image), def.Transparentcolor.value}, def.Repeatx, def.Repeaty
	default:
		err = plaindata.At("type", plaindata.Mismatch("tilelayer, objectgroup, imagelayer or group", def.Type))
	}
	if placed, ok := errors.AsType[*plaindata.Error](err); ok { // keep its path, which leads to the line
		return &plaindata.Error{Path: placed.Path, Err: fmt.Errorf("layer %q: %w", def.Name, placed.Err)}
	} else if err != nil {
		return fmt.Errorf("layer %q: %w", def.Name, err)
	}
	r.out.Layers = append(r.out.Layers, l)
	return nil
}

func (def *layerFile) within(group *Layer, file string) Layer {
	l := Layer{
		Name: def.Name, Hidden: group.Hidden || !orElse(def.Visible, true), Tint: group.Tint,
		Offset:     Point{group.Offset.X + def.Offsetx, group.Offset.Y + def.Offsety},
		Parallax:   Point{group.Parallax.X * orElse(def.Parallaxx, 1), group.Parallax.Y * orElse(def.Parallaxy, 1)},
		Properties: over(group.Properties, def.Properties.resolve(file)),
	}
	if def.Tintcolor.given {
		for i, channel := range def.Tintcolor.value {
			l.Tint[i] *= channel
		}
	}
	l.Tint[3] *= min(max(orElse(def.Opacity, 1), 0), 1)
	return l
}

// over returns the properties of both, with those of top winning. The result may be one of the two.
func over(base, top map[string]any) map[string]any {
	if len(base) == 0 {
		return top
	}
	if len(top) == 0 {
		return base
	}
	both := maps.Clone(base)
	maps.Copy(both, top)
	return both
}
