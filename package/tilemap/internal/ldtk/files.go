package ldtk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"github.com/jengine-go/jengine/script/plaindata"
)

// These types are the parts of LDtk's JSON that a game needs. Levels, layers and entities stay raw until they are
// counted, so that a small file cannot fill memory, and a level that is not played is never decoded.

type projectFile struct {
	JSONVersion string
	Defs        struct {
		Layers   []layerDef
		Entities []entityDef
		Tilesets []tilesetDef
	}
	DefaultGridSize int
	worldFile       // the only world, unless Worlds has any
	Worlds          []worldFile
}

type worldFile struct {
	Identifier  string
	WorldLayout string
	Levels      []json.RawMessage
}

type layerDef struct {
	UID                              int
	TilePivotX, TilePivotY           float64
	ParallaxFactorX, ParallaxFactorY float64
	ParallaxScaling                  bool
	IntGridValues                    []struct {
		Value             uint32
		Identifier, Color string
	}
}

type entityDef struct {
	Identifier       string
	UID              int
	TileRenderMode   string
	TileOpacity      *float64
	NineSliceBorders []int // top, right, bottom, left
}

type tilesetDef struct {
	UID                            int
	Identifier, RelPath            string
	PxWid, PxHei                   int
	TileGridSize, Spacing, Padding int
	EnumTags                       []struct {
		EnumValueID string
		TileIDs     []uint32
	}
	CustomData []struct {
		TileID uint32
		Data   string
	}
}

// levelHeader is what a project says of a level, even one that is in a file of its own.
type levelHeader struct {
	Identifier, IID            string
	WorldX, WorldY, WorldDepth int
	PxWid, PxHei               int
	ExternalRelPath            string
}

type levelFile struct {
	BgColor   string `json:"__bgColor"`
	BgRelPath string
	BgMode    string `json:"bgPos"`
	BgPos     *struct {
		TopLeftPx, Scale [2]float64
		CropRect         [4]float64
	} `json:"__bgPos"`
	FieldInstances []fieldFile
	LayerInstances []json.RawMessage // from the front
}

type layerFile struct {
	Identifier      string  `json:"__identifier"`
	Type            string  `json:"__type"`
	Columns         int     `json:"__cWid"`
	Rows            int     `json:"__cHei"`
	GridSize        int     `json:"__gridSize"`
	Opacity         float32 `json:"__opacity"`
	OffsetX         float64 `json:"__pxTotalOffsetX"`
	OffsetY         float64 `json:"__pxTotalOffsetY"`
	TilesetUID      *int    `json:"__tilesetDefUid"`
	LayerDefUID     int
	Visible         bool
	IntGridCsv      []uint32
	AutoLayerTiles  []tileFile
	GridTiles       []tileFile
	EntityInstances []json.RawMessage
}

type tileFile struct {
	Px    [2]int32
	ID    uint16   `json:"t"`
	Flips uint8    `json:"f"`
	Alpha *float32 `json:"a"`
}

type entityFile struct {
	Identifier     string     `json:"__identifier"`
	Pivot          [2]float64 `json:"__pivot"`
	Tags           []string   `json:"__tags"`
	Tile           *rectFile  `json:"__tile"`
	IID            string
	DefUID         int
	Px             [2]float64
	Width, Height  float64
	FieldInstances []fieldFile
}

// rectFile is a part of a tileset's image.
type rectFile struct{ TilesetUID, X, Y, W, H int }

type fieldFile struct {
	Identifier string `json:"__identifier"`
	Type       string `json:"__type"`
	Value      any    `json:"__value"`
}

// readJSON decodes a project or a level's file.
func readJSON(files fs.FS, name string, target any) error {
	data, err := plaindata.ReadFile(files, name)
	if err != nil {
		return err
	}
	if len(data) > maxFileBytes {
		return fmt.Errorf("%s: the file is over the limit of %d MiB: have LDtk save levels separately, or minify", name, maxFileBytes>>20)
	}
	text := plaindata.Text(data)
	err = decode(text, target)
	if syntax, broken := errors.AsType[*json.SyntaxError](err); broken {
		line := 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
		return fmt.Errorf("%s:%d: %w", name, line, err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// decode is json.Unmarshal, with an error that names no Go type.
func decode(data []byte, target any) error {
	err := json.Unmarshal(data, target)
	wrong, isWrong := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !isWrong:
		return err
	case wrong.Field == "":
		return fmt.Errorf("LDtk writes an object here, and not this %s", wrong.Value)
	}
	return fmt.Errorf("%s: LDtk writes no such %s here", wrong.Field, wrong.Value)
}
