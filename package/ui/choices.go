package ui

import (
	"fmt"
	"math"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/ui/internal/layout"
)

// Radio shows some options, of which one is chosen.
type Radio struct {
	Label    string
	Options  []string
	Selected int  `doc:"Counted from 0. -1 for none."`
	Sideways bool `doc:"Puts the options in a row beside the label, instead of under each other."`

	cursor int // from Selected to the option that the focus is on
}

// Tabs shows one of its children at a time, under a row of titles. It is as large as the largest.
type Tabs struct {
	Titles   []string `doc:"One for each child."`
	Selected int      `doc:"Counted from 0."`
}

// AddTo makes the component a [pack.Part].
func (w Radio) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, w) }

// AddTo makes the component a [pack.Part].
func (w Tabs) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, w) }

// OnChange returns the radio group as a part with a listener for [Changed].
func (w Radio) OnChange(fn func(index int)) pack.Part {
	return With(w, On(Changed, func(event Event) { fn(event.Index) }))
}

// Of returns a part that is the tabs, with a page for each of some parts.
func (w Tabs) Of(pages ...pack.Part) pack.Part { return With(w, childrenOf(pages...)) }

// maxOptions bounds the options of a widget that measures them all. A [List] has no such cost.
const maxOptions = 1000

func checkOptions(options []string, selected int) error {
	if len(options) > maxOptions {
		return fmt.Errorf("there are %d options, and the limit is %d: use a list", len(options), maxOptions)
	}
	if selected < -1 || selected >= max(len(options), 1) {
		return fmt.Errorf("selected is %d, and there are %d options, which count from 0", selected, len(options))
	}
	return nil
}

// choose selects one of a node's options, if it is there and is not selected already.
func (n *node) choose(options []string, selected *int, index int) {
	if index != *selected && index >= 0 && index < len(options) {
		*selected = index
		n.system.emit(Changed, Event{Entity: n.entity, Index: index, Text: options[index]})
	}
}

// itemAt returns the index of a chooser's item at a point, or -1.
func (n *node) itemAt(items chooser, at pack.Vec) int {
	for i := range items.items() {
		if items.itemArea(n, i).Contains(at) {
			return i
		}
	}
	return -1
}

// measureItems notes the node's edges and its widest item. Each item is a label in a skin, and some extra width.
func (n *node) measureItems(labels []string, skin *Skin, extra float64) {
	s := n.system
	first, edge := len(s.edges), 0.0
	s.edges = append(s.edges, edge)
	n.widestItem = 0
	for _, label := range labels {
		width := n.sizeOf(n.said(label), skin).X + extra
		edge += width
		s.edges = append(s.edges, edge)
		n.widestItem = max(n.widestItem, width)
	}
	n.edges = s.edges[first:]
}

// itemsWidth returns the width of all the node's items, in a row.
func (n *node) itemsWidth() float64 { return n.edges[len(n.edges)-1] }

func (w *Radio) check() error    { return checkOptions(w.Options, w.Selected) }
func (w *Radio) caption() string { return w.Label }
func (w *Radio) items() []string { return w.Options }
func (w *Radio) focused() int    { return max(min(w.Selected+w.cursor, len(w.Options)-1), 0) }

func (w *Radio) width(n *node) float64 {
	if w.Sideways {
		return max(n.itemsWidth(), n.theme.ControlWidth)
	}
	return max(n.widestItem, n.theme.ControlWidth)
}

func (w *Radio) measure(n *node, l *layout.Node) {
	n.measureItems(w.Options, n.skin, n.rowHeight()+n.theme.Gap) // each has a dot
	n.measureLabelled(l, w.Label, w.width(n))
	l.Shrinks[layout.X] = false
	if !w.Sideways {
		l.Content[layout.Y] *= float64(max(len(w.Options), 1))
	}
}

// firstRow returns the row of the thing that the label is beside.
func (w *Radio) firstRow(n *node) pack.Rect {
	row := pack.Rect{X: n.inner.X, Y: n.inner.Y, W: n.inner.W, H: n.rowHeight()}
	if w.Label != "" {
		row.W = w.width(n)
		row.X = n.inner.Max().X - row.W
	}
	return n.mirrored(row, n.inner)
}

func (w *Radio) itemArea(n *node, index int) pack.Rect {
	row := w.firstRow(n)
	if w.Sideways {
		return n.mirrored(pack.Rect{X: row.X + n.edges[index], Y: row.Y, W: n.edges[index+1] - n.edges[index], H: row.H}, row)
	}
	row.Y += float64(float64(index) * row.H)
	return row
}

func (w *Radio) focusArea(n *node) pack.Rect {
	if len(w.Options) == 0 {
		return n.area
	}
	return w.itemArea(n, w.focused())
}

func (w *Radio) draw(n *node, c *render.Canvas) {
	n.drawLabel(c, w.Label, w.firstRow(n))
	for i, option := range w.Options {
		area := w.itemArea(n, i)
		margin := math.Round(area.H * 0.2)
		dot := inset(n.mirrored(pack.Rect{X: area.X, Y: area.Y, W: area.H, H: area.H}, area), pack.V(margin, margin))
		n.drawSkin(c, "track", dot, n.isHoveredIn(area), false)
		if i == w.Selected {
			n.drawSkin(c, "fill", inset(dot, pack.V(margin-1, margin-1)), false, false)
		}
		words := n.mirrored(pack.Rect{X: area.X + area.H, Y: area.Y, W: area.W - area.H, H: area.H}, area)
		n.drawLine(c, n.said(option), n.skin, words, 0, n.textColor())
	}
}

// steer moves the focus among the options without choosing one, so that passing through changes nothing.
func (w *Radio) steer(n *node, way pack.Vec) bool {
	step := way.Y
	if w.Sideways {
		step = n.forward(way)
	}
	next := w.focused() + int(step)
	if step == 0 || next < 0 || next >= len(w.Options) {
		w.cursor = 0
		return false
	}
	w.cursor = next - w.Selected
	n.reveal(w.itemArea(n, next))
	return true
}

func (w *Radio) accept(n *node) {
	n.choose(w.Options, &w.Selected, w.focused())
	w.cursor = 0
}

func (w *Radio) click(n *node, at pack.Vec) {
	n.choose(w.Options, &w.Selected, n.itemAt(w, at))
	w.cursor = 0
}

func (w *Tabs) check() error    { return checkOptions(w.Titles, w.Selected) }
func (w *Tabs) caption() string { return "" }
func (w *Tabs) items() []string { return w.Titles }
func (w *Tabs) accept(*node)    {}

func (w *Tabs) titleHeight(n *node) float64 { return n.paddedSize("", n.skinNamed("tab")).Y }

func (w *Tabs) measure(n *node, l *layout.Node) {
	skin := n.skinNamed("tab")
	n.measureItems(w.Titles, skin, skin.Padding.X+skin.Padding.X)
	l.Kind = layout.Stack
	l.PadStart[layout.Y] += w.titleHeight(n) + l.Gap + ringRoom
	l.Content[layout.X], l.Shrinks[layout.X] = n.itemsWidth(), true
}

// itemArea shares the row among the titles, by their widths.
func (w *Tabs) itemArea(n *node, index int) pack.Rect {
	row, total := w.focusArea(n), max(n.itemsWidth(), 1)
	start, end := math.Round(row.W*n.edges[index]/total), math.Round(row.W*n.edges[index+1]/total)
	return n.mirrored(pack.Rect{X: row.X + start, Y: row.Y, W: end - start, H: row.H}, row)
}

// focusArea is the row of titles.
func (w *Tabs) focusArea(n *node) pack.Rect {
	height := w.titleHeight(n)
	return pack.Rect{X: n.inner.X, Y: n.inner.Y - height - n.system.places[n.index].Gap - ringRoom, W: n.inner.W, H: height}
}

func (w *Tabs) draw(n *node, c *render.Canvas) {
	n.drawSkin(c, "well", w.focusArea(n), false, false)
	for i, title := range w.Titles {
		area := w.itemArea(n, i)
		look := n.drawSkin(c, "tab", area, n.isHoveredIn(area), i == w.Selected)
		n.drawLine(c, n.said(title), n.skinNamed("tab"), area, 0.5, look.Text)
	}
}

func (w *Tabs) steer(n *node, way pack.Vec) bool {
	n.choose(w.Titles, &w.Selected, w.Selected+int(n.forward(way)))
	return way.X != 0
}

func (w *Tabs) click(n *node, at pack.Vec) { n.choose(w.Titles, &w.Selected, n.itemAt(w, at)) }
