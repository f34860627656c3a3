package ui

import (
	"cmp"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

// Drag lets the player carry a box to a [Drop]: by dragging it, or by pressing it, moving the focus and pressing again.
type Drag struct {
	Label string `doc:"By which a test finds it. It is not shown."`
	Kind  string `doc:"Any name, for a drop to accept."`
}

// Drop makes a box a place where a [Drag] can be put down.
type Drop struct {
	Label   string `doc:"By which a test finds it. It is not shown."`
	Accepts string `doc:"The one kind that it takes. Empty for all."`
	Moves   bool   `doc:"Makes what is dropped its child. One that was there changes places with it."`
}

// AddTo makes the component a [pack.Part].
func (d Drag) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, d) }

// AddTo makes the component a [pack.Part].
func (d Drop) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, d) }

// OnDrop returns the drop as a part with a listener for [Dropped].
func (d Drop) OnDrop(fn func(item ecs.Entity)) pack.Part {
	return With(d, On(Dropped, func(event Event) { fn(event.Other) }))
}

// carried is what the player is carrying.
type carried struct {
	item      ecs.Entity // zero for nothing
	byPointer bool
	heldAt    pack.Vec // from its corner
	at        pack.Vec // where the pointer is
}

func (d *Drop) takes(drag *Drag) bool {
	return d != nil && drag != nil && (d.Accepts == "" || d.Accepts == drag.Kind)
}

// takesCarried reports whether what is being carried can be put down on a node.
func (s *System) takesCarried(n *node) bool {
	item := s.nodeOf(s.carried.item)
	return item != nil && !item.holds(n) && s.isReachable(n) && s.drops.Get(n.entity).takes(s.drags.Get(item.entity))
}

// isCarrying reports whether a node is what is being carried, or is in it.
func (s *System) isCarrying(n *node) bool {
	item := s.nodeOf(s.carried.item)
	return item != nil && item.holds(n)
}

// dropTarget returns where what is being carried would be put down now, or nil.
func (s *System) dropTarget() *node {
	if s.carried.byPointer {
		return s.nodeAt(s.carried.at).nearest(s.takesCarried)
	}
	return s.nodeOf(s.focus).nearest(s.takesCarried)
}

// pickUp starts to carry a node with the focus, which then visits only the places that take it.
func (s *System) pickUp(n *node) {
	s.carried = carried{item: n.entity}
	start := cmp.Or(n.nearest((*node).canFocus), s.nextInOrder(n, 1))
	if start == n { // nothing takes it
		s.carried = carried{}
	}
	s.moveFocusTo(start)
}

// drop puts down what is being carried.
func (s *System) drop() {
	item, target := s.carried.item, s.dropTarget()
	s.carried = carried{}
	if n := s.nodeOf(item); n != nil && n.canFocus() {
		s.setFocus(item)
	}
	if target == nil {
		return
	}
	place := target.entity
	s.later(func() {
		if drop := s.drops.Get(place); drop != nil && (!drop.Moves || s.moveInto(item, place)) {
			s.emit(Dropped, Event{Entity: place, Other: item})
		}
	})
}

// moveInto makes an item a drop's child, and reports whether it did. An item that is there goes where this one was, if it can.
func (s *System) moveInto(item, place ecs.Entity) bool {
	h := s.host
	from := h.Parent(item)
	if from == place || !h.World().Alive(item) {
		return false
	}
	children := h.Children(place)
	if i := slices.IndexFunc(children, s.drags.Has); i >= 0 {
		if back := s.drops.Get(from); back != nil && !back.takes(s.drags.Get(children[i])) {
			return false
		}
		h.Report(h.SetParent(children[i], from))
	}
	h.Report(h.SetParent(item, place))
	return true
}

// drawCarried draws what is being carried again, at the pointer or over the focus.
func (s *System) drawCarried(c *render.Canvas) {
	const lift = 4
	item := s.nodeOf(s.carried.item)
	if item == nil {
		return
	}
	shift := s.carried.at.Sub(s.carried.heldAt).Sub(item.area.Min())
	if focus := s.nodeOf(s.focus); focus != nil && !s.carried.byPointer {
		shift = focus.area.Center().Sub(item.area.Center()).Sub(pack.V(lift, lift))
	}
	unmoved := *c
	c.Shift(pack.V(math.Round(shift.X), math.Round(shift.Y)))
	for i := item.index; i < item.end; i++ {
		if n := &s.nodes[i]; n.shown {
			n.drawOwn(c)
		}
	}
	*c = unmoved
}
