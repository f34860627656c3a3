package ui

import (
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/ui/internal/layout"
)

// Button does something when it is pressed. It may have children, such as an image, in place of a label.
type Button struct {
	Label  string
	Closes bool `doc:"Closes the modal that it is in. The choice is its place among its parent's children."`
}

// Toggle is a switch that the player turns on and off.
type Toggle struct {
	Label string
	On    bool
}

// AddTo makes the component a [pack.Part].
func (w Button) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, w) }

// AddTo makes the component a [pack.Part].
func (w Toggle) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, w) }

// OnPress returns the button as a part with a listener for [Pressed].
func (w Button) OnPress(fn func()) pack.Part { return With(w, On(Pressed, func(Event) { fn() })) }

// OnChange returns the toggle as a part with a listener for [Changed].
func (w Toggle) OnChange(fn func(on bool)) pack.Part {
	return With(w, On(Changed, func(event Event) { fn(event.On) }))
}

func (w *Button) caption() string { return w.Label }
func (w *Button) ownSkin() string { return "button" }

func (w *Button) measure(n *node, l *layout.Node) {
	l.Content = pairOf(n.sizeOf(n.said(w.Label), n.skin))
	l.Shrinks[layout.X] = true
}

func (w *Button) draw(n *node, c *render.Canvas) {
	n.drawLine(c, n.said(w.Label), n.skin, n.inner, 0.5, n.textColor())
}

func (w *Button) accept(n *node) {
	s := n.system
	s.emit(Pressed, Event{Entity: n.entity})
	if !w.Closes {
		return
	}
	modal := n.nearest(func(n *node) bool { return s.modals.Has(n.entity) })
	if modal == nil {
		s.host.Logger().Warn(fmt.Sprintf("the button %q has nothing to close, since it is in no modal", w.Label))
		return
	}
	s.close(modal.entity, slices.Index(s.host.Children(s.host.Parent(n.entity)), n.entity))
}

func (w *Toggle) caption() string { return w.Label }

// size returns that of the switch itself.
func (w *Toggle) size(n *node) pack.Vec {
	height := math.Round(n.rowHeight() * 0.7)
	return pack.V(math.Round(height*1.8), height)
}

func (w *Toggle) measure(n *node, l *layout.Node) { n.measureLabelled(l, w.Label, w.size(n).X) }

func (w *Toggle) draw(n *node, c *render.Canvas) {
	const knobMargin = 2
	size := w.size(n)
	thing := n.thingArea(w.Label, size.X)
	n.drawLabel(c, w.Label, thing)
	track := n.mirrored(pack.Rect{X: thing.X, Y: thing.Y + math.Floor((thing.H-size.Y)/2), W: size.X, H: size.Y}, thing)
	knob, skin := pack.Rect{X: track.X, Y: track.Y, W: size.Y, H: size.Y}, "track"
	if w.On {
		knob.X, skin = track.Max().X-knob.W, "fill"
	}
	n.drawSkin(c, skin, track, n.isHovered(), false)
	n.drawSkin(c, "knob", inset(n.mirrored(knob, track), pack.V(knobMargin, knobMargin)), false, n.isHeld())
}

func (w *Toggle) accept(n *node) {
	w.On = !w.On
	n.system.emit(Changed, Event{Entity: n.entity, On: w.On})
}
