package tilemap

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"weak"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
)

// maxTileDefs bounds the tiles in all of a map's tilesets.
const maxTileDefs = 1 << 20

// placedTiles are the tiles of a tileset, by their numbers within it, as they stand in one size of cell.
type placedTiles struct {
	defs            map[uint32]*tileDef
	overhang, reach float64 // the most of any of them
}

// placedKey is all that a tileset's placedTiles depend on, besides its files.
type placedKey struct {
	tileset            string
	cellSize, gridSize pack.Vec
	realShapes         bool
}

// addTiledTilesets puts the tiles of the Tiled file's tilesets in the map's table.
func (s *System) addTiledTilesets(m *Map) error {
	table := &m.built.table
	table.hasTileset = s.library != nil && !m.isWorld() // with no images to cut, the number of tiles is not known
	table.hasValues = m.isLDtkLevel()
	total := 0
	for i := range m.built.source.Tilesets {
		set := &m.built.source.Tilesets[i]
		placed, err := s.placeTiles(m, set)
		if err != nil {
			return fmt.Errorf("tileset %q: %w", set.Name, err)
		}
		total += len(placed.defs)
		if total > maxTileDefs {
			return fmt.Errorf("tileset %q: the tilesets hold more than %d tiles", set.Name, maxTileDefs)
		}
		for id, def := range placed.defs {
			t := Tile(set.First + id)
			table.put(t, def)
			table.lastTile = max(table.lastTile, t)
		}
		table.overhang = max(table.overhang, placed.overhang)
		table.reach = max(table.reach, placed.reach)
	}
	return nil
}

// placeTiles returns a tileset's tiles for a map. The maps of a world, which are built in one frame, share them.
func (s *System) placeTiles(m *Map, set *tiled.Tileset) (placed placedTiles, err error) {
	gridSize := pack.V(m.built.source.TileWidth, m.built.source.TileHeight)
	key := placedKey{tileset: set.Shared, cellSize: m.TileSize, gridSize: gridSize, realShapes: m.hasRealShapes()}
	shares := m.inWorld && set.Shared != ""
	if known, found := s.sharedTiles[key]; found && shares {
		return known, nil
	}
	placed.defs, err = s.tiledTileDefs(set, key.realShapes)
	if err != nil {
		return placed, err
	}
	for _, def := range placed.defs {
		def.place(set, m.TileSize, gridSize)
		placed.overhang = max(placed.overhang, def.overhang(m.TileSize))
		placed.reach = max(placed.reach, def.reach(m.TileSize))
	}
	m.built.table.made += len(placed.defs)
	if shares {
		s.sharedTiles[key] = placed
	}
	return placed, nil
}

// place works out how a tile of a tileset stands in a cell. gridSize is the size that the map's file gives its tiles.
func (def *tileDef) place(set *tiled.Tileset, cellSize, gridSize pack.Vec) {
	def.offset = pack.Vec(set.Offset)
	if set.FitsCell {
		picture, offset := set.Fit(tiled.Point(def.size), tiled.Point(gridSize))
		def.size = gridSize
		def.inset = gridSize.Sub(pack.Vec(picture))
		def.offset = pack.Vec(offset)
	}
	if def.size == cellSize && cellSize.X == cellSize.Y { // then it fills the cell however it is flipped
		def.size = pack.Vec{}
	}
}

// overhang returns the most pixels that the tile can stick out of a cell.
func (def *tileDef) overhang(cellSize pack.Vec) float64 {
	// Either side may lie along either axis, since a tile can be turned.
	excess := max(max(def.size.X, def.size.Y)-min(cellSize.X, cellSize.Y), 0)
	return excess + max(math.Abs(def.offset.X), math.Abs(def.offset.Y))
}

// reach returns the most pixels that the tile's collision shapes can stick out of it.
func (def *tileDef) reach(cellSize pack.Vec) float64 {
	excess := 0.0 // as a fraction of the tile
	include := func(points []pack.Vec) {
		for _, p := range points {
			excess = max(excess, -p.X, -p.Y, p.X-1, p.Y-1)
		}
	}
	for _, box := range def.boxes {
		include(cornersOf(box))
	}
	for _, part := range def.parts {
		include(part)
	}
	size := cmp.Or(def.size, cellSize)
	return float64(excess * max(size.X, size.Y))
}

// tiledTileDefs returns a tileset's tiles, by their numbers within it. With no asset library they have no pictures.
func (s *System) tiledTileDefs(set *tiled.Tileset, realShapes bool) (map[uint32]*tileDef, error) {
	images, err := s.cutTiledTileset(set)
	if err != nil {
		return nil, err
	}
	defs := map[uint32]*tileDef{}
	for i, img := range images {
		defs[uint32(i)] = &tileDef{image: img, size: img.Size}
	}
	ids := slices.Sorted(maps.Keys(set.Tiles)) // so that the first error is always the same one
	for _, id := range ids {
		if defs[id] == nil {
			defs[id] = &tileDef{}
		}
		if err := s.applyTiledTile(defs[id], set.Tiles[id], realShapes); err != nil {
			return nil, fmt.Errorf("tile %d: %w", id, err)
		}
	}
	if s.library == nil {
		return defs, nil
	}
	// Animations come last, because they show other tiles' pictures.
	for _, id := range ids {
		if err := defs[id].addAnimation(set.Tiles[id].Animation, defs); err != nil {
			return nil, fmt.Errorf("tile %d: %w", id, err)
		}
	}
	return defs, nil
}

// cutTiledTileset returns the pictures of a tileset that is one image, or none for a collection of images.
func (s *System) cutTiledTileset(set *tiled.Tileset) ([]*assets.Image, error) {
	if set.Image.Path == "" || s.library == nil {
		return nil, nil
	}
	_, img, err := s.tiledImage(set.Image)
	if err != nil {
		return nil, err
	}
	grid := assets.Grid{Width: set.TileWidth, Height: set.TileHeight, Margin: set.Margin, Spacing: set.Spacing}
	if size := img.Source.Size(); size.X < set.ImageSize.X || size.Y < set.ImageSize.Y {
		return nil, fmt.Errorf("%s: it is %d by %d, and was %d by %d when LDtk last saved the project: open that, and save it again",
			set.Image.Path, size.X, size.Y, set.ImageSize.X, set.ImageSize.Y)
	}
	part := image.Rectangle{Max: cmp.Or(set.Extent, img.Source.Size())}
	images, err := s.cutTiles(img, part.Add(img.Source.Min), grid)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", set.Image.Path, err)
	}
	return images, nil
}

// applyTiledTile copies what a tileset says of one tile into its definition, except for its animation.
func (s *System) applyTiledTile(def *tileDef, from *tiled.Tile, realShapes bool) error {
	properties := Properties(from.Properties)
	if err := properties.checkTypes("solid", "one_way"); err != nil {
		return err
	}
	def.size = pack.Vec(from.Size)
	if from.Image.Path != "" && s.library != nil {
		img, err := s.collectionImage(from)
		if err != nil {
			return err
		}
		def.image = img
		def.size = img.Size
	}
	for i := range from.Shapes {
		if err := def.addShape(&from.Shapes[i], realShapes); err != nil {
			return fmt.Errorf("collision shape %d: %w", from.Shapes[i].ID, err)
		}
	}
	hasShapes := def.boxes != nil || def.parts != nil
	def.properties = properties
	def.oneWay = properties.Bool("one_way")
	def.solid = def.oneWay || properties.boolOr("solid", hasShapes)
	return nil
}

// addShape gives a tile a shape from the collision editor. Unless shapes are real, one with no width or no height is left out.
func (def *tileDef) addShape(shape *tiled.Object, realShapes bool) error {
	size := def.size
	box := objectBounds(shape)
	blocks := (box.W > 0 && box.H > 0) || (realShapes && box.W+box.H > 0)
	if !blocks || size.X <= 0 || size.Y <= 0 {
		return nil
	}
	toFractions := func(p pack.Vec) pack.Vec { return pack.V(p.X/size.X, p.Y/size.Y) }
	outline := figureOf(shape)
	def.figures = append(def.figures, outline.mapped(toFractions))
	if !realShapes {
		def.boxes = append(def.boxes, pack.Rect{X: box.X / size.X, Y: box.Y / size.Y, W: box.W / size.X, H: box.H / size.Y})
		return nil
	}
	parts, err := outline.convexParts()
	for _, part := range parts {
		def.parts = append(def.parts, mapPoints(part, toFractions))
	}
	return err
}

// collectionImage returns the picture of a tile that has an image of its own, of which it may use only a part.
func (s *System) collectionImage(t *tiled.Tile) (*assets.Image, error) {
	_, img, err := s.tiledImage(t.Image)
	if err != nil {
		return nil, err
	}
	size := cmp.Or(pack.Vec(t.Size), img.Size)
	corner := image.Pt(int(t.Corner.X), int(t.Corner.Y)).Add(img.Source.Min)
	part := image.Rect(0, 0, int(size.X), int(size.Y)).Add(corner).Intersect(img.Source)
	if part.Empty() {
		return nil, fmt.Errorf("%s: the tile's part of the image lies outside it", t.Image.Path)
	}
	images, err := s.cutTiles(img, part, assets.Grid{Width: part.Dx(), Height: part.Dy()})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.Image.Path, err)
	}
	return images[0], nil
}

// addAnimation gives a tile its frames, which show tiles of its tileset. A frame under a millisecond is left out.
func (def *tileDef) addAnimation(frames []tiled.Frame, tileset map[uint32]*tileDef) error {
	for _, frame := range frames {
		shown := tileset[uint32(frame.Tile)]
		if shown == nil || shown.image == nil {
			return fmt.Errorf("its animation shows tile %d, which the tileset lacks", frame.Tile)
		}
		if frame.Milliseconds >= 1 {
			def.period += frame.Milliseconds / 1000
			def.frames = append(def.frames, tileFrame{image: shown.image, end: def.period})
		}
	}
	return nil
}

// tiledImage returns an image and its name in the library. One with a see-through colour is a copy.
func (s *System) tiledImage(from tiled.Image) (pack.Asset, *assets.Image, error) {
	img, err := s.library.Image(from.Path)
	if err != nil || from.Clear == (tiled.Color{}) {
		return pack.Asset(from.Path), img, err
	}
	key := pack.Color{R: from.Clear[0], G: from.Clear[1], B: from.Clear[2], A: 1}
	name := fmt.Sprintf("%s/without %v", from.Path, key)
	if keyed, err := s.library.Image(name); err == nil && s.keyedFrom[name] == weak.Make(img) {
		return pack.Asset(name), keyed, nil
	}
	keyed := withoutColor(img, key)
	s.library.Add(name, keyed)
	s.keyedFrom[name] = weak.Make(img)
	return pack.Asset(name), keyed, nil
}

// withoutColor returns a copy of an image in which every pixel of one colour is clear.
func withoutColor(img *assets.Image, key pack.Color) *assets.Image {
	keyed := assets.NewImage(img.Texture.Pixels.SubImage(img.Source))
	keyed.Texture.Smooth = img.Texture.Smooth
	pixels := keyed.Texture.Pixels
	unwanted := color.RGBAModel.Convert(key)
	for y := range pixels.Rect.Dy() {
		for x := range pixels.Rect.Dx() {
			if pixels.RGBAAt(x, y) == unwanted {
				pixels.SetRGBA(x, y, color.RGBA{})
			}
		}
	}
	return keyed
}
