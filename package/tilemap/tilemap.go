package tilemap

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// Name is the package's name.
const Name = "jengine-tilemap"

// System is the package's Go API. Its methods take the entity that has the [Map].
type System struct {
	host       *pack.Host
	transforms *transform.System
	library    *assets.Library  // may be nil
	renderer   *render.Renderer // may be nil
	maps       *ecs.Store[Map]
	all        *ecs.Query1[Map]
	cuts       map[cutKey][]*assets.Image
}

// From returns the engine's tilemap system, or nil if it has none.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Layers of tiles, levels as text, and Tiled maps.",
		Dependencies: []string{transform.Name}, Optional: []string{assets.Name, render.Name},
	}, install)
}

func install(h *pack.Host) error {
	s := &System{
		host: h, transforms: transform.From(h), library: assets.From(h), renderer: render.From(h),
		all: ecs.NewQuery1[Map](h.World()), cuts: map[cutKey][]*assets.Image{},
	}
	s.maps = pack.Register(h, pack.Component[Map]{
		Key: "tilemap", Doc: "Layers of tiles, from lists, from text or from a Tiled map.",
		OnAdd: func(e ecs.Entity, m *Map) error {
			if m.built != nil && m.built.owner == e {
				return nil
			}
			m.built = nil
			return s.build(e, m)
		},
		OnChange: s.build,
		OnRemove: func(_ ecs.Entity, m *Map) { s.clear(m.built) },
	})
	s.installObjects()
	if s.renderer != nil {
		pack.Render.On(h, s.draw)
	}
	s.registerCommands()
	pack.Provide(h, s)
	pack.Provide[pack.SolidGrid](h, s)
	return nil
}

// need returns the entity's map. It builds one that is asked for before its own OnAdd, as by another
// component of the same scene.
func (s *System) need(e ecs.Entity) (*Map, error) {
	m, err := pack.Need[Map](s.host, e)
	if err != nil || m.built != nil {
		return m, err
	}
	if err := s.build(e, m); err != nil {
		return nil, err
	}
	return pack.Need[Map](s.host, e)
}

// SetLayer replaces all of a layer's cells with a copy of tiles, row by row, and keeps its other fields.
// A layer that the map lacks is added in front. On an error nothing changes.
func (s *System) SetLayer(e ecs.Entity, layer string, width int, tiles []Tile) error {
	m, err := s.need(e)
	if err != nil {
		return err
	}
	draft := *m
	if err := cmp.Or(draft.putTiles(layer, width, slices.Clone(tiles)).check(&m.built.kinds), draft.checkSize()); err != nil {
		return fmt.Errorf("layer %q: %w", layer, err)
	}
	*m = draft
	return nil
}

// SetTile changes one cell of a layer.
func (s *System) SetTile(e ecs.Entity, layer string, column, row int, tile Tile) error {
	m, err := s.need(e)
	if err != nil {
		return err
	}
	l, err := m.needLayer(layer)
	if err = cmp.Or(err, m.built.kinds.check(tile)); err != nil {
		return err
	}
	i, inside := l.index(column, row)
	if !inside {
		return fmt.Errorf("column %d, row %d is outside layer %q, which is %d by %d from column %d, row %d", column, row, layer, l.Width, l.Height(), l.Column, l.Row)
	}
	l.Tiles[i] = tile
	return nil
}

// Tile returns what is in a cell of a layer, which is 0 outside it.
func (s *System) Tile(e ecs.Entity, layer string, column, row int) (Tile, error) {
	m, err := s.need(e)
	if err != nil {
		return 0, err
	}
	l, err := m.needLayer(layer)
	if err != nil {
		return 0, err
	}
	return l.At(column, row), nil
}

// TileImage returns a tile's picture, without its flips, or nil if it has none.
func (s *System) TileImage(e ecs.Entity, tile Tile) *assets.Image {
	if m, err := s.need(e); err == nil {
		if k := m.built.kinds.get(tile); k != nil {
			return k.imageAt(s.host.Time())
		}
	}
	return nil
}

// CellAt returns the cell under a point of the world. It need not be in any layer.
func (s *System) CellAt(e ecs.Entity, point pack.Vec) (column, row int) {
	m, err := s.need(e)
	if err != nil {
		return 0, 0
	}
	world := s.transforms.World(e)
	p := toLocal(&world, point)
	index := func(v float64) int {
		if math.IsNaN(v) {
			return 0
		}
		return int(min(max(math.Floor(v), math.MinInt32), math.MaxInt32))
	}
	return index(p.X / m.TileSize.X), index(p.Y / m.TileSize.Y)
}

// CellCenter returns the middle of a cell, in the world.
func (s *System) CellCenter(e ecs.Entity, column, row int) pack.Vec {
	m, err := s.need(e)
	if err != nil {
		return pack.Vec{}
	}
	world := s.transforms.World(e)
	return world.Apply(pack.V(float64(column)+0.5, float64(row)+0.5).Mul(m.TileSize))
}

// Bounds returns the part of the world that the map's cells cover, which suits a camera's limits.
func (s *System) Bounds(e ecs.Entity) pack.Rect {
	m, err := s.need(e)
	if err != nil {
		return pack.Rect{}
	}
	var corners []pack.Vec
	for _, l := range m.Layers {
		if len(l.Tiles) > 0 {
			corner := pack.V(float64(l.Column), float64(l.Row)).Mul(m.TileSize).Add(l.Offset)
			corners = append(corners, corner, corner.Add(pack.V(float64(l.Width), float64(l.Height())).Mul(m.TileSize)))
		}
	}
	world := s.transforms.World(e)
	return rectToWorld(&world, around(corners...))
}
