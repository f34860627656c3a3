// Package ldtk reads the projects of the LDtk editor, from version 1.0. It gives each level as a [tiled.Map].
// It reads no images. Every path that it gives starts at the root of the file system.
package ldtk

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	maxFileBytes = 32 << 20
	maxLevels    = 1 << 16
	maxSide      = 8192 // pixels, of a cell or a tileset
)

// allLevels, as the name of a level, stands for all of a world's.
const allLevels = "*"

// IsAllLevels reports whether a name that is given to [Project.Find] stands for a whole world.
func IsAllLevels(name string) bool {
	return name == allLevels || strings.HasSuffix(name, "/"+allLevels)
}

// Project is a project's definitions, and the list of its levels. Levels can be read from it again and again.
type Project struct {
	Places []Place // in the file's order

	path        string
	defaultGrid int
	layers      map[int]*layerDef
	entities    map[int]*entityDef
	tilesets    map[int]*tileset
}

// Place says where a level is in its world.
type Place struct {
	Name, IID, World string
	Position, Size   tiled.Point
	Depth            int
	File             string // that holds its layers, if the project does not

	raw json.RawMessage
}

// Open reads a project's file, but none of its levels' layers.
func Open(files fs.FS, name string) (*Project, error) {
	var def projectFile
	if err := readJSON(files, name, &def); err != nil {
		return nil, err
	}
	p := &Project{path: plaindata.CleanPath(name), defaultGrid: def.DefaultGridSize}
	if err := p.fill(&def); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p, nil
}

func (p *Project) fill(def *projectFile) error {
	if def.JSONVersion == "" {
		return errors.New(`this is no LDtk project: it has no "jsonVersion"`)
	}
	if strings.HasPrefix(def.JSONVersion, "0.") {
		return fmt.Errorf("it is from LDtk %s: open it in LDtk 1.0 or later, and save it", def.JSONVersion)
	}
	p.layers = map[int]*layerDef{}
	for i, layer := range def.Defs.Layers {
		p.layers[layer.UID] = &def.Defs.Layers[i]
	}
	p.entities = map[int]*entityDef{}
	for i, entity := range def.Defs.Entities {
		p.entities[entity.UID] = &def.Defs.Entities[i]
	}
	if err := p.numberTilesets(def.Defs.Tilesets); err != nil {
		return err
	}
	for _, world := range append(def.Worlds, def.worldFile) {
		if err := p.addWorld(&world); err != nil {
			return err
		}
	}
	if len(p.Places) == 0 {
		return errors.New("the project has no levels")
	}
	return nil
}

// addWorld lists a world's levels. Those of a linear world have no place in the file, and are laid end to end.
func (p *Project) addWorld(world *worldFile) error {
	if len(p.Places)+len(world.Levels) > maxLevels {
		return fmt.Errorf("the project has more than %d levels", maxLevels)
	}
	var next tiled.Point
	for i, raw := range world.Levels {
		var level levelHeader
		if err := decode(raw, &level); err != nil {
			return fmt.Errorf("level %d: %w", i, err)
		}
		place := Place{
			Name: level.Identifier, IID: level.IID, World: world.Identifier, Depth: level.WorldDepth, raw: raw,
			Position: next, Size: tiled.Point{X: float64(level.PxWid), Y: float64(level.PxHei)},
			File: tiled.ResolvePath(p.path, level.ExternalRelPath),
		}
		switch world.WorldLayout {
		case "LinearHorizontal":
			next.X += place.Size.X
		case "LinearVertical":
			next.Y += place.Size.Y
		default:
			place.Position = tiled.Point{X: float64(level.WorldX), Y: float64(level.WorldY)}
		}
		p.Places = append(p.Places, place)
	}
	return nil
}

// Find returns the levels that a name stands for: a level's identifier or iid, "" for the first, or "*" for those of the
// first world. In a project of several worlds, a world's identifier and a slash may come first.
func (p *Project) Find(name string) ([]Place, error) {
	world, level, hasWorld := strings.Cut(name, "/")
	if !hasWorld {
		world, level = p.Places[0].World, name
	}
	if level == allLevels {
		found := slices.DeleteFunc(slices.Clone(p.Places), func(place Place) bool { return place.World != world })
		if len(found) > 0 {
			return found, nil
		}
	}
	var known []string
	for _, place := range p.Places {
		named := level == "" || level == place.Name || level == place.IID
		if named && (!hasWorld || place.World == world) {
			return []Place{place}, nil
		}
		if hasWorld {
			known = append(known, place.World+"/"+place.Name)
		} else {
			known = append(known, place.Name)
		}
	}
	return nil, fmt.Errorf("%s: unknown level %q%s", p.path, name, plaindata.Hint(name, known))
}

// Members returns some levels as the members of a world.
func (p *Project) Members(places []Place) []tiled.Member {
	members := make([]tiled.Member, len(places))
	for i, place := range places {
		members[i] = tiled.Member{
			Name: place.Name, IID: place.IID, Path: p.path, Level: place.Name, Position: place.Position, Size: place.Size, Depth: place.Depth,
		}
		if place.World != "" {
			members[i].Level = place.World + "/" + place.Name
		}
	}
	return members
}
