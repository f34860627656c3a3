package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/ui"
)

func TestTheAutopilotBringsBackTheMorning(t *testing.T) {
	t.Parallel()
	s := start(t, autopilot, jengine.WithSeed(1))
	largest := 0
	s.until("the run to end", 15*60, func() bool {
		if s.Frame()%100 == 0 {
			s.Draw()
		}
		if s.g != nil {
			largest = max(largest, s.g.foes.Len())
		}
		return s.Scene() == "ending"
	})
	s.until("the mole to finish, and the result", 20, func() bool { return ui.From(s.Host).Find("ending.won") != 0 })
	if r := s.g.run; r.Depth != len(floors)-1 || largest < 2000 || r.Seconds < 4*60 {
		t.Errorf("the largest horde was %d, in the run %+v", largest, r)
	}
	if saves, _ := storage.From(s.Host).Keys(); !reflect.DeepEqual(saves, []string{"settings"}) {
		t.Errorf("the saves are %v after the run", saves)
	}
}

func TestMenusFightingAndTheStairsPassTheSyncTest(t *testing.T) {
	t.Parallel()
	s := start(t, autopilot)
	s.StartSyncTest()
	s.until("the mole's soup", 10, func() bool { return s.g != nil && s.g.run.MaxHealth > 100 })
	player := ui.NewTester(t, s.Host, input.Keyboard)
	input.From(s.Host).Tap(input.Tab)
	s.Frames(2)
	player.Back()

	s.g.run.Slots = [8]slot{{boots, 2}, {saws, 2}, {storm, 2}, {keg, 2}}
	s.g.run.Picks, s.g.run.Charge = 1, 1
	s.teleport(s.g.plan.rooms[1].center().Add(pack.V(40, 0)))
	for _, k := range []kind{bat, puffer, spitter, beetle} {
		s.g.spawnFoe(k, s.g.heroAt().Add(pack.V(0, 30)))
	}
	s.Frames(200)
	if s.g.run.Kills == 0 || s.g.run.Picks > 0 || s.g.surges == 0 {
		t.Fatalf("too little has happened: %+v", s.g.run)
	}
	s.g.openStairs()
	s.teleport(s.g.position(s.g.stairs))
	s.until("the second floor", 5, func() bool { return s.g.run.Depth == 1 })
	s.Frames(5)
	if s.SyncTested() < 400 {
		t.Errorf("only %d frames were checked", s.SyncTested())
	}
}

func TestARunThatIsSavedInAFightGoesOnIdenticallyInANewEngine(t *testing.T) {
	t.Parallel()
	saves := storage.Memory()
	r := newRun(3, 0)
	r.Depth, r.Slots = 1, [8]slot{{wand, 3}, {keg, 2}, {storm, 2}, {saws, 1}, {bell, 1}}
	first := startOn(t, r, autopilot, jengine.WithPackages(storage.Use(saves)))
	first.until("a fight", 60, func() bool { return first.g.foes.Len() > 300 && first.g.run.Kills > 50 && !first.Paused() })
	input.From(first.Host).Inject(input.Event{Kind: input.FocusChanged, Value: 0})
	first.ticks(1)

	second := start(t, autopilot, jengine.WithSeed(99), jengine.WithPackages(storage.Use(saves)))
	second.Report(ui.From(second.Host).Press("continue"))
	second.ticks(1)
	kills := second.g.run.Kills
	for _, s := range []*session{first, second} {
		s.ticks(1)
		s.Report(ui.From(s.Host).Press("resume"))
		s.until("more fighting", 20, func() bool { return s.g.run.Kills > kills+200 })
	}
	if fmt.Sprint(first.g.state) != fmt.Sprint(second.g.state) || !reflect.DeepEqual(places(first.g), places(second.g)) {
		t.Errorf("the runs have parted:\n%+v\n%+v", first.g.state, second.g.state)
	}
}

func places(g *game) map[ecs.Entity]pack.Vec {
	all := map[ecs.Entity]pack.Vec{g.hero.entity: g.heroAt()}
	for e, row := range g.foes.All() {
		all[e] = row.B.Position
	}
	return all
}

func TestADeathEndsTheRunAndLeavesKeepsakesForTheNext(t *testing.T) {
	t.Parallel()
	r := newRun(1, 0)
	r.Depth, r.Health = 2, 5
	s := startOn(t, r)
	s.g.spawnFoe(beetle, s.g.heroAt())
	s.enter("ending")
	if ui.From(s.Host).Find("ending.lost") == 0 {
		t.Error("the ending does not say that the run was lost")
	}
	ui.NewTester(t, s.Host, input.Mouse).Press("new_run")
	s.until("the next run", 2, func() bool { return s.Scene() == "play" })
	if next := s.g.run; next.Depth != 0 || next.Health != 100 || next.Picks != 2 {
		t.Errorf("the next run is %+v, want a new one with two relics to pick", next)
	}
}

func TestAWeaponWorksOnlyOnTheBelt(t *testing.T) {
	t.Parallel()
	s := start(t)
	for _, weapon := range []relic{wand, saws, storm, keg, bell} {
		for _, place := range []int{beltSize - 1, beltSize} {
			r := run{Health: 100, MaxHealth: 100, Level: 50}
			r.Slots[place] = slot{weapon, 1}
			s.Report(pack.GoWith(s.Host, "play", r))
			s.ticks(1)
			s.g.hatch(s.g.heroAt().Add(pack.V(0, 40)), 20)
			s.ticks(170)
			if slew := s.g.run.Kills > 0; slew != (place < beltSize) {
				t.Errorf("the %s slew %d from slot %d", weapon, s.g.run.Kills, place)
			}
		}
	}
}

func TestEachCharmDoesWhatItsCardSays(t *testing.T) {
	t.Parallel()
	s := startOn(t, run{Health: 50, MaxHealth: 100, Level: 50, Slots: [8]slot{{fang, 1}, {boots, 5}, {glass, 7}, {bell, 1}}})
	if wait := s.g.due[string(bell)] - s.g.now; math.Abs(wait-1.1) > 1e-9 {
		t.Errorf("with the hourglass the bell waits %v seconds, want half of 2.2", wait)
	}
	s.teleport(s.g.camp().Add(pack.V(-60, 40)))
	s.g.spawnFoe(mite, s.g.heroAt().Add(pack.V(20, 0)))
	s.g.run.Slots[3] = slot{}
	input.From(s.Host).Tap(input.Space)
	s.ticks(20)
	if s.g.run.Kills != 1 || s.g.run.Health != 51 {
		t.Errorf("a dash through a mite with the fang has left %+v", s.g.run)
	}
	if len(s.g.shots) == 0 || s.g.shots[0].kind != flame || s.g.dashWait() != 0.6 {
		t.Errorf("the boots have left %v, and wait %v seconds", s.g.shots, s.g.dashWait())
	}
}

func TestEveryOpenCellOfEveryFloorCanBeReached(t *testing.T) {
	t.Parallel()
	for seed := range uint64(120) {
		p := dig(&floors[seed%uint64(len(floors))], rand.New(rand.NewPCG(seed, 0)))
		reached := make([]bool, len(p.open))
		for queue := []cell{p.rooms[0]}; len(queue) > 0; queue = queue[1:] {
			if c := queue[0]; p.isOpen(c) && !reached[p.index(c)] {
				reached[p.index(c)] = true
				queue = append(queue, c.plus(1, 0), c.plus(-1, 0), c.plus(0, 1), c.plus(0, -1))
			}
		}
		if !reflect.DeepEqual(reached, p.open) {
			t.Errorf("seed %d: a part of the floor is cut off", seed)
		}
		for c := range p.cells() {
			if p.isOpen(c) && (c.x < 1 || c.y < 3 || c.x > p.size.x-2 || c.y > p.size.y-2) {
				t.Fatalf("seed %d: %v is open, and has no room for a wall", seed, c)
			}
		}
		for _, middle := range p.rooms {
			for c := range middle.around(3, 2) {
				if !p.isOpen(c) {
					t.Fatalf("seed %d: the middle of a room has a wall at %v", seed, c)
				}
			}
		}
	}
}

// BenchmarkFrame times a frame on the last floor with the largest horde, beside one with the brood asleep.
func BenchmarkFrame(b *testing.B) {
	for _, horde := range []struct {
		name string
		size int
	}{{"empty", 0}, {"largest", mostFoes}} {
		b.Run(horde.name, func(b *testing.B) {
			eng, err := jengine.New(options()...)
			if err != nil {
				b.Fatal(err)
			}
			defer eng.Close()
			h := eng.Host()
			var g *game
			floorEntered.On(h, func(entered *game) { g = entered })
			h.Report(pack.GoWith(h, "play", run{Depth: len(floors) - 1, Health: 1e9, MaxHealth: 1e9}))
			eng.Step(pack.FixedStep)
			for g.foes.Len() < horde.size {
				g.hatch(g.burrow(), 50)
			}
			for range 400 { // for all of them to close in
				h.Tick()
			}
			for b.Loop() {
				eng.Step(pack.FixedStep)
			}
		})
	}
}
