package camera_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

func TestADeadZoneAndLookingAhead(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithSize(300, 200))
	hero := g.Spawn(transform.At(0, 0))
	settings := camera.Settings{Follow: pack.Ref{Entity: hero}, Zoom: 1, DeadZone: pack.V(40, 20)}
	c := camera.From(g.Host)
	c.Settings = settings
	settings.DeadZone, settings.LookAhead = pack.Vec{}, 0.5
	ahead := g.Spawn(camera.Viewport{Rect: pack.Rect{W: 150, H: 200}, Settings: settings})
	walk := func(step pack.Vec, frames int) (lead float64) {
		at := transform.From(g.Host).Of(hero)
		for range frames {
			at.Position = at.Position.Add(step)
			g.Frames(1)
		}
		return math.Round(ecs.Get[camera.Viewport](g.World(), ahead).Center.X - at.Position.X)
	}
	walk(pack.Vec{}, 1)
	walk(pack.V(1, 1), 15)
	if c.Position != pack.V(0, 5) {
		t.Errorf("the camera is at %v", c.Position)
	}
	if slow, fast, still := walk(pack.V(1, 0), 200), walk(pack.V(-10, 0), 200), walk(pack.Vec{}, 200); slow != 30 || fast != -50 || still != 0 {
		t.Errorf("it leads by %v, %v and %v", slow, fast, still)
	}
}

func TestAViewportHasItsOwnBoundsAndShake(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithSize(300, 200))
	bounded := camera.Settings{Zoom: 2, Bounds: pack.Rect{W: 1000, H: 1000}}
	e := g.Spawn(camera.Viewport{Rect: pack.Rect{X: 200, W: 100, H: 40}, Center: pack.V(-70, 2000), Settings: bounded})
	shown := func() pack.Vec {
		g.Frames(1)
		viewport, err := camera.From(g.Host).Viewport(e)
		if err != nil {
			t.Fatal(err)
		}
		return viewport.Center
	}
	if got := shown(); got != pack.V(25, 990) {
		t.Errorf("its centre is %v", got)
	}
	g.Call("Viewport.shake", e, 20, 1)
	if shown() == pack.V(25, 990) || render.From(g.Host).View.Center != pack.V(150, 100) {
		t.Error("the wrong camera shook")
	}
}

func TestViewportsResumeFromASave(t *testing.T) {
	t.Parallel()
	enginetest.Story{
		Frames: 30, Observe: func(h *pack.Host) string { return fmt.Sprint(render.From(h).Viewports) },
		Scene: func(h *pack.Host) error {
			if h.Resuming() {
				return nil
			}
			hero := h.Spawn(transform.At(0, 0), physics.Area{Radius: 1}, physics.Body{Velocity: pack.V(50, 0)})
			follow := camera.Settings{Follow: pack.Ref{Entity: hero}, Lag: 0.1, DeadZone: pack.V(4, 4), LookAhead: 0.3}
			h.Spawn(camera.Viewport{Rect: pack.Rect{W: 50, H: 50}, Target: "map"})
			return camera.From(h).ShakeViewport(h.Spawn(camera.Viewport{Rect: pack.Rect{W: 50, H: 50}, Settings: follow}), 3, 9)
		},
	}.CheckResumes(t)
}
