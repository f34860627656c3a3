package physics_test

import (
	"math"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
)

func TestACharacterNeverCatchesOnASeam(t *testing.T) {
	for name, shape := range shapes() {
		for _, size := range []float64{16, 10.1, 1.0 / 3 * 20} {
			for _, origin := range []float64{0, 0.1, -123456.789} {
				for _, way := range []float64{1, -1} {
					g := start(t)
					if way > 0 {
						g.lay(origin-200, origin, size, 70, 2, false)
					} else {
						for i := range 70 {
							g.put(origin-200+size*float64(i), origin+size/2, box(size, size), physics.Body{Kind: physics.Static})
						}
					}
					e := g.put(origin, origin-6, shape, physics.Character{Speed: 120, Acceleration: 1e6, Steer: pack.V(way, 0)})
					for frame := range 60 {
						g.Frames(1)
						g.near(name, g.at(e), origin+2*way*float64(frame+1), origin-6)
						if b := g.body(e); !b.OnFloor || b.OnWall {
							t.Fatalf("%s on tiles of %v, frame %d: %+v", name, size, frame, b)
						}
					}
				}
			}
		}
	}
}

func TestACharacterPressedToAWallSlidesDownIt(t *testing.T) {
	for name, shape := range shapes() {
		g := start(t)
		g.lay(6, -10, 16, 2, 30, false)
		// At 2 pixels a step it meets each seam exactly corner to corner.
		e := g.put(0, 0, shape, physics.Character{MaxFall: 120, Steer: pack.V(1, 0)}, physics.Body{Velocity: pack.V(0, 120)})
		for frame := range 100 {
			g.Frames(1)
			if g.near(name, g.at(e), 0, 2*float64(frame+1)); g.body(e).OnFloor || !g.body(e).OnWall {
				t.Fatalf("%s, frame %d: %+v", name, frame, g.body(e))
			}
		}
	}
}

func standing(t *testing.T, c physics.Character) (g *game, e ecs.Entity, jumps *int) {
	g, jumps = start(t), new(int)
	g.lay(-50, 5, 100, 1, 1, false)
	e = g.put(0, 0, box(10, 10), c)
	physics.Jumped.On(g.Host, func(ecs.Entity) { *jumps++ })
	g.Frames(1)
	return g, e, jumps
}

func TestJumpHeight(t *testing.T) {
	peak := func(gravity float64, held int) (top float64) {
		g, e, _ := standing(t, physics.Character{JumpHeight: 50})
		g.SetGravity(pack.V(0, gravity))
		g.character(e).Jump()
		for frame := range 60 {
			if frame == held {
				g.character(e).ReleaseJump()
			}
			g.Frames(1)
			top = max(top, -g.at(e).Y)
		}
		return top
	}
	for _, gravity := range []float64{500, 3000} {
		if got := peak(gravity, 99); math.Abs(got-50) > 0.2 {
			t.Errorf("under %v it jumped %v", gravity, got)
		}
	}
	if got := peak(980, 2); got < 10 || got > 25 {
		t.Errorf("a tap jumped %v", got)
	}
}

func TestCoyoteTime(t *testing.T) {
	for _, c := range []struct {
		coyote     float64
		late, want int
	}{{0.1, 0, 1}, {0.1, 5, 1}, {0.1, 6, 0}, {-1, 0, 0}} {
		g, e, jumps := standing(t, physics.Character{Coyote: c.coyote, Steer: pack.V(1, 0)})
		for g.body(e).OnFloor {
			g.Frames(1)
		}
		g.Frames(c.late)
		for range 10 { // pressing again gives no second jump
			g.character(e).Jump()
			g.Frames(1)
		}
		if *jumps != c.want {
			t.Errorf("%+v: %d jumps", c, *jumps)
		}
	}
}

func TestJumpBuffer(t *testing.T) {
	g, e, _ := standing(t, physics.Character{})
	flight := 0
	physics.Landed.On(g.Host, func(physics.Landing) { flight = g.Frame() })
	g.character(e).Jump()
	g.Frames(100)
	for early, want := range map[int]int{1: 2, 6: 2, 7: 1} {
		g, e, jumps := standing(t, physics.Character{})
		g.character(e).Jump()
		g.Frames(flight - early)
		g.character(e).Jump()
		if g.Frames(20); *jumps != want {
			t.Errorf("pressed %d frames early, it jumped %d times, want %d", early, *jumps, want)
		}
	}
}

func TestAirJumps(t *testing.T) {
	g, e, jumps := standing(t, physics.Character{AirJumps: 1})
	for range 3 {
		g.character(e).Jump()
		g.Frames(12)
	}
	if *jumps != 2 {
		t.Errorf("it jumped %d times", *jumps)
	}
}

func TestTopDownIsNoFasterOnADiagonal(t *testing.T) {
	g := start(t)
	e := g.put(0, 0, box(10, 10), physics.Character{TopDown: true, Speed: 100, Steer: pack.V(1, -1)})
	g.Frames(30)
	g.near("the velocity", g.body(e).Velocity, 100/math.Sqrt2, -100/math.Sqrt2)
}

func TestACharacterPushesACrate(t *testing.T) {
	g := start(t)
	g.lay(-500, 5, 1000, 1, 1, false)
	g.put(0, 0, box(10, 10), physics.Character{Steer: pack.V(1, 0)})
	crate := g.put(20, 0, box(10, 10), physics.Body{Friction: 0.5})
	if g.Frames(60); g.at(crate).X < 80 {
		t.Errorf("the crate is at %v", g.at(crate))
	}
}
