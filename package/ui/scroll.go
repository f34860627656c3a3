package ui

import (
	"cmp"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/ui/internal/layout"
)

// Scroll shows a part of its children, when its box is smaller than they are. The wheel, a swipe, its bar and the focus all move it.
// Give its box a Size or a Max, or let its parent squeeze it.
type Scroll struct {
	Sideways bool     `doc:"Scrolls across, instead of down."`
	Scrolled pack.Vec `doc:"How far it has been scrolled."`
}

// AddTo makes the component a [pack.Part].
func (w Scroll) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, w) }

// Of returns a part that is the scroll area, with a child for each of some parts.
func (w Scroll) Of(children ...pack.Part) pack.Part { return With(w, childrenOf(children...)) }

const (
	// The widths in pixels of a scrollbar, and of the strip that it is in and can be grabbed by.
	scrollbarWidth, scrollbarStrip = 4, 10
	minThumbLength                 = 14
	// ringRoom is left around a scroll area's children, so that it does not cut off the ring of the focus.
	ringRoom = 3
	// linesPerNotch is how far the wheel scrolls.
	linesPerNotch = 2
)

func (w *Scroll) scrolled() *pack.Vec { return &w.Scrolled }

func (w *Scroll) measure(n *node, l *layout.Node) {
	along, across := layout.Y, layout.X
	if w.Sideways {
		along, across = across, along
	}
	l.Scrolls[along] = true
	l.Scrolled = pairOf(w.Scrolled)
	l.Min[along] = cmp.Or(l.Min[along], n.rowHeight())
	roomForRing := layout.Pair[float64]{2 * ringRoom, ringRoom}
	for axis, room := range roomForRing {
		l.PadStart[axis], l.PadEnd[axis] = max(l.PadStart[axis], room), max(l.PadEnd[axis], room)
	}
	l.PadEnd[across] = max(l.PadEnd[across], scrollbarStrip+ringRoom)
}

func (w *Scroll) draw(n *node, c *render.Canvas) { n.drawScrollbar(c) }

// steer is for one that has the focus itself.
func (w *Scroll) steer(n *node, way pack.Vec) bool {
	before := w.Scrolled
	n.scrollBy(pack.V(n.forward(way), way.Y).Scale(n.rowHeight()))
	return w.Scrolled != before
}

func (n *node) canScroll() bool { return n.overflow != pack.Vec{} && isA[scrolling](n) }

// scrolled returns how far a node is scrolled, as it is shown.
func (n *node) scrolled() pack.Vec { return within(*widgetOf[scrolling](n).scrolled(), n.overflow) }

// scrollBy scrolls a node toward its end, as far as it can, and returns how far that was.
func (n *node) scrollBy(distance pack.Vec) pack.Vec {
	if !n.canScroll() {
		return pack.Vec{}
	}
	before := n.scrolled()
	after := within(before.Add(distance), n.overflow)
	*widgetOf[scrolling](n).scrolled() = after
	return after.Sub(before)
}

// reveal scrolls the areas that a node is in, so that a part of the screen, as it is now, comes into view.
func (n *node) reveal(part pack.Rect) {
	for outer := n.above(); outer != nil; outer = outer.above() {
		part = outer.scrollTo(part)
	}
}

// scrollTo scrolls a node by the least that shows a part of it, and returns where that part will be.
func (n *node) scrollTo(part pack.Rect) pack.Rect {
	needed := func(start, end, viewStart, viewEnd float64) float64 { return min(max(end-viewEnd, 0), start-viewStart) }
	distance := pack.V(needed(part.X, part.Max().X, n.inner.X, n.inner.Max().X), needed(part.Y, part.Max().Y, n.inner.Y, n.inner.Max().Y))
	moved := n.scrollBy(pack.V(n.forward(distance), distance.Y))
	part.X -= n.forward(moved)
	part.Y -= moved.Y
	return part
}

// handleWheel scrolls what is under the pointer. The wheel is the game's unless it is over a widget.
func (s *System) handleWheel() {
	turned := s.input.Wheel()
	hit := s.nodeAt(s.input.Pointer())
	if turned == (pack.Vec{}) || hit == nil && s.popup.owner == 0 {
		return
	}
	s.input.TakeWheel()
	s.glide = glide{}
	if owner := s.nodeOf(s.popup.owner); owner != nil {
		s.scrollPopup(owner, -turned.Y*linesPerNotch*owner.rowHeight())
		return
	}
	for n := hit; n != nil; n = n.above() { // what one cannot scroll goes to the one around it
		distance := turned.Scale(-linesPerNotch * n.rowHeight())
		if n.overflow.Y == 0 { // most mice have only the one wheel
			distance.X += distance.Y
		}
		if !n.disabled && n.scrollBy(distance) != (pack.Vec{}) {
			return
		}
	}
}

// scrollbarTrack returns the strip that a node's scrollbar is in. It is empty if there is none.
func (n *node) scrollbarTrack() pack.Rect {
	switch far := n.area.Max(); {
	case !n.canScroll():
		return pack.Rect{}
	case n.overflow.Y > 0:
		return n.mirrored(pack.Rect{X: far.X - scrollbarStrip, Y: n.inner.Y, W: scrollbarStrip, H: n.inner.H}, n.area)
	default:
		return pack.Rect{X: n.inner.X, Y: far.Y - scrollbarStrip, W: n.inner.W, H: scrollbarStrip}
	}
}

// thumbOf returns where a scrollbar's thumb starts along its track, and its length.
func thumbOf(track, overflow, scrolled float64) (start, length float64) {
	length = min(max(math.Round(track*track/(track+overflow)), minThumbLength), track)
	return math.Round((track - length) * scrolled / overflow), length
}

func (n *node) drawScrollbar(c *render.Canvas) {
	if !n.canScroll() {
		return
	}
	const margin = (scrollbarStrip - scrollbarWidth) / 2
	thumb := n.scrollbarTrack()
	if n.overflow.Y > 0 {
		start, length := thumbOf(thumb.H, n.overflow.Y, n.scrolled().Y)
		thumb = pack.Rect{X: thumb.X + margin, Y: thumb.Y + start, W: scrollbarWidth, H: length}
	} else {
		start, length := thumbOf(thumb.W, n.overflow.X, n.scrolled().X)
		thumb = n.mirrored(pack.Rect{X: thumb.X + start, Y: thumb.Y + margin, W: length, H: scrollbarWidth}, thumb)
	}
	isHeld := slices.ContainsFunc(n.system.grips, func(g grip) bool { return g.doing == onScrollbar && g.widget == n.entity })
	n.drawSkin(c, "scrollbar", thumb, false, isHeld)
}

// dragScrollbar moves a node's thumb with a grip. A grip that begins beside the thumb first brings it there.
func (n *node) dragScrollbar(g *grip) {
	track, axis := n.scrollbarTrack(), pack.V(0, 1)
	at, moved := g.at.Y-track.Y, g.moved.Y
	if n.overflow.Y == 0 {
		axis = pack.V(1, 0)
		at, moved = n.mirrored(pack.Rect{X: g.at.X}, track).X-track.X, n.forward(g.moved)
	}
	length, overflow := track.Size().Dot(axis), n.overflow.Dot(axis)
	start, thumb := thumbOf(length, overflow, n.scrolled().Dot(axis))
	if g.seconds == 0 && (at < start || at > start+thumb) {
		moved = at - start - float64(thumb/2)
	}
	if length > thumb {
		n.scrollBy(axis.Scale(moved * overflow / (length - thumb)))
	}
}

// glide is a scroll area that goes on after a swipe.
type glide struct {
	widget   ecs.Entity
	velocity pack.Vec // pixels a second
	limit    pack.Vec
}

func (g *glide) advance(s *System, dt float64) {
	const friction, slowest = 4, 8 // the share of its speed that it loses in a second, and pixels a second
	area, ok := s.widgetOf(g.widget).(scrolling)
	if !ok || g.velocity.Len() < slowest {
		*g = glide{}
		return
	}
	*area.scrolled() = within(area.scrolled().Add(g.velocity.Scale(dt)), g.limit)
	g.velocity = g.velocity.Scale(1 / (1 + float64(friction*dt)))
}
