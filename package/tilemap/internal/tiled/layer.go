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
	Tint       Color  // with the opacity
	Mode       string // how it is blended, such as add; it may be empty
	Properties map[string]any

	Column, Row, Width int
	Tiles              []uint32
	TileSize           Point // zero unless an LDtk layer has a grid of its own

	Objects []Object // in drawing order

	Image            Image
	RepeatX, RepeatY bool
}

// Image is a picture's file.
type Image struct {
	Path  string
	Clear Color // pixels of this colour are see-through; zero for none
}

// imageOf returns the image that a file names by a relative path.
func imageOf(file, relative string, transparent optionalColor) Image {
	return Image{Path: ResolvePath(file, relative), Clear: transparent.value}
}

// layerFile is a layer of any type, or a group, as Tiled's JSON has it.
// Its pointers are for fields whose default is not zero.
type layerFile struct {
	Type, Name           string
	Visible              *bool
	Opacity              *float32
	Mode                 string
	X, Y                 float64 // of an image layer, in place of its offset before Tiled 0.15
	Offsetx, Offsety     float64
	Parallaxx, Parallaxy *float64
	Tintcolor            optionalColor
	Properties           properties

	Width, Height         int
	Encoding, Compression string
	Data                  deferred
	Chunks                []chunk

	Objects   []deferred
	Draworder string

	Image            string
	Transparentcolor optionalColor
	Repeatx, Repeaty bool

	Layers []layerFile
}

func valueOr[T any](given *T, otherwise T) T {
	if given != nil {
		return *given
	}
	return otherwise
}

func (r *reader) addLayers(defs []layerFile, group *Layer) error {
	for i := range defs {
		if err := r.addLayer(&defs[i], group); err != nil {
			return errorAtItem("layers", i, err)
		}
	}
	return nil
}

// addLayer adds a layer to the map, or for a group, all the layers in it. group holds the settings that it inherits.
func (r *reader) addLayer(def *layerFile, group *Layer) (err error) {
	r.layerCount++
	if r.layerCount > MaxLayers {
		return fmt.Errorf("the map has more than %d layers", MaxLayers)
	}
	l := def.layerInGroup(group, r.mapPath)
	if err := r.countDetails(len(l.Properties)); err != nil {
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
		l.Image = imageOf(r.mapPath, def.Image, def.Transparentcolor)
		l.RepeatX, l.RepeatY = def.Repeatx, def.Repeaty
		if def.Offsetx == 0 && def.Offsety == 0 {
			l.Offset = Point{X: l.Offset.X + def.X, Y: l.Offset.Y + def.Y}
		}
	default:
		err = plaindata.At("type", plaindata.Mismatch("tilelayer, objectgroup, imagelayer or group", def.Type))
	}
	if err != nil {
		return errorInLayer(def.Name, err)
	}
	r.out.Layers = append(r.out.Layers, l)
	return nil
}

// errorInLayer puts a layer's name in front of an error. It keeps the error's path, which leads to the line.
func errorInLayer(name string, err error) error {
	if placed, ok := errors.AsType[*plaindata.Error](err); ok {
		return &plaindata.Error{Path: placed.Path, Err: fmt.Errorf("layer %q: %w", name, placed.Err)}
	}
	return fmt.Errorf("layer %q: %w", name, err)
}

// layerInGroup returns a layer with no content yet, whose settings are its own combined with its group's.
func (def *layerFile) layerInGroup(group *Layer, file string) Layer {
	l := Layer{
		Name:       def.Name,
		Hidden:     group.Hidden || !valueOr(def.Visible, true),
		Tint:       group.Tint,
		Mode:       def.Mode,
		Offset:     Point{X: group.Offset.X + def.Offsetx, Y: group.Offset.Y + def.Offsety},
		Parallax:   Point{X: group.Parallax.X * valueOr(def.Parallaxx, 1), Y: group.Parallax.Y * valueOr(def.Parallaxy, 1)},
		Properties: mergeProperties(group.Properties, def.Properties.resolve(file)),
	}
	if def.Tintcolor.given {
		for i, channel := range def.Tintcolor.value {
			l.Tint[i] *= channel
		}
	}
	const alpha = 3
	l.Tint[alpha] *= min(max(valueOr(def.Opacity, 1), 0), 1)
	return l
}

// mergeProperties returns the properties of both, with those of top winning. The result may be one of the two.
func mergeProperties(base, top map[string]any) map[string]any {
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
