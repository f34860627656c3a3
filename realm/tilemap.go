package realm

import (
	"cmp"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap"
)

// drawnMap is what was last written to a tilemap, or reported as impossible to write.
type drawnMap struct {
	area   *area `keep:"-"`
	entity ecs.Entity
}

// tilemapStale reports whether the tilemap must be written: the party is on another map, or the entity was replaced.
func (s *System) tilemapStale(eg *entityGame) bool {
	if eg.setup.MapEntity == (pack.Ref{}) {
		return false
	}
	if eg.drawn.area != eg.game.at.area {
		return true
	}
	return !s.host.World().Alive(eg.drawn.entity) && eg.setup.MapEntity.Resolve(s.host) != 0
}

// writeTilemap puts the party's map into the tilemap, in one write.
func (s *System) writeTilemap(eg *entityGame) error {
	current := eg.game.at.area
	entity := eg.setup.MapEntity.Resolve(s.host)
	eg.drawn = drawnMap{area: current, entity: entity} // even if it fails, so that a failure is reported once
	tilemaps := tilemap.From(s.host)
	if tilemaps == nil {
		return fmt.Errorf("it needs the package %s", tilemap.Name)
	}
	if entity == 0 {
		return fmt.Errorf("there is no entity %q", eg.setup.MapEntity.Name)
	}
	layer := eg.setup.MapLayer
	if m := ecs.Get[tilemap.Map](s.host.World(), entity); layer == "" && m != nil && len(m.Layers) > 0 {
		layer = m.Layers[0].Name
	}
	tiles := make([]tilemap.Tile, len(current.tiles))
	for i, t := range current.tiles {
		tiles[i] = tilemap.Tile(t.gid)
	}
	return tilemaps.SetLayer(entity, cmp.Or(layer, "ground"), current.width, tiles)
}

// tryWriteTilemap lets a script see the new map as soon as its command returns. The tilemap may not exist yet, so a
// failure is not reported here: the system tries again before the frame is drawn.
func (s *System) tryWriteTilemap(eg *entityGame) {
	if s.host.Resuming() || !s.tilemapStale(eg) { // a save holds the tilemap
		return
	}
	if err := s.writeTilemap(eg); err != nil {
		eg.drawn = drawnMap{}
	}
}

// addTilemapSystem adds the system that brings every stale tilemap up to date before a frame is drawn.
func (s *System) addTilemapSystem() {
	const priority = -1000 // early in the phase, so that the systems after it see the new map
	setups := ecs.NewQuery1[Setup](s.host.World())
	s.host.System("realm", pack.PhasePreRender, priority, func(float64) {
		for e := range setups.All() {
			eg := s.games[e]
			if eg == nil || !s.tilemapStale(eg) {
				continue
			}
			if err := s.writeTilemap(eg); err != nil {
				s.host.Report(fmt.Errorf("%s: realm_game: map_entity: showing the map %q: %w", s.host.Describe(e), eg.drawn.area.id, err))
			}
		}
	})
}
