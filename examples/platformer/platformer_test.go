package main

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/package/transform"
)

func (p *player) meadow() {
	p.hop(12, 15)
	p.hop(20, 25)
	p.hop(41, 46)
	p.hop(48.5, 53)
	p.run(58)
	p.ride(69, 80, 11)
	p.hop(90, 95)
	p.dodge(97, func(row float64) bool { return row > 11 })
	p.hop(97, 102)
	p.finish("Well run!")
}

func (p *player) ridge() {
	p.hop(9, 14)
	p.hop(15, 19)
	p.hop(21, 25)
	p.hop(26.5, 31)
	p.hop(37, 37)
	p.hop(38, 41)
	p.ride(47, 58, 7)
	p.hop(61, 65)
	p.hop(66, 70)
	p.hop(71, 75)
	p.ride(86, 91, 7)
	p.hop(92.5, 97)
	p.hop(98, 103)
	p.dodge(104, func(row float64) bool { return row > 8 })
	p.hop(104, 109)
	p.finish("Well run!")
}

func (p *player) lake() {
	p.hop(8, 11.5)
	p.hop(12, 16.5)
	p.hop(17, 21)
	p.hop(22.5, 27)
	p.run(33)
	p.leap(func() float64 { return 37 }, func() bool { return p.body().Velocity.Y < -400 })
	p.run(42)
	p.ride(47, 57.5, 9)
	p.dodge(58, func(row float64) bool { return row > 7.4 })
	p.hop(58, 62.5)
	p.hop(63, 67.5)
	p.hop(68, 73)
	p.hop(74.5, 79)
	p.ride(87, 92.5, 7)
	p.hop(96, 100.5)
	p.hop(101, 105.5)
	p.hop(106, 110.5)
	p.hop(111.5, 116)
	p.finish("Well run!")
}

func (p *player) downs() {
	p.walk(21)
	p.run(30)
	p.walk(33.5)
	p.hop(34, 38.5)
	p.walk(45.5)
	p.hop(46, 50.5)
	p.walk(63) // up the wooden ramp
	p.run(68)  // down the cliff
	p.walk(78)
	p.hop(79, 83.5)
	p.walk(96)
	p.run(103)
	p.finish("Home at last!")
}

func TestAllLevelsCanBeFinishedUnhurt(t *testing.T) {
	for name, c := range map[string]controls{"keyboard": keyboard(), "gamepad": gamepad()} {
		t.Run(name, func(t *testing.T) {
			p := start(t, c)
			for i, route := range []func(){p.meadow, p.ridge, p.lake, p.downs} {
				if p.tap(p.jump); p.Scene() != courses()[i].scene {
					t.Fatalf("level %d is %q", i+1, p.Scene())
				}
				hurt := 0
				gameplay.Hurt.On(p.ForScene(), func(gameplay.HealthChange) { hurt++; t.Logf("hurt at %v", p.at()) })
				route()
				if best, ok := bestTime(p.Host, courses()[i]); !ok || best < 10 || hurt > 0 {
					t.Errorf("%s: the best time is %v, after %d hits", p.Scene(), best, hurt)
				}
			}
			if p.tap(p.jump); p.Scene() != "title" {
				t.Errorf("the game ended in %q", p.Scene())
			}
		})
	}
}

func TestTheHeroRestsOnASlopeDropsThroughTheRampAndCannotClimbTheCliff(t *testing.T) {
	p := start(t, keyboard())
	p.tap(p.down, p.down, p.down, p.jump)
	restAt := func(column, row float64) pack.Vec {
		transform.From(p.Host).Of(p.Find("hero")).Position = pack.V(column+0.5, row).Scale(tileSize)
		p.Frames(90)
		return p.at()
	}
	if at := restAt(13, 8); at.X != 13 || !p.body().OnFloor {
		t.Errorf("on the hill the hero crept to %v", at)
	}
	onRamp := restAt(54, 7)
	p.tap(p.down)
	if p.Frames(60); onRamp.Y > 10 || math.Abs(p.at().Y-12) > 1e-6 {
		t.Errorf("from the ramp at %v the hero dropped to %v", onRamp, p.at())
	}
	p.hold(p.left, true)
	if at := restAt(66, 8.5); at.Y < 10.8 {
		t.Errorf("the hero held on to the cliff at %v", at)
	}
}

func TestOnlyTheBestTimeIsKeptBetweenRuns(t *testing.T) {
	saves, meadow := jengine.WithPackages(storage.Use(storage.Folder(t.TempDir()))), courses()[0]
	p := start(t, keyboard(), saves)
	p.tap(p.jump)
	p.meadow()
	best, _ := bestTime(p.Host, meadow)
	if !p.shows("A new best time!") {
		t.Error("the first time was not the best")
	}

	p = start(t, keyboard(), saves)
	if label := fmt.Sprintf("%s  %s", meadow.name, formatTime(best)); !p.shows(label) {
		t.Errorf("the title does not show %q", label)
	}
	p.tap(p.jump)
	p.Frames(600)
	p.meadow()
	if kept, _ := bestTime(p.Host, meadow); kept != best || !p.shows("Best "+formatTime(best)) {
		t.Errorf("after a slower run the best time is %v, not %v", kept, best)
	}
}

func TestThePauseMenuStopsResumesAndRestarts(t *testing.T) {
	p := start(t, gamepad())
	p.tap(p.jump)
	first := p.at()
	p.hold(p.right, true)
	p.Frames(50)
	p.tap(p.pause)
	held := p.at()
	if p.Frames(120); p.at() != held || !p.shows("Paused") || !p.shows("0:00.8") {
		t.Fatal("the game went on in the pause")
	}
	if p.tap(p.jump); p.at().X <= held.X || !p.body().OnFloor || p.shows("Paused") {
		t.Fatal("choosing Resume did not just resume")
	}
	p.hold(p.right, false)
	if p.tap(p.pause, p.down, p.jump); p.Paused() || p.at().Sub(first).Len() > 1e-6 {
		t.Errorf("after Restart the hero is at %v", p.at())
	}
}

func TestThreeFallsEndTheRun(t *testing.T) {
	p := start(t, keyboard())
	p.tap(p.down, p.jump)
	p.hold(p.right, true)
	for left := maxHearts - 1.0; left > 0; left-- {
		if p.until("fall", func() bool { return p.hearts() == left }); p.at().X > 4 {
			t.Fatalf("after a fall the hero is at %v", p.at())
		}
	}
	p.finish("Out of hearts")
	if p.tap(p.jump); p.hearts() != maxHearts || p.Scene() != "ridge" {
		t.Errorf("the next try is in %s with %v hearts", p.Scene(), p.hearts())
	}
}

func TestCoinsCountAndSlimesSting(t *testing.T) {
	p := start(t, keyboard())
	p.tap(p.jump)
	p.hop(10, 10)
	if !p.shows("1/37") {
		t.Error("the coin was not counted")
	}
	p.hop(12, 15)
	p.until("room to land", func() bool {
		return !slices.ContainsFunc(p.Tagged("foe"), func(e ecs.Entity) bool { return p.place(e).X < 32 })
	})
	p.hop(20, 25)
	p.hold(p.right, true)
	if p.until("sting", func() bool { return p.hearts() < maxHearts }); p.at().X > 37 || p.body().Velocity.X >= 0 {
		t.Errorf("the hero was hurt at %v, going %v", p.at(), p.body().Velocity)
	}
}
