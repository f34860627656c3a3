package ui

import (
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Layout is how a [Box] arranges its children.
type Layout string

// The layouts, of which the empty one is taken as a column.
const (
	LayoutColumn Layout = "column" // from top to bottom
	LayoutRow    Layout = "row"    // from the start of a line to its end
	LayoutGrid   Layout = "grid"   // in rows of equally wide cells
	LayoutStack  Layout = "stack"  // over each other, each placed by itself
)

// Enum lists the layouts, for files and editors.
func (Layout) Enum() []string { return []string{"column", "row", "grid", "stack"} }

// Align is where a [Box] puts its children, in more room than they need.
type Align string

// The alignments, whose start is the top, or the side on which lines start.
const (
	AlignStretch Align = "stretch"
	AlignStart   Align = "start"
	AlignCenter  Align = "center"
	AlignEnd     Align = "end"
)

// Enum lists the alignments, for files and editors.
func (Align) Enum() []string { return []string{"stretch", "start", "center", "end"} }

// Box is a widget's place and size, and arranges the widgets among the entity's children. Every widget has one: it is added to
// an entity that has none. A box that is in no other is placed on the screen. Sizes are in the game's pixels.
type Box struct {
	Layout  Layout   `doc:"How its children are arranged. The default is column."`
	Columns int      `doc:"Of a grid. 0 is taken as 1."`
	Align   Align    `doc:"Of its children, across a row or column, or in their cells. The default is stretch."`
	Justify Align    `doc:"Of its children, along a row or column. The default is start. stretch puts the spare room between them."`
	Padding pack.Vec `doc:"Inside its edges. Zero for its skin's."`
	Gap     float64  `doc:"Between its children. 0 for the theme's."`
	Tight   bool     `doc:"Takes no padding or gap from the theme."`

	Size   pack.Vec      `doc:"0 on an axis fits what it holds."`
	Min    pack.Vec      `doc:"The least size."`
	Max    pack.Vec      `doc:"The greatest size. 0 on an axis is no limit."`
	Grow   float64       `doc:"Its share of the spare room in a row or column. On the screen, any share fills that."`
	Anchor render.Origin `doc:"Where it goes in its room, which it then does not fill. On the screen the default is center."`
	Offset pack.Vec      `doc:"Moves it from where it would be."`
	Z      float64       `doc:"Of a box on the screen: higher is in front. With the same Z, so is the newer."`

	Skin    string `doc:"One of the theme's, such as panel, primary or title. Empty for the widget's own."`
	Tooltip string `doc:"Shown after half a second under the mouse, a finger or the focus."`
	Focused bool   `doc:"Takes the focus as it appears."`

	Theme       pack.Asset     `doc:"For it and all in it. Empty for its parent's."`
	Direction   text.Direction `doc:"For it and all in it: rtl mirrors them. Empty for its parent's, or the language's."`
	Translate   bool           `doc:"The labels, options and tooltips in it are keys of translations."`
	Disabled    bool           `doc:"It and all in it are dimmed, and do nothing."`
	PointerOnly bool           `doc:"It and all in it leave the keys and gamepads to the game, as a HUD should."`

	added        int  // how many were added before it
	untranslated bool // whatever its parent says
}

// AddTo makes the component a [pack.Part].
func (b Box) AddTo(h *pack.Host, e ecs.Entity) {
	if old := ecs.Get[Box](h.World(), e); old != nil {
		b.added = old.added
	}
	optin.Set[System](h, e, b)
}

func (s *System) checkBox(_ ecs.Entity, b *Box) error {
	least := min(b.Gap, b.Grow, float64(b.Columns))
	for _, size := range [...]pack.Vec{b.Padding, b.Size, b.Min, b.Max} {
		least = min(least, size.X, size.Y)
	}
	if err := plaindata.NotNegative("a size, gap or share", least); err != nil || b.Theme == "" {
		return err
	}
	_, err := s.themeNamed(b.Theme)
	return err
}
