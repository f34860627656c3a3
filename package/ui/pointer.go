package ui

import (
	"cmp"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

const (
	// mouseID stands for the mouse among the fingers.
	mouseID = -1
	// dragDistance is how many pixels a press must move to become a drag or a scroll.
	dragDistance = 6
)

// grip is a finger that is down, or the mouse's left button.
type grip struct {
	id       int
	doing    gripAction
	widget   ecs.Entity // that it is doing that to
	touched  ecs.Entity // that it began on, which may be inside the widget
	isDown   bool
	start    pack.Vec
	at       pack.Vec
	moved    pack.Vec // in this frame
	velocity pack.Vec // pixels a second, smoothed
	seconds  float64  // since it began
}

type gripAction int

const (
	ignoring  gripAction = iota // it began outside the widgets, and is the game's
	blocked                     // it began on something that does nothing
	pressing                    // it will be a click, if it ends on the widget
	slidingOn                   // a slider, a text field or a touch control
	onScrollbar
	swiping
	carrying
	pressingPopup
	swipingPopup
	dismissing // it began beside a modal, and closes that if it ends there too
)

func (g *grip) advance(dt float64) {
	g.seconds += dt
	if dt > 0 {
		g.velocity = g.velocity.Lerp(g.moved.Scale(1/dt), 0.5)
	}
}

// handleContacts follows the fingers and the mouse.
func (s *System) handleContacts() {
	raw, touches := s.input.Raw(), s.input.AllTouches()
	// The first finger works the mouse too, and must not count twice.
	hadFingers := slices.ContainsFunc(s.grips, func(g grip) bool { return g.id != mouseID })
	for _, touch := range touches {
		if !slices.ContainsFunc(s.grips, func(g grip) bool { return g.id == touch.ID }) {
			s.beginGrip(touch.ID, touch.Position)
		}
	}
	if raw.Pressed(input.MouseLeft) && len(touches) == 0 && !hadFingers {
		s.grips = s.grips[:0]
		s.beginGrip(mouseID, s.input.Pointer())
	}
	kept := s.grips[:0]
	for _, g := range s.grips {
		at := g.at
		g.isDown = false
		if g.id == mouseID {
			at, g.isDown = s.input.Pointer(), raw.Down(input.MouseLeft)
		} else if i := slices.IndexFunc(touches, func(touch input.Touch) bool { return touch.ID == g.id }); i >= 0 {
			at, g.isDown = touches[i].Position, true
		}
		s.moveGrip(&g, at)
		if g.isDown {
			kept = append(kept, g)
		} else {
			s.endGrip(&g)
		}
	}
	s.grips = kept
	if s.carried.byPointer && !slices.ContainsFunc(s.grips, func(g grip) bool { return g.doing == carrying }) {
		s.carried = carried{} // its grip is gone, as after a save is loaded
	}
	if s.nodeAt(s.input.Pointer()) != nil {
		s.takePressed(input.MouseRight, input.MouseMiddle)
	}
}

// leaveFingersToGame notes the fingers that are down while there is no widget, so that they cannot press one that appears under them.
func (s *System) leaveFingersToGame() {
	s.grips = s.grips[:0]
	for _, touch := range s.input.AllTouches() {
		s.grips = append(s.grips, grip{id: touch.ID, doing: ignoring})
	}
}

// takePressed takes those of some buttons that went down in this frame.
func (s *System) takePressed(buttons ...input.Button) {
	for _, b := range buttons {
		if s.input.Raw().Pressed(b) {
			s.input.Take(b)
		}
	}
}

// nodeAt returns the topmost node at a point that input does not pass through, or nil.
func (s *System) nodeAt(at pack.Vec) *node {
	for i := len(s.nodes) - 1; i >= max(s.modal, 1); i-- {
		if n := &s.nodes[i]; n.shown && n.area.Contains(at) && n.clip.Contains(at) && n.isSolid() {
			return n
		}
	}
	if s.modal != 0 {
		return &s.nodes[s.modal]
	}
	return nil
}

// isSolid reports whether a node stops the pointer. Plain boxes, words and images do not, so a HUD leaves clicks to the game.
func (n *node) isSolid() bool {
	s := n.system
	switch widget := n.widget.(type) {
	case touchControl:
		return widget.isShown(n)
	case control, scrolling:
		return true
	}
	hasBackground := n.skin != nil && (n.skin.Color.A > 0 || n.skin.Image != "")
	return hasBackground || s.drags.Has(n.entity) || s.drops.Has(n.entity)
}

// nearest returns the first node, from one up, that passes a test, or nil. The node may be nil.
func (n *node) nearest(test func(*node) bool) *node {
	for n != nil && !test(n) {
		n = n.above()
	}
	return n
}

func (n *node) isPressable() bool {
	_, isControl := n.widget.(control)
	_, isTouchControl := n.widget.(touchControl)
	return isControl || isTouchControl || n.system.drags.Has(n.entity)
}

// hoveredNode returns the widget that a click of the mouse would press, or nil.
func (s *System) hoveredNode() *node {
	if s.input.LastDevice() != input.Mouse || s.popup.owner != 0 || s.carried.item != 0 {
		return nil
	}
	return s.nodeAt(s.input.Pointer()).nearest((*node).isPressable)
}

func (n *node) isHovered() bool { return n.system.hover == n && !n.disabled }

// isHoveredIn reports whether the mouse is on a part of the node.
func (n *node) isHoveredIn(part pack.Rect) bool {
	return n.isHovered() && part.Contains(n.system.input.Pointer())
}

// isHeld reports whether a node is being pressed or slid.
func (n *node) isHeld() bool {
	return slices.ContainsFunc(n.system.grips, func(g grip) bool {
		return g.widget == n.entity && (g.doing == slidingOn || g.doing == pressing && n.area.Contains(g.at))
	})
}

func (s *System) beginGrip(id int, at pack.Vec) {
	g := grip{id: id, start: at, at: at}
	hit, wasEditing := s.nodeAt(at), s.editing != 0
	if editing := s.nodeOf(s.editing); editing != nil && hit != editing {
		s.editing = 0
	}
	switch {
	case s.popup.owner != 0:
		g.doing = pressingPopup
	case !wasEditing && s.carried.item == 0 && s.isDismissedAt(hit, at): // one that ends the typing in a field does no more
		g.doing, g.widget = dismissing, hit.entity
	case hit != nil:
		s.glide, s.carried = glide{}, carried{}
		s.beginOn(&g, hit)
	}
	s.grips = append(s.grips, g)
	if g.doing == ignoring {
		return
	}
	if id == mouseID {
		s.input.Take(input.MouseLeft)
	} else {
		s.input.TakeTouch(id)
	}
}

// isDismissedAt reports whether a node is the topmost modal, and a click at a point would close it. The node may be nil.
func (s *System) isDismissedAt(n *node, at pack.Vec) bool {
	return n != nil && s.modal != 0 && n.index == s.modal && !n.area.Contains(at) && !s.modals.Get(n.entity).Stays
}

// beginOn decides what a new grip on a node does.
func (s *System) beginOn(g *grip, hit *node) {
	g.doing, g.widget, g.touched = blocked, hit.entity, hit.entity
	if bar := hit.nearest(func(n *node) bool { return n.scrollbarTrack().Contains(g.at) }); bar != nil && !bar.disabled {
		g.doing, g.widget = onScrollbar, bar.entity
		return
	}
	n := hit.nearest((*node).isPressable)
	if n == nil || n.disabled {
		return
	}
	g.doing, g.widget = pressing, n.entity
	if n.canFocus() {
		s.setFocus(n.entity)
	}
	if slider, ok := n.widget.(sliding); ok && slider.grab(n, g.at) {
		g.doing = slidingOn
	}
}

func (s *System) moveGrip(g *grip, to pack.Vec) {
	g.moved, g.at = to.Sub(g.at), to
	hasLeft := to.Sub(g.start).Len() > dragDistance
	if g.doing == pressingPopup || g.doing == swipingPopup {
		s.moveOnPopup(g, hasLeft)
		return
	}
	n := s.nodeOf(g.widget)
	if n == nil || !s.isReachable(n) {
		g.doing = min(g.doing, blocked) // it may still swipe what that is in
	}
	if hasLeft && (g.doing == pressing || g.doing == blocked) {
		n = cmp.Or(s.turnIntoDrag(g), n)
	}
	switch g.doing {
	case slidingOn:
		hasLifted := !g.isDown && g.seconds > 0 && g.moved == pack.Vec{}
		if slider, ok := n.widget.(sliding); ok && !hasLifted {
			slider.slide(n, to)
		}
	case onScrollbar:
		n.dragScrollbar(g)
	case swiping:
		n.scrollBy(pack.V(-n.forward(g.moved), -g.moved.Y))
	case carrying:
		s.carried.at = to
	default:
	}
}

// turnIntoDrag has a press that has moved carry or scroll something, and returns that. It returns nil if there is nothing.
func (s *System) turnIntoDrag(g *grip) *node {
	n := s.nodeOf(g.touched)
	if item := n.nearest(func(n *node) bool { return s.drags.Has(n.entity) }); item != nil && s.isReachable(item) {
		g.doing, g.widget = carrying, item.entity
		s.carried = carried{item: item.entity, byPointer: true, heldAt: g.start.Sub(item.area.Min())}
		return item
	}
	if scroller := n.nearest(func(n *node) bool { return n.canScroll() && s.isReachable(n) }); scroller != nil {
		g.doing, g.widget = swiping, scroller.entity
		g.moved = g.at.Sub(g.start)
		return scroller
	}
	return nil
}

func (s *System) endGrip(g *grip) {
	n := s.nodeOf(g.widget)
	switch g.doing {
	case pressingPopup:
		s.clickPopup(g.at)
	case pressing:
		isLongTouch := g.id != mouseID && g.seconds >= tooltipDelay // which asks for the tooltip
		wasReading := isLongTouch && s.tooltip.isDue() && s.tooltip.widget != 0
		if n.area.Contains(g.at) && n.clip.Contains(g.at) && !wasReading {
			n.click(g.at)
		}
	case swiping:
		s.glide = glide{widget: g.widget, velocity: pack.V(-n.forward(g.velocity), -g.velocity.Y), limit: n.overflow}
	case carrying:
		s.drop()
	case dismissing:
		if s.isDismissedAt(n, g.at) {
			s.close(n.entity, -1)
		}
	default:
	}
}

func (n *node) click(at pack.Vec) {
	switch widget := n.widget.(type) {
	case clickable:
		widget.click(n, at)
	case control:
		widget.accept(n)
	}
}
