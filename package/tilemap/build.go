package tilemap

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"weak"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
)

// builtMap is what the package has worked out from a [Map]'s fields. Once it is built, only its last three change.
type builtMap struct {
	owner ecs.Entity `keep:"memory"` // that it was built for; zero if the build failed

	// What the map said at the time, to tell what a later write has changed.
	file        pack.Asset      `keep:"memory"`
	level       string          `keep:"memory"`
	rows        []string        `keep:"-"`
	legendTiles map[string]Tile `keep:"-"` // that the legend's characters stood for

	table     tileTable     `keep:"-"`
	walls     []wall        `keep:"constant"`
	wallIndex *wallIndex    `keep:"-"`
	cellParts [][]pack.Vec  `keep:"-"` // the shape of a cell, as a tile's parts are given
	outlines  *outlineCache `keep:"-"`
	source    *tiled.Map    `keep:"-"` // as it was read, for a reload to compare with; nil if there is no file

	// What it was made from, to tell whether a saved file matters.
	files  map[string]bool                       `keep:"-"`
	images map[string]weak.Pointer[assets.Image] `keep:"-"`

	reloadFailed bool              `keep:"-"`
	visibility   []layerVisibility `keep:"memory"`
	spawned      []ecs.Entity
}

// build checks a new or changed map, and makes its builtMap. If the map is new, or its file or rows have changed,
// it is a new level: the cells are laid out again, and its entities take the place of the old level's.
func (s *System) build(e ecs.Entity, current *Map) error {
	old := current.built
	newLevel := old == nil || !old.isOfFile(current) || !slices.Equal(old.rows, current.Rows)
	draft := *current // so that an error leaves the map as it was
	draft.built = &builtMap{owner: e, file: draft.Path, level: draft.Level, rows: slices.Clone(draft.Rows)}
	spawns, err := s.prepare(&draft, old, newLevel)
	if err != nil {
		return err
	}
	if err := draft.indexWalls(); err != nil {
		return err
	}
	s.replace(e, current, draft)
	if old != nil && !newLevel {
		draft.built.spawned = old.spawned
		return nil
	}
	s.destroySpawned(old)
	err = s.spawnAll(e, draft.built, spawns)
	if old != nil { // the old level has gone, so the write cannot be undone, and an error can only be reported
		s.host.Report(err)
		return nil
	}
	if err != nil {
		s.destroySpawned(draft.built)
		draft.built.owner = 0 // if needMap called this, OnAdd is still to come: make it try again, and fail
	}
	return err
}

// isOfFile reports whether a map names the file and the level that this was built from.
func (b *builtMap) isOfFile(m *Map) bool { return b.file == m.Path && b.level == m.Level }

// replace puts a map that is built in the place of an entity's, and tells those who keep track of solids.
func (s *System) replace(e ecs.Entity, current *Map, next Map) {
	s.solidsChanged(e, current)
	*current = next
	s.solidsChanged(e, current)
	s.index.Moved(e)
}

// isFromSave reports whether a map has just been loaded, and so has only the saved part of its builtMap.
func (s *System) isFromSave(m *Map) bool {
	return s.host.Resuming() && m.built != nil && m.built.owner == 0
}

// resume works out again what a save leaves out of a map. Its cells and the level's entities stay as they were saved.
func (s *System) resume(e ecs.Entity, saved *Map) error {
	draft := *saved
	draft.Layers = nil
	draft.built = &builtMap{owner: e, file: draft.Path, level: draft.Level, rows: slices.Clone(draft.Rows), spawned: saved.built.spawned}
	if _, err := s.prepare(&draft, nil, true); err != nil {
		return err
	}
	draft.Layers = saved.Layers
	draft.built.visibility = visibilityOf(saved.Layers)
	draft.built.walls = saved.built.walls
	if err := cmp.Or(draft.indexWalls(), s.checkLayers(&draft)); err != nil {
		return err
	}
	*saved = draft
	return nil
}

// prepare fills in a draft of a map and checks it. It spawns nothing, but returns what a new level has to spawn.
// old is nil for a map that has just been added.
func (s *System) prepare(m *Map, old *builtMap, newLevel bool) (spawns []plannedSpawn, err error) {
	s.pruneCutCache()
	m.built.outlines = &outlineCache{}
	if m.Path != "" {
		spawns, err = s.addTiledFile(m, old, newLevel)
	} else {
		err = s.addTileset(m)
	}
	if err != nil {
		return nil, err
	}
	m.built.images = s.imagesOf(m)
	layout := m.cellShape()
	m.built.cellParts = [][]pack.Vec{layout.Corners()}
	solidsErr := m.markSolids()
	legendErr := s.addLegend(m)
	if err := cmp.Or(solidsErr, legendErr); err != nil {
		return nil, err
	}
	rowSpawns, err := s.applyRows(m, old, newLevel)
	if err != nil {
		return nil, err
	}
	if err := s.checkLayers(m); err != nil {
		return nil, err
	}
	return append(spawns, rowSpawns...), nil
}

// checkLayers checks the map's size, and each layer's cells and picture.
func (s *System) checkLayers(m *Map) error {
	if err := m.checkSize(); err != nil {
		return err
	}
	for i := range m.Layers {
		l := &m.Layers[i]
		err := s.checkLayer(m, l)
		if err == nil {
			continue
		}
		if m.Path != "" {
			return fmt.Errorf("%s: layer %q: %w", m.Path, l.Name, err)
		}
		return fmt.Errorf("layer %q: %w", l.Name, err)
	}
	return nil
}

func (s *System) checkLayer(m *Map, l *Layer) error {
	if err := l.check(&m.built.table); err != nil {
		return err
	}
	if l.TileSize != (pack.Vec{}) && !m.Orientation.isOrthogonal() {
		return errors.New("only a layer of an orthogonal map can have a tile size of its own")
	}
	picture := string(l.Image)
	if art := m.artOf(l); art != nil && art.Backdrop != nil {
		picture = art.Backdrop.Path
	}
	if picture == "" || s.library == nil {
		return nil
	}
	_, err := s.library.Image(picture)
	return err
}
