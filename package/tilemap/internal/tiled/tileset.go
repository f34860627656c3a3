package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	maxTilesPerSet    = 1 << 16
	firstTemplateTile = 1 << 26   // numbers from here on are for the tilesets that only templates use
	flipBits          = 0xf << 28 // the high bits of a tile's number, where Tiled keeps its flips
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
	KeepsShape            bool  // a tile that is scaled keeps its proportions, in the middle of its box
	Anchor                Point // the point of a tile that an object's position names, as fractions
	Tiles                 map[uint32]*Tile

	// Shared tells it from all other tilesets, if other maps can have it too. It is empty for one that is written in a map.
	Shared string
	// LDtk counts the tiles that the image's edge cuts short. ImageSize is the size that it last saw, and Extent the size
	// that holds all the tiles whole. Both are zero for Tiled.
	ImageSize, Extent image.Point

	anchorUnspecified bool // so an isometric map uses the middle of the bottom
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

// shapePoints returns the most points that the tile's collision shapes take as polygons.
func (t *Tile) shapePoints() (count int) {
	const rectanglePoints, curvePoints = 4, 68
	for i := range t.Shapes {
		if shape := &t.Shapes[i]; shape.Shape == "ellipse" || shape.Shape == "capsule" {
			count += curvePoints
		} else {
			count += max(len(shape.Points), rectanglePoints)
		}
	}
	return count
}

// Frame is a step of a tile's animation.
type Frame struct {
	Tile         uint16  `json:"tileid"`
	Milliseconds float64 `json:"duration"`
}

// tilesetFile is a tileset as Tiled's JSON has it.
type tilesetFile struct {
	Type, Name, Image     string
	Transparentcolor      optionalColor
	Tilewidth, Tileheight int
	Margin, Spacing       int
	Tileoffset            Point
	Tilerendersize        string
	Fillmode              string
	Objectalignment       string
	Grid                  gridFile
	Tiles                 []tileFile
}

// gridFile is the cell in which a tileset's collision shapes are drawn.
type gridFile struct {
	Orientation   string
	Width, Height float64
}

// tileFile is an entry in a tileset's list of tiles, which holds only those that have something to say.
type tileFile struct {
	ID                      uint16
	Type, Class, Image      string
	Transparentcolor        optionalColor
	X, Y, Width, Height     uint16
	Imagewidth, Imageheight uint16
	Properties              properties
	Animation               []Frame
	Objectgroup             struct{ Objects []objectFile }
}

// tilesetRef is how a map or a template refers to a tileset. Source is empty if the tileset is written in place.
type tilesetRef struct {
	Firstgid uint32
	Source   string
}

// addTileset reads one entry of the map's list of tilesets.
func (r *reader) addTileset(data any) error {
	var ref tilesetRef
	err := script.DecodeWith(data, &ref, script.DecodeOptions{IgnoreUnknown: true})
	if err != nil {
		return err
	}
	if ref.Firstgid < 1 || ref.Firstgid >= firstTemplateTile-maxTilesPerSet {
		return plaindata.At("firstgid", fmt.Errorf("it is %d, and must be from 1 to %d", ref.Firstgid, firstTemplateTile-maxTilesPerSet-1))
	}
	var set Tileset
	if ref.Source != "" {
		set, err = r.externalTileset(ResolvePath(r.mapPath, ref.Source))
	} else {
		set, err = decodeTileset(data, r.mapPath)
	}
	if err != nil {
		return err
	}
	return r.appendTileset(set, ref.Firstgid)
}

// appendTileset gives the map a tileset, whose tiles are numbered from first.
func (r *reader) appendTileset(set Tileset, first uint32) error {
	if len(r.out.Tilesets) == maxTilesets {
		return fmt.Errorf("the map has more than %d tilesets", maxTilesets)
	}
	set.First = first
	r.out.Tilesets = append(r.out.Tilesets, set)
	points := 0
	for _, tile := range set.Tiles {
		points += tile.shapePoints()
	}
	return r.countDetails(points)
}

// externalTileset returns the tileset that is in a file of its own.
func (r *reader) externalTileset(file string) (set Tileset, err error) {
	if set, ok := r.tilesets[file]; ok {
		return set, nil
	}
	err = readReferencedFile(r.files, file, func(data any) (err error) {
		set, err = decodeTileset(data, file)
		return err
	})
	set.Shared = file
	r.tilesets[file] = set
	return set, err
}

// firstTileOf returns the map's number for the first tile of a template's tileset, adding that if the map lacks it.
func (r *reader) firstTileOf(file string) (uint32, error) {
	if i := slices.IndexFunc(r.out.Tilesets, func(set Tileset) bool { return set.File == file }); i >= 0 {
		return r.out.Tilesets[i].First, nil
	}
	set, err := r.externalTileset(file)
	if err != nil {
		return 0, err
	}
	first := firstTemplateTile + uint32(len(r.out.Tilesets))*maxTilesPerSet
	if err := r.appendTileset(set, first); err != nil {
		return 0, err
	}
	return first, nil
}

// findTile returns the tileset that a number is in, if any, and what that says of the tile.
func (r *reader) findTile(gid uint32) (set *Tileset, tile *Tile) {
	gid &^= flipBits
	for i := range r.out.Tilesets {
		// It is in the tileset that starts last, of those that do not start after it. They are not yet sorted.
		candidate := &r.out.Tilesets[i]
		if candidate.First <= gid && (set == nil || candidate.First >= set.First) {
			set = candidate
			tile = candidate.Tiles[gid-candidate.First]
		}
	}
	return set, cmp.Or(tile, &Tile{})
}

// decodeTileset checks and converts a tileset. file is the one that it is written in.
func decodeTileset(data any, file string) (Tileset, error) {
	var def tilesetFile
	if err := script.DecodeWith(data, &def, script.DecodeOptions{IgnoreUnknown: true}); err != nil {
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
	alignment, unspecified := def.Objectalignment, false
	if alignment == "" || alignment == "unspecified" {
		alignment, unspecified = "bottomleft", true
	}
	set := Tileset{
		Name: def.Name, File: file, Image: imageOf(file, def.Image, def.Transparentcolor),
		TileWidth: def.Tilewidth, TileHeight: def.Tileheight, Margin: def.Margin, Spacing: def.Spacing,
		Offset: def.Tileoffset, FitsCell: def.Tilerendersize == "grid", Tiles: map[uint32]*Tile{},
		Anchor: anchorOf(alignment), anchorUnspecified: unspecified, KeepsShape: def.Fillmode == "preserve-aspect-fit",
	}
	gridSize := Point{X: float64(def.Tilewidth), Y: float64(def.Tileheight)}
	for _, entry := range def.Tiles {
		set.Tiles[uint32(entry.ID)] = entry.toTile(file, gridSize, def.Grid)
	}
	return set, nil
}

// toTile converts a tileset's entry. gridSize is the size of a tile that has no image of its own.
func (def *tileFile) toTile(file string, gridSize Point, shapeGrid gridFile) *Tile {
	tile := &Tile{Class: cmp.Or(def.Class, def.Type), Properties: def.Properties.resolve(file), Animation: def.Animation, Size: gridSize}
	if def.Image != "" {
		tile.Image = imageOf(file, def.Image, def.Transparentcolor)
		tile.Corner = Point{X: float64(def.X), Y: float64(def.Y)}
		tile.Size = Point{X: float64(cmp.Or(def.Width, def.Imagewidth)), Y: float64(cmp.Or(def.Height, def.Imageheight))}
	}
	for _, shape := range def.Objectgroup.Objects {
		o := shape.toObject(file)
		if shapeGrid.Orientation == "isometric" && shapeGrid.Height >= 1 { // then one cell lies at the tile's bottom left
			o.layOnGround(Point{X: shapeGrid.Width, Y: shapeGrid.Height}, Point{X: float64(shapeGrid.Width / 2), Y: tile.Size.Y - shapeGrid.Height})
		}
		tile.Shapes = append(tile.Shapes, o)
	}
	return tile
}

// Fit returns the size of a tile's picture when it is scaled to a box, and the tileset's offset, which is scaled with it.
func (set *Tileset) Fit(tile, box Point) (picture, offset Point) {
	if tile.X <= 0 || tile.Y <= 0 {
		return box, Point{}
	}
	picture = box
	if widest := box.Y * tile.X / tile.Y; set.KeepsShape && widest < box.X {
		picture.X = widest
	} else if set.KeepsShape {
		picture.Y = box.X * tile.Y / tile.X
	}
	return picture, Point{X: set.Offset.X * picture.X / tile.X, Y: set.Offset.Y * picture.Y / tile.Y}
}

// anchorOf turns a tileset's object alignment, such as "topright", into fractions of a tile.
func anchorOf(alignment string) Point {
	p := Point{X: 0.5, Y: 0.5}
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
