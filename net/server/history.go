package server

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// history has the views of the last few patches, which are what clients interpolate between.
type history struct {
	ticksPerPatch int
	maxLag        float64 // in ticks
	past          []pastView
}

type pastView struct {
	tick int
	view *wire.View
}

// add replaces the view of a tick that is run again.
func (h *history) add(tick int, view *wire.View) {
	oldest := float64(tick-2*h.ticksPerPatch) - h.maxLag
	h.past = slices.DeleteFunc(h.past, func(p pastView) bool { return p.tick >= tick || float64(p.tick) < oldest })
	h.past = append(h.past, pastView{tick: tick, view: view})
}

// around returns the views before and after the moment that is some lag behind a tick, and how far between them that is.
func (h *history) around(tick int, lag float64) (before, after *wire.View, share float64) {
	moment := float64(tick) - min(lag, h.maxLag)
	for _, p := range h.past {
		switch {
		case p.tick >= tick: // the tick is being run again
		case float64(p.tick) <= moment || before == nil:
			before = p.view
		default:
			return before, p.view, wire.Share(moment, p.tick, h.ticksPerPatch)
		}
	}
	return before, nil, 0
}

// pose is where an entity is.
type pose struct {
	position pack.Vec
	rotation float64
}

// displaced is an entity that has been put back in time.
type displaced struct {
	entity    ecs.Entity
	now, then pose
}

// AsSeenBy calls fn with the world as a player saw it, to judge a shot. Each replicated entity that is not theirs has the position
// and rotation that their screen showed, as they gave this tick's input or sent the message that is being handled. Searches and
// raycasts of physics see that. What has been destroyed since stays gone, and what has been spawned stays where it is.
// For a seat that is free, or 0 as a bot has, fn sees the present.
//
// A client says for itself what it saw, so [Kind].MaxLag bounds how far back that is. Judge in fn, and move things afterwards.
func (s *System) AsSeenBy(seat int, fn func()) {
	taken := s.seat(seat)
	if taken == nil || taken.steering.lag <= 0 || transform.From(s.host) == nil || s.isLookingBack {
		fn()
		return
	}
	s.isLookingBack = true
	moved := s.displace(seat, taken.steering.lag)
	defer func() {
		s.isLookingBack = false
		s.putBack(moved)
	}()
	fn()
}

func (s *System) displace(seat int, lag float64) (moved []displaced) {
	transforms := transform.From(s.host)
	before, after, share := s.replication.history.around(s.state.tick, lag)
	for _, was := range before.All() {
		e := ecs.Entity(was.ID)
		t := transforms.Of(e)
		if t == nil || int(was.Values[wire.AtOwner].Number) == seat {
			continue
		}
		now := pose{position: t.Position, rotation: t.Rotation}
		shown := *t // in the space that clients are sent
		isInWorld := was.Values[wire.AtParent].Number == 0
		if isInWorld {
			shown = transforms.World(e)
		}
		rotation := shown.Rotation
		wire.Pose(&shown, was, after.Find(was.ID), share)
		t.Position = shown.Position
		t.Rotation += shown.Rotation - rotation
		if isInWorld {
			transforms.SetWorldPosition(e, shown.Position)
		}
		moved = append(moved, displaced{entity: e, now: now, then: pose{position: t.Position, rotation: t.Rotation}})
	}
	transform.Rearranged.Emit(s.host, struct{}{})
	return moved
}

// putBack undoes displace, except where the game has moved an entity itself meanwhile.
func (s *System) putBack(moved []displaced) {
	for _, d := range moved {
		t := transform.From(s.host).Of(d.entity)
		if t != nil && t.Position == d.then.position {
			t.Position = d.now.position
		}
		if t != nil && t.Rotation == d.then.rotation {
			t.Rotation = d.now.rotation
		}
	}
	transform.Rearranged.Emit(s.host, struct{}{})
}
