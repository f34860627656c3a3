package transform

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

const (
	// maxChain is the longest chain of followers that is moved in order, leader first. It bounds the recursion.
	maxChain = 1000

	// followPriority places rigid following in PhasePreRender: after interpolation, and before the camera.
	followPriority = -900
)

// Follow keeps an entity at an offset from another, without being its child. It acts in [pack.AfterUpdate], and a
// rigid one again before drawing. A target that follows in turn moves first, in a chain of up to 1,000.
// With no living target the entity stays where it is.
type Follow struct {
	Target pack.Ref
	Offset pack.Vec
	Lag    float64 `doc:"Seconds to close about two thirds of the gap. 0 follows rigidly."`

	lastPass uint64 `keep:"-"` // the System.followPass in which it last moved
}

// AddTo makes the component a [pack.Part].
func (f Follow) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, f) }

// Approach returns where a follower is after dt seconds. It closes about two thirds of the gap in lag seconds, at
// any frame rate, and all of it if lag is 0. It waits for a target that is not finite.
func (s *System) Approach(from, target pack.Vec, lag, dt float64) pack.Vec {
	return approach(s.host.Rules(), from, target, lag, dt)
}

// Approach is [System.Approach] under [pack.RulesPlatform], so its last bits differ between processors.
// Call the method in a game that must repeat on other machines.
func Approach(from, target pack.Vec, lag, dt float64) pack.Vec {
	return approach(pack.RulesPlatform, from, target, lag, dt)
}

func approach(rules pack.Rules, from, target pack.Vec, lag, dt float64) pack.Vec {
	if !isUsablePoint(target) {
		return from
	}
	rigid := !(lag > 0) // a NaN lag counts as 0
	// Jumping to the target also stops one bad position from spoiling every later frame.
	if rigid || !isUsablePoint(from) {
		return target
	}
	return from.Lerp(target, 1-rules.Exp(-dt/lag))
}

// isUsablePoint reports false for a point that is NaN, or so far away that it counts as infinite.
func isUsablePoint(p pack.Vec) bool {
	const maxDistance = 1e15 // pixels from the origin; about where a float64 stops holding fractions of one
	return p.Len() < maxDistance
}

func (s *System) installFollow() {
	h := s.host
	s.follows = pack.Register(h, pack.Component[Follow]{
		Key: "follow", Doc: "Keeps the entity at an offset from another.", Requires: []string{"transform"},
		OnRemove: func(e ecs.Entity, _ *Follow) { s.clearDrawOffset(e) },
	})
	followers := ecs.NewQuery1[Follow](h.World())
	moveEach := pack.InOrder(h, followers.All(), func(e ecs.Entity, _ ecs.Row1[Follow], dt float64) { s.moveFollower(e, dt, maxChain) })
	moveAll := func(dt float64) {
		s.followPass++
		moveEach(dt)
	}
	pack.AfterUpdate.On(h, moveAll)
	// Again before drawing, for targets that were animated or moved in a pause.
	h.System("follow", pack.PhasePreRender, followPriority, func(float64) { moveAll(0) })
}

// moveFollower moves a follower, at most once in a pass. Its place depends on its target, its parent and their
// ancestors, so any of those that are followers move first, up to depthLeft levels deep.
func (s *System) moveFollower(e ecs.Entity, dt float64, depthLeft int) {
	follow := s.follows.Get(e)
	own := s.transforms.Get(e)
	if follow == nil || own == nil {
		return
	}
	if follow.lastPass == s.followPass || depthLeft == 0 {
		return
	}
	follow.lastPass = s.followPass
	if !ecs.Has[Interpolate](s.host.World(), e) { // Interpolate sets the offset itself, in each frame
		own.drawOffset = pack.Vec{}
	}
	target := follow.Target.Resolve(s.host)
	if target == 0 {
		return
	}
	parent := s.host.Parent(e)
	for _, dependency := range [...]ecs.Entity{target, parent} {
		for above := dependency; above != 0; above = s.host.Parent(above) {
			s.moveFollower(above, dt, depthLeft-1)
		}
	}
	targetWorld := s.World(target)
	goal := targetWorld.Position.Add(follow.Offset)
	s.SetWorldPosition(e, s.Approach(s.World(e).Position, goal, follow.Lag, dt))
	if follow.Lag > 0 {
		return
	}
	// A rigid follower must be drawn with the same offset as its target. It inherits its parent's offset, so its own
	// is the difference.
	parentWorld := s.World(parent)
	if offset, ok := parentWorld.toLocal(targetWorld.drawOffset.Sub(parentWorld.drawOffset)); ok {
		own.drawOffset = offset
	}
}
