package tilemap_test

import (
	"fmt"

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
