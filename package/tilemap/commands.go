package tilemap

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

func (s *System) registerCommands() {
	checkMap := func(e ecs.Entity) error {
		_, err := s.needMap(e)
		return err
	}
	checkCells := func(e ecs.Entity) error {
		m, err := s.needMap(e)
		if err == nil && m.isWorld() {
			return errWorldHasNoCells
		}
		return err
	}
	group := s.host.Commands().Namespace("Tilemap", "tilemap_")
	script.Command4(group, "set_layer(e, layer, width, tiles)",
		"Replaces all of a layer's cells, row by row. A new name adds a layer in front.",
		s.SetLayer)
	script.Command5(group, "set_tile(e, layer, column, row, tile)", "Changes one cell. Columns and rows count from 0, and tile 0 is empty.",
		s.SetTile)
	script.Command3(group, "set_hidden(e, layer, hidden)", "Hides or shows a layer, with the entities of its objects.", s.SetHidden)
	script.Query4(group, "tile(e, layer, column, row)",
		"The number of the tile in a cell, without its flips; 0 if it is empty or outside the layer.",
		func(e ecs.Entity, layer string, column, row int) (int, error) {
			t, err := s.Tile(e, layer, column, row)
			return int(t.ID()), err
		})
	script.Query3(group, "cell_at(e, x, y)", "The column and row under a point of the world.",
		func(e ecs.Entity, x, y float64) (Cell, error) {
			column, row := s.CellAt(e, pack.V(x, y))
			return Cell{Column: column, Row: row}, checkCells(e)
		})
	script.Query3(group, "cell_center(e, column, row)", "The middle of a cell, in the world.",
		func(e ecs.Entity, column, row int) (pack.Vec, error) {
			return s.CellCenter(e, column, row), checkCells(e)
		})
	script.Query4(group.GivingWay(), "neighbors(e, column, row, diagonal?)",
		"The cells that share a side with a cell, in any orientation, and with diagonal then those that share a corner.",
		func(e ecs.Entity, column, row int, diagonal bool) ([]Cell, error) {
			if err := checkCells(e); err != nil {
				return nil, err
			}
			return s.maps.Get(e).AppendNeighbors(nil, Cell{Column: column, Row: row}, diagonal), nil
		})
	script.Query2(group.GivingWay(), "map_at(x, y)",
		"The entity of the map that covers a point of the world, if any, such as one of a world's.",
		func(x, y float64) (*ecs.Entity, error) {
			if e := s.MapAt(pack.V(x, y)); e != 0 {
				return &e, nil
			}
			return nil, nil
		})
	script.Query1(group.GivingWay(), "levels(path)", "The maps of a .world file or the levels of an .ldtk file, and where they are.", s.Levels)
	script.Query1(group, "bounds(e)", "The part of the world that the map covers.",
		func(e ecs.Entity) (pack.Rect, error) { return s.Bounds(e), checkMap(e) })
	script.Query2(group, "properties(e, layer?)",
		"The custom properties of a Tiled map or the fields of an LDtk level, or those of one of its layers.",
		func(e ecs.Entity, layer string) (Properties, error) {
			m, err := s.needMap(e)
			if err != nil || layer == "" {
				return s.Properties(e), err
			}
			l, err := m.needLayer(layer)
			if err != nil {
				return nil, err
			}
			return l.Properties, nil
		})
	script.Query2(group, "tile_properties(e, tile)", "The custom properties that a tileset gives a tile.",
		func(e ecs.Entity, tile Tile) (Properties, error) { return s.TileProperties(e, tile), checkMap(e) })
	script.Query2(group, "solid_at(x, y)", "Whether any map blocks a point of the world.",
		func(x, y float64) (bool, error) { return s.SolidAt(pack.V(x, y)), nil })
}
