package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
)

// Tiled's flips.
const (
	flipX = 1 << 31
	flipY = 1 << 30
)

func (r *levelReader) addLayer(file *layerFile) error {
	if file.GridSize < 1 || file.GridSize > maxSide {
		return fmt.Errorf("its grid is %d, and must be from 1 to %d", file.GridSize, maxSide)
	}
	def := cmp.Or(r.layers[file.LayerDefUID], &layerDef{})
	l := tiled.Layer{
		Name: file.Identifier, Hidden: !file.Visible, Offset: tiled.Point{X: file.OffsetX, Y: file.OffsetY},
		Tint:     tiled.Color{1, 1, 1, min(max(file.Opacity, 0), 1)},
		Parallax: tiled.Point{X: 1 - def.ParallaxFactorX, Y: 1 - def.ParallaxFactorY},
	}
	var err error
	switch file.Type {
	case "Entities":
		err = r.fillEntities(&l, file)
	case "IntGrid", "Tiles", "AutoLayer":
		err = r.fillCells(&l, file, def)
	default:
		err = fmt.Errorf("its type is %q, and not IntGrid, Entities, Tiles or AutoLayer", file.Type)
	}
	r.out.Layers = append(r.out.Layers, l)
	return err
}

func (r *levelReader) fillCells(l *tiled.Layer, file *layerFile, def *layerDef) error {
	if min(file.Columns, file.Rows) < 1 || file.Columns > (tiled.MaxCells-r.cellCount)/file.Rows {
		return fmt.Errorf("it is %d by %d cells, and a level has from 1 to %d", file.Columns, file.Rows, tiled.MaxCells)
	}
	if r.out.Art[l.Name] != nil {
		return errors.New("another layer has that name")
	}
	r.cellCount += file.Columns * file.Rows
	art := &tiled.Art{Width: file.Columns, Cells: make([]uint32, file.Columns*file.Rows)}
	if err := r.fillStamps(art, file, def); err != nil {
		return err
	}
	if file.Type == "IntGrid" {
		if err := r.fillValues(l, art, file, def); err != nil {
			return err
		}
	} else {
		for _, stamp := range art.Stamps {
			art.Cells[stamp.Cell] = stamp.Tile
		}
	}
	indexStamps(art)
	placeInLevel(art, file, def, r.out.Size)
	l.Width = file.Columns
	l.TileSize = square(file.GridSize)
	l.Tiles = art.Cells
	r.out.Art[l.Name] = art
	return nil
}

// placeInLevel works out how parallax scales and moves a layer, and whether the level's edges cut it.
func placeInLevel(art *tiled.Art, file *layerFile, def *layerDef, level tiled.Point) {
	if def.ParallaxScaling { // which scales the layer's offset too
		const smallest = 0.01 // as in the editor
		art.Scale = max(1-def.ParallaxFactorX, smallest)
		art.Shift = tiled.Point{X: file.OffsetX * (art.Scale - 1), Y: file.OffsetY * (art.Scale - 1)}
	} else { // the layer is then in its place when the view is centred on the level
		art.Scale = 1
		art.Shift = tiled.Point{X: -level.X / 2 * def.ParallaxFactorX, Y: -level.Y / 2 * def.ParallaxFactorY}
	}
	art.Corner = tiled.Point{X: -file.OffsetX, Y: -file.OffsetY}
	size := tiled.Point{X: float64(file.Columns) * float64(file.GridSize), Y: float64(file.Rows) * float64(file.GridSize)}
	art.Spills = art.Reach > 0 || art.Corner != tiled.Point{} || size != level
}

// fillStamps reads the tiles that were painted on a layer, or that its rules gave.
func (r *levelReader) fillStamps(art *tiled.Art, file *layerFile, def *layerDef) error {
	if file.TilesetUID == nil {
		return nil
	}
	set := r.tilesets[*file.TilesetUID]
	if set == nil {
		return fmt.Errorf("its tileset, %d, is not in the project", *file.TilesetUID)
	}
	if set.path == "" { // LDtk's own icons, which are a designer's notes, and are in no project's files
		return nil
	}
	r.used[set.first] = set
	art.AutoTiled = true
	spare := float64(file.GridSize - set.TileGridSize) // a tile of another size is placed in its cell by the layer's pivot
	for _, tile := range slices.Concat(file.AutoLayerTiles, file.GridTiles) {
		if set.count() > 0 && int(tile.ID) >= set.count() {
			return fmt.Errorf("tile %d is not in the tileset %q, which has %d", tile.ID, set.Identifier, set.count())
		}
		column := min(max((int(tile.Px[0])+file.GridSize/2)/file.GridSize, 0), file.Columns-1)
		row := min(max((int(tile.Px[1])+file.GridSize/2)/file.GridSize, 0), file.Rows-1)
		stamp := tiled.Stamp{
			Tile: set.first + uint32(tile.ID), Cell: int32(row*file.Columns + column), Alpha: 1,
			Corner: tiled.Point{X: float64(tile.Px[0]) + float64(spare*def.TilePivotX), Y: float64(tile.Px[1]) + float64(spare*def.TilePivotY)},
		}
		if tile.Flips&1 != 0 {
			stamp.Tile |= flipX
		}
		if tile.Flips&2 != 0 {
			stamp.Tile |= flipY
		}
		if tile.Alpha != nil {
			stamp.Alpha = min(max(*tile.Alpha, 0), 1)
		}
		art.Stamps = append(art.Stamps, stamp)
		offGrid := max(math.Abs(stamp.Corner.X-float64(column*file.GridSize)), math.Abs(stamp.Corner.Y-float64(row*file.GridSize)))
		art.Reach = max(art.Reach, offGrid+max(-spare, 0))
	}
	return nil
}

// indexStamps lists a layer's stamps by their cells, with a counting sort.
func indexStamps(art *tiled.Art) {
	if !art.AutoTiled {
		return
	}
	art.CellStart = make([]int32, len(art.Cells)+1)
	for _, stamp := range art.Stamps {
		art.CellStart[stamp.Cell]++
	}
	for i := range art.Cells { // each is now where its cell's stamps end
		art.CellStart[i+1] += art.CellStart[i]
	}
	art.ByCell = make([]int32, len(art.Stamps))
	for i, stamp := range slices.Backward(art.Stamps) {
		art.CellStart[stamp.Cell]--
		art.ByCell[art.CellStart[stamp.Cell]] = int32(i)
	}
}

// fillValues reads an integer layer's cells, and the names and colours of its values.
func (r *levelReader) fillValues(l *tiled.Layer, art *tiled.Art, file *layerFile, def *layerDef) error {
	if len(file.IntGridCsv) != len(art.Cells) {
		return fmt.Errorf("it has %d values, and %d by %d cells", len(file.IntGridCsv), file.Columns, file.Rows)
	}
	art.Cells = file.IntGridCsv
	art.Palette = map[uint32]tiled.Color{}
	names := map[string]any{}
	for _, value := range def.IntGridValues {
		color, err := tiled.ParseColor(value.Color)
		if err := cmp.Or(err, r.noteValue(value.Value)); err != nil {
			return err
		}
		art.Palette[value.Value] = color
		if value.Identifier != "" {
			names[value.Identifier] = float64(value.Value)
		}
	}
	l.Properties = map[string]any{"values": names}
	for _, value := range art.Cells {
		if err := r.noteValue(value); err != nil {
			return err
		}
	}
	return nil
}

func (r *levelReader) noteValue(value uint32) error {
	if value >= numberBlock {
		return fmt.Errorf("it has the value %d, and the limit is %d", value, numberBlock-1)
	}
	if value != 0 {
		r.values[value] = true
	}
	return nil
}
