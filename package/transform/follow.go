package transform

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// maxChain bounds how far ahead a follower looks for others that must move before it.
const maxChain = 1000

// Follow keeps an entity at an offset from another, without being its child. It acts in [pack.AfterUpdate], and a
// rigid one again before drawing. A target that follows in turn moves first, in a chain of up to 1,000.
// With no living target the entity stays where it is.
type Follow struct {
	Target pack.Ref
	Offset pack.Vec
	Lag    float64 `doc:"Seconds to close about two thirds of the gap. 0 follows rigidly."`

	pass uint64 // the last in which it moved
}

// AddTo makes the component a [pack.Part].
func (f Follow) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, f) }

// Approach returns where a follower is after dt seconds. It closes about two thirds of the gap in lag seconds, at
// any frame rate, and all of it if lag is 0. It waits for a target that is not finite.
func Approach(from, target pack.Vec, lag, dt float64) pack.Vec {
	const horizon = 1e15 // a point past this is nowhere, and so is NaN
	switch {
	case !(target.Len() < horizon):
		return from
	case !(from.Len() < horizon) || !(lag > 0): // so one bad number does not last
		return target
	}
	return from.Lerp(target, 1-math.Exp(-dt/lag))
}

func (s *System) installFollow() {
	h := s.host
	s.follows = pack.Register(h, pack.Component[Follow]{
		Key: "follow", Doc: "Keeps the entity at an offset from another.", Requires: []string{"transform"},
		OnRemove: func(e ecs.Entity, _ *Follow) { s.drawInPlace(e) },
	})
	followers := ecs.NewQuery1[Follow](h.World())
	follow := func(dt float64) {
		s.pass++
		for e := range followers.All() {
			s.follow(e, dt, maxChain)
		}
	}
	pack.AfterUpdate.On(h, follow)
	// Again before drawing, for targets that were animated or moved in a pause.
	h.System("follow", pack.PhasePreRender, -900, func(float64) { follow(0) })
}

// follow moves a follower once in a pass, after the followers that its place depends on.
func (s *System) follow(e ecs.Entity, dt float64, ahead int) {
	f, own := s.follows.Get(e), s.transforms.Get(e)
	if f == nil || own == nil || f.pass == s.pass || ahead == 0 {
		return
	}
	f.pass = s.pass
	if !ecs.Has[Interpolate](s.host.World(), e) { // which sets it afresh in each frame
		own.lag = pack.Vec{}
	}
	target, parent := f.Target.Resolve(s.host), s.host.Parent(e)
	if target == 0 {
		return
	}
	for _, first := range [...]ecs.Entity{target, parent} {
		for ; first != 0; first = s.host.Parent(first) {
			s.follow(first, dt, ahead-1)
		}
	}
	goal := s.World(target)
	s.SetWorldPosition(e, Approach(s.World(e).Position, goal.Position.Add(f.Offset), f.Lag, dt))
	if f.Lag > 0 {
		return
	}
	// A rigid follower is drawn as far from its position as its target is, of which its parent gives a part.
	above := s.World(parent)
	if lag, ok := above.undo(goal.lag.Sub(above.lag)); ok {
		own.lag = lag
	}
}
