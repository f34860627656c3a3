package ui

import (
	"cmp"
	"math"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/ui/internal/layout"
)

// Dropdown shows one of its options, and all of them when it is pressed.
type Dropdown struct {
	Label    string
	Options  []string
	Selected int `doc:"Counted from 0. -1 for none."`
}

// AddTo makes the component a [pack.Part].
func (w Dropdown) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, w) }

// OnChange returns the dropdown as a part with a listener for [Changed].
func (w Dropdown) OnChange(fn func(index int)) pack.Part {
	return With(w, On(Changed, func(event Event) { fn(event.Index) }))
}

// popup is the open dropdown.
type popup struct {
	owner    ecs.Entity // zero if none is open
	cursor   int        // the option that the focus is on
	scrolled float64
}

// maxPopupRows is how many options a dropdown shows at once.
const maxPopupRows = 8

func (w *Dropdown) check() error    { return checkOptions(w.Options, w.Selected) }
func (w *Dropdown) caption() string { return w.Label }
func (w *Dropdown) items() []string { return w.Options }

func (w *Dropdown) thing(n *node) pack.Rect { return n.thingArea(w.Label, n.theme.ControlWidth) }

func (w *Dropdown) measure(n *node, l *layout.Node) {
	n.measureLabelled(l, w.Label, n.theme.ControlWidth)
}

func (w *Dropdown) draw(n *node, c *render.Canvas) {
	thing, skin := w.thing(n), n.skinNamed("field")
	n.drawLabel(c, w.Label, thing)
	look := n.drawSkin(c, "field", thing, n.isHovered(), n.system.popup.owner == n.entity)
	words := inset(thing, skin.Padding)
	arrow := pack.Rect{X: words.Max().X - words.H, Y: words.Y, W: words.H, H: words.H}
	n.system.drawChevron(c, n.mirrored(arrow, thing), cmp.Or(look.Text, n.theme.Text))
	if w.Selected >= 0 && w.Selected < len(w.Options) {
		words.W -= arrow.W
		n.drawLine(c, n.said(w.Options[w.Selected]), skin, n.mirrored(words, thing), 0, look.Text)
	}
}

func (w *Dropdown) accept(n *node) {
	if len(w.Options) > 0 {
		n.system.popup = popup{owner: n.entity, cursor: min(max(w.Selected, 0), len(w.Options)-1)}
		w.revealCursor(n)
	}
}

func (w *Dropdown) optionHeight(n *node) float64 {
	return max(n.paddedSize("", n.skinNamed("item")).Y, 1)
}

// popupArea returns where the options are shown: under the dropdown, or over it if there is more room there.
func (w *Dropdown) popupArea(n *node) (area, inner pack.Rect) {
	const gap = 2
	thing, screen, padding := w.thing(n), n.system.nodes[0].clip, n.skinNamed("popup").Padding
	height := float64(float64(min(len(w.Options), maxPopupRows))*w.optionHeight(n)) + padding.Y + padding.Y
	below, above := screen.Max().Y-thing.Max().Y-gap, thing.Y-screen.Y-gap
	area = pack.Rect{X: thing.X, Y: thing.Max().Y + gap, W: thing.W, H: min(height, max(below, above))}
	if below < area.H {
		area.Y = thing.Y - gap - area.H
	}
	return area, inset(area, padding)
}

func (w *Dropdown) itemArea(n *node, index int) pack.Rect {
	_, area := w.popupArea(n)
	area.H = w.optionHeight(n)
	area.Y = math.Round(area.Y + float64(float64(index)*area.H) - n.system.popup.scrolled)
	return area
}

// overflow returns how far the options can scroll.
func (w *Dropdown) overflow(n *node) float64 {
	_, inner := w.popupArea(n)
	return max(float64(float64(len(w.Options))*w.optionHeight(n))-inner.H, 0)
}

func (w *Dropdown) revealCursor(n *node) {
	_, inner := w.popupArea(n)
	option := w.itemArea(n, n.system.popup.cursor)
	n.system.scrollPopup(n, min(max(option.Max().Y-inner.Max().Y, 0), option.Y-inner.Y))
}

func (s *System) scrollPopup(owner *node, by float64) {
	if w := widgetOf[*Dropdown](owner); w != nil {
		s.popup.scrolled = min(max(s.popup.scrolled+by, 0), w.overflow(owner))
	}
}

func (s *System) moveOnPopup(g *grip, hasLeft bool) {
	owner := s.nodeOf(s.popup.owner)
	if w := widgetOf[*Dropdown](owner); hasLeft && w != nil && w.overflow(owner) > 0 {
		g.doing = swipingPopup
	}
	if g.doing == swipingPopup {
		s.scrollPopup(owner, -g.moved.Y)
	}
}

// clickPopup chooses the option at a point, if there is one, and closes the popup.
func (s *System) clickPopup(at pack.Vec) {
	owner := s.nodeOf(s.popup.owner)
	if w := widgetOf[*Dropdown](owner); w != nil {
		if _, inner := w.popupArea(owner); inner.Contains(at) {
			owner.choose(w.Options, &w.Selected, owner.itemAt(w, at))
		}
	}
	s.popup = popup{}
}

func (s *System) steerPopup() {
	owner := s.nodeOf(s.popup.owner)
	w := widgetOf[*Dropdown](owner)
	if w == nil || s.pressed(backCommand()) {
		s.popup = popup{}
		return
	}
	if s.pressed(acceptCommand()) {
		owner.choose(w.Options, &w.Selected, s.popup.cursor)
		s.popup = popup{}
		return
	}
	for _, steering := range steerings() {
		if s.repeated(steering.command) {
			s.popup.cursor = max(min(s.popup.cursor+int(steering.way.Y), len(w.Options)-1), 0)
			w.revealCursor(owner)
		}
	}
}

func (s *System) drawPopup(c *render.Canvas) {
	n := s.nodeOf(s.popup.owner)
	w := widgetOf[*Dropdown](n)
	if w == nil {
		return
	}
	area, inner := w.popupArea(n)
	n.drawSkin(c, "popup", area, false, false)
	unclipped := *c
	c.Clip(inner)
	for i := int(s.popup.scrolled / w.optionHeight(n)); i < len(w.Options); i++ {
		option := w.itemArea(n, i)
		if option.Y >= inner.Max().Y {
			break
		}
		hovered := s.input.LastDevice() == input.Mouse && option.Contains(s.input.Pointer())
		n.drawItem(c, n.said(w.Options[i]), option, hovered, i == s.popup.cursor)
	}
	*c = unclipped
	if overflow := w.overflow(n); overflow > 0 {
		start, length := thumbOf(inner.H, overflow, s.popup.scrolled)
		thumb := pack.Rect{X: inner.Max().X - scrollbarWidth, Y: inner.Y + start, W: scrollbarWidth, H: length}
		n.drawSkin(c, "scrollbar", n.mirrored(thumb, area), false, true)
	}
}
