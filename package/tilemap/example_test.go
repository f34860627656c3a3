package tilemap_test

import (
	"fmt"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

func Example() {
	eng, err := jengine.New()
	if err != nil {
		panic(err)
	}
	defer eng.Close()
	h := eng.Host()
	level := h.Spawn(transform.At(0, 0), tilemap.Map{
		TileSize: pack.V(16, 16),
		Rows: []string{
			"..c.",
			"####",
		},
		Legend: map[string]tilemap.Symbol{
			"#": {Color: pack.RGB(0x6a994e), Solid: true},
			"c": {Spawn: func(at pack.Vec) ecs.Entity { return h.Spawn(pack.Name("Coin"), transform.At(at.X, at.Y)) }},
		},
	})
	fmt.Println(transform.From(h).Of(h.Find("Coin")).Position, tilemap.From(h).Bounds(level).Size())
	// Output: (40, 8) (64, 32)
}

// Each object of a Tiled map becomes an entity, with its name and its properties.
func Example_tiled() {
	assets := fstest.MapFS{"inn.tmx": {Data: []byte(`<map orientation="orthogonal" tilewidth="16" tileheight="16"><objectgroup>
		<object id="1" name="Door" x="32" y="0" width="16" height="32"><properties><property name="to" value="cellar"/></properties></object>
	</objectgroup></map>`)}}
	eng, err := jengine.New(jengine.WithAssets(assets))
	if err != nil {
		panic(err)
	}
	defer eng.Close()
	h := eng.Host()

	h.Spawn(transform.At(0, 0), tilemap.Map{Path: "inn.tmx"})
	door := h.Find("Door")
	fmt.Println(transform.From(h).Of(door).Position, ecs.Get[tilemap.Object](h.World(), door).Properties.Text("to"))
	// Output: (40, 16) cellar
}

// Digging out the cell under a point.
func ExampleSystem_SetTile() {
	eng, err := jengine.New()
	if err != nil {
		panic(err)
	}
	defer eng.Close()
	h := eng.Host()
	maps := tilemap.From(h)
	ground := tilemap.Layer{Name: "ground", Width: 3, Tiles: []tilemap.Tile{1, 1, 1}, Solid: true}
	level := h.Spawn(transform.At(0, 0), tilemap.Map{TileSize: pack.V(16, 16), Layers: []tilemap.Layer{ground}})

	spade := pack.V(20, 5)
	fmt.Println(maps.SolidAt(spade))
	column, row := maps.CellAt(level, spade)
	h.Report(maps.SetTile(level, "ground", column, row, 0))
	fmt.Println(maps.SolidAt(spade))
	// Output:
	// true
	// false
}
