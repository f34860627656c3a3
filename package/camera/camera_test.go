package camera_test

import (
	"fmt"
	"log"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/transform"
)

func Example() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	cam := camera.From(h)
	cam.Follow.Entity, cam.Zoom = h.Spawn(transform.At(1000, 500)), 2
	eng.Step(pack.FixedStep)
	fmt.Println(cam.ToScreen(pack.V(1010, 500)), cam.ToWorld(pack.V(0, 0)))
	// Output: (340, 180) (840, 410)
}

func TestFollowsInsideBoundsAndResetsWithTheScene(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, enginetest.Assets(map[string]string{
		"scenes/empty.scene": `{}`,
		"scenes/main.scene": `{"entities": [{"components": {"camera": {"follow": "Hero", "bounds": {"w": 2000, "h": 200}}}},
			{"name": "Hero", "components": {"transform": {"position": [5, 5]}}}]}`,
	}))
	corner := func(want pack.Vec) {
		t.Helper()
		if g.Frames(1); camera.From(g.Host).ToWorld(pack.Vec{}) != want {
			t.Fatalf("the corner shows %v, want %v", camera.From(g.Host).ToWorld(pack.Vec{}), want)
		}
	}
	corner(pack.V(0, -80))
	g.Call("Transform.set_position", g.Find("Hero"), 1000.4, 0)
	corner(pack.V(680, -80))
	g.Call("Transform.set_position", g.Find("Hero"), 9000, 0)
	corner(pack.V(1360, -80))
	g.Call("Scene.go", "empty")
	corner(pack.Vec{})
}

func TestShakeDiesAwayAndLeavesTheGamesDiceAlone(t *testing.T) {
	t.Parallel()
	g, still := enginetest.Start(t), enginetest.Start(t)
	g.Call("Camera.shake", 10, 0.5)
	g.Frames(1)
	if off := camera.From(g.Host).ToWorld(pack.Vec{}).Len(); off < 8 || off > 11 {
		t.Errorf("the first frame is off by %v", off)
	}
	if g.Frames(31); camera.From(g.Host).ToWorld(pack.Vec{}) != (pack.Vec{}) || g.Rand().Uint64() != still.Rand().Uint64() {
		t.Error("the shake left a trace")
	}
}
