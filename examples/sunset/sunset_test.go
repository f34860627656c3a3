package main

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/scaler"
)

var road = scaler.Drive{Tables: scaler.Tables{Stages: "data/stages"}, Sheet: "atlases/sunset.png", Route: true, Crashes: true}

func TestTheStagesPassTheRefusal(t *testing.T) {
	t.Parallel()
	assets, err := fs.Sub(files, "assets")
	if err == nil {
		err = scaler.Check(assets, road)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// The road is hidden and has no script, so that a quarter of a million steps stay quick.
func TestTheAutopilotFinishesAllSixteenRoutes(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, append(options(false, ""), jengine.WithStartScene("bare"), jengine.WithScene("bare", func(*pack.Host) error { return nil }))...)
	g.Frames(1)
	e := g.Spawn(transform.At(320, 180), road, render.Style{Hidden: true})
	status := scaler.From(g.Host).Status(e)
	var pilot scaler.Autopilot
	pack.FixedUpdate.On(g.Host, func(float64) {
		g.Report(scaler.From(g.Host).SetControls(e, pilot.Decide(status)))
	})
	taken := ""
	scaler.Happened.On(g.Host, func(event scaler.Event) {
		if event.Kind == scaler.EventFork {
			taken += strings.ToUpper(string(event.Side[:1]))
		}
	})
	goals, stages := map[string]bool{}, map[string]bool{}
	for n := range 16 {
		pilot.Route, taken = strings.NewReplacer("0", "L", "1", "R").Replace(fmt.Sprintf("%04b", n)), ""
		g.Call("cd_gear", e, 1)
		g.Call("cd_start", e)
		for status.Phase == scaler.Driving || status.Phase == scaler.Crashed {
			g.Step(5 * pack.FixedStep)
		}
		if status.Phase != scaler.Finished || taken != pilot.Route {
			t.Errorf("%s: %s in %s, by %s", pilot.Route, status.Phase, status.Stage, taken)
		}
		t.Logf("%s: %s with %.1f s left", pilot.Route, status.Stage, status.Clock)
		goals[status.Stage] = true
		for _, id := range status.Route {
			stages[id] = true
		}
	}
	if len(goals) != 5 || len(stages) != 15 {
		t.Errorf("the routes reach %d goals by %d stages", len(goals), len(stages))
	}
}

func TestEveryStageHasABackdropOfItsOwn(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, options(false, "")...)
	stages, err := pack.Rows(g.Host, road.Tables.Stages, scaler.Stage{})
	if err != nil {
		t.Fatal(err)
	}
	type layer struct {
		Art         string
		Color       pack.Color
		Slide, X, Y float64
	}
	var themes map[string]struct {
		Floor  pack.Color
		Layers []layer
	}
	if err := pack.ReadJSON(g.Host, "data/themes.json", &themes); err != nil {
		t.Fatal(err)
	}
	for i, stage := range stages {
		if len(themes[stage.Theme].Layers) == 0 || slices.ContainsFunc(stages[:i], func(s scaler.Stage) bool { return s.Theme == stage.Theme }) {
			t.Errorf("%s has the theme %q", stage.ID, stage.Theme)
		}
		for _, l := range themes[stage.Theme].Layers {
			g.Call("assets_size", string(road.Sheet), l.Art)
		}
	}
}

func seconds(g *enginetest.Game, n int) {
	for range 12 * n {
		g.Step(5 * pack.FixedStep)
	}
}

func TestAPlayerStartsSteersPausesCrashesAndRunsOutOfTime(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, options(false, "")...)
	seconds(g, 1)
	keys, status := input.From(g.Host), scaler.From(g.Host).Status(g.Find("Road"))
	if status.Speed == 0 {
		t.Error("the title screen's car is not moving")
	}
	keys.Tap(input.Enter)
	keys.Press(input.Up)
	if seconds(g, 2); status.Distance != 0 {
		t.Errorf("the car went %v during the countdown", status.Distance)
	}
	if seconds(g, 5); status.Speed < 0.7 || status.Gear != scaler.HighGear {
		t.Errorf("after four seconds the car does %v in gear %d", status.Speed, status.Gear)
	}

	keys.Tap(input.Enter)
	g.Frames(1)
	clock := status.Clock
	if seconds(g, 1); status.Clock != clock {
		t.Error("the clock runs in a pause")
	}
	keys.Tap(input.Enter)

	keys.Press(input.Right)
	for status.Phase == scaler.Driving {
		g.Step(5 * pack.FixedStep)
	}
	if status.Phase != scaler.Crashed {
		t.Fatalf("steering off the road ends in %s", status.Phase)
	}
	keys.Release(input.Up, input.Right)
	for status.Phase != scaler.TimeUp {
		pack.AfterFixedUpdate.Emit(g.Host, pack.FixedStep) // runs the clock down without drawing a minute of frames
	}
	if seconds(g, 9); status.Phase != scaler.Driving || g.Call("storage_load", "best") == nil {
		t.Errorf("after the result it is %s, and the best score is %v", status.Phase, g.Call("storage_load", "best"))
	}
}

func TestTheAutopilotFlagTakesTheGameToAGoal(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, options(true, "R")...)
	g.Frames(2)
	status := scaler.From(g.Host).Status(g.Find("Road"))
	g.Call("render_set_hidden", g.Find("Road"), true)
	seconds(g, 4)
	// Only the checkpoint and the goal are played as frames. The rest is fixed steps alone.
	skipUntil := func(done func() bool) {
		for status.Clock > 0 && status.Phase != scaler.Idle && !done() {
			pack.AfterFixedUpdate.Emit(g.Host, pack.FixedStep)
		}
	}
	skipUntil(func() bool { return status.Fork.Distance < 30 })
	if seconds(g, 5); status.Stage != "canyon" || status.Blend != 1 {
		t.Errorf("after the fork it is in %s, blended %v", status.Stage, status.Blend)
	}
	skipUntil(func() bool { return status.Phase == scaler.Finished })
	if seconds(g, 1); !strings.HasPrefix(g.Output.String(), "finished\tember\t") {
		t.Errorf("the game printed %q", &g.Output)
	}
}

func TestPlayPassesTheSyncTest(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, options(false, "")...)
	g.StartSyncTest()
	g.Frames(3)
	keys := input.From(g.Host)
	status := scaler.From(g.Host).Status(g.Find("Road"))
	keys.Tap(input.Enter)
	keys.Press(input.Up)
	for status.Phase != scaler.Crashed && g.FramesRun() < 400 && !g.Quitting() {
		if status.Speed > 0.5 {
			keys.Press(input.Right) // off the road, and into the scenery
		}
		g.Step(5 * pack.FixedStep)
	}
	g.Frames(10)
	if status.Phase != scaler.Crashed || g.SyncTested() < g.FramesRun()-1 {
		t.Errorf("%d of %d frames were checked, and the drive is %+v:\n%s", g.SyncTested(), g.FramesRun(), status, &g.Logged)
	}
}
