package ui

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/ui/internal/layout"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Button does something when it is pressed. It may have children, such as an image, in place of a label.
type Button struct {
	Label  string
	Closes bool `doc:"Closes the modal that it is in. The choice is its place among its parent's children."`
}

// Toggle is a switch.
type Toggle struct {
	Label string
	On    bool
}

// Slider picks a number.
type Slider struct {
	Label    string
	Value    float64
	Min, Max float64 `doc:"If both are 0, it goes from 0 to 1."`
	Step     float64 `doc:"0 for any value. A key then moves it by a twentieth."`
}

// AddTo makes the component a [pack.Part].
func (w Button) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, w) }

// AddTo makes the component a [pack.Part].
func (w Toggle) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, w) }

// AddTo makes the component a [pack.Part].
func (w Slider) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, w) }

// OnPress returns the button as a part with a listener for [Pressed].
func (w Button) OnPress(fn func()) pack.Part { return With(w, On(Pressed, func(Event) { fn() })) }

// OnChange returns the toggle as a part with a listener for [Changed].
func (w Toggle) OnChange(fn func(on bool)) pack.Part {
	return With(w, On(Changed, func(event Event) { fn(event.On) }))
}

// OnChange returns the slider as a part with a listener for [Changed].
func (w Slider) OnChange(fn func(value float64)) pack.Part {
	return With(w, On(Changed, func(event Event) { fn(event.Value) }))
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
	if modal := n.nearest(func(n *node) bool { return s.modals.Has(n.entity) }); modal != nil && w.Closes {
		s.close(modal.entity, slices.Index(s.host.Children(s.host.Parent(n.entity)), n.entity))
	}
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

func (w *Slider) check() error {
	if low, high := w.ends(); !(low < high) {
		return fmt.Errorf("min is %g and max is %g, and must be greater", low, high)
	}
	return plaindata.NotNegative("the step", w.Step)
}

func (w *Slider) caption() string { return w.Label }
func (w *Slider) accept(*node)    {}

func (w *Slider) ends() (low, high float64) {
	if w.Min == 0 && w.Max == 0 {
		return 0, 1
	}
	return w.Min, w.Max
}

// shareOf returns how far along the slider a value is, from 0 to 1.
func (w *Slider) shareOf(value float64) float64 {
	low, high := w.ends()
	return within(pack.V((value-low)/(high-low), 0), pack.V(1, 0)).X
}

// keyStep returns how far a key moves the slider.
func (w *Slider) keyStep() float64 {
	const steps = 20
	low, high := w.ends()
	return cmp.Or(w.Step, (high-low)/steps)
}

// knobAt returns where the knob is for a value.
func (w *Slider) knobAt(n *node, value float64) pack.Rect {
	thing := n.thingArea(w.Label, n.theme.ControlWidth)
	side := math.Round(thing.H * 0.6)
	along := float64((thing.W - side) * w.shareOf(value))
	return n.mirrored(pack.Rect{X: thing.X + along, Y: thing.Y + math.Floor((thing.H-side)/2), W: side, H: side}, thing)
}

func (w *Slider) measure(n *node, l *layout.Node) {
	n.measureLabelled(l, w.Label, n.theme.ControlWidth)
}

func (w *Slider) draw(n *node, c *render.Canvas) {
	thing, knob := n.thingArea(w.Label, n.theme.ControlWidth), w.knobAt(n, w.Value)
	knob.X = math.Round(knob.X)
	n.drawLabel(c, w.Label, thing)
	track := inset(pack.Rect{X: thing.X, Y: knob.Y, W: thing.W, H: knob.H}, pack.V(0, math.Round(knob.H*0.28)))
	n.drawBar(c, track, (n.mirrored(knob, thing).Center().X-thing.X)/thing.W)
	n.drawSkin(c, "knob", knob, n.isHovered(), n.isHeld())
}

func (w *Slider) grab(n *node, at pack.Vec) bool {
	return inset(n.thingArea(w.Label, n.theme.ControlWidth), pack.V(-dragDistance, -dragDistance)).Contains(at)
}

func (w *Slider) slide(n *node, at pack.Vec) {
	low, high := w.ends()
	start, end := w.knobAt(n, low).Center().X, w.knobAt(n, high).Center().X
	if start != end {
		w.set(n, low+float64((high-low)*((at.X-start)/(end-start))))
	}
}

func (w *Slider) steer(n *node, way pack.Vec) bool {
	if way.X != 0 {
		w.set(n, w.Value+float64(n.forward(way)*w.keyStep()))
	}
	return way.X != 0
}

// set gives the slider the nearest value that it can have.
func (w *Slider) set(n *node, value float64) {
	low, high := w.ends()
	if w.Step > 0 && value < high {
		value = low + float64(math.Round((value-low)/w.Step)*w.Step)
	}
	const decimals = 1e9 // so that three steps of 0.1 make 0.3
	value = min(max(math.Round(value*decimals)/decimals, low), high)
	if value != w.Value && !math.IsNaN(value) {
		w.Value = value
		n.system.emit(Changed, Event{Entity: n.entity, Value: value})
	}
}
