package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
)

func (r *levelReader) fillEntities(l *tiled.Layer, layer *layerFile) error {
	r.entityCount += len(layer.EntityInstances)
	if r.entityCount > tiled.MaxObjects {
		return fmt.Errorf("the level has more than %d entities", tiled.MaxObjects)
	}
	for i, raw := range layer.EntityInstances {
		var file entityFile
		if err := decode(raw, &file); err != nil {
			return fmt.Errorf("entity %d: %w", i, err)
		}
		if min(file.Width, file.Height) < 0 {
			return fmt.Errorf("entity %d, a %s, is %v by %v", i, file.Identifier, file.Width, file.Height)
		}
		def := cmp.Or(r.entities[file.DefUID], &entityDef{})
		o := tiled.Object{
			ID: r.ids.For(file.IID), Name: file.IID, Class: file.Identifier, Tags: file.Tags, Shape: "rectangle",
			Size: tiled.Point{X: file.Width, Y: file.Height}, Picture: r.picture(&file, def),
		}
		if def.TileOpacity != nil {
			o.Transparency = 1 - min(max(*def.TileOpacity, 0), 1)
		}
		o.Position = tiled.Point{X: file.Px[0] - float64(file.Pivot[0]*file.Width), Y: file.Px[1] - float64(file.Pivot[1]*file.Height)}
		middle := tiled.Point{X: o.Position.X + float64(file.Width/2), Y: o.Position.Y + float64(file.Height/2)}
		o.Properties = r.properties(file.FieldInstances, fieldSpace{cell: float64(layer.GridSize), origin: middle})
		l.Objects = append(l.Objects, o)
	}
	return nil
}

// picture returns an entity's tile, or nil if it has none, or one of LDtk's own icons.
func (r *levelReader) picture(file *entityFile, def *entityDef) *tiled.Picture {
	if file.Tile == nil || min(file.Tile.W, file.Tile.H) < 1 {
		return nil
	}
	path := r.imageOf(file.Tile.TilesetUID)
	if path == "" {
		return nil
	}
	rect := file.Tile
	picture := &tiled.Picture{
		Path: path, Source: image.Rect(rect.X, rect.Y, rect.X+rect.W, rect.Y+rect.H),
		Mode: def.TileRenderMode, Pivot: tiled.Point{X: file.Pivot[0], Y: file.Pivot[1]},
	}
	copy(picture.Borders[:], def.NineSliceBorders)
	return picture
}

// imageOf returns the path of a tileset's image, or "".
func (p *Project) imageOf(tilesetUID int) string {
	return cmp.Or(p.tilesets[tilesetUID], &tileset{}).path
}

// fieldSpace says what the points in an owner's fields mean.
type fieldSpace struct {
	cell   float64     // pixels
	origin tiled.Point // the owner's position
}

// properties returns the values of fields by name, without those that are null.
func (p *Project) properties(fields []fieldFile, space fieldSpace) map[string]any {
	values := make(map[string]any, len(fields))
	for _, field := range fields {
		kind := strings.TrimSuffix(strings.TrimPrefix(field.Type, "Array<"), ">")
		if value := p.fieldValue(kind, field.Value, space); value != nil {
			values[field.Identifier] = value
		}
	}
	return values
}

// fieldValue returns a value, or a list of them, in the engine's terms.
func (p *Project) fieldValue(kind string, value any, space fieldSpace) any {
	switch value := value.(type) {
	case []any:
		items := make([]any, 0, len(value))
		for _, item := range value {
			if converted := p.fieldValue(kind, item, space); converted != nil { // a Lua list would end at a null
				items = append(items, converted)
			}
		}
		return items
	case string:
		if kind == "FilePath" {
			return tiled.ResolvePath(p.path, value)
		}
		if kind == "Color" {
			return strings.ToLower(value)
		}
	case map[string]any:
		return p.objectValue(kind, value, space)
	}
	return value
}

func (p *Project) objectValue(kind string, fields map[string]any, space fieldSpace) any {
	number := func(key string) float64 {
		n, _ := fields[key].(float64)
		return n
	}
	switch kind {
	case "Point":
		column, row := number("cx"), number("cy")
		x, y := float64((column+0.5)*space.cell)-space.origin.X, float64((row+0.5)*space.cell)-space.origin.Y
		return map[string]any{"column": column, "row": row, "x": x, "y": y}
	case "EntityRef":
		return map[string]any{"entity": fields["entityIid"], "level": fields["levelIid"]}
	case "Tile":
		path := p.imageOf(int(number("tilesetUid")))
		return map[string]any{"image": path, "x": number("x"), "y": number("y"), "w": number("w"), "h": number("h")}
	}
	return fields
}
