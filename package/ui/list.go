package ui

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/ui/internal/layout"
	"github.com/jengine-go/jengine/script/plaindata"
)

// List is a scrolling list of rows of one height. Only the rows that are in view cost anything, however many there are.
// Give it Items for rows of words. Or give it a Count, and fill each row as [RowNeeded] asks. Its default skin is "well".
type List struct {
	Label     string   `doc:"By which a test finds it. It is not shown."`
	Items     []string `doc:"Shown as they are, and never translated."`
	Count     int      `doc:"Of rows, if there are no items."`
	RowHeight float64  `doc:"0 for a line of words."`
	Selected  int      `doc:"Counted from 0."`
	Scrolled  pack.Vec `doc:"How far it has been scrolled."`
}

// AddTo makes the component a [pack.Part].
func (w List) AddTo(h *pack.Host, e ecs.Entity) { optin.Set[System](h, e, w) }

// OnPress returns the list as a part with a listener for [Pressed].
func (w List) OnPress(fn func(index int)) pack.Part {
	return With(w, On(Pressed, func(event Event) { fn(event.Index) }))
}

// Rows returns the list as a part whose rows each have the widget that a function gives, as they come into view.
func (w List) Rows(row func(index int) pack.Part) pack.Part {
	return partFunc(func(h *pack.Host, e ecs.Entity) {
		With(w, On(RowNeeded, func(event Event) { h.Spawn(pack.Under(event.Other), row(event.Index)) })).AddTo(h, e)
	})
}

const (
	// defaultRowsShown is how many rows tall a list is, unless its box says.
	defaultRowsShown = 6
	maxListRows      = 1 << 20
)

func (w *List) check() error {
	if w.Count < 0 || w.Count > maxListRows {
		return fmt.Errorf("the count is %d, and must be from 0 to %d", w.Count, maxListRows)
	}
	return plaindata.NotNegative("the row height", w.RowHeight)
}

func (w *List) caption() string     { return w.Label }
func (w *List) ownSkin() string     { return "well" }
func (w *List) items() []string     { return w.Items }
func (w *List) scrolled() *pack.Vec { return &w.Scrolled }
func (w *List) count() int          { return cmp.Or(len(w.Items), min(max(w.Count, 0), maxListRows)) }

func (w *List) rowHeight(n *node) float64 {
	if w.RowHeight >= 1 {
		return w.RowHeight
	}
	return max(n.paddedSize("", n.skinNamed("item")).Y, 1)
}

func (w *List) measure(n *node, l *layout.Node) {
	height := w.rowHeight(n)
	l.Kind = layout.Stack
	l.Content = layout.Pair[float64]{n.theme.ControlWidth, height * float64(w.count())}
	l.Shrinks[layout.X], l.Scrolls[layout.Y] = true, true
	l.Scrolled = pairOf(w.Scrolled)
	l.PadEnd[layout.X] = max(l.PadEnd[layout.X], scrollbarStrip)
	padding := l.PadStart[layout.Y] + l.PadEnd[layout.Y]
	l.Min[layout.Y] = cmp.Or(l.Min[layout.Y], height+padding)
	l.Prefers[layout.Y] = float64(defaultRowsShown*height) + padding
}

func (w *List) itemArea(n *node, index int) pack.Rect {
	height := w.rowHeight(n)
	return pack.Rect{X: n.inner.X, Y: math.Round(n.inner.Y + float64(float64(index)*height) - n.scrolled().Y), W: n.inner.W, H: height}
}

// rowsInView returns the rows, from first up to but not including end, of which any part shows.
func (w *List) rowsInView(n *node) (first, end int) {
	seen, height := intersection(n.area, n.clip), w.rowHeight(n)
	top := seen.Y - n.inner.Y + n.scrolled().Y
	if !n.shown || seen.H == 0 {
		return 0, 0
	}
	return max(int(top/height), 0), min(int(math.Ceil((top+seen.H)/height)), w.count())
}

func (w *List) draw(n *node, c *render.Canvas) {
	n.drawScrollbar(c)
	unclipped := *c
	c.Clip(inset(n.area, pack.V(0, n.skin.BorderWidth)))
	for i, end := w.rowsInView(n); i < end; i++ {
		area, words := w.itemArea(n, i), ""
		if len(w.Items) > 0 {
			words = w.Items[i]
		}
		n.drawItem(c, words, area, n.isHoveredIn(area), i == w.Selected)
	}
	*c = unclipped
}

// drawItem draws a row of a list, of a dropdown or of a dialogue's choices.
func (n *node) drawItem(c *render.Canvas, words string, area pack.Rect, hovered, chosen bool) {
	skin, look := n.skinNamed("item"), n.drawSkin(c, "item", area, hovered, chosen)
	if words != "" {
		n.drawLine(c, words, skin, inset(area, pack.V(skin.Padding.X, 0)), 0, look.Text)
	}
}

func (w *List) event(n *node) Event {
	event := Event{Entity: n.entity, Index: w.Selected}
	if w.Selected >= 0 && w.Selected < len(w.Items) {
		event.Text = w.Items[w.Selected]
	}
	return event
}

// moveBy selects another row, scrolls to it, and reports whether there was one.
func (w *List) moveBy(n *node, rows int) bool {
	index := min(max(w.Selected+rows, 0), w.count()-1)
	if index == w.Selected || index < 0 {
		return false
	}
	w.Selected = index
	n.reveal(n.scrollTo(w.itemArea(n, index)))
	n.system.emit(Changed, w.event(n))
	return true
}

func (w *List) steer(n *node, way pack.Vec) bool { return way.Y != 0 && w.moveBy(n, int(way.Y)) }

func (w *List) accept(n *node) {
	if w.Selected >= 0 && w.Selected < w.count() {
		n.system.emit(Pressed, w.event(n))
	}
}

func (w *List) click(n *node, at pack.Vec) {
	if index := int(math.Floor((at.Y - n.inner.Y + n.scrolled().Y) / w.rowHeight(n))); index >= 0 && index < w.count() {
		w.moveBy(n, index-w.Selected)
		w.accept(n)
	}
}

// listRow marks a box that a list has made.
type listRow struct{ Index int }

// describe puts a row in its place in its list.
func (r *listRow) describe(n *node, l *layout.Node) {
	if list := widgetOf[*List](n.above()); list != nil {
		height := list.rowHeight(n.above())
		l.Size[layout.Y], l.Offset[layout.Y] = height, float64(r.Index)*height
		l.Place = layout.Pair[layout.Align]{layout.Stretch, layout.Start}
	}
}

// rowBuilder returns the system that gives each list the rows that are in view, and destroys the rest.
func (s *System) rowBuilder() func(float64) {
	lists := ecs.NewQuery1[List](s.host.World())
	var has []bool
	return func(float64) {
		if lists.Len() == 0 || !s.arrange() {
			return
		}
		for i := range s.nodes {
			n := &s.nodes[i]
			list := widgetOf[*List](n)
			if list == nil {
				continue
			}
			first, end := list.rowsInView(n)
			if len(list.Items) > 0 || end < first {
				end = first
			}
			has = slices.Grow(has[:0], end-first)[:end-first]
			clear(has)
			s.keepRows(n.entity, first, has)
		}
		s.runPending()
	}
}

// keepRows has a list left with exactly the rows from first on, one for each of has, which are false.
func (s *System) keepRows(list ecs.Entity, first int, has []bool) {
	s.children = s.host.AppendChildren(s.children[:0], list)
	for _, child := range s.children {
		if row := s.rows.Get(child); row != nil && row.Index >= first && row.Index < first+len(has) {
			has[row.Index-first] = true
		} else if row != nil {
			s.later(func() { s.host.Destroy(child) })
		}
	}
	s.children = s.children[:0]
	for i := range has {
		if !has[i] {
			s.later(func() { s.addRow(list, first+i) })
		}
	}
}

func (s *System) addRow(list ecs.Entity, index int) {
	if !s.host.World().Alive(list) {
		return
	}
	const sides = 6
	row := s.host.Spawn(pack.Under(list), Box{Justify: AlignCenter, Padding: pack.V(sides, 0)}, pack.With(listRow{Index: index}))
	RowNeeded.EmitTo(s.host, list, Event{Entity: list, Index: index, Other: row})
}

// Refresh destroys the rows that a list has made, so that [RowNeeded] asks for them again before it is next drawn.
func (s *System) Refresh(list ecs.Entity) error {
	if _, err := pack.Need[List](s.host, list); err != nil {
		return err
	}
	for _, child := range s.host.Children(list) {
		if s.rows.Has(child) {
			s.host.Destroy(child)
		}
	}
	return nil
}
