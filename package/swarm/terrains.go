package swarm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

var errNoGrid = errors.New("the scene has no tile map and no nav_grid to find a way on")

// terrains keeps a [terrain] for each grid that is in use, and sees that each is up to date when it is asked for.
// They are only a cache: each always holds what reading its grid afresh would give.
type terrains struct {
	host       *pack.Host
	transforms *transform.System
	tiles      *tilemap.System // may be nil
	maps       *roster[tilemap.Map]
	grids      *roster[NavGrid]
	edits      *ecs.Store[costEdits]

	byEntity   map[ecs.Entity]*terrain
	placements []placement // of every map and grid, when last looked at
	spare      []placement
	main       ecs.Entity // the scene's grid; zero if there is none

	// Each change gets a number that is never used again, and a restore brings back the number of its moment. If that is the
	// one that the cache has, no grid has changed since, and a game that rewinds in every frame need not read them all again.
	revision     revision
	lastRevision uint64
	cached       uint64
}

type revision struct {
	number uint64 `keep:"-"`
}

// placement is where a map or a grid is. Nothing says when one moves, so these are compared.
type placement struct {
	entity          ecs.Entity
	position, scale pack.Vec
	rotation        float64
	bounds          pack.Rect // of a map's cells
}

func installTerrains(h *pack.Host) *terrains {
	ts := &terrains{
		host: h, transforms: transform.From(h), tiles: tilemap.From(h), byEntity: map[ecs.Entity]*terrain{},
		maps: newRoster[tilemap.Map](h), grids: newRoster[NavGrid](h), edits: ecs.StoreOf[costEdits](h.World()),
	}
	check := func(e ecs.Entity, g *NavGrid) error { return g.check(ts.maps.Get(e)) }
	pack.Register(h, pack.Component[NavGrid]{
		Key: "nav_grid", Doc: "A grid of the game's own to find ways on, or the costs of the entity's tile map.",
		OnAdd: check, CheckChange: check,
		OnChange: func(ecs.Entity, *NavGrid) error {
			ts.allChanged()
			return nil
		},
	})
	pack.KeepComponent[costEdits](h, "costs")
	pack.Keep(h, "revision", &ts.revision)
	changed := func(ecs.Entity) { ts.allChanged() }
	ts.maps.OnAdd(changed)
	ts.grids.OnAdd(changed)
	ts.grids.OnReplace(changed)
	pack.SolidsChanged.On(h, func(area pack.Rect) {
		ts.nextRevision()
		for _, t := range ts.byEntity {
			t.noteChanged(area)
		}
	})
	pack.Restored.On(h, func(struct{}) {
		if ts.revision.number != ts.cached {
			ts.cached = ts.revision.number
			ts.markAllStale()
		}
	})
	return ts
}

func (ts *terrains) nextRevision() {
	ts.lastRevision++
	ts.revision.number, ts.cached = ts.lastRevision, ts.lastRevision
}

func (ts *terrains) allChanged() {
	ts.nextRevision()
	ts.markAllStale()
}

// markAllStale has every terrain read again in full, and drops those whose grids have gone.
func (ts *terrains) markAllStale() {
	for e, t := range ts.byEntity {
		t.stale = true
		if !ts.maps.Has(e) && !ts.grids.Has(e) {
			delete(ts.byEntity, e)
		}
	}
}

// get returns the terrain of an entity's map or grid, or the scene's for zero.
func (ts *terrains) get(e ecs.Entity) (*terrain, error) {
	ts.survey()
	if e == 0 {
		e = ts.main
	}
	if e == 0 {
		return nil, errNoGrid
	}
	if err := ts.host.Check(e); err != nil {
		return nil, err
	}
	if !ts.maps.Has(e) && !ts.grids.Has(e) {
		return nil, fmt.Errorf("%s has no tilemap and no nav_grid to find a way on", ts.host.Describe(e))
	}
	t := ts.byEntity[e]
	if t == nil {
		t = &terrain{entity: e, stale: true}
		ts.byEntity[e] = t
	}
	if err := ts.refresh(t); err != nil {
		t.stale = true
		return nil, fmt.Errorf("the grid of %s: %w", ts.host.Describe(e), err)
	}
	return t, nil
}

// getIfAny is get, but for zero it returns nil and no error if the scene has no grid.
func (ts *terrains) getIfAny(e ecs.Entity) (*terrain, error) {
	t, err := ts.get(e)
	if errors.Is(err, errNoGrid) {
		return nil, nil
	}
	return t, err
}

// resolve returns the entity that a reference to a grid names, which is zero if it is empty.
func (ts *terrains) resolve(grid pack.Ref) (ecs.Entity, error) {
	e := grid.Resolve(ts.host)
	if e == 0 && grid.Name != "" {
		return 0, fmt.Errorf("the grid is %q, and no entity has that name", grid.Name)
	}
	if e == 0 {
		return grid.Entity, nil // get refuses one that has been destroyed
	}
	return e, nil
}

// survey notices the maps and grids that have come, gone or moved, and chooses the scene's.
func (ts *terrains) survey() {
	now := ts.spare[:0]
	ts.spare = nil // asking about a new map builds it, which spawns its entities, whose scripts may come back here
	for _, e := range ts.maps.list() {
		now = append(now, placement{entity: e})
	}
	for _, e := range ts.grids.list() {
		now = append(now, placement{entity: e})
	}
	for i := range now {
		p := &now[i]
		if ts.tiles != nil && ts.maps.Has(p.entity) {
			p.bounds = ts.tiles.Bounds(p.entity)
		}
		world := ts.transforms.World(p.entity)
		p.position, p.scale, p.rotation = world.Position, world.Scale, world.Rotation
	}
	if !slices.Equal(now, ts.placements) {
		ts.markAllStale()
	}
	ts.placements, ts.spare = now, ts.placements
	ts.main = ts.chooseMain()
}

// chooseMain returns the grid that says it is the main one, or else the largest tile map, or else the first grid.
func (ts *terrains) chooseMain() (main ecs.Entity) {
	largest := 0.0
	for _, p := range ts.placements {
		grid, area := ts.grids.Get(p.entity), p.bounds.W*p.bounds.H
		switch {
		case grid != nil && grid.Main:
			return p.entity
		case area > largest:
			main, largest = p.entity, area
		case main == 0 && !ts.maps.Has(p.entity):
			main = p.entity
		}
	}
	return main
}
