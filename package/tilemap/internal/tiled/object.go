package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// maxDetails bounds the properties and points in a map, since templates and groups repeat their own.
const maxDetails = 1 << 22

func (r *reader) spend(details int) error {
	if r.details += details; r.details > maxDetails {
		return fmt.Errorf("the map's layers and objects have more than %d properties and points", maxDetails)
	}
	return nil
}

// Object is a shape, a text or a tile, with what it takes from its template and its tile.
type Object struct {
	ID          int
	Name, Class string
	Shape       string // rectangle, ellipse, capsule, point, polygon, polyline, text or tile
	Hidden      bool
	Position    Point   // that it turns about
	Rotation    float64 // degrees, clockwise
	Corner      Point   // its top left, from Position, before it is turned
	Size        Point
	Points      []Point // from Position
	Tile        uint32
	Text        string
	Properties  map[string]any
}

type objectFile struct {
	ID                      int
	Name, Type, Class       string
	X, Y, Width, Height     float64
	Rotation                float64
	Visible                 *bool
	Gid                     uint32
	Ellipse, Capsule, Point bool
	Polygon, Polyline       []Point
	Text                    *struct{ Text string }
	Properties              properties
}

func (def *objectFile) object(file string) Object {
	o := Object{
		ID: def.ID, Name: def.Name, Class: cmp.Or(def.Class, def.Type), Shape: "rectangle", Hidden: !orElse(def.Visible, true),
		Position: Point{def.X, def.Y}, Rotation: def.Rotation, Size: Point{def.Width, def.Height}, Tile: def.Gid,
		Properties: def.Properties.resolve(file),
	}
	switch {
	case def.Gid&^flagBits != 0:
		o.Shape = "tile"
	case def.Ellipse:
		o.Shape = "ellipse"
	case def.Capsule:
		o.Shape = "capsule"
	case def.Point:
		o.Shape, o.Size = "point", Point{}
	case def.Polygon != nil:
		o.Shape, o.Points, o.Size = "polygon", def.Polygon, Point{}
	case def.Polyline != nil:
		o.Shape, o.Points, o.Size = "polyline", def.Polyline, Point{}
	case def.Text != nil:
		o.Shape, o.Text = "text", def.Text.Text
	}
	return o
}

// template is an object that others start from. Its tile is numbered as in the map.
type template struct {
	def        objectFile
	properties map[string]any
}

func (r *reader) template(file string) (*template, error) {
	if t := r.templates[file]; t != nil {
		return t, nil
	}
	var def struct {
		Object  *objectFile
		Tileset tilesetRef
	}
	err := openOther(r.files, file, func(data any) error {
		if err := script.DecodeKnown(data, &def); err != nil {
			return err
		}
		if def.Object == nil {
			return errors.New("this is no template: it has no object")
		}
		if def.Object.Gid == 0 {
			return nil
		}
		first, err := r.firstOf(beside(file, def.Tileset.Source))
		if err != nil {
			return plaindata.At("tileset", err)
		}
		def.Object.Gid += first - def.Tileset.Firstgid
		return nil
	})
	if err != nil {
		return nil, err
	}
	t := &template{*def.Object, def.Object.Properties.resolve(file)}
	t.def.Properties, r.templates[file] = nil, t
	return t, nil
}

func (r *reader) fillObjects(out *Layer, def *layerFile) error {
	if r.objects += len(def.Objects); r.objects > MaxObjects {
		return fmt.Errorf("the map has more than %d objects", MaxObjects)
	}
	for i, entry := range def.Objects {
		o, err := r.object(entry.data)
		if err = cmp.Or(err, r.spend(len(o.Properties)+len(o.Points))); err != nil {
			return at("objects", i, err)
		}
		out.Objects = append(out.Objects, o)
	}
	if def.Draworder != "index" {
		slices.SortStableFunc(out.Objects, func(a, b Object) int { return cmp.Compare(a.Position.Y, b.Position.Y) })
	}
	return nil
}

func (r *reader) object(data any) (_ Object, err error) {
	base := &template{}
	fields, _ := data.(map[string]any)
	if file, _ := fields["template"].(string); file != "" {
		if base, err = r.template(beside(r.name, file)); err != nil {
			return Object{}, plaindata.At("template", err)
		}
	}
	def := base.def
	if fields["type"] != nil { // the two are one setting, which changed its name for one version of Tiled
		def.Class = ""
	}
	if err := script.DecodeKnown(data, &def); err != nil {
		return Object{}, err
	}
	o := def.object(r.name)
	if o.Properties = over(base.properties, o.Properties); o.Shape == "tile" {
		if err := r.addTile(&o); err != nil {
			return Object{}, plaindata.At("gid", err)
		}
	}
	o.Properties, o.Points = maps.Clone(o.Properties), slices.Clone(o.Points)
	return o, nil
}

// addTile gives a tile object its tile's class, properties, size and anchor.
func (r *reader) addTile(o *Object) error {
	set, tile := r.tile(o.Tile)
	if set == nil {
		return fmt.Errorf("tile %d is in no tileset", o.Tile&^flagBits)
	}
	own := cmp.Or(tile.Size, Point{float64(set.TileWidth), float64(set.TileHeight)})
	o.Class, o.Properties, o.Size = cmp.Or(o.Class, tile.Class), over(tile.Properties, o.Properties), cmp.Or(o.Size, own)
	o.Corner = Point{-set.Anchor.X * o.Size.X, -set.Anchor.Y * o.Size.Y}
	if own.X > 0 && own.Y > 0 {
		o.Corner.X += set.Offset.X * o.Size.X / own.X
		o.Corner.Y += set.Offset.Y * o.Size.Y / own.Y
	}
	return nil
}
