package camera_test

import (
	"math"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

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

func TestTheEndOfASceneLeavesNoMarkOnTheNext(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, enginetest.Assets(map[string]string{"scenes/main.scene": `{}`}))
	cam := camera.From(g.Host)
	again := func() {
		g.Call("Scene.go", "main")
		g.Frames(1)
	}
	g.Frames(1)
	g.For(g.Spawn()).Cleanup(func() { cam.Shake(50, 9) })
	if again(); cam.ToWorld(pack.Vec{}) != (pack.Vec{}) {
		t.Errorf("the new scene shakes: its corner shows %v", cam.ToWorld(pack.Vec{}))
	}
	g.Spawn(pack.Persistent(), camera.Settings{Zoom: 3})
	if again(); cam.Zoom != 3 {
		t.Errorf("a persistent camera came through with a zoom of %v", cam.Zoom)
	}
}

func TestFollowersRecoverFromATargetThatWasNowhere(t *testing.T) {
	t.Parallel()
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.MaxFloat64} {
		g := enginetest.Start(t)
		cam, transforms := camera.From(g.Host), transform.From(g.Host)
		hero := g.Spawn(transform.At(bad, 0))
		pet := g.Spawn(transform.At(0, 0), transform.Follow{Target: pack.Ref{Entity: hero}})
		cam.Follow.Entity = hero
		g.Frames(2)
		transforms.Of(hero).Position = pack.V(7, 8)
		if g.Frames(1); cam.Position != pack.V(7, 8) || transforms.Of(pet).Position != pack.V(7, 8) {
			t.Errorf("after %v, the camera is at %v and the pet at %v", bad, cam.Position, transforms.Of(pet).Position)
		}
	}
}

func TestATurnedViewStaysInsideTheBounds(t *testing.T) {
	t.Parallel()
	for _, degrees := range []float64{0, 30, 90} {
		g := enginetest.Start(t)
		g.Spawn(transform.At(-500, -500), camera.Settings{Rotation: degrees, Bounds: pack.Rect{W: 2000, H: 2000}, Subpixel: true})
		g.Frames(1)
		if corner := render.From(g.Host).Visible().Min(); corner.Len() > 1e-9 {
			t.Errorf("turned by %v, the view begins at %v", degrees, corner)
		}
	}
}

func TestWhatIsRefusedLeavesTheCameraAlone(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	cam, hero, gone := camera.From(g.Host), g.Spawn(), g.Spawn()
	g.Spawn(transform.At(5, 5), camera.Settings{Zoom: -1})
	g.WantError("the zoom must be above 0")
	cam.Shake(math.NaN(), 1)
	cam.Shake(1, math.Inf(1))
	if g.Frames(1); cam.ToWorld(pack.Vec{}) != (pack.Vec{}) {
		t.Errorf("the corner shows %v", cam.ToWorld(pack.Vec{}))
	}

	cam.Lag = 0.5
	g.Call("Camera.follow", hero)
	g.Destroy(gone)
	_, err := g.Registry().Call("Camera.follow", gone, 9)
	if enginetest.Contains(t, err, "does not exist"); cam.Follow.Entity != hero || cam.Lag != 0.5 {
		t.Errorf("it follows %v with a lag of %v", cam.Follow, cam.Lag)
	}
}

func TestOnlyAGamesFirstFrameKeepsWhatWasSetBeforeTheScene(t *testing.T) {
	t.Parallel()
	for frames, want := range []float64{3, 1} {
		g := enginetest.Start(t)
		g.AddScene("level", func(*pack.Host) error { return nil })
		camera.From(g.Host).Zoom = 3
		g.Frames(frames)
		g.Call("Scene.go", "level")
		if g.Frames(1); camera.From(g.Host).Zoom != want {
			t.Errorf("entered after %d frames, the scene has a zoom of %v", frames, camera.From(g.Host).Zoom)
		}
	}
}

func TestWritingOneFieldLeavesTheCamerasOtherSettings(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	cam, hero, e := camera.From(g.Host), g.Spawn(), g.Spawn(camera.Settings{Offset: pack.V(1, 2)})
	g.Call("Camera.follow", hero, 0.3)
	g.Call("Camera.set_bounds", 0, 0, 900, 800)
	g.Call("Camera.set_zoom", 2)
	g.Call("Entity.set", e, "camera", "rotation", 10)
	g.Call("Entity.set", e, "camera", "bounds.w", 1000)
	enginetest.Contains(t, g.SetField(e, "camera", "zoom", -1.0), "above 0")
	want := camera.Settings{Follow: pack.Ref{Entity: hero}, Offset: pack.V(1, 2), Lag: 0.3, Zoom: 2, Rotation: 10, Bounds: pack.Rect{W: 1000, H: 800}}
	if cam.Settings != want {
		t.Errorf("the camera has %+v, want %+v", cam.Settings, want)
	}
	if g.Call("Entity.set", e, "camera", "zoom", 1); cam.Zoom != 1 {
		t.Errorf("writing the zoom that the component already had left the camera's at %v", cam.Zoom)
	}
}
