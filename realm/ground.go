package realm

import (
	"cmp"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap"
)

// drawing is what was last written to a tilemap, or reported as impossible to write.
type drawing struct {
	area   *area
	entity ecs.Entity
}

func (s *System) stale(p *play) bool {
	if p.setup.MapEntity == (pack.Ref{}) {
		return false
	}
	if p.drawn.area != p.game.at.area {
		return true
	}
	return !s.host.World().Alive(p.drawn.entity) && p.setup.MapEntity.Resolve(s.host) != 0
}

// draw puts the party's map into the tilemap, in one write.
func (s *System) draw(p *play) error {
	a, e, maps := p.game.at.area, p.setup.MapEntity.Resolve(s.host), tilemap.From(s.host)
	if p.drawn = (drawing{a, e}); maps == nil {
		return fmt.Errorf("it needs the package %s", tilemap.Name)
	}
	if e == 0 {
		return fmt.Errorf("there is no entity %q", p.setup.MapEntity.Name)
	}
	layer := p.setup.MapLayer
	if m := ecs.Get[tilemap.Map](s.host.World(), e); layer == "" && m != nil && len(m.Layers) > 0 {
		layer = m.Layers[0].Name
	}
	tiles := make([]tilemap.Tile, len(a.tiles))
	for i, t := range a.tiles {
		tiles[i] = tilemap.Tile(t.gid)
	}
	return maps.SetLayer(e, cmp.Or(layer, "ground"), a.width, tiles)
}

// drawEarly lets a script see the new map as soon as its command returns. The tilemap may be yet to be built,
// so a failure is left for the frame's own try.
func (s *System) drawEarly(p *play) {
	if s.stale(p) && s.draw(p) != nil {
		p.drawn = drawing{}
	}
}

func (s *System) keepDrawn() {
	setups := ecs.NewQuery1[Setup](s.host.World())
	s.host.System("realm", pack.PhasePreRender, -1000, func(float64) {
		for e := range setups.All() {
			if p := s.plays[e]; p != nil && s.stale(p) {
				if err := s.draw(p); err != nil {
					s.host.Report(fmt.Errorf("%s: realm_game: map_entity: showing the map %q: %w", s.host.Describe(e), p.drawn.area.id, err))
				}
			}
		}
	})
}
