package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// maxDetails bounds the properties and points in a map, since templates, groups and tiles repeat their own.
const maxDetails = 1 << 22

// countDetails adds to the map's count of properties and points, and returns an error once that is over the limit.
func (r *reader) countDetails(details int) error {
	r.detailCount += details
	if r.detailCount > maxDetails {
		return fmt.Errorf("the map has more than %d properties and points", maxDetails)
	}
	return nil
}

// Object is a shape, a text or a tile, with what it takes from its template and its tile.
type Object struct {
	ID           int
	Name, Class  string
	Shape        string // rectangle, ellipse, capsule, point, polygon, polyline, text or tile
	Hidden       bool
	Position     Point   // that it turns about
	Rotation     float64 // degrees, clockwise
	Corner       Point   // its top left, from Position, before it is turned
	Size         Point
	Slant        Slant   // of a rectangle, an ellipse or a capsule on isometric ground, where its Size is measured
	Points       []Point // from Position
	Tile         uint32
	Inset        Point // how much narrower and lower than Size a tile's picture is, in the middle of it
	Text         string
	TextStyle    *TextStyle // nil unless it is a text
	Transparency float64    // 1 less its opacity
	Properties   map[string]any

	Tags    []string // of an LDtk entity
	Picture *Picture // likewise; it may be nil
	Member  *Member  // nil unless it stands for one of a world's maps
}

// objectFile is an object as Tiled's JSON has it.
type objectFile struct {
	ID                      int
	Name, Type, Class       string
	X, Y, Width, Height     float64
	Rotation                float64
	Opacity                 *float64
	Visible                 *bool
	Gid                     uint32
	Ellipse, Capsule, Point bool
	Polygon, Polyline       []Point
	Text                    *textFile
	Properties              properties
}

// toObject converts an object, without what it takes from its tile. file is the one that it is written in.
func (def *objectFile) toObject(file string) Object {
	o := Object{
		ID: def.ID, Name: def.Name, Class: cmp.Or(def.Class, def.Type), Shape: "rectangle", Hidden: !valueOr(def.Visible, true),
		Position: Point{X: def.X, Y: def.Y}, Rotation: def.Rotation, Size: Point{X: def.Width, Y: def.Height}, Tile: def.Gid,
		Properties: def.Properties.resolve(file), Transparency: 1 - min(max(valueOr(def.Opacity, 1), 0), 1),
	}
	switch {
	case def.Gid&^flipBits != 0:
		o.Shape = "tile"
	case def.Ellipse:
		o.Shape = "ellipse"
	case def.Capsule:
		o.Shape = "capsule"
	case def.Point:
		o.Shape = "point"
		o.Size = Point{}
	case def.Polygon != nil:
		o.Shape = "polygon"
		o.Points = def.Polygon
		o.Size = Point{}
	case def.Polyline != nil:
		o.Shape = "polyline"
		o.Points = def.Polyline
		o.Size = Point{}
	case def.Text != nil:
		o.Shape = "text"
		o.Text = def.Text.Text
		o.TextStyle = def.Text.style()
	}
	return o
}

// template is an object that others start from. Its tile is numbered as in the map.
type template struct {
	def        objectFile
	properties map[string]any
}

// loadTemplate returns the template in a file, which is read only once.
func (r *reader) loadTemplate(file string) (*template, error) {
	if t := r.templates[file]; t != nil {
		return t, nil
	}
	var def struct {
		Object  *objectFile
		Tileset tilesetRef
	}
	err := readReferencedFile(r.files, file, func(data any) error {
		if err := script.DecodeWith(data, &def, script.DecodeOptions{IgnoreUnknown: true}); err != nil {
			return err
		}
		if def.Object == nil {
			return errors.New("this is no template: it has no object")
		}
		if def.Object.Gid == 0 {
			return nil
		}
		// The template numbers its tileset in its own way, so give its tile the map's number.
		first, err := r.firstTileOf(ResolvePath(file, def.Tileset.Source))
		if err != nil {
			return plaindata.At("tileset", err)
		}
		def.Object.Gid += first - def.Tileset.Firstgid
		return nil
	})
	if err != nil {
		return nil, err
	}
	loaded := &template{def: *def.Object, properties: def.Object.Properties.resolve(file)}
	loaded.def.Properties = nil // they are kept resolved, since their paths start at the template's file
	r.templates[file] = loaded
	return loaded, nil
}

// fillObjects reads an object layer's objects into out, in drawing order.
func (r *reader) fillObjects(out *Layer, def *layerFile) error {
	r.objectCount += len(def.Objects)
	if r.objectCount > MaxObjects {
		return fmt.Errorf("the map has more than %d objects", MaxObjects)
	}
	for i, entry := range def.Objects {
		o, err := r.readObject(entry.data)
		if err != nil {
			return errorAtItem("objects", i, err)
		}
		if err := r.countDetails(len(o.Properties) + len(o.Points)); err != nil {
			return errorAtItem("objects", i, err)
		}
		out.Objects = append(out.Objects, o)
	}
	if def.Draworder != "index" { // Tiled's default is from the top down
		sort.SliceStable(out.Objects, func(i, j int) bool { return out.Objects[i].Position.Y < out.Objects[j].Position.Y })
	}
	return nil
}

// readObject decodes an object over a copy of its template, if it has one, so that its own fields win.
func (r *reader) readObject(data any) (_ Object, err error) {
	base := &template{}
	fields, _ := data.(map[string]any)
	if file, _ := fields["template"].(string); file != "" {
		base, err = r.loadTemplate(ResolvePath(r.mapPath, file))
		if err != nil {
			return Object{}, plaindata.At("template", err)
		}
	}
	def := base.def
	// Decoding writes through pointers, so the object must share none with its template.
	def.Visible = new(valueOr(def.Visible, true))
	def.Opacity = new(valueOr(def.Opacity, 1))
	if fields["text"] != nil {
		def.Text = nil
	}
	// "type" and "class" are one setting, which changed its name for one version of Tiled. So the object's type has to
	// replace its template's class too.
	if fields["type"] != nil {
		def.Class = ""
	}
	if err := script.DecodeWith(data, &def, script.DecodeOptions{IgnoreUnknown: true}); err != nil {
		return Object{}, err
	}
	o := def.toObject(r.mapPath)
	o.Properties = mergeProperties(base.properties, o.Properties)
	if o.Shape == "tile" {
		if err := r.inheritFromTile(&o); err != nil {
			return Object{}, plaindata.At("gid", err)
		}
	}
	// These may still be the template's or the tile's own.
	o.Properties = maps.Clone(o.Properties)
	o.Points = slices.Clone(o.Points)
	if r.out.Orientation == "isometric" {
		o.layOnGround(r.out.CellSize(), Point{X: float64(float64(r.out.Height) * r.out.TileWidth / 2)})
	}
	return o, nil
}

// inheritFromTile gives a tile object its tile's class, properties, size and anchor.
func (r *reader) inheritFromTile(o *Object) error {
	set, tile := r.findTile(o.Tile)
	if set == nil {
		return fmt.Errorf("tile %d is in no tileset", o.Tile&^flipBits)
	}
	tileSize := cmp.Or(tile.Size, Point{X: float64(set.TileWidth), Y: float64(set.TileHeight)})
	o.Class = cmp.Or(o.Class, tile.Class)
	o.Properties = mergeProperties(tile.Properties, o.Properties)
	o.Size = cmp.Or(o.Size, tileSize)
	anchor := set.Anchor
	if set.anchorUnspecified && r.out.Orientation == "isometric" {
		anchor = anchorOf("bottom")
	}
	o.Corner = Point{X: float64(-anchor.X * o.Size.X), Y: float64(-anchor.Y * o.Size.Y)}
	picture, offset := set.Fit(tileSize, o.Size)
	o.Inset = Point{X: o.Size.X - picture.X, Y: o.Size.Y - picture.Y}
	o.Corner = Point{X: o.Corner.X + offset.X, Y: o.Corner.Y + offset.Y}
	return r.countDetails(tile.shapePoints())
}
