package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
)

// terrain lays a column of 16-pixel tiles between each two heights, from x = 0. The ground at height 0 is at y = 0.
func (g *game) terrain(oneWay bool, heights ...float64) {
	for i := range len(heights) - 1 {
		left, right, x := heights[i], heights[i+1], 16*float64(i)
		base := 16 * math.Floor(min(left, right)/16)
		if rise := max(left, right) - base; rise > 0 {
			size := 16 * math.Ceil(rise/16)
			corners := []pack.Vec{{Y: 1 - (left-base)/size}, {X: 1, Y: 1 - (right-base)/size}, {X: 1, Y: 1}, {Y: 1}}
			g.tiles = append(g.tiles, pack.Solid{
				Bounds: pack.Rect{X: x, Y: -base - size, W: 16, H: size}, Hull: &pack.Hull{Points: corners}, OneWay: oneWay, Entity: g.level,
			})
		}
		if oneWay {
			base = 0
		}
		g.lay(x, -base, 16, 1, int(base/16)+1, false)
	}
}

// hills has every kind of seam: level, gentle and full slopes, a peak and a valley.
func hills() []float64 {
	return []float64{0, 0, 0, 16, 32, 32, 32, 40, 48, 64, 48, 32, 48, 52, 56, 48, 40, 32, 16, 0, 0, 0, 0}
}

// feet are shapes that are 12 pixels high.
func feet() map[string]physics.Area {
	all := shapes()
	all["hexagon"] = physics.Area{Points: []pack.Vec{{X: -3, Y: -6}, {X: 3, Y: -6}, {X: 6}, {X: 3, Y: 6}, {X: -3, Y: 6}, {X: -6}}}
	all["diamond"] = physics.Area{Points: []pack.Vec{{Y: -6}, {X: 3}, {Y: 6}, {X: -3}}}
	return all
}

// walkTo steers a character until it passes x, and fails if it ever leaves the floor or is held back.
func (g *game) walkTo(e ecs.Entity, x float64) {
	g.t.Helper()
	direction := math.Copysign(1, x-g.at(e).X)
	g.character(e).Steer.X = direction
	g.body(e).Velocity.X = direction * g.character(e).Speed
	for (x-g.at(e).X)*direction > 0 {
		before := g.at(e)
		g.Frames(1)
		body, stride := g.body(e), (g.at(e).X-before.X)*direction
		if !body.OnFloor || body.Velocity.Y != 0 || stride < g.character(e).Speed/60-1e-4 {
			g.t.Fatalf("from %v it went to %v, at %v; on the floor: %v", before, g.at(e), body.Velocity, body.OnFloor)
		}
	}
}

func TestACharacterKeepsItsFeetAndItsPaceOverEverySeam(t *testing.T) {
	for name, area := range feet() {
		for _, speed := range []float64{30, 60, 120, 173, 600} { // the round ones land exactly on the seams
			t.Run(fmt.Sprint(name, speed), func(t *testing.T) {
				g := start(t)
				g.terrain(false, hills()...)
				hero := g.put(12, -6, area, physics.Character{Speed: speed})
				g.Frames(1)
				physics.Landed.On(g.Host, func(physics.Landing) { t.Errorf("it landed at %v", g.at(hero)) })
				g.walkTo(hero, 330)
				g.walkTo(hero, 16)
				g.near("the end", g.at(hero), g.at(hero).X, -6)
			})
		}
	}
}

func TestACharacterKeepsItsFeetOnRandomHills(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for round := range 10 {
		heights := []float64{32, 32, 32}
		for range 20 {
			heights = append(heights, max(heights[len(heights)-1]+32*random.Float64()-16, 0))
		}
		speed := 60 + 400*random.Float64()
		for name, area := range feet() {
			t.Run(fmt.Sprint(name, round), func(t *testing.T) {
				g := start(t)
				g.terrain(false, heights...)
				hero := g.put(16, -38, area, physics.Character{Speed: speed})
				g.Frames(1)
				g.walkTo(hero, 330)
				g.walkTo(hero, 20)
				g.near("the end", g.at(hero), g.at(hero).X, -38)
			})
		}
	}
}

func TestACharacterStandsStillAnywhereAndJumpsStraightUp(t *testing.T) {
	for name, area := range feet() {
		g := start(t)
		g.terrain(false, hills()...)
		area.Layer, area.Ignore = "hero", []string{"hero"}
		var all []ecs.Entity
		for x := 10.0; x < 330; x += 2 {
			all = append(all, g.put(x, -80, area, physics.Character{}))
		}
		g.Frames(40)
		for _, e := range all {
			g.character(e).Jump()
		}
		g.Frames(3)
		if slices.ContainsFunc(all, func(e ecs.Entity) bool { return g.body(e).OnFloor }) {
			t.Errorf("a %s did not jump", name)
		}
		g.Frames(60)
		for i, e := range all {
			if g.near(name, g.at(e), 10+2*float64(i), g.at(e).Y); !g.body(e).OnFloor || g.body(e).OnWall {
				t.Errorf("the %s at %v is %+v", name, g.at(e), g.body(e))
			}
		}
	}
}

func TestMoveWalksACharacterOverSlopes(t *testing.T) {
	g := start(t)
	g.terrain(false, hills()...)
	hero := g.put(12, -6, box(12, 12), physics.Character{})
	for range 106 {
		g.Frames(1)
		if g.Move(hero, pack.V(3, 0)); !g.body(hero).OnFloor {
			t.Fatalf("it left the floor at %v", g.at(hero))
		}
	}
	g.near("the end", g.at(hero), 330, -6)
}

func TestASteepSlopeIsSlidDownAndNotClimbed(t *testing.T) {
	for name, area := range feet() {
		g := start(t)
		g.terrain(false, 0, 0, 0, 24, 48, 72, 96, 96, 96) // 56 degrees
		climber := g.put(10, -6, area, physics.Character{Steer: pack.V(1, 0)})
		for range 60 {
			if g.Frames(1); g.at(climber).Y < -6-2.01 || !g.body(climber).OnFloor {
				t.Fatalf("the %s climbed to %v", name, g.at(climber))
			}
		}
		g.Destroy(climber)
		slider := g.put(72, -90, area, physics.Character{Steer: pack.V(1, 0), Speed: 30})
		g.Frames(50)
		g.near(name, g.at(slider), g.at(slider).X, -6)
		g.character(slider).MaxSlope = 60
		g.walkTo(slider, 110)
		g.near(name, g.at(slider), g.at(slider).X, -102)
	}
}

func TestACharacterCanJumpOutOfASteepPit(t *testing.T) {
	g := start(t)
	g.terrain(false, 32, 0, 32)
	hero := g.put(14, -40, box(12, 12), physics.Character{})
	g.Frames(40)
	g.near("the bottom", g.at(hero), 16, -18)
	g.character(hero).Jump()
	if g.Frames(10); g.at(hero).Y > -50 {
		t.Errorf("it is still at %v", g.at(hero))
	}
}

func TestStepHeightTakesStairsButNoWall(t *testing.T) {
	for name, area := range feet() {
		g := start(t)
		for i, height := range []float64{0, 4, 8, 12, 8, 4, 9} {
			g.put(10+20*float64(i), 20-height, box(20, 40), physics.Body{Kind: physics.Static})
		}
		hero := g.put(8, -6, area, physics.Character{Steer: pack.V(1, 0), StepHeight: 4})
		for range 90 {
			if g.Frames(1); !g.body(hero).OnFloor && name == "box" {
				t.Fatalf("it left the floor at %v", g.at(hero))
			}
		}
		if at := g.at(hero); at.X < 113 || at.X > 118 || math.Abs(at.Y+10) > 1e-4 {
			t.Errorf("the %s stopped at %v", name, at)
		}
	}
}

func TestALedgeNeedsStepHeightAndHeadroom(t *testing.T) {
	for stepHeight, roofGap := range map[float64]float64{0: 50, 4: 14} {
		g := start(t)
		g.lay(0, 0, 16, 8, 1, false)
		g.lay(48, -3, 16, 2, 1, false)
		g.lay(0, -16-roofGap, 16, 8, 1, false)
		hero := g.put(8, -6, box(12, 12), physics.Character{Steer: pack.V(1, 0), StepHeight: stepHeight})
		g.Frames(40)
		g.near("the hero", g.at(hero), 42, -6)
	}
}

func TestOneWaySlopes(t *testing.T) {
	for name, area := range feet() {
		t.Run(name, func(t *testing.T) {
			g := start(t)
			g.terrain(true, 0, 0, 0, 16, 32, 48, 64, 80, 96)
			hero := g.put(12, -6, area, physics.Character{Speed: 60, JumpHeight: 90})
			g.Frames(1)
			for _, x := range []float64{80, 93, 96, 99} {
				g.walkTo(hero, x+10)
				g.walkTo(hero, x)
				g.character(hero).Steer.X, g.body(hero).Velocity.X = 0, 0
				top := g.at(hero)
				g.body(hero).Drop = true
				g.Frames(40)
				g.near("after the drop, it", g.at(hero), top.X, -6)
				g.character(hero).Jump()
				g.Frames(60)
				g.near("after the jump, it", g.at(hero), top.X, top.Y)
			}
			g.walkTo(hero, 90)
			g.body(hero).Drop = true
			if g.Frames(8); g.body(hero).OnFloor {
				t.Errorf("it did not drop as it walked downhill")
			}
		})
	}
}

func TestACrateSlidesOrSticksByItsFriction(t *testing.T) {
	for friction, acceleration := range map[float64]float64{0: 980 / math.Sqrt(5), 0.25: 490 / math.Sqrt(5), 0.51: 0} {
		g := start(t)
		g.terrain(false, 96, 88, 80, 72, 64, 56, 48, 40, 32, 24, 16, 8, 0)
		crate := g.put(22, -94, box(12, 12), physics.Body{Friction: friction}) // exactly on a seam
		g.Frames(30)
		want := pack.V(2, 1).Unit().Scale(acceleration / 2)
		g.near(fmt.Sprint("with friction ", friction, " the velocity"), g.body(crate).Velocity, want.X, want.Y)
		if acceleration == 0 {
			g.near("the crate", g.at(crate), 22, -94)
		}
	}
}

func ramp() physics.Area {
	return physics.Area{Points: []pack.Vec{{X: -40, Y: 20}, {X: 40, Y: -20}, {X: 40, Y: 20}}}
}

func TestAMovingRampCarriesACharacter(t *testing.T) {
	g := start(t)
	g.put(0, 0, ramp(), physics.Body{Kind: physics.Kinematic, Velocity: pack.V(30, -12)})
	hero := g.put(0, -12, box(12, 12), physics.Character{})
	g.Frames(20)
	before := g.at(hero)
	g.Frames(60)
	g.near("the ride", g.at(hero).Sub(before), 30, -12)
}

func hillside() enginetest.Story {
	return enginetest.Story{Frames: 90, Scene: func(h *pack.Host) error {
		if !h.Resuming() {
			g := &game{Game: &enginetest.Game{Host: h}}
			g.put(0, 30, box(400, 20), physics.Body{Kind: physics.Static})
			g.put(0, 0, ramp(), physics.Body{Kind: physics.Static})
			g.put(-70, 14, box(12, 12), physics.Character{Steer: pack.V(1, 0), StepHeight: 3})
			g.put(20, -60, feet()["hexagon"], physics.Body{Bounce: 0.4})
		}
		return nil
	}}
}

func TestSlopesPassTheSyncTest(t *testing.T) { hillside().CheckSync(t) }

func TestSlopesResumeFromASave(t *testing.T) { hillside().CheckResumes(t) }

func TestACharacterClimbsFiftyDegreesUnlessToldOtherwise(t *testing.T) {
	for degrees, climbs := range map[float64]bool{45.65: true, 50: true, 50.1: false} {
		g := start(t)
		g.lay(-160, 0, 16, 10, 1, false)
		top := pack.V(400, 0).Rotate(-degrees)
		g.put(0, 0, physics.Area{Points: []pack.Vec{{}, top, {X: top.X}}}, physics.Body{Kind: physics.Static})
		hero := g.put(-20, -6, box(12, 12), physics.Character{Steer: pack.V(1, 0)})
		g.Frames(60)
		if at := g.at(hero); at.X > 100 != climbs || !g.body(hero).OnFloor {
			t.Errorf("at %g degrees it got to %v, and is %+v", degrees, at, g.body(hero))
		}
	}
}
