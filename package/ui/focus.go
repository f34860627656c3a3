package ui

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// maxHistory bounds how many widgets are remembered, to give the focus back to.
const maxHistory = 32

// Focus returns the widget that keys and gamepads work, or zero.
func (s *System) Focus() ecs.Entity { return s.focus }

// SetFocus gives a widget the focus, and scrolls to it.
func (s *System) SetFocus(e ecs.Entity) error {
	if err := s.host.Check(e); err != nil {
		return err
	}
	s.arrange()
	n := s.nodeOf(e)
	if n == nil || !n.canFocus() {
		return fmt.Errorf("%s cannot have the focus: it is not a control, or is hidden, disabled or behind a modal", s.host.Describe(e))
	}
	s.moveFocusTo(n)
	s.settled = s.added
	s.runPending()
	return nil
}

func (s *System) setFocus(e ecs.Entity) {
	if e == s.focus {
		return
	}
	s.focus, s.editing = e, 0
	if e != 0 {
		s.emit(Focused, Event{Entity: e})
	}
}

func (s *System) moveFocusTo(n *node) {
	s.setFocus(n.entity)
	n.reveal(n.area)
}

// showsFocus reports whether the player is using the focus, and not pointing.
func (s *System) showsFocus() bool {
	device := s.input.LastDevice()
	return device != input.Mouse && device != input.TouchScreen
}

// isReachable reports whether a node takes input: it is shown and enabled, and not behind a modal.
func (s *System) isReachable(n *node) bool {
	return n.shown && !n.disabled && (s.modal == 0 || s.nodes[s.modal].holds(n))
}

func (n *node) canFocus() bool {
	s := n.system
	if !s.isReachable(n) || n.pointerOnly {
		return false
	}
	if s.carried.item != 0 && !s.carried.byPointer {
		return s.takesCarried(n)
	}
	if isA[*Scroll](n) { // it needs the focus only if nothing in it does
		for i := n.index + 1; i < n.end; i++ {
			if inner := &s.nodes[i]; s.isReachable(inner) && !inner.pointerOnly && inner.usesFocus() {
				return false
			}
		}
	}
	return n.usesFocus()
}

// usesFocus reports whether keys can do anything to a node.
func (n *node) usesFocus() bool {
	if isA[*Scroll](n) {
		return n.canScroll()
	}
	return isA[control](n) || n.system.drags.Has(n.entity)
}

// settleFocus lets go of the widgets that can no longer be used, and finds the focus a place if it needs one.
func (s *System) settleFocus() {
	for _, held := range [...]*ecs.Entity{&s.editing, &s.popup.owner, &s.capture.widget, &s.carried.item} {
		if n := s.nodeOf(*held); n == nil || !s.isReachable(n) {
			*held = 0
		}
	}
	newcomer := s.newcomer()
	s.settled = s.added
	if n := s.nodeOf(s.focus); n != nil && n.canFocus() {
		if newcomer != nil {
			s.rememberFocus()
			s.settleFocusOn(newcomer)
		}
		return
	}
	for i, e := range slices.Backward(s.history) {
		if n := s.nodeOf(e); n != nil && n.canFocus() {
			s.history = s.history[:i]
			s.settleFocusOn(n)
			return
		}
	}
	if s.host.World().Alive(s.focus) { // it is covered or hidden, and may come back
		s.rememberFocus()
	}
	if first := s.firstToFocus(); first != nil {
		s.settleFocusOn(first)
	} else {
		s.setFocus(0)
	}
}

// newcomer returns the topmost dialogue or Focused box that was made since the focus was last settled, or nil.
func (s *System) newcomer() *node {
	for i := len(s.nodes) - 1; i > 0 && s.settled < s.added; i-- {
		if n := &s.nodes[i]; n.box.added > s.settled && (n.box.Focused || isA[*Dialogue](n)) && n.canFocus() {
			return n
		}
	}
	return nil
}

// rememberFocus notes what has the focus, to give it back.
func (s *System) rememberFocus() {
	s.history = append(s.history[max(len(s.history)-maxHistory+1, 0):], s.focus)
}

// settleFocusOn moves the focus without being asked to. It does not scroll for a player who is pointing, and cannot see it.
func (s *System) settleFocusOn(n *node) {
	s.setFocus(n.entity)
	if s.showsFocus() || n.box.Focused {
		n.reveal(n.area)
	}
}

// firstToFocus returns the control that asks for the focus, or else the first, in the topmost box that has any.
func (s *System) firstToFocus() (first *node) {
	for i := len(s.nodes) - 1; i > 0; i-- {
		n := &s.nodes[i]
		if n.canFocus() && (first == nil || !first.box.Focused) {
			first = n
		}
		if n.parent == 0 && first != nil {
			break
		}
	}
	return first
}

// nextInOrder returns the control after a node, or before it for a step of -1. It goes round from the last to the first.
func (s *System) nextInOrder(from *node, step int) *node {
	count := len(s.nodes)
	for i := 1; i < count; i++ {
		if n := &s.nodes[(from.index+step*i+count)%count]; n.index != 0 && n.canFocus() {
			return n
		}
	}
	return from
}

// neighbour returns the control that the focus moves to in a direction, which may be the same one.
func (s *System) neighbour(from *node, way pack.Vec) *node {
	if way.Y != 0 && from.keepsSideways() { // so those beside it are reached by going up and down
		if next := s.nextInOrder(from, int(way.Y)); next.area.Y < from.area.Max().Y && from.area.Y < next.area.Max().Y && next != from {
			return next
		}
	}
	// What is in the same scroll area comes first, even if it is out of sight.
	for within := from; within != nil; {
		within = within.above().nearest((*node).canScroll)
		if found := s.nearestToward(from, way, cmp.Or(within, &s.nodes[0])); found != nil {
			return found
		}
	}
	if way.Y == 0 {
		return from
	}
	// From the last it goes round to the first.
	back := way.Scale(-1)
	edge := s.farthestToward(from, back, &s.nodes[0])
	if scroller := edge.above().nearest((*node).canScroll); scroller != nil {
		return s.farthestToward(edge, back, scroller)
	}
	return edge
}

// farthestToward returns the farthest control in a direction, among those in a node, or else the one that it starts from.
// Of those in the farthest row, it is the one that is most in line.
func (s *System) farthestToward(from *node, way pack.Vec, within *node) *node {
	start := from.focusBounds(within)
	best, bestArea, least := from, start, 0.0
	isAhead := func(a, b pack.Rect) bool { return !math.IsInf(costOfMove(b, a, way), 1) }
	for i := within.index + 1; i < within.end; i++ {
		n := &s.nodes[i]
		if n == from || !n.canFocus() {
			continue
		}
		area := n.focusBounds(within)
		cost := costOfMove(start, area, way)
		if isAhead(area, start) && (isAhead(area, bestArea) || !isAhead(bestArea, area) && cost < least) {
			best, bestArea, least = n, area, cost
		}
	}
	return best
}

// keepsSideways reports whether left and right never move the focus off a node.
func (n *node) keepsSideways() bool {
	switch n.widget.(type) {
	case *Slider, *Tabs:
		return true
	}
	return false
}

// nearestToward returns the nearest control in a direction, among those in a node, or nil.
func (s *System) nearestToward(from *node, way pack.Vec, within *node) (best *node) {
	start, least := from.focusBounds(within), math.Inf(1)
	for i := within.index + 1; i < within.end; i++ {
		n := &s.nodes[i]
		if n == from || !n.canFocus() {
			continue
		}
		if cost := costOfMove(start, n.focusBounds(within), way); cost < least {
			best, least = n, cost
		}
	}
	return best
}

// focusBounds returns where a node counts as being, as seen from inside another. It is empty if a scroll area between them hides it.
func (n *node) focusBounds(within *node) pack.Rect {
	area := n.area
	if tabs, ok := n.widget.(*Tabs); ok { // its pages have controls of their own
		area.H = tabs.focusArea(n).H
	}
	for outer := n.above(); outer != nil && outer != within; outer = outer.above() {
		if outer.canScroll() {
			area = intersection(area, outer.area)
		}
	}
	return area
}

// costOfMove is the distance from one rectangle to another that is ahead of it, and otherwise infinite. Being to the side counts for
// more than being far, so the focus stays in its row or column.
func costOfMove(from, to pack.Rect, way pack.Vec) float64 {
	const sideways, offCenter = 4, 0.01
	side := pack.V(math.Abs(way.Y), math.Abs(way.X))
	between, reach := to.Center().Sub(from.Center()), from.Size().Add(to.Size()).Scale(0.5)
	gapAhead := between.Dot(way) - math.Abs(reach.Dot(way))
	if gapAhead < 0 || to.W == 0 || to.H == 0 {
		return math.Inf(1)
	}
	aside := math.Abs(between.Dot(side))
	gapAside := aside - reach.Dot(side)
	if way.X != 0 && gapAside >= 0 { // left and right never change row
		return math.Inf(1)
	}
	return gapAhead + float64(sideways*max(gapAside, 0)) + float64(offCenter*aside)
}
