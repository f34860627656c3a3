package tilemap

import (
	"fmt"
	"path"
	"strings"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap/internal/ldtk"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
	"github.com/jengine-go/jengine/script/plaindata"
)

// readFile reads a map's file, and those that it refers to. The file's extension says which editor it is from.
func (s *System) readFile(built *builtMap) (err error) {
	file := string(built.file)
	files := built.noting(s.host.Assets())
	switch extension := strings.ToLower(path.Ext(file)); {
	case extension == ".world" && built.level == "":
		members, err := tiled.ReadWorld(files, file)
		if err != nil {
			return err
		}
		return built.takeWorld(members)
	case extension == ".ldtk" || extension == ".ldtkl" || built.level != "":
		return s.readLDtk(built)
	}
	built.source, err = tiled.Read(files, file)
	return err
}

func (s *System) readLDtk(built *builtMap) error {
	built.files[plaindata.CleanPath(string(built.file))] = true // even if the project is not read again
	project, err := s.openProject(string(built.file))
	if err != nil {
		return err
	}
	places, err := project.Find(built.level)
	if err != nil {
		return err
	}
	if ldtk.IsAllLevels(built.level) {
		return built.takeWorld(project.Members(places))
	}
	built.source, err = project.Read(built.noting(s.host.Assets()), places[0])
	return err
}

// openProject reads an LDtk project once, and keeps it until it is saved. So going to another level reads only that level.
func (s *System) openProject(file string) (*ldtk.Project, error) {
	switch strings.ToLower(path.Ext(file)) {
	case ".ldtkl":
		return nil, fmt.Errorf("%s: this is one of LDtk's levels: give the .ldtk file as the path, and this one's name as the level", file)
	case ".tmx", ".tmj", ".world":
		return nil, fmt.Errorf("%s: this is a file of Tiled's, and only an LDtk project has a level to choose", file)
	}
	file = plaindata.CleanPath(file)
	if project := s.projects[file]; project != nil {
		return project, nil
	}
	project, err := ldtk.Open(s.host.Assets(), file)
	s.projects[file] = project
	return project, err
}

func (b *builtMap) takeWorld(members []tiled.Member) (err error) {
	b.source, err = tiled.NewWorld(members)
	if err != nil {
		return fmt.Errorf("%s: %w", b.file, err)
	}
	return nil
}

// Level is one of the maps of a Tiled world, or one of the levels of an LDtk project.
type Level struct {
	Name   string     `doc:"A map's file name, or a level's identifier."`
	Path   pack.Asset `doc:"The path of a map that shows it alone."`
	Level  string     `doc:"The level of that map."`
	ID     string     `doc:"LDtk's iid, which a reference to an entity gives as its level."`
	Bounds pack.Rect  `doc:"From the world's origin."`
	Depth  int        `doc:"LDtk's world layer."`
}

// Levels lists what a .world or an .ldtk file holds, and spawns nothing. So a game can load only the levels that are near.
func (s *System) Levels(file string) (levels []Level, err error) {
	var members []tiled.Member
	if strings.EqualFold(path.Ext(file), ".world") {
		members, err = tiled.ReadWorld(s.host.Assets(), file)
	} else {
		members, err = s.projectMembers(file)
	}
	for _, m := range members {
		bounds := pack.Rect{X: m.Position.X, Y: m.Position.Y, W: m.Size.X, H: m.Size.Y}
		levels = append(levels, Level{Name: m.Name, Path: pack.Asset(m.Path), Level: m.Level, ID: m.IID, Bounds: bounds, Depth: m.Depth})
	}
	return levels, err
}

func (s *System) projectMembers(file string) ([]tiled.Member, error) {
	project, err := s.openProject(file)
	if err != nil {
		return nil, err
	}
	return project.Members(project.Places), nil
}
