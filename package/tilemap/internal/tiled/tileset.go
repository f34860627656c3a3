package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	tilesPerSet = 1 << 16
	maxFirst    = 1 << 26 // numbers from here on are for the tilesets that only templates use
	flagBits    = 0xf << 28
)

// Tileset is one image cut into a grid, or a collection in which each tile has its own.
type Tileset struct {
	Name  string
	File  string // that it is written in
	First uint32 // the map's number for tile 0

	Image                 Image // none for a collection
	TileWidth, TileHeight int
	Margin, Spacing       int
	Offset                Point
	FitsCell              bool  // tiles are scaled to the map's cells
	Anchor                Point // the point of a tile that an object's position names, as fractions
	Tiles                 map[uint32]*Tile
}

// Tile is what a tileset says of one tile.
type Tile struct {
	Class      string
	Properties map[string]any
	Image      Image // in a collection
	Corner     Point // of the part of Image that is used
	Size       Point // zero if the file does not say
	Animation  []Frame
	Shapes     []Object // from the collision editor
}

// Frame is a step of a tile's animation.
type Frame struct {
	Tile         uint16  `json:"tileid"`
	Milliseconds float64 `json:"duration"`
}

type tilesetFile struct {
	Type, Name, Image     string
	Transparentcolor      color
	Tilewidth, Tileheight int
	Margin, Spacing       int
	Tileoffset            Point
	Tilerendersize        string
	Objectalignment       string
	Tiles                 []tileFile
}

type tileFile struct {
	ID                      uint16
	Type, Class, Image      string
	Transparentcolor        color
	X, Y, Width, Height     uint16
	Imagewidth, Imageheight uint16
	Properties              properties
	Animation               []Frame
	Objectgroup             struct{ Objects []objectFile }
}

type tilesetRef struct {
	Firstgid uint32
	Source   string
}

func (r *reader) addTileset(data any) error {
	var ref tilesetRef
	err := script.DecodeKnown(data, &ref)
	if err != nil {
		return err
	}
	if ref.Firstgid < 1 || ref.Firstgid >= maxFirst-tilesPerSet {
		return plaindata.At("firstgid", fmt.Errorf("it is %d, and must be from 1 to %d", ref.Firstgid, maxFirst-tilesPerSet-1))
	}
	var set Tileset
	if ref.Source != "" {
		set, err = r.external(beside(r.name, ref.Source))
	} else {
		set, err = decodeTileset(data, r.name)
	}
	if err != nil {
		return err
	}
	return r.use(set, ref.Firstgid)
}

func (r *reader) use(set Tileset, first uint32) error {
	if len(r.out.Tilesets) == maxTilesets {
		return fmt.Errorf("the map has more than %d tilesets", maxTilesets)
	}
	set.First = first
	r.out.Tilesets = append(r.out.Tilesets, set)
	return nil
}

func (r *reader) external(file string) (set Tileset, err error) {
	if set, ok := r.tilesets[file]; ok {
		return set, nil
	}
	err = openOther(r.files, file, func(data any) (err error) {
		set, err = decodeTileset(data, file)
		return err
	})
	r.tilesets[file] = set
	return set, err
}

// firstOf returns the map's number for the first tile of a template's tileset, adding that if the map lacks it.
func (r *reader) firstOf(file string) (uint32, error) {
	if i := slices.IndexFunc(r.out.Tilesets, func(set Tileset) bool { return set.File == file }); i >= 0 {
		return r.out.Tilesets[i].First, nil
	}
	set, err := r.external(file)
	if err != nil {
		return 0, err
	}
	first := maxFirst + uint32(len(r.out.Tilesets))*tilesPerSet
	return first, r.use(set, first)
}

// tile returns the tileset that a number is in, if any, and what that says of the tile.
func (r *reader) tile(gid uint32) (set *Tileset, tile *Tile) {
	gid &^= flagBits
	for i := range r.out.Tilesets {
		if next := &r.out.Tilesets[i]; next.First <= gid && (set == nil || next.First >= set.First) {
			set, tile = next, next.Tiles[gid-next.First]
		}
	}
	return set, cmp.Or(tile, &Tile{})
}

func decodeTileset(data any, file string) (Tileset, error) {
	var def tilesetFile
	if err := script.DecodeKnown(data, &def); err != nil {
		return Tileset{}, err
	}
	if def.Type != "" && def.Type != "tileset" {
		return Tileset{}, plaindata.At("type", fmt.Errorf(`this is a %q, not a "tileset"`, def.Type))
	}
	if fields, _ := data.(map[string]any); def.Image == "" && fields["image"] != nil {
		return Tileset{}, plaindata.At("image", errors.New("it names no file; an image inside the tileset is not read"))
	}
	if def.Image != "" {
		if err := checkTileSize(def.Tilewidth, def.Tileheight); err != nil {
			return Tileset{}, err
		}
	}
	set := Tileset{
		Name: def.Name, File: file, Image: Image{beside(file, def.Image), def.Transparentcolor.value},
		TileWidth: def.Tilewidth, TileHeight: def.Tileheight, Margin: def.Margin, Spacing: def.Spacing,
		Offset: def.Tileoffset, FitsCell: def.Tilerendersize == "grid", Anchor: anchor(def.Objectalignment), Tiles: map[uint32]*Tile{},
	}
	for _, t := range def.Tiles {
		tile := &Tile{
			Class: cmp.Or(t.Class, t.Type), Properties: t.Properties.resolve(file), Animation: t.Animation,
			Size: Point{float64(def.Tilewidth), float64(def.Tileheight)},
		}
		if t.Image != "" {
			tile.Image, tile.Corner = Image{beside(file, t.Image), t.Transparentcolor.value}, Point{float64(t.X), float64(t.Y)}
			tile.Size = Point{float64(cmp.Or(t.Width, t.Imagewidth)), float64(cmp.Or(t.Height, t.Imageheight))}
		}
		for _, shape := range t.Objectgroup.Objects {
			tile.Shapes = append(tile.Shapes, shape.object(file))
		}
		set.Tiles[uint32(t.ID)] = tile
	}
	return set, nil
}

func anchor(alignment string) Point {
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	p := Point{0.5, 0.5}
	if strings.HasSuffix(alignment, "left") {
		p.X = 0
	} else if strings.HasSuffix(alignment, "right") {
		p.X = 1
	}
	if strings.HasPrefix(alignment, "top") {
		p.Y = 0
	} else if strings.HasPrefix(alignment, "bottom") {
		p.Y = 1
	}
	return p
}
