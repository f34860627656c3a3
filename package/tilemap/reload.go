package tilemap

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"weak"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// notingFS notes the name of every file that is asked for, whether it is there or not.
type notingFS struct {
	files fs.FS
	names map[string]bool
}

func (n notingFS) Open(name string) (fs.File, error) {
	n.names[name] = true
	return n.files.Open(name)
}

// noting returns the project's assets, which may be nil, such that what is read from them is added to the map's files.
func (b *builtMap) noting(files fs.FS) fs.FS {
	if b.files == nil {
		b.files = map[string]bool{}
	}
	if files == nil {
		return nil
	}
	return notingFS{files: files, names: b.files}
}

// imagePaths returns the images that a map cuts or copies, and so does not look up as it is drawn.
func (m *Map) imagePaths() []string {
	source := m.built.source
	if source == nil {
		return []string{string(m.Tileset)}
	}
	var paths []string
	for i := range source.Tilesets {
		paths = append(paths, source.Tilesets[i].Image.Path)
		for _, tile := range source.Tilesets[i].Tiles {
			paths = append(paths, tile.Image.Path)
		}
	}
	for i := range source.Layers {
		paths = append(paths, source.Layers[i].Image.Path)
		for _, o := range source.Layers[i].Objects {
			if o.Picture != nil {
				paths = append(paths, o.Picture.Path)
			}
		}
	}
	return paths
}

// imagesOf returns what the library has now for a map's images. It makes a new one of each that is saved.
func (s *System) imagesOf(m *Map) map[string]weak.Pointer[assets.Image] {
	images := map[string]weak.Pointer[assets.Image]{}
	for _, file := range m.imagePaths() {
		if _, known := images[file]; !known && file != "" && s.library != nil {
			img, _ := s.library.Image(file) // nil if it cannot be read, which building the map reports
			images[file] = weak.Make(img)
		}
	}
	return images
}

// fileSaved reloads the maps that were made from a file.
func (s *System) fileSaved(file string) {
	delete(s.projects, file)
	clear(s.sharedTiles)
	var owners []ecs.Entity
	s.eachMap(func(e ecs.Entity) { owners = append(owners, e) })
	slices.Sort(owners)
	for _, e := range owners {
		m := s.maps.Get(e)
		if m == nil || m.built == nil { // an earlier reload has destroyed it
			continue
		}
		var err error
		mayMatchPattern := m.isWorld() && m.built.files[path.Dir(file)]
		switch {
		case m.built.files[file] || mayMatchPattern || m.built.reloadFailed:
			err = s.reload(e, m, true)
		case maps.Equal(m.built.images, s.imagesOf(m)):
		case m.built.source != nil:
			err = s.reload(e, m, false)
		default:
			err = s.build(e, m)
		}
		if err != nil {
			s.host.Report(fmt.Errorf("%w; the old map stays", err))
		}
	}
}

// reload makes a map from a file anew, and keeps what the game has done to it. Without reread, only its images are new.
func (s *System) reload(e ecs.Entity, current *Map, reread bool) error {
	before := *current
	before.built.reloadFailed = true // the cure may be in any file: an image or a prefab that is missing, say
	draft, spawns, err := s.draftReloaded(&before, reread)
	if err != nil {
		return err
	}
	change := objectChange{kept: before.built.spawned}
	if reread {
		change = s.compareObjects(&before, &draft, spawns)
	}
	s.replace(e, current, draft)
	err = s.spawnAll(e, draft.built, change.spawns)
	current = s.maps.Get(e)
	if current == nil || current.built != draft.built { // an entity that was spawned has taken the map away
		s.destroySpawned(before.built)
		return err
	}
	if err != nil {
		s.destroySpawned(draft.built)
		current = s.maps.Get(e)
		if current != nil {
			s.replace(e, current, before)
		}
		return err
	}
	before.built.reloadFailed = false // a snapshot may bring it back
	draft.built.spawned = slices.Concat(change.kept, draft.built.spawned)
	draft.built.visibility = before.built.visibility
	s.followVisibility(current, false) // as when the file is first read
	s.finishChange(change)
	return nil
}

// draftReloaded returns the checked map that is to take another's place, and a plan for each of its objects.
func (s *System) draftReloaded(before *Map, reread bool) (draft Map, spawns []plannedSpawn, err error) {
	read := *before.built // the old one, but for its file, which prepare takes from it
	read.walls = nil
	if reread {
		if err := s.readFile(&read); err != nil {
			return draft, nil, err
		}
	}
	draft = *before
	draft.Layers = nil
	draft.built = &builtMap{owner: read.owner, file: read.file, level: read.level, rows: read.rows}
	if _, err := s.prepare(&draft, &read, false); err != nil {
		return draft, nil, err
	}
	oldFile := *before
	oldFile.Layers = nil
	if err := cmp.Or(s.addTiledLayers(&oldFile), s.addTiledLayers(&draft)); err != nil {
		return draft, nil, fmt.Errorf("%s: %w", draft.Path, err)
	}
	draft.keepChanges(oldFile.Layers, before.Layers)
	if err := s.checkLayers(&draft); err != nil {
		return draft, nil, err
	}
	spawns, err = s.planObjects(&draft)
	if err != nil {
		return draft, nil, fmt.Errorf("%s: %w", draft.Path, err)
	}
	draft.built.visibility = visibilityOf(draft.Layers)
	err = draft.indexWalls()
	return draft, spawns, err
}

// keepChanges takes a map with the layers of a new file, and does to them what the game had done to those of the old one.
func (m *Map) keepChanges(oldFile, played []Layer) {
	oldLayers, newLayers := layersByKey(oldFile), layersByKey(m.Layers)
	var added []Layer
	for i, key := range keysOf(played) {
		oldLayer, newLayer := oldLayers[key], newLayers[key]
		switch {
		case oldLayer == nil:
			added = append(added, played[i])
		case newLayer != nil:
			newLayer.keepSettings(oldLayer, &played[i])
			newLayer.keepCells(oldLayer, &played[i], &m.built.table)
		}
	}
	m.Layers = append(m.Layers, added...)
}

// keepSettings gives a new layer each setting that the game had changed in the old one.
func (l *Layer) keepSettings(old, played *Layer) {
	keepChanged(&l.Solid, old.Solid, played.Solid)
	keepChanged(&l.OneWay, old.OneWay, played.OneWay)
	keepChanged(&l.Ghost, old.Ghost, played.Ghost)
	keepChanged(&l.Hidden, old.Hidden, played.Hidden)
	keepChanged(&l.Z, old.Z, played.Z)
	keepChanged(&l.Offset, old.Offset, played.Offset)
	keepChanged(&l.Image, old.Image, played.Image)
	keepChanged(&l.RepeatX, old.RepeatX, played.RepeatX)
	keepChanged(&l.RepeatY, old.RepeatY, played.RepeatY)
	if !pointAtEqual(old.Color, played.Color) {
		l.Color = played.Color
	}
	if !pointAtEqual(old.Parallax, played.Parallax) {
		l.Parallax = played.Parallax
	}
}

func keepChanged[T comparable](setting *T, old, played T) {
	if played != old {
		*setting = played
	}
}

func pointAtEqual[T pack.Color | pack.Vec](a, b *T) bool {
	return a == b || (a != nil && b != nil && *a == *b)
}

// keepCells gives a new layer the tiles that the game had set, where the file has not changed and the tile is still there.
// A layer that the game had given another size is the game's, and stays whole.
func (l *Layer) keepCells(old, played *Layer, table *tileTable) {
	if played.cells() != old.cells() {
		l.Column, l.Row = played.Column, played.Row
		l.Width = played.Width
		l.Tiles = played.Tiles
		return
	}
	for i, t := range old.Tiles {
		set := played.Tiles[i]
		if set == t || table.check(set) != nil {
			continue
		}
		if at, inside := l.index(old.Column+i%old.Width, old.Row+i/old.Width); inside && l.Tiles[at] == t {
			l.Tiles[at] = set
		}
	}
}
