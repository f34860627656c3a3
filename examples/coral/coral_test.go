package main

import (
	"io/fs"
	"regexp"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/scaler"
)

func seconds(g *enginetest.Game, n int) {
	for range 12 * n {
		g.Step(5 * pack.FixedStep)
	}
}

func TestTheStagesPassTheRefusal(t *testing.T) {
	t.Parallel()
	assets, err := fs.Sub(files, "assets")
	if err == nil {
		err = scaler.Check(assets, scaler.Drive{Tables: scaler.Tables{Stages: "data/cd_stages"}, Sheet: "atlases/coral.png"})
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheAutopilotFinishesAllThreeStages(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, options(true)...)
	g.Frames(2)
	g.Call("render_set_hidden", g.Find("Road"), true)
	seconds(g, 175)
	if !regexp.MustCompile(`^finished\tlagoon.*\nfinished\tcliffs.*\nfinished\tmarina.*\n$`).Match(g.Output.Bytes()) {
		t.Errorf("the game printed:\n%s", &g.Output)
	}
	t.Log(&g.Output)
}

func TestAPlayerStartsAndSteersWithAStick(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, options(false)...)
	seconds(g, 1)
	keys, status := input.From(g.Host), scaler.From(g.Host).Status(g.Find("Road"))
	keys.Tap(input.Enter)
	keys.Press(input.Up)
	if seconds(g, 2); status.Distance != 0 {
		t.Errorf("the car went %v during the countdown", status.Distance)
	}
	keys.Inject(input.Event{Kind: input.ButtonChanged, Button: input.StickLeft, Value: 0.6})
	if seconds(g, 3); status.Offset >= 0 || status.Lean > -0.3 || status.Lean < -0.7 {
		t.Errorf("with the stick part of the way left, the car is at %v and leans %v", status.Offset, status.Lean)
	}
	keys.Tap(input.Enter)
	g.Frames(1)
	clock := status.Clock
	if seconds(g, 1); status.Clock != clock {
		t.Error("the clock runs in a pause")
	}
}

func TestPlayPassesTheSyncTest(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, options(false)...)
	g.StartSyncTest()
	seconds(g, 1)
	keys := input.From(g.Host)
	keys.Tap(input.Enter)
	keys.Press(input.Up)
	seconds(g, 7)
	keys.Press(input.Left) // off the road, and into the scenery
	seconds(g, 4)
	for range 2 { // a pause, and on again
		keys.Tap(input.Enter)
		g.Frames(3)
	}
	if status := scaler.From(g.Host).Status(g.Find("Road")); !status.OffRoad || g.SyncTested() < g.FramesRun()-1 {
		t.Errorf("%d of %d frames were checked, and the drive is %+v:\n%s", g.SyncTested(), g.FramesRun(), status, &g.Logged)
	}
}
