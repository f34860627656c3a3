package ui

import (
	"cmp"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui/internal/layout"
)

// widget is what a box shows. It is a pointer to a component, so it is good only until the next spawn or destroy.
type widget interface {
	// measure says how much room it needs, and how it arranges its children if that is not up to its box.
	measure(n *node, l *layout.Node)
	draw(n *node, c *render.Canvas)
}

// A widget may be some of these too.
type (
	// control can have the focus.
	control interface {
		// caption is the label that it is found by, before any translation.
		caption() string
		// accept is called for Enter, Space or the gamepad's A, and for a click unless it is a clickable.
		accept(n *node)
	}
	// clickable cares where it is clicked.
	clickable interface{ click(n *node, at pack.Vec) }
	// steerable uses the arrows. It reports whether it did, and otherwise the focus moves.
	steerable interface {
		steer(n *node, way pack.Vec) bool
	}
	// sliding follows the pointer while it is held.
	sliding interface {
		// grab reports whether a press at a point starts a slide.
		grab(n *node, at pack.Vec) bool
		slide(n *node, at pack.Vec)
	}
	// scrolling shows a part of what it holds.
	scrolling interface{ scrolled() *pack.Vec }
	// wrapping has a height that depends on its width.
	wrapping interface {
		heightAt(n *node, width float64) float64
	}
	// skinned has a skin even if its box names none.
	skinned interface{ ownSkin() string }
	// chooser has items, of which the player picks one.
	chooser interface {
		items() []string
		itemArea(n *node, index int) pack.Rect
	}
)

// node is a box as it is in this frame, with all that it inherits.
type node struct {
	system *System
	entity ecs.Entity
	box    *Box
	widget widget // nil for a plain box

	index, parent int // in the tree; the parent of a box on the screen is 0
	end           int // the index after its last descendant
	theme         *Theme
	skin          *Skin // nil for none
	z, opacity    float64

	shown                                         bool // it is not on a tab's other page
	rightToLeft, translate, disabled, pointerOnly bool

	area, inner pack.Rect // inner is inside its padding
	clip        pack.Rect // of the screen, outside which it is not seen
	overflow    pack.Vec  // how far it can scroll

	// These are of a radio group's options or the tabs' titles, so that each is measured once.
	edges      []float64 // where each would start in a row, and then where the last would end
	widestItem float64
}

// tree is every box that is not hidden, in the order of drawing. It is made afresh from the components whenever it is needed,
// so it is no part of the game's state.
type tree struct {
	nodes    []node        // the first stands for the screen
	places   []layout.Node // for each of those
	indexOf  map[ecs.Entity]int
	modal    int // the topmost, or 0
	all      *ecs.Query1[Box]
	roots    []ecs.Entity
	children []ecs.Entity // a stack, with those of each box that is being walked
	style    text.Style   // these two are here only so that passing them on allocates nothing
	canvas   render.Canvas
	hover    *node     // the control under the mouse, while the tree is drawn
	target   *node     // where what is carried would be put down, likewise
	edges    []float64 // holds those of all the nodes
	heightAt func(index int, width float64) float64
}

func (s *System) installTree() {
	s.all = ecs.NewQuery1[Box](s.host.World())
	s.indexOf = map[ecs.Entity]int{}
	s.heightAt = func(index int, width float64) float64 {
		n := &s.nodes[index]
		if words, ok := n.widget.(wrapping); ok {
			return words.heightAt(n, width)
		}
		return 0
	}
}

// nodeOf returns an entity's node, or nil if it is not shown.
func (t *tree) nodeOf(e ecs.Entity) *node {
	if index := t.indexOf[e]; index != 0 && t.nodes[index].shown {
		return &t.nodes[index]
	}
	return nil
}

// above returns the node that a node is in, or nil for the screen.
func (n *node) above() *node {
	if n.parent == 0 {
		return nil
	}
	return &n.system.nodes[n.parent]
}

func (n *node) holds(other *node) bool { return other.index >= n.index && other.index < n.end }

// arrange makes the tree and lays it out. It reports whether there is any box.
func (s *System) arrange() bool {
	s.nodes, s.places, s.modal = s.nodes[:0], s.places[:0], 0
	s.edges = s.edges[:0]
	clear(s.indexOf)
	if s.all.Len() == 0 {
		return false
	}
	screen := s.renderer.ScreenArea()
	s.nodes = append(s.nodes, node{
		system: s, theme: s.themeOr(s.Theme, s.themes[""].theme), z: s.Z, opacity: 1, shown: true, rightToLeft: s.texts.RightToLeft(),
		clip: screen,
	})
	s.places = append(s.places, layout.Node{Kind: layout.Stack})
	for _, e := range s.findRoots() {
		s.addNode(e, 0, true)
	}
	s.nodes[0].end = len(s.nodes)
	layout.Solve(s.places, screen, s.heightAt)
	for i := 1; i < len(s.nodes); i++ {
		s.nodes[i].takePlace(&s.places[i], &s.nodes[s.nodes[i].parent])
	}
	return true
}

// findRoots returns the boxes that are placed on the screen, from back to front.
func (s *System) findRoots() []ecs.Entity {
	s.roots = s.roots[:0]
	for e := range s.all.All() {
		if parent := s.host.Parent(e); (s.modals.Has(e) || !s.boxes.Has(parent)) && !s.isHidden(parent) {
			s.roots = append(s.roots, e)
		}
	}
	rank := func(e ecs.Entity) int {
		if s.modals.Has(e) {
			return 1
		}
		return 0
	}
	slices.SortFunc(s.roots, func(a, b ecs.Entity) int {
		first, second := s.boxes.Get(a), s.boxes.Get(b)
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(first.Z, second.Z), cmp.Compare(first.added, second.added))
	})
	return s.roots
}

// isHidden reports whether the style of an entity, or of one above it, hides it.
func (s *System) isHidden(e ecs.Entity) bool {
	for ; e != 0; e = s.host.Parent(e) {
		if style := s.styles.Get(e); style != nil && style.Hidden {
			return true
		}
	}
	return false
}

// addNode adds a box and all that is in it, unless it is hidden.
func (s *System) addNode(e ecs.Entity, parent int, shown bool) {
	style := s.styles.Get(e)
	if style != nil && style.Hidden {
		return
	}
	index := len(s.nodes)
	s.nodes = append(s.nodes, s.nodes[parent])
	s.places = append(s.places, layout.Node{})
	s.indexOf[e] = index
	n := &s.nodes[index]
	n.entity, n.index, n.parent = e, index, parent
	n.shown = n.shown && shown
	if style != nil {
		n.opacity *= style.Opacity
	}
	n.inherit(s.boxes.Get(e))
	n.describe(&s.places[index])
	if s.modals.Has(e) {
		s.modal = index
	}

	tabs, _ := n.widget.(*Tabs)
	first, page := len(s.children), 0
	s.children = s.host.AppendChildren(s.children, e)
	for i := first; i < len(s.children); i++ {
		if child := s.children[i]; s.boxes.Has(child) && !s.modals.Has(child) {
			s.addNode(child, index, tabs == nil || tabs.Selected == page)
			page++
		}
	}
	s.children = s.children[:first]
	s.nodes[index].end = len(s.nodes)
}

// inherit puts a box's own settings over those that the node has from its parent.
func (n *node) inherit(box *Box) {
	s := n.system
	n.box, n.widget = box, s.widgetOf(n.entity)
	if n.parent == 0 { // never behind the box before it, which matters for a modal
		n.z = max(s.Z+box.Z, s.nodes[n.index-1].z)
		if n.index == 1 {
			n.z = s.Z + box.Z
		}
		if s.modals.Has(n.entity) {
			n.inheritFromOwner()
		}
	}
	n.adopt(box)
	n.disabled = n.disabled || box.Disabled
	n.pointerOnly = n.pointerOnly || box.PointerOnly

	name := box.Skin
	if own, ok := n.widget.(skinned); ok {
		name = cmp.Or(name, own.ownSkin())
	} else if s.modals.Has(n.entity) {
		name = cmp.Or(name, "panel")
	}
	n.skin = nil
	if name != "" {
		n.skin = n.skinNamed(name)
	}
}

// adopt takes a box's theme and language.
func (n *node) adopt(box *Box) {
	if box.Theme != "" {
		n.theme = n.system.themeOr(box.Theme, n.theme)
	}
	if box.Direction != "" {
		n.rightToLeft = box.Direction == text.RightToLeft
	}
	n.translate = (n.translate || box.Translate) && !box.untranslated
}

// inheritFromOwner gives a modal the theme and language of the box that it is a child of, if it is.
func (n *node) inheritFromOwner() {
	if owner := n.system.indexOf[n.system.host.Parent(n.entity)]; owner != 0 {
		from := &n.system.nodes[owner]
		n.theme, n.rightToLeft, n.translate = from.theme, from.rightToLeft, from.translate
	}
}

func (s *System) widgetOf(e ecs.Entity) widget {
	for _, get := range s.kinds {
		if found := get(e); found != nil {
			return found
		}
	}
	return nil
}

func pairOf(v pack.Vec) layout.Pair[float64] { return layout.Pair[float64]{v.X, v.Y} }

// describe tells the layout of the node.
func (n *node) describe(l *layout.Node) {
	box := n.box
	padding, gap := box.Padding, box.Gap
	if !box.Tight {
		gap = cmp.Or(gap, n.theme.Gap)
		if n.skin != nil {
			padding = cmp.Or(padding, n.skin.Padding)
		}
	}
	*l = layout.Node{
		Parent: n.parent, Kind: layout.Kind(box.Layout), Columns: box.Columns, Gap: gap, PadStart: pairOf(padding), PadEnd: pairOf(padding),
		Align: layout.Align(box.Align), Justify: layout.Align(box.Justify), Mirrored: n.rightToLeft,
		Size: pairOf(box.Size), Min: pairOf(box.Min), Max: pairOf(box.Max), Grow: box.Grow, Offset: pairOf(box.Offset),
	}
	anchor := box.Anchor
	if n.parent == 0 && box.Grow == 0 {
		anchor = cmp.Or(anchor, render.Center)
	}
	if anchor != "" {
		fraction := anchor.Fraction()
		if n.parent == 0 && n.rightToLeft { // the screen itself mirrors nothing
			fraction.X, l.Offset[layout.X] = 1-fraction.X, -box.Offset.X
		}
		aligns := [...]layout.Align{layout.Start, layout.Center, layout.End}
		l.Place = layout.Pair[layout.Align]{aligns[int(2*fraction.X)], aligns[int(2*fraction.Y)]}
	}
	if row := n.system.rows.Get(n.entity); row != nil {
		row.describe(n, l)
	}
	if n.widget != nil {
		n.widget.measure(n, l)
	}
}

// takePlace gives the node what the layout has worked out.
func (n *node) takePlace(l *layout.Node, parent *node) {
	n.area = l.Rect
	start, end := l.PadStart, l.PadEnd
	if n.rightToLeft {
		start[layout.X], end[layout.X] = end[layout.X], start[layout.X]
	}
	n.inner = pack.Rect{
		X: n.area.X + start[layout.X], Y: n.area.Y + start[layout.Y],
		W: max(n.area.W-start[layout.X]-end[layout.X], 0), H: max(n.area.H-start[layout.Y]-end[layout.Y], 0),
	}
	n.overflow = pack.V(l.Overflow[layout.X], l.Overflow[layout.Y])
	n.clip = parent.clip
	if _, scrolls := parent.widget.(scrolling); scrolls {
		n.clip = intersection(n.clip, parent.area)
	}
}

// Area returns where a widget is on the screen, with the boxes as they are now. It is empty for one that is not shown.
func (s *System) Area(e ecs.Entity) pack.Rect {
	s.arrange()
	if n := s.nodeOf(e); n != nil {
		return n.area
	}
	return pack.Rect{}
}
