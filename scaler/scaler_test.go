package scaler

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func play(t testing.TB, d Drive, opts ...Option) (*enginetest.Game, *System, ecs.Entity) {
	t.Helper()
	g := enginetest.Start(t, jengine.WithPackages(New(opts...)))
	return g, From(g.Host), g.Spawn(transform.At(320, 180), d)
}

func scripted(t *testing.T, name, source, table string) *enginetest.Game {
	t.Helper()
	return enginetest.Start(t, jengine.WithPackages(New()), jengine.WithScripts(lua.New(), js.New()), jengine.WithStartScene("scenes/main.scene"),
		enginetest.Assets(map[string]string{
			name: source, "data/stages.json": table,
			"scenes/main.scene": `{"version": 2, "entities": [{"name": "Road", "components": {"transform": {},
				"cd_drive": {"tables": {"stages": "data/stages"}}, "script": {"path": "` + name + `"}}}]}`,
		}))
}

func TestScriptsDriveAndReadTheBag(t *testing.T) {
	t.Parallel()
	for name, source := range map[string]string{
		"game.lua": `function init(e)
			print(Entity.get_custom(e, "cd_drive", "phase"))
			Scaler.start(e) Scaler.gear(e, 1) cd_input(e, 0, 1, 0)
			print(Entity.get_custom(e, "cd_drive", "phase"))
		end
		function update(e)
			local bag = Entity.get_custom(e, "cd_drive")
			for _, event in ipairs(bag.events) do print(event.kind, bag.stage, bag.gear) end
		end`,
		"game.js": `function init(e) {
			print(Entity.get_custom(e, "cd_drive", "phase"));
			cd_start(e); cd_gear(e, 1); Scaler.input(e, 0, 1, 0);
			print(Entity.get_custom(e, "cd_drive", "phase"));
		}
		function update(e) {
			const bag = Entity.get_custom(e, "cd_drive");
			for (const event of bag.events) print(event.kind, bag.stage, bag.gear);
		}`,
	} {
		g := scripted(t, name, source, `[{"id": "bay", "seconds": 9, "recipe": "s:20"}]`)
		g.Frames(120)
		if got, want := g.Output.String(), "idle\ndriving\nstarted\tbay\t1\nfinished\tbay\t1\n"; got != want {
			t.Errorf("%s printed %q, want %q", name, got, want)
		}
	}
}

func TestASceneWithABadTableIsRefused(t *testing.T) {
	t.Parallel()
	g := scripted(t, "game.lua", "", `[{"id": "bay", "seconds": 3, "recipe": "s:750"}]`)
	g.Frames(1)
	g.WantError("cd_drive", "data/stages.json", "par is 15.0 s, the clock 3")
}

func TestCommands(t *testing.T) {
	t.Parallel()
	d := forked(0)
	d.Route = false
	g, s, e := play(t, d)
	want := func(phase Phase, stage string, clock float64) {
		t.Helper()
		if got := s.Status(e); got.Phase != phase || got.Stage != stage || math.Abs(got.Clock-clock) > 1e-6 {
			t.Fatalf("it is %s in %s with %v left, want %s in %s with %v", got.Phase, got.Stage, got.Clock, phase, stage, clock)
		}
	}
	g.Call("cd_next", e)
	want(Idle, "dunes", 20)
	g.Call("cd_start", e)
	g.Call("cd_input", e, 0, 7, -1)
	g.Frames(60)
	want(Driving, "dunes", 19)
	near(t, "the speed, from one call of input", s.Status(e).Speed, 0.2, 1e-9)
	g.Call("cd_quit", e)
	g.Frames(60)
	want(Idle, "dunes", 19)
	g.Call("cd_start", e)
	g.Call("cd_next", e)
	want(Driving, "pines", 30)
	g.Call("cd_next", e)
	want(Driving, "bay", 60)

	enginetest.Contains(t, g.SetField(e, "cd_drive", "which", 3.0), "which")
	enginetest.Contains(t, g.SetField(e, "cd_drive", "sheet", "none.png"), "none.png")
	must(t, g.SetField(e, "cd_drive", "which", 1.0))
	want(Driving, "bay", 60)
	must(t, g.SetField(e, "cd_drive", "route", true))
	g.Call("cd_start", e)
	if fork := s.Status(e).Fork; *fork != (Fork{300, 450, 600, 0, Left, "dunes", "pines", "The Dunes", "pines"}) {
		t.Errorf("the fork is %+v", fork)
	}
	g.Call("cd_next", e)
	want(Driving, "dunes", 80)

	enginetest.Contains(t, s.SetControls(e, Controls{Gear: 3, Throttle: 1}), "the gear is 3")
	enginetest.Contains(t, s.SetControls(e, Controls{Steer: math.NaN(), Throttle: 1}), "NaN")
	g.Frames(1)
	near(t, "the throttle, after two refused calls", s.Status(e).Throttle, 0, 0)
	must(t, s.SetControls(e, Controls{Throttle: 9, Gear: HighGear}))
	if got := s.Status(e); got.Throttle != 1 || got.Gear != HighGear {
		t.Errorf("the throttle is %v, in gear %d", got.Throttle, got.Gear)
	}
	enginetest.Contains(t, s.Start(g.Spawn()), `no component "cd_drive"`)
	g.Add(e, Autopilot{Route: "left"})
	g.WantError(`"left"`, "L and R")
}

func TestAListenerMayRestartOrDestroyItsDrive(t *testing.T) {
	t.Parallel()
	g, s, e := play(t, road("s:5"))
	var heard []EventKind
	Happened.OnEntity(g.Host, e, func(event Event) {
		if heard = append(heard, event.Kind); len(heard) == 2 {
			must(t, s.Start(e))
		} else if len(heard) == 4 {
			g.Destroy(e)
		}
	})
	g.Add(e, Autopilot{})
	must(t, s.Start(e))
	g.Frames(200)
	if !slices.Equal(heard, []EventKind{EventStarted, EventFinished, EventStarted, EventFinished}) || s.Status(e) != nil {
		t.Errorf("heard %v", heard)
	}
}

func TestTheFrameRateChangesNothing(t *testing.T) {
	t.Parallel()
	var logs []string
	for _, rate := range []float64{30, 60, 144} {
		g, s, e := play(t, forked(7))
		g.Call("render_set_hidden", e, true)
		g.Add(e, Autopilot{Route: "R"})
		var log strings.Builder
		Happened.On(g.Host, func(event Event) {
			at := s.Status(e)
			fmt.Fprintln(&log, event, at.Clock, at.Distance, at.Offset, at.Speed)
		})
		must(t, s.Start(e))
		for s.Status(e).Phase == Driving {
			g.Step(1 / rate)
		}
		logs = append(logs, log.String())
	}
	if logs[0] != logs[1] || logs[1] != logs[2] || !strings.Contains(logs[0], "finished") || !strings.Contains(logs[0], "passed") {
		t.Errorf("the drives differ, or are dull:\n%s", strings.Join(logs, "\n"))
	}
}

func TestARemovedDriveRaisesNoMoreEvents(t *testing.T) {
	t.Parallel()
	g, s, first := play(t, forked(0))
	second := g.Spawn(transform.At(320, 180), forked(0))
	for _, e := range []ecs.Entity{first, second} {
		g.Add(e, Autopilot{})
		must(t, s.Start(e))
		s.find(e).z = 600
	}
	var heard []Event
	Happened.On(g.Host, func(event Event) {
		heard = append(heard, event)
		g.Destroy(first)
		g.Destroy(second)
	})
	if g.Frames(1); len(heard) != 1 {
		t.Errorf("heard %v", heard)
	}
}

func TestTheStatusStaysLiveThroughAReload(t *testing.T) {
	t.Parallel()
	g, s, e := play(t, road("s:500"))
	status := s.Status(e)
	must(t, g.SetField(e, "cd_drive", "crashes", true))
	if must(t, s.Start(e)); status.Phase != Driving {
		t.Errorf("after a write it is %s", status.Phase)
	}
	g.Add(e, forked(0))
	if status = s.Status(e); status.Phase != Idle || status.Stage != "bay" {
		t.Errorf("with a new component it is %s in %s", status.Phase, status.Stage)
	}
}

func TestAnAbandonedDriveStandsStill(t *testing.T) {
	t.Parallel()
	g, s, e := play(t, forked(7))
	g.Add(e, Autopilot{})
	must(t, s.Start(e))
	g.Frames(120)
	must(t, s.Quit(e))
	distance := s.Status(e).Distance
	var first []byte
	for i := range 4 { // frames that fall at different points between the fixed steps
		g.Step(1.0 / 144)
		if drawn := render.From(g.Host).Screenshot().Pix; i == 0 {
			first = slices.Clone(drawn)
		} else if !slices.Equal(drawn, first) {
			t.Fatalf("frame %d differs", i)
		}
	}
	must(t, g.SetField(e, "cd_drive", "z_base", 5.0))
	near(t, "the distance after a write to z_base", s.Status(e).Distance, distance, 0)
	must(t, g.SetField(e, "cd_drive", "which", 0.0))
	near(t, "the distance after a write to which", s.Status(e).Distance, 0, 0)
}
