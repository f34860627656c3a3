package main

import (
	"math"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/package/ui"
)

// controls are the buttons of one device.
type controls struct{ left, right, down, jump, pause input.Button }

func keyboard() controls {
	return controls{input.Left, input.Right, input.Down, input.Space, input.Escape}
}

func gamepad() controls {
	return controls{input.StickLeft, input.StickRight, input.PadDown, input.PadA, input.PadStart}
}

// player looks at the game, and changes it only by pressing buttons. It counts in columns of the level.
type player struct {
	*enginetest.Game
	controls
	t testing.TB
}

func start(t testing.TB, c controls, opts ...jengine.Option) *player {
	p := &player{enginetest.Start(t, append(options(), opts...)...), c, t}
	p.Frames(2)
	return p
}

func (p *player) tap(buttons ...input.Button) {
	for _, b := range buttons {
		input.From(p.Host).Tap(b)
		p.Frames(3)
	}
}

func (p *player) hold(b input.Button, down bool) {
	if down {
		input.From(p.Host).Press(b)
	} else {
		input.From(p.Host).Release(b)
	}
}

func (p *player) place(e ecs.Entity) pack.Vec {
	return transform.From(p.Host).World(e).Position.Scale(1.0 / tileSize).Sub(pack.V(0.5, 0))
}

func (p *player) at() pack.Vec        { return p.place(p.Find("hero")) }
func (p *player) body() *physics.Body { return ecs.Get[physics.Body](p.World(), p.Find("hero")) }
func (p *player) hearts() float64     { return ecs.Get[gameplay.Health](p.World(), p.Find("hero")).Current }

// shows reports whether some text on the screen is exactly these words.
func (p *player) shows(words string) (found bool) {
	for _, row := range ecs.NewQuery1[hud.Text](p.World()).All() {
		found = found || row.A.Text == words
	}
	return found || ui.From(p.Host).Find(words) != 0
}

func (p *player) until(what string, done func() bool) {
	p.t.Helper()
	for frames := 0; !done(); frames++ {
		if frames == 900 {
			p.t.Fatalf("%s: no %s: the hero is at %v with %v hearts", p.Scene(), what, p.at(), p.hearts())
		}
		p.Frames(1)
	}
}

// steer heads for a column, and lets go in time to stop on it.
func (p *player) steer(column float64) (there bool) {
	gap := column - p.at().X
	coasting := p.body().Velocity.X * math.Abs(p.body().Velocity.X) / 1800 / tileSize
	p.hold(p.right, gap-coasting > 0.15)
	p.hold(p.left, gap-coasting < -0.15)
	return math.Abs(gap) < 0.3
}

// run goes to a column, and jumps on the slimes in the way.
func (p *player) run(column float64) {
	p.t.Helper()
	p.until("way through", func() bool {
		for _, foe := range p.Tagged("foe") {
			if to := p.place(foe).Sub(p.at()); to.X > 0 && to.X < 2.5 && math.Abs(to.Y) < 0.5 && p.body().OnFloor {
				p.leap(func() float64 { return p.place(foe).X }, func() bool { return !p.HasTag(foe, "foe") })
			}
		}
		return p.steer(column) && p.body().OnFloor
	})
}

// walk goes to a column, and fails if the hero's feet ever leave the ground.
func (p *player) walk(column float64) {
	p.t.Helper()
	p.until("way over the slopes", func() bool {
		if !p.body().OnFloor {
			p.t.Fatalf("the hero left the ground at %v", p.at())
		}
		return p.steer(column)
	})
}

func (p *player) leap(column func() float64, over func() bool) {
	p.t.Helper()
	p.hold(p.jump, true)
	p.Frames(1)
	p.until("landing", func() bool { p.steer(column()); return over() || p.body().OnFloor })
	p.hold(p.jump, false)
	p.Frames(1)
}

// hop runs to one column and jumps to another.
func (p *player) hop(from, to float64) {
	p.t.Helper()
	p.run(from)
	p.leap(func() float64 { return to }, func() bool { return false })
}

// dodge waits at a column until the bee ahead has sunk to the bottom of its flight, or risen to the top.
func (p *player) dodge(column float64, row func(float64) bool) {
	p.t.Helper()
	p.run(column)
	p.until("gap", func() bool {
		p.steer(column)
		for _, foe := range p.Tagged("foe") {
			if bee := p.place(foe); bee.X > column && bee.X < column+4 {
				return row(bee.Y)
			}
		}
		return true
	})
}

// ride waits at one column for a raft, and jumps from it to another when that is near.
func (p *player) ride(from, to, row float64) {
	p.t.Helper()
	p.run(from)
	var raft ecs.Entity
	p.until("raft", func() bool {
		p.steer(from)
		for _, raft = range p.Tagged("raft") {
			if p.place(raft).Sub(p.at()).Len() < 2.4 {
				return true
			}
		}
		return false
	})
	p.leap(func() float64 { return p.place(raft).X }, func() bool { return false })
	p.until("far side", func() bool { p.steer(p.place(raft).X); return p.at().Sub(pack.V(to, row)).Len() < 3.6 })
	p.leap(func() float64 { return to }, func() bool { return false })
}

// finish runs to the flag, and waits for the results.
func (p *player) finish(heading string) {
	p.t.Helper()
	p.hold(p.left, false)
	p.hold(p.right, true)
	p.until("finish", func() bool { return p.shows(heading) })
	p.hold(p.right, false)
}
