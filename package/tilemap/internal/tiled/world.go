package tiled

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// MaxMembers is the most maps in a world.
const MaxMembers = 1024

// Member is one of the maps of a world.
type Member struct {
	Name, IID      string // IID is LDtk's
	Path, Level    string // Level is empty for a Tiled map
	Position, Size Point  // Size is zero if the world's file does not say
	Depth          int
}

// NewWorld returns a map that has no cells, and an object for each member of a world.
func NewWorld(members []Member) (*Map, error) {
	if len(members) > MaxMembers {
		return nil, fmt.Errorf("the world has %d maps, and the limit is %d", len(members), MaxMembers)
	}
	layer := NewLayer(WorldLayer)
	ids := IDs{}
	for _, member := range members {
		layer.Objects = append(layer.Objects, Object{
			ID: ids.For(member.Name), Name: member.Name, Class: "level", Shape: "point", Position: member.Position, Member: &member,
		})
	}
	return &Map{TileWidth: 1, TileHeight: 1, Layers: []Layer{layer}, IsWorld: true}, nil
}

// WorldLayer is the name of a world's only layer.
const WorldLayer = "__maps"

// NewLayer returns a layer that is drawn as it is.
func NewLayer(name string) Layer { return Layer{Name: name, Tint: white, Parallax: Point{X: 1, Y: 1}} }

// IDs gives ids to objects that have only names. An id follows from its name, so it outlasts a change to the rest of the file.
type IDs map[int]bool

// For returns an id above zero that has not been given before.
func (taken IDs) For(name string) int {
	id := int(crc32.ChecksumIEEE([]byte(name))>>2) + 1
	for tries := 0; taken[id]; tries++ {
		id = int(crc32.ChecksumIEEE(fmt.Append(nil, name, len(taken), tries))>>2) + 1
	}
	taken[id] = true
	return id
}

// worldFile is a world as Tiled's JSON has it.
type worldFile struct {
	Maps []struct {
		FileName            string `json:"fileName"`
		X, Y, Width, Height float64
	}
	Patterns []worldPattern
}

// worldPattern places each file of the world's folder by two numbers in its name.
type worldPattern struct {
	Regexp      string
	MultiplierX *float64 `json:"multiplierX"`
	MultiplierY *float64 `json:"multiplierY"`
	OffsetX     float64  `json:"offsetX"`
	OffsetY     float64  `json:"offsetY"`
	MapWidth    *float64 `json:"mapWidth"`
	MapHeight   *float64 `json:"mapHeight"`
}

// ReadWorld lists the maps of a .world file. It does not read them.
func ReadWorld(files fs.FS, name string) ([]Member, error) {
	doc, err := openDocument(files, name)
	if err != nil {
		return nil, err
	}
	members, err := membersOf(files, plaindata.CleanPath(name), doc.data)
	if err != nil {
		return nil, doc.locate(err)
	}
	return members, nil
}

func membersOf(files fs.FS, name string, data any) (members []Member, err error) {
	var def worldFile
	if err := script.DecodeWith(data, &def, script.DecodeOptions{IgnoreUnknown: true}); err != nil {
		return nil, err
	}
	for i, listed := range def.Maps {
		if listed.FileName == "" {
			return nil, errorAtItem("maps", i, errors.New(`it has no "fileName"`))
		}
		file := ResolvePath(name, listed.FileName)
		members = append(members, memberAt(file, Point{X: listed.X, Y: listed.Y}, Point{X: listed.Width, Y: listed.Height}))
	}
	for i, pattern := range def.Patterns {
		matched, err := pattern.match(files, path.Dir(name))
		if err != nil {
			return nil, errorAtItem("patterns", i, err)
		}
		members = append(members, matched...)
		if len(members) > MaxMembers {
			return nil, fmt.Errorf("the world has more than %d maps", MaxMembers)
		}
	}
	if len(members) == 0 {
		return nil, errors.New("the world lists no maps, and no file beside it matches a pattern")
	}
	return members, nil
}

// memberAt names a map for its file, without the extension.
func memberAt(file string, position, size Point) Member {
	return Member{Name: strings.TrimSuffix(path.Base(file), path.Ext(file)), Path: file, Position: position, Size: size}
}

func (p worldPattern) match(files fs.FS, folder string) (members []Member, err error) {
	pattern, err := regexp.Compile(p.Regexp)
	if err != nil {
		return nil, plaindata.At("regexp", err)
	}
	if pattern.NumSubexp() != 2 {
		return nil, plaindata.At("regexp", fmt.Errorf("it has %d groups, and needs one for x and one for y", pattern.NumSubexp()))
	}
	entries, err := fs.ReadDir(files, folder)
	if err != nil {
		return nil, err
	}
	step := Point{X: valueOr(p.MultiplierX, 1), Y: valueOr(p.MultiplierY, 1)}
	size := Point{X: valueOr(p.MapWidth, math.Abs(step.X)), Y: valueOr(p.MapHeight, math.Abs(step.Y))}
	for _, entry := range entries {
		groups := pattern.FindStringSubmatch(entry.Name())
		if groups == nil || entry.IsDir() {
			continue
		}
		column, _ := strconv.Atoi(groups[1]) // what is no number counts as 0, as in the editor
		row, _ := strconv.Atoi(groups[2])
		position := Point{X: float64(float64(column)*step.X) + p.OffsetX, Y: float64(float64(row)*step.Y) + p.OffsetY}
		members = append(members, memberAt(path.Join(folder, entry.Name()), position, size))
	}
	return members, nil
}
