package camera_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// turns counts how often a series of numbers changes direction.
type turns struct {
	count, seen int
	last, way   float64
}

func (t *turns) add(n float64) {
	if way := n - t.last; t.seen > 0 && way != 0 {
		if way*t.way < 0 {
			t.count++
		}
		t.way = way
	}
	t.last = n
	t.seen++
}

func runner(g *enginetest.Game, size float64, velocity pack.Vec) ecs.Entity {
	return g.Spawn(transform.At(100, 100), render.Rect{Size: pack.V(size, size), Color: pack.RGB(0xffffff)}, physics.Body{Weightless: true, Velocity: velocity})
}

// leftEdge returns the first column of the screen in which the entity was drawn, looking near its middle.
func leftEdge(g *enginetest.Game, e ecs.Entity) float64 {
	world := transform.From(g.Host).World(e)
	at := camera.From(g.Host).ToScreen(world.Drawn())
	x := math.Floor(at.X)
	for render.From(g.Host).Pick(pack.V(x-0.5, at.Y)) == e {
		x--
	}
	return x
}

func TestNeitherAFollowedBodyNorTheWorldShakes(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ speed, lag, size, zoom, rate float64 }{
		{160, 0.1, 16, 1, 60}, {-160, 0.1, 16, 1, 60}, {150, 0.1, 16, 1, 60}, {160, 0.1, 15, 1, 60}, {160, 0, 15, 1, 60},
		{150, 0, 15, 1, 60}, {37, 1, 16, 1, 60}, {160, 0.1, 16, 1, 144}, {95, 0.25, 15, 3, 75}, {95, 0.2, 16, 1.5, 50},
	} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			g := enginetest.Start(t)
			cam := camera.From(g.Host)
			hero := runner(g, c.size, pack.V(c.speed, 0))
			g.Spawn(camera.Settings{Follow: pack.Ref{Entity: hero}, Lag: c.lag, Zoom: c.zoom})
			var body, world turns
			for range 300 {
				g.Step(1 / c.rate)
				corner := cam.ToScreen(pack.Vec{}).X
				if off := cam.ToScreen(cam.Position).X - g.Size().X/2; math.Abs(corner-math.Round(corner)) > 1e-6 || math.Abs(off) > 1.3 {
					t.Fatalf("the world starts at %v, and the camera's position is %v from the middle", corner, off)
				}
				body.add(leftEdge(g, hero))
				world.add(math.Round(corner))
			}
			if body.count != 0 || world.count != 0 {
				t.Errorf("the body turned round %d times, and the world %d", body.count, world.count)
			}
		})
	}
}

func TestAPictureThatIsTurnedOrOnAChildDoesNotShake(t *testing.T) {
	t.Parallel()
	picture := func(w, h float64) []pack.Part {
		return []pack.Part{pack.Name("picture"), render.Rect{Size: pack.V(w, h), Color: pack.RGB(0xffffff)}}
	}
	turned := transform.At(0, 0)
	turned.Rotation = 90
	for name, parts := range map[string][]pack.Part{
		"turned":     append(picture(15, 16), turned),
		"on a child": {transform.At(0, 0), pack.Child(append(picture(15, 15), transform.At(0, 0))...)},
	} {
		for _, lag := range []float64{0, 0.1} {
			g := enginetest.Start(t)
			hero := g.Spawn(append(parts, physics.Area{Radius: 4}, physics.Body{Weightless: true, Velocity: pack.V(160, 0)})...)
			g.Spawn(camera.Settings{Follow: pack.Ref{Entity: hero}, Lag: lag})
			var edge turns
			for range 120 {
				g.Frames(1)
				edge.add(leftEdge(g, g.Find("picture")))
			}
			if edge.count != 0 {
				t.Errorf("%s, with a lag of %v: it turned round %d times", name, lag, edge.count)
			}
		}
	}
}

func TestTheViewStandsStillAtItsBoundsAndInAPause(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	cam := camera.From(g.Host)
	hero := runner(g, 15, pack.V(160, 0))
	g.Spawn(camera.Settings{Follow: pack.Ref{Entity: hero}, Lag: 0.1, Bounds: pack.Rect{W: 700, H: 360}})
	for frame := range 200 {
		g.SetPaused(frame >= 100 && frame < 105)
		before := cam.ToWorld(pack.Vec{}).X
		g.Frames(1)
		left := cam.ToWorld(pack.Vec{}).X
		if left < before || left > 60 || frame < 60 && left != 0 || frame > 150 && left != 60 || g.Paused() && left != before {
			t.Fatalf("in frame %d the view went from %v to %v", frame, before, left)
		}
	}
}

func TestATurnedViewHoldsItsTargetStill(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	hero := runner(g, 16, pack.V(160, 0))
	g.Spawn(camera.Settings{Follow: pack.Ref{Entity: hero}, Rotation: 30})
	for range 10 {
		g.Frames(1)
		if at := camera.From(g.Host).ToScreen(transform.From(g.Host).Of(hero).Drawn()); at != g.Size().Scale(0.5) {
			t.Fatalf("the target is at %v", at)
		}
	}
}
