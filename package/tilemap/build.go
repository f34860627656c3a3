package tilemap

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
	"github.com/jengine-go/jengine/package/transform"
)

const maxSpawns = tiled.MaxObjects

// built is what a map's fields led to.
type built struct {
	owner ecs.Entity
	file  pack.Asset
	rows  []string
	tiles map[string]Tile // that the legend's characters stand for

	kinds   kinds
	walls   []wall
	source  *tiled.Map // without its layers; nil if there is no file
	spawned []ecs.Entity
}

// spawn makes one of a level's entities.
type spawn struct {
	place string
	make  func(owner ecs.Entity) (ecs.Entity, error)
}

// build checks a new or changed map. The level is laid out afresh only if its file or rows have changed.
func (s *System) build(e ecs.Entity, current *Map) error {
	m, old := *current, current.built
	fresh := old == nil || old.file != m.Path || !slices.Equal(old.rows, m.Rows)
	m.built = &built{owner: e, file: m.Path, rows: slices.Clone(m.Rows)}
	spawns, err := s.prepare(&m, old, fresh)
	if err != nil {
		return err
	}
	*current = m
	if old != nil && !fresh {
		m.built.spawned = old.spawned
		return nil
	}
	s.clear(old)
	err = s.populate(e, m.built, spawns)
	if old != nil { // the old level has gone, so the write cannot be undone
		s.host.Report(err)
		return nil
	}
	if err != nil {
		s.clear(m.built)
		m.built.owner = 0 // so that OnAdd tries again, and fails
	}
	return err
}

func (s *System) prepare(m *Map, old *built, fresh bool) (spawns []spawn, err error) {
	s.forgetCuts()
	ks := &m.built.kinds
	if m.Path != "" {
		spawns, err = s.addFile(m, old, fresh)
	} else {
		err = s.addTileset(m, ks)
	}
	if err != nil {
		return nil, err
	}
	if !(m.TileSize.X >= 1 && m.TileSize.Y >= 1) {
		return nil, fmt.Errorf("the tile size is %v, and must be at least (1, 1)", m.TileSize)
	}
	if err := cmp.Or(m.markSolids(ks), s.addLegend(m, ks)); err != nil {
		return nil, err
	}
	if fresh && (len(m.Rows) > 0 || old != nil && len(old.rows) > 0) {
		more, err := s.fillRows(m)
		if err != nil {
			return nil, err
		}
		spawns = append(spawns, more...)
	} else if !fresh {
		if err := m.followLegend(old.tiles); err != nil {
			return nil, err
		}
	}
	if err := m.checkSize(); err != nil {
		return nil, err
	}
	for i := range m.Layers {
		l := &m.Layers[i]
		if err = l.check(ks); err == nil && l.Image != "" && s.library != nil {
			_, err = s.library.Image(string(l.Image))
		}
		if err != nil && m.Path != "" {
			return nil, fmt.Errorf("%s: layer %q: %w", m.Path, l.Name, err)
		} else if err != nil {
			return nil, fmt.Errorf("layer %q: %w", l.Name, err)
		}
	}
	return spawns, nil
}

func (s *System) populate(e ecs.Entity, b *built, spawns []spawn) error {
	for _, next := range spawns {
		made, err := next.make(e)
		if err != nil {
			return fmt.Errorf("%s: %w", next.place, err)
		}
		b.spawned = append(b.spawned, made)
		if m := s.maps.Get(e); m == nil || m.built != b { // what was spawned has replaced the level
			s.clear(b)
			break
		}
	}
	return nil
}

// clear destroys what a level spawned.
func (s *System) clear(b *built) {
	if b == nil {
		return
	}
	spawned := b.spawned
	b.spawned = nil
	for _, e := range spawned {
		if !s.host.Persistent(e) {
			s.host.Destroy(e)
		}
	}
}

// placement is a part that moves an entity, and keeps what else its own transform says.
type placement struct {
	at, scale   pack.Vec
	rotation, z float64
}

func (p placement) AddTo(h *pack.Host, e ecs.Entity) {
	t := transform.At(0, 0)
	if own := ecs.Get[transform.Transform](h.World(), e); own != nil {
		t = *own
	}
	t.Position, t.Scale, t.Rotation, t.Z = p.at, t.Scale.Mul(p.scale), t.Rotation+p.rotation, t.Z+p.z
	t.AddTo(h, e)
}
