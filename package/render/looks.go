package render

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// Outline draws a line around the pixels of the entity's sprite. A sprite that is sliced or tiled has none.
type Outline struct {
	Color pack.Color
	Width int `doc:"In the image's pixels, up to 16."`
}

// Palette swaps colours in the entity's sprite.
type Palette struct {
	From []pack.Color `doc:"Colours of the image, exactly. Up to 256."`
	To   []pack.Color `doc:"What each of them becomes."`
}

// NineSlice fits the entity's sprite to its size without stretching its corners, as a frame or a button needs.
// The four borders are in the image's pixels. If all are zero, they are those of the image's file: see [assets.Image].
type NineSlice struct {
	Left, Top, Right, Bottom float64
	Repeat                   bool `doc:"Repeats the edges and the middle, instead of stretching them."`
}

// Tiled fills the size of the entity's sprite with copies of its image, instead of stretching one.
type Tiled struct {
	Size   pack.Vec `doc:"Of one copy. Zero for the image's own."`
	Offset pack.Vec `doc:"Moves the pattern, as for a conveyor belt."`
}

const (
	maxOutlineWidth  = 16
	maxPaletteColors = 256
)

// AddTo makes the component a [pack.Part]. A zero Color is taken as white, and a zero Width as 1.
func (o Outline) AddTo(h *pack.Host, e ecs.Entity) {
	o.Color = cmp.Or(o.Color, white())
	o.Width = cmp.Or(o.Width, 1)
	ecs.Set(h.World(), e, o)
}

// AddTo makes the component a [pack.Part].
func (p Palette) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, p) }

// AddTo makes the component a [pack.Part].
func (n NineSlice) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, n) }

// AddTo makes the component a [pack.Part].
func (t Tiled) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, t) }

// lookStores holds the components that change how a sprite or a shape looks.
type lookStores struct {
	outlines   *ecs.Store[Outline]
	palettes   *ecs.Store[Palette]
	nineSlices *ecs.Store[NineSlice]
	tilings    *ecs.Store[Tiled]
	gradients  *ecs.Store[Gradient]
}

// registerChecked registers a component that gives way to a game's own, with one check for adding and changing it.
func registerChecked[T any](r *Renderer, c pack.Component[T], check func(*T) error) *ecs.Store[T] {
	c.OnAdd = func(_ ecs.Entity, value *T) error { return check(value) }
	c.CheckChange = c.OnAdd
	return pack.Register(r.host.GivingWay(), c)
}

func (r *Renderer) installLooks() {
	sprite := []string{"sprite"}
	r.looks.outlines = registerChecked(r, pack.Component[Outline]{
		Key: "outline", Doc: "Draws a line around the sprite's pixels.", Requires: sprite, Default: Outline{Color: white(), Width: 1},
	}, (*Outline).check)
	r.looks.palettes = pack.Register(r.host.GivingWay(), pack.Component[Palette]{
		Key: "palette", Doc: "Swaps colours in the sprite.", Requires: sprite,
		// The two lists are changed one at a time, so they may then differ in length, and a save may hold them so.
		OnAdd:       func(_ ecs.Entity, p *Palette) error { return p.check(!r.host.Resuming()) },
		CheckChange: func(_ ecs.Entity, p *Palette) error { return p.check(false) },
	})
	r.looks.nineSlices = registerChecked(r, pack.Component[NineSlice]{
		Key: "nine_slice", Doc: "Fits the sprite to its size without stretching its corners. With no borders, it takes its file's.",
		Requires: sprite,
	}, (*NineSlice).check)
	r.looks.tilings = registerChecked(r, pack.Component[Tiled]{
		Key: "tiled", Doc: "Fills the sprite's size with copies of its image.", Requires: sprite,
	}, (*Tiled).check)
	r.looks.gradients = registerChecked(r, pack.Component[Gradient]{
		Key: "gradient", Doc: "Colours the entity's rectangle, circle, arc or polygon.",
		Default: Gradient{Colors: []pack.Color{white(), pack.RGB(0)}},
	}, (*Gradient).check)
}

func (o *Outline) check() error {
	if o.Width < 0 || o.Width > maxOutlineWidth {
		return fmt.Errorf("the width is %d, and must be from 0 to %d", o.Width, maxOutlineWidth)
	}
	return nil
}

func (p *Palette) check(needsPartners bool) error {
	if needsPartners && len(p.From) != len(p.To) {
		return fmt.Errorf("from has %d colours and to has %d, and each needs its partner", len(p.From), len(p.To))
	}
	if count := max(len(p.From), len(p.To)); count > maxPaletteColors {
		return fmt.Errorf("there are %d colours, and the limit is %d", count, maxPaletteColors)
	}
	return nil
}

func (n *NineSlice) check() error {
	if !(min(n.Left, n.Top, n.Right, n.Bottom) >= 0) {
		return errors.New("a border cannot be negative")
	}
	return nil
}

func (t *Tiled) check() error {
	if !(min(t.Size.X, t.Size.Y) >= 0) {
		return errors.New("the size cannot be negative")
	}
	return nil
}

func (g *Gradient) check() error {
	if len(g.Colors) < 2 {
		return fmt.Errorf("a gradient takes two colours or more, and has %d", len(g.Colors))
	}
	return nil
}

// changesSprite reports whether an entity has any of the components that change a sprite.
func (l *lookStores) changesSprite(e ecs.Entity) bool {
	return l.outlines.Has(e) || l.palettes.Has(e) || l.nineSlices.Has(e) || l.tilings.Has(e)
}

// drawChangedSprite draws the sprite of the canvas's entity over an area, as those components have it.
func (r *Renderer) drawChangedSprite(c *Canvas, img *assets.Image, area pack.Rect, color pack.Color) {
	e, looks := c.entity, &r.looks
	shown := *img
	if palette := looks.palettes.Get(e); palette != nil {
		shown = r.swapColors(img, palette)
	}
	if borders := looks.nineSlices.Get(e); borders != nil {
		c.addNineSlice(&shown, area, color, borders)
		return
	}
	if tiling := looks.tilings.Get(e); tiling != nil {
		c.addTiled(&shown, area, color, tiling)
		return
	}
	if outline := looks.outlines.Get(e); outline != nil && outline.Width > 0 && outline.Color.A > 0 {
		ring := r.outlineOf(img, min(outline.Width, maxOutlineWidth))
		growth := pack.V(ring.Size.X/img.Size.X, ring.Size.Y/img.Size.Y)
		c.addQuad(&ring, pack.RectAround(area.Center(), area.Size().Mul(growth)), outline.Color.Fade(float64(color.A)))
	}
	c.addQuad(&shown, area, color)
}
