package tilemap

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	maxCells  = tiled.MaxCells
	maxLayers = tiled.MaxLayers
	maxOrigin = 1 << 30 // bounds a layer's first column and row, so that no sum of cells overflows
)

// Map is layers of tiles. The top left corner of cell (0, 0) is at the entity's position, if the map is orthogonal.
// To change more than its Layers from Go, add a new Map to the entity.
type Map struct {
	Path     pack.Asset `doc:"A Tiled map or world, or an LDtk project. It gives the tile size, the orientation, the tilesets and the layers."`
	Level    string     `doc:"Of an LDtk project: its name or iid, or * for all of them. Empty for the first."`
	Tileset  pack.Asset `doc:"An image, which is cut into tiles, or an atlas, whose frames are the tiles."`
	TileSize pack.Vec   `doc:"Of a cell. Zero for that of the atlas's first frame, or else 16 by 16."`
	Margin   int        `doc:"Pixels above and to the left of the image's first tile."`
	Spacing  int        `doc:"Pixels between the image's tiles."`

	Orientation Orientation `doc:"isometric, staggered or hexagonal. Empty for orthogonal."`
	StaggerX    bool        `doc:"Every other column is shifted down, instead of every other row to the right. Hexagons get flat tops."`
	StaggerEven bool        `doc:"The even rows or columns are shifted, instead of the odd ones."`
	HexSide     float64     `doc:"The length of a hexagon's upright or level sides. Zero for half its length from tip to tip."`

	Layers []Layer `doc:"From the back to the front."`
	Solid  []Tile  `doc:"Tiles that block, in any layer."`
	OneWay []Tile  `doc:"Tiles that block only what lands on them."`
	Slopes bool    `doc:"Collision shapes, objects and turned cells block by their real shapes, and not by their upright bounds."`

	EditorLook bool `doc:"Uses a Tiled map's background colour, render order and blend modes, and its object layers' parallax."`

	Prefabs map[string]pack.Asset `doc:"The prefab for each Tiled class or LDtk entity, by its name." keep:"constant"`

	Rows   []string          `doc:"A level as text, a character to a cell. It fills the layer named main." keep:"constant"`
	Legend map[string]Symbol `doc:"What each character stands for." keep:"constant"`

	built   *builtMap
	inWorld bool // a world has spawned it
}

// AddTo makes the component a [pack.Part].
func (m Map) AddTo(h *pack.Host, e ecs.Entity) {
	m.built = nil
	m.Layers = slices.Clone(m.Layers)
	for i := range m.Layers {
		m.Layers[i].Tiles = slices.Clone(m.Layers[i].Tiles)
	}
	ecs.Set(h.World(), e, m)
}

// hasRealShapes reports whether what blocks does so by its outline, and not by its upright bounds.
func (m *Map) hasRealShapes() bool { return m.Slopes || !m.Orientation.isOrthogonal() }

// Layer is a rectangle of cells, or one picture. A game that rewinds changes a cell with [System.SetTile], and not
// by writing to an item of Tiles.
type Layer struct {
	Name   string
	Width  int    `doc:"In cells."`
	Tiles  []Tile `doc:"Row by row." keep:"constant"`
	Column int    `doc:"Of the first cell. It may be negative."`
	Row    int    `doc:"Of the first cell. It may be negative."`

	TileSize pack.Vec `doc:"Of this layer's cells, in an orthogonal map, which then block whole. Zero for the map's."`

	Solid  bool `doc:"Every tile of the layer blocks, even if it is hidden."`
	OneWay bool `doc:"Every tile of the layer blocks what lands on it."`
	Ghost  bool `doc:"No tile of the layer blocks."`

	Hidden   bool
	Z        float64     `doc:"Added to the entity's."`
	Offset   pack.Vec    `doc:"In pixels."`
	Color    *pack.Color `doc:"Tints and fades the layer."`
	Parallax *pack.Vec   `doc:"How fast it scrolls past: 1 with the world, 0 not at all. Only drawing follows it."`

	Image   pack.Asset `doc:"A picture that is drawn at the offset, behind any tiles."`
	RepeatX bool       `doc:"Repeats the picture across the screen."`
	RepeatY bool       `doc:"Repeats the picture down the screen."`

	Properties Properties `doc:"From Tiled, with those of the groups that the layer is in, or an LDtk integer layer's values."`

	mode string // Tiled's blend mode
}

// Height returns the number of rows.
func (l *Layer) Height() int {
	if l.Width < 1 {
		return 0
	}
	return len(l.Tiles) / l.Width
}

// index returns where a cell of the map is in Tiles, and whether it is inside the layer.
func (l *Layer) index(column, row int) (int, bool) {
	x, y := column-l.Column, row-l.Row
	return y*l.Width + x, x >= 0 && x < l.Width && y >= 0 && y < l.Height()
}

// cells returns the columns and rows that the layer has.
func (l *Layer) cells() image.Rectangle {
	return image.Rectangle{Min: image.Pt(l.Column, l.Row), Max: image.Pt(l.Column+l.Width, l.Row+l.Height())}
}

// tileAt returns what is in one of the layer's cells.
func (l *Layer) tileAt(cell image.Point) Tile { return l.Tiles[(cell.Y-l.Row)*l.Width+cell.X-l.Column] }

// invisible reports whether the layer is hidden or fully faded.
func (l *Layer) invisible() bool { return l.Hidden || (l.Color != nil && l.Color.A == 0) }

func (l *Layer) check(table *tileTable) error {
	hasTiles := len(l.Tiles) > 0
	switch {
	case (hasTiles && l.Width < 1) || l.Width < 0 || l.Width > maxCells:
		return fmt.Errorf("the width is %d, and must be from 1 to %d", l.Width, maxCells)
	case l.TileSize != (pack.Vec{}) && !(l.TileSize.X >= 1 && l.TileSize.Y >= 1):
		return fmt.Errorf("the tile size is %v, and must be zero or at least (1, 1)", l.TileSize)
	case hasTiles && len(l.Tiles)%l.Width != 0:
		return fmt.Errorf("%d tiles do not make whole rows of %d", len(l.Tiles), l.Width)
	case min(l.Column, l.Row) < -maxOrigin || max(l.Column, l.Row) > maxOrigin:
		return fmt.Errorf("it starts at column %d, row %d, and the limit is %d either way", l.Column, l.Row, maxOrigin)
	}
	for i, t := range l.Tiles {
		if err := table.check(t); err != nil {
			return fmt.Errorf("column %d, row %d: %w", l.Column+i%l.Width, l.Row+i/l.Width, err)
		}
	}
	return nil
}

// Layer returns the first layer with a name, to read or change, or nil.
func (m *Map) Layer(name string) *Layer {
	if i := slices.IndexFunc(m.Layers, func(l Layer) bool { return l.Name == name }); i >= 0 {
		return &m.Layers[i]
	}
	return nil
}

// needLayer is Layer with an error for a name that the map lacks.
func (m *Map) needLayer(name string) (*Layer, error) {
	if l := m.Layer(name); l != nil && !m.isWorld() {
		return l, nil
	}
	return nil, m.unknownLayer(name)
}

var errWorldHasNoCells = errors.New("this is a world, whose maps are entities of their own: find one by its name, or with map_at")

func (m *Map) unknownLayer(name string) error {
	if m.isWorld() {
		return fmt.Errorf("unknown layer %q: %w", name, errWorldHasNoCells)
	}
	var names []string
	for _, l := range m.Layers {
		names = append(names, l.Name)
	}
	return fmt.Errorf("unknown layer %q%s", name, plaindata.Hint(name, names))
}

// replaceTiles replaces a layer's cells, or adds the layer in front. It copies the slice of layers first, so that a
// change to a draft of a map does not show in the original.
func (m *Map) replaceTiles(name string, width int, tiles []Tile) *Layer {
	m.Layers = slices.Clone(m.Layers)
	if m.Layer(name) == nil {
		m.Layers = append(m.Layers, Layer{Name: name})
	}
	l := m.Layer(name)
	l.Width = width
	l.Tiles = tiles
	return l
}

func (m *Map) checkSize() error {
	cells := 0
	for _, l := range m.Layers {
		cells += len(l.Tiles)
	}
	if cells > maxCells || len(m.Layers) > maxLayers {
		return fmt.Errorf("the map has %d cells in %d layers, and the limits are %d and %d", cells, len(m.Layers), maxCells, maxLayers)
	}
	return nil
}
