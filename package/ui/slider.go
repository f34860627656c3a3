package ui

import (
	"cmp"
	"fmt"
	"math"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/ui/internal/layout"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Slider lets the player pick a number in a range.
type Slider struct {
	Label string
	Value float64
	Min   float64
	Max   float64 `doc:"If this and min are both 0, it goes from 0 to 1."`
	Step  float64 `doc:"0 for any value. A key then moves it by a twentieth."`
}

// AddTo makes the component a [pack.Part].
func (w Slider) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, w) }

// OnChange returns the slider as a part with a listener for [Changed].
func (w Slider) OnChange(fn func(value float64)) pack.Part {
	return With(w, On(Changed, func(event Event) { fn(event.Value) }))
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
