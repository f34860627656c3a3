package tilemap

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	// maxScannedMaps is how many maps are simply looked at in turn, which also sees a position that was just written.
	maxScannedMaps = 8
	// indexSlack, in pixels, keeps rounding from hiding what only touches an area.
	indexSlack = 1.0
)

// mapIndex remembers where in the world each map is, so that a search visits only those that are near.
// It is the package's [pack.SolidIndex], and only a cache: all of it is worked out from the components.
type mapIndex struct {
	system *System
	places map[ecs.Entity]box
	boxes  boxIndex[ecs.Entity]

	// Places are looked up only by the next search, so that it finds a map that was spawned and then put in its place.
	moved    []ecs.Entity
	allMoved bool
}

func newMapIndex(s *System) *mapIndex {
	index := &mapIndex{system: s, places: map[ecs.Entity]box{}}
	s.maps.OnRemove(index.remove)
	pack.FrameEnd.On(s.host, func(float64) { index.AllMayHaveMoved() }) // so that moved stays short if nothing searches
	pack.Restored.On(s.host, func(struct{}) {
		clear(index.places)
		index.boxes.clear()
		index.AllMayHaveMoved()
	})
	return index
}

func (index *mapIndex) AllMayHaveMoved() {
	index.allMoved = true
	index.moved = index.moved[:0]
}

func (index *mapIndex) Moved(e ecs.Entity) {
	if !index.allMoved && index.system.maps.Has(e) {
		index.moved = append(index.moved, e)
	}
}

func (index *mapIndex) AppendSolids(into []pack.Solid, area pack.Rect) []pack.Solid {
	s := index.system
	if s.countMaps() <= maxScannedMaps {
		return s.AppendSolids(into, area)
	}
	index.refresh()
	collector := solidCollector{found: into, area: area}
	for _, e := range index.boxes.find(area) {
		s.collect(&collector, e)
	}
	return collector.found
}

// refresh looks up the places of the maps that may have moved.
func (index *mapIndex) refresh() {
	if index.allMoved {
		index.system.eachMap(index.update)
	}
	for _, e := range index.moved {
		index.update(e)
	}
	index.allMoved = false
	index.moved = index.moved[:0]
}

func (index *mapIndex) update(e ecs.Entity) {
	m := index.system.maps.Get(e)
	if m == nil || m.built == nil {
		return
	}
	world := index.system.transforms.World(e)
	now := boxAround(grown(rectToWorld(&world, m.solidExtent(&world)), indexSlack))
	if before, known := index.places[e]; known && before == now {
		return
	}
	index.remove(e)
	index.places[e] = now
	index.boxes.add(e, now)
}

func (index *mapIndex) remove(e ecs.Entity) {
	if before, known := index.places[e]; known {
		index.boxes.remove(e, before)
		delete(index.places, e)
	}
}

// solidExtent returns a rectangle of the map's space that holds all of it that could block.
func (m *Map) solidExtent(world *transform.Transform) pack.Rect {
	extent := m.cellExtent()
	if len(m.built.walls) > 0 {
		extent = union(m.built.wallIndex.extent, extent)
	}
	return grown(extent, m.searchMargin(world))
}
