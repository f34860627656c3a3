package swarm_test

import (
	"fmt"
	"log"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/transform"
)

// newMaze returns a host whose scene has a grid with a wall down the middle, and a gap at the bottom.
func newMaze() *pack.Host {
	h, err := pack.NewHost(pack.Config{Packages: []pack.Package{transform.New(), swarm.New()}})
	if err != nil {
		log.Fatal(err)
	}
	h.Spawn(swarm.NavGrid{CellSize: pack.V(32, 32), Rows: []string{
		"..#..",
		"..#..",
		".....",
	}})
	return h
}

// Rats find their way round a wall to the cheese. One flow field leads them all.
func Example() {
	h := newMaze()
	defer h.Close()

	cheese := h.Spawn(transform.At(144, 16), swarm.FlowField{})
	for range 20 {
		h.Spawn(transform.At(16, 16), swarm.Agent{Radius: 3, Speed: 90, Target: pack.Ref{Entity: cheese}})
	}
	fed := 0
	swarm.Arrived.On(h, func(a swarm.Arrival) {
		fed++
		h.Destroy(a.Entity)
	})
	for range 600 {
		h.Tick()
	}
	fmt.Println(fed, "rats have reached the cheese")
	// Output: 20 rats have reached the cheese
}

func ExampleSystem_Path() {
	h := newMaze()
	defer h.Close()

	fmt.Println(swarm.From(h).Path(pack.V(16, 16), pack.V(144, 16), swarm.PathOptions{Diagonal: true, Smooth: true, Radius: 8}))
	// Output: [(16, 16) (48, 80) (112, 80) (144, 16)] <nil>
}

// A tower shoots the nearest rat that it can see, and not the nearer one behind the wall.
func ExampleSystem_Nearest() {
	h := newMaze()
	defer h.Close()

	h.Spawn(pack.Name("hidden"), pack.Tags("rat"), transform.At(104, 16), swarm.Agent{})
	h.Spawn(pack.Name("exposed"), pack.Tags("rat"), transform.At(16, 80), swarm.Agent{})
	rat, err := swarm.From(h).Nearest(pack.V(48, 16), swarm.NearestOptions{Tag: "rat", Range: 150, Visible: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(h.Name(rat))
	// Output: exposed
}
