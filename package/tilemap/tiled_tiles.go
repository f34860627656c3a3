package tilemap

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
)

const maxKinds = 1 << 20

func (s *System) addTiledSets(m *Map) error {
	ks, total := &m.built.kinds, 0
	ks.closed = s.library != nil
	for i := range m.built.source.Tilesets {
		set := &m.built.source.Tilesets[i]
		tiles, err := s.tiledKinds(set)
		if total += len(tiles); err == nil && total > maxKinds {
			err = fmt.Errorf("the tilesets hold more than %d tiles", maxKinds)
		}
		if err != nil {
			return fmt.Errorf("tileset %q: %w", set.Name, err)
		}
		for id, k := range tiles {
			if k.offset = pack.Vec(set.Offset); set.FitsCell || k.size == m.TileSize {
				k.size = pack.Vec{}
			}
			// Either side may lie along either axis, since a tile can be turned.
			overhang := max(max(k.size.X, k.size.Y)-min(m.TileSize.X, m.TileSize.Y), 0)
			ks.reach = max(ks.reach, overhang+max(math.Abs(k.offset.X), math.Abs(k.offset.Y)))
			ks.put(Tile(set.First+id), *k)
			ks.last = max(ks.last, Tile(set.First+id))
		}
	}
	return nil
}

// tiledKinds returns a tileset's tiles, by their numbers within it.
func (s *System) tiledKinds(set *tiled.Tileset) (map[uint32]*kind, error) {
	tiles := map[uint32]*kind{}
	if set.Image.Path != "" && s.library != nil {
		_, img, err := s.tiledImage(set.Image)
		if err != nil {
			return nil, err
		}
		cells, err := s.cut(img, img.Source, assets.Grid{Width: set.TileWidth, Height: set.TileHeight, Margin: set.Margin, Spacing: set.Spacing})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", set.Image.Path, err)
		}
		for i, cell := range cells {
			tiles[uint32(i)] = &kind{image: cell, size: cell.Size}
		}
	}
	ids := slices.Sorted(maps.Keys(set.Tiles))
	for _, id := range ids {
		tiles[id] = cmp.Or(tiles[id], &kind{})
		if err := s.describe(tiles[id], set.Tiles[id]); err != nil {
			return nil, fmt.Errorf("tile %d: %w", id, err)
		}
	}
	for _, id := range ids {
		if s.library == nil {
			break
		}
		if err := tiles[id].animate(set.Tiles[id].Animation, tiles); err != nil {
			return nil, fmt.Errorf("tile %d: %w", id, err)
		}
	}
	return tiles, nil
}

// describe applies what a tileset says of one tile.
func (s *System) describe(k *kind, t *tiled.Tile) (err error) {
	p := Properties(t.Properties)
	if err := p.checkReserved("solid", "one_way"); err != nil {
		return err
	}
	if k.size = pack.Vec(t.Size); t.Image.Path != "" && s.library != nil {
		if k.image, err = s.collected(t); err != nil {
			return err
		}
		k.size = k.image.Size
	}
	for _, shape := range t.Shapes {
		if b := boundsOf(&shape); b.W > 0 && b.H > 0 && k.size.X > 0 && k.size.Y > 0 {
			k.boxes = append(k.boxes, pack.Rect{X: b.X / k.size.X, Y: b.Y / k.size.Y, W: b.W / k.size.X, H: b.H / k.size.Y})
		}
	}
	k.properties, k.oneWay = p, p.Bool("one_way")
	k.solid = k.oneWay || p.Bool("solid") || p["solid"] == nil && k.boxes != nil
	return nil
}

// collected returns the picture of a tile that has its own image.
func (s *System) collected(t *tiled.Tile) (*assets.Image, error) {
	_, img, err := s.tiledImage(t.Image)
	if err != nil {
		return nil, err
	}
	size := cmp.Or(pack.Vec(t.Size), img.Size)
	part := image.Rect(0, 0, int(size.X), int(size.Y)).Add(image.Pt(int(t.Corner.X), int(t.Corner.Y))).Add(img.Source.Min).Intersect(img.Source)
	if part.Empty() {
		return nil, fmt.Errorf("%s: the tile's part of the image lies outside it", t.Image.Path)
	}
	cells, err := s.cut(img, part, assets.Grid{Width: part.Dx(), Height: part.Dy()})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.Image.Path, err)
	}
	return cells[0], nil
}

func (k *kind) animate(frames []tiled.Frame, tiles map[uint32]*kind) error {
	for _, f := range frames {
		shown := tiles[uint32(f.Tile)]
		if shown == nil || shown.image == nil {
			return fmt.Errorf("its animation shows tile %d, which the tileset lacks", f.Tile)
		}
		if f.Milliseconds >= 1 {
			k.period += f.Milliseconds / 1000
			k.steps = append(k.steps, step{shown.image, k.period})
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
	if keyed, err := s.library.Image(name); err == nil {
		return pack.Asset(name), keyed, nil
	}
	keyed := assets.NewImage(img.Texture.Pixels.SubImage(img.Source))
	keyed.Texture.Smooth = img.Texture.Smooth
	pixels, unwanted := keyed.Texture.Pixels, color.RGBAModel.Convert(key)
	for y := range pixels.Rect.Dy() {
		for x := range pixels.Rect.Dx() {
			if pixels.RGBAAt(x, y) == unwanted {
				pixels.SetRGBA(x, y, color.RGBA{})
			}
		}
	}
	s.library.Add(name, keyed)
	return pack.Asset(name), keyed, nil
}
