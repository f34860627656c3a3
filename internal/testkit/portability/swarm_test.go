package portability_test

import (
	"encoding/binary"
	"hash/fnv"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

// A crowd that jostles round walls soon makes a difference in the last bit grow. The digest is what amd64 gives.
func TestAgentsMoveTheSameHere(t *testing.T) {
	const want uint64 = 0x7eca2db8011ec2f0
	digest := fnv.New64a()
	for _, orientation := range []tilemap.Orientation{tilemap.Orthogonal, tilemap.Hexagonal} {
		g := enginetest.Start(t, jengine.WithSeed(15), jengine.WithPackages(swarm.New()))
		g.Frames(1)
		g.Spawn(transform.At(0.3, -0.7), swarm.NavGrid{TileCosts: map[string]float64{"~": 1.3}}, tilemap.Map{
			Orientation: orientation, TileSize: pack.V(21, 23), Rows: []string{"...#....", ".~.#.#..", ".~~..#..", "...#...."},
			Legend: map[string]tilemap.Symbol{"#": {Solid: true}, "~": {Tile: 1}},
		})
		hero := g.Spawn(transform.At(150, 30), swarm.FlowField{}, swarm.Agent{Radius: 14, Speed: 40, Lag: 0.2, Mass: 7})
		_, err := swarm.From(g.Host).GoTo(hero, pack.V(11, 13))
		must(t, err)
		all := []ecs.Entity{hero}
		for i := range 60 {
			all = append(all, g.Spawn(transform.At(33, 31), swarm.Agent{
				Radius: 2 + g.Rand().Float64(), Speed: float64(50 + i), Lag: 0.1, Target: pack.Ref{Entity: hero}, Flee: i%5 == 0, Facing: swarm.Rotate,
			}))
		}
		g.Frames(150)
		for _, e := range all {
			at := transform.From(g.Host).Of(e)
			must(t, binary.Write(digest, binary.LittleEndian, []float64{at.Position.X, at.Position.Y, at.Rotation}))
		}
	}
	if got := digest.Sum64(); got != want {
		t.Errorf("the digest is %#x, want %#x", got, want)
	}
}
