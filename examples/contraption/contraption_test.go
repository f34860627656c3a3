package main

import (
	"fmt"
	"math"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/examples/internal/touchtest"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/package/ui"
)

// What the scene starts with.
const (
	hinges = 13
	blocks = 17
)

func start(t *testing.T) *enginetest.Game {
	t.Helper()
	g := enginetest.Start(t, options()...)
	g.Frames(2)
	return g
}

func position(h *pack.Host, e ecs.Entity) pack.Vec { return transform.From(h).World(e).Position }

func truckX(h *pack.Host) float64 { return position(h, h.Find("Truck")).X }

func shown(h *pack.Host, label string) bool { return ui.From(h).Find(label) != 0 }

func score(t *testing.T, h *pack.Host) (points int) {
	t.Helper()
	if _, err := fmt.Sscanf(ecs.Get[text.Label](h.World(), h.Find("Score")).Text, "Score %d", &points); err != nil {
		t.Fatal(err)
	}
	return points
}

// flatOut never lets go of the pedal.
func flatOut(h *pack.Host) { input.From(h).Press(input.Right) }

// gently keeps to 130 pixels a second from the hill before the bridge to the far bank.
func gently(h *pack.Host) {
	const limit = 130
	keys := input.From(h)
	keys.Release(input.Left, input.Right)
	speed := ecs.Get[rigid.Body](h.World(), h.Find("Truck")).Velocity.X
	switch {
	case truckX(h) < 1350 || truckX(h) > 2000 || speed < limit:
		keys.Press(input.Right)
	case speed > limit+40:
		keys.Press(input.Left)
	}
}

// driveUntil plays until the run ends with a title, and then lets go of the keys.
func driveUntil(t *testing.T, h *pack.Host, driver func(*pack.Host), title string) {
	t.Helper()
	for frame := 0; frame < 30*60 && !shown(h, "Play again"); frame++ {
		driver(h)
		h.Step(pack.FixedStep)
	}
	input.From(h).Release(input.Left, input.Right)
	if !shown(h, title) {
		t.Fatalf("the run did not end with %q: the truck is at %v", title, position(h, h.Find("Truck")))
	}
}

// moveTruck puts the truck elsewhere on the course. Its wheels are its children, so they go with it.
func moveTruck(h *pack.Host, to pack.Vec, rotation float64) {
	truck := transform.From(h).Of(h.Find("Truck"))
	truck.Position, truck.Rotation = to, rotation
}

func TestAGentleDriverWinsAndPlaysAgain(t *testing.T) {
	g := start(t)
	driveUntil(t, g.Host, gently, "You made it!")
	if left := len(g.Tagged("bridge hinge")); left != hinges {
		t.Errorf("%d of the bridge's %d hinges are left", left, hinges)
	}
	if g.Find("Latch") != 0 {
		t.Error("the wrecking ball was not let go")
	}
	if points := score(t, g.Host); points <= 100*blocks {
		t.Errorf("the score is %d, want 100 for each of %d blocks and a bonus for time", points, blocks)
	}

	input.From(g.Host).Tap("enter")
	g.Frames(4)
	if x, points := truckX(g.Host), score(t, g.Host); math.Abs(x-150) > 1 || points != 0 || len(g.Tagged("block")) != blocks {
		t.Errorf("a new game has the truck at %v, %d points and %d blocks", x, points, len(g.Tagged("block")))
	}
}

func TestAHardLandingBreaksTheBridge(t *testing.T) {
	g := start(t)
	driveUntil(t, g.Host, flatOut, "Splash!")
	if left := len(g.Tagged("bridge hinge")); left >= hinges {
		t.Errorf("the truck is in the river, under a bridge with %d hinges", left)
	}
}

func TestTheBridgeSagsUnderAParkedTruckAndTheTowerStands(t *testing.T) {
	g := start(t)
	g.Frames(120)
	middle := g.Tagged("plank")[5]
	empty := position(g.Host, middle).Y
	moveTruck(g.Host, pack.V(1846, empty-37), 0)
	g.Frames(60)
	if sag := position(g.Host, middle).Y - empty; sag < 3 || sag > 30 || len(g.Tagged("bridge hinge")) != hinges {
		t.Errorf("the bridge went down by %v pixels, and has %d hinges", sag, len(g.Tagged("bridge hinge")))
	}
	if points := score(t, g.Host); points != 0 {
		t.Errorf("the tower gave %d points with nothing touching it", points)
	}
}

func TestATruckOnItsRoofEndsTheRun(t *testing.T) {
	g := start(t)
	moveTruck(g.Host, pack.V(150, 260), 180)
	driveUntil(t, g.Host, flatOut, "Wheels up!")
	input.From(g.Host).Tap("r")
	g.Frames(3)
	if shown(g.Host, "Wheels up!") {
		t.Error("R did not start a new game")
	}
}

func TestFingersDriveAndDrag(t *testing.T) {
	g := start(t)
	finger, _ := touchtest.Thumbs(t, g.Host)
	finger.TapAt(pack.V(320, 100)) // shows the pedals
	finger.Hold("Go")
	g.Frames(40)
	finger.Lift()
	if x := truckX(g.Host); x < 200 {
		t.Errorf("the pedal took the truck to %v", x)
	}
	finger.Tap("Restart")
	g.Frames(2)

	moveTruck(g.Host, pack.V(2780, 270), 0)
	g.Frames(120) // for the camera to come to rest
	post := g.Tagged("block")[0]
	before := position(g.Host, post)
	onScreen := camera.From(g.Host).ToScreen(before)
	finger.HoldAt(onScreen)
	finger.HoldAt(onScreen.Add(pack.V(-60, 0)))
	g.Frames(40)
	if pulled := before.X - position(g.Host, post).X; math.Abs(pulled-60) > 10 || score(t, g.Host) == 0 {
		t.Errorf("a drag of 60 pixels pulled a post out by %v, for %d points", pulled, score(t, g.Host))
	}
}

// Each frame of a sync test is slow, so these runs start just short of what they check.
func TestBreakingTheBridgePassesTheSyncTest(t *testing.T) {
	h := jengine.SyncTest(t, 2, options()...).Host()
	moveTruck(h, pack.V(1860, 150), 0)
	driveUntil(t, h, flatOut, "Splash!")
}

func TestTopplingTheTowerPassesTheSyncTest(t *testing.T) {
	h := jengine.SyncTest(t, 2, options()...).Host()
	moveTruck(h, pack.V(2480, 270), 0)
	flatOut(h)
	for range 110 {
		h.Step(pack.FixedStep)
	}
	if points := score(t, h); points < 100*blocks/2 {
		t.Errorf("the tower gave only %d points", points)
	}
	moveTruck(h, pack.V(3360, 270), 0)
	driveUntil(t, h, flatOut, "You made it!")
}
