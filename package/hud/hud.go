// Package hud draws text and panels, over the world and unmoved by the camera.
//
// Text uses a built-in pixel font, or a TrueType or OpenType file. The built-in font covers ASCII and a few
// signs (♥ ← → ↑ ↓ × · …), and borrows other Latin, Greek and Cyrillic letters from Go Mono. There is no
// kerning, shaping or right-to-left text.
//
// An anchor ties an element to a corner or side of its parent panel, or of the screen; its transform is then an
// offset from there, and one is added if it has none. A panel with a text child makes a button: clicks come
// through [render.Clicked], or Render.on_click in a script, and reach the panel even when they land on its text.
package hud

import (
	"cmp"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"golang.org/x/image/font/opentype"
)

// Name is the package's name.
const Name = "jengine-hud"

// Panel draws a box on the screen. Its children are placed from its origin, or from their anchor on it.
type Panel struct {
	Size        pack.Vec
	Color       pack.Color
	Hover       pack.Color `doc:"The colour under the pointer. Clear for no change."`
	Border      pack.Color
	BorderWidth float64
	Anchor      render.Origin `doc:"The point of the parent panel, or of the screen, that the position counts from."`
	Origin      render.Origin `doc:"The point of the panel that is at the position. It defaults to the anchor."`
}

// AddTo makes the component a [pack.Part]. A zero BorderWidth is taken as 1.
func (p Panel) AddTo(h *pack.Host, e ecs.Entity) {
	p.BorderWidth = cmp.Or(p.BorderWidth, 1)
	ecs.Set(h.World(), e, p)
}

func (p *Panel) area() pack.Rect { return cmp.Or(p.Origin, p.Anchor).Place(p.Size) }

// System is the package's Go API.
type System struct {
	host       *pack.Host
	renderer   *render.Renderer
	transforms *transform.System
	texts      *ecs.Store[Text]
	panels     *ecs.Store[Panel]
	fonts      fonts
	lines      []line
}

// From returns the engine's HUD, or nil if it has none.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Text and panels on the screen.",
		Dependencies: []string{transform.Name, assets.Name, render.Name},
	}, install)
}

func install(h *pack.Host) error {
	s := &System{
		host: h, renderer: render.From(h), transforms: transform.From(h),
		fonts: fonts{host: h, parsed: map[pack.Asset]*opentype.Font{}},
	}
	checkFont := func(_ ecs.Entity, t *Text) error {
		_, err := s.fonts.face(t.Font, t.Size)
		return err
	}
	s.texts = pack.Register(h, pack.Component[Text]{Key: "text", Doc: "Draws words.", Default: defaultText(), OnAdd: checkFont, OnChange: checkFont})
	s.panels = pack.Register(h, pack.Component[Panel]{
		Key: "panel", Doc: "Draws a box on the screen.", Default: Panel{Size: pack.V(120, 32), Color: pack.RGB(0).Fade(0.6), BorderWidth: 1},
	})
	// As the component arrives, and not in its OnAdd, so that elements are stacked in the order written.
	s.texts.OnAdd(s.place)
	s.panels.OnAdd(s.place)
	panels, texts := ecs.NewQuery1[Panel](h.World()), ecs.NewQuery1[Text](h.World())
	h.System("hud", pack.PhaseRender, 0, func(float64) {
		for e, row := range panels.All() {
			s.drawPanel(e, row.A)
		}
		for e, row := range texts.All() {
			s.drawText(e, row.A)
		}
	})
	s.registerCommands()
	pack.Provide(h, s)
	return nil
}

func (s *System) place(e ecs.Entity) {
	if s.transforms.Of(e) == nil {
		transform.At(0, 0).AddTo(s.host, e)
	}
}

// SetText changes the words of an entity's text, if it has any.
func (s *System) SetText(e ecs.Entity, text string) {
	if t := s.texts.Get(e); t != nil {
		t.Text = text
	}
}

// anchorPoint returns how far anchors move an element on the screen: its own, and those of the panels above it.
func (s *System) anchorPoint(e ecs.Entity, anchor render.Origin) (shift pack.Vec) {
	frame := pack.Rect{W: s.host.Size().X, H: s.host.Size().Y}
	for above := s.host.Parent(e); above != 0; above = s.host.Parent(above) {
		if p := s.panels.Get(above); p != nil {
			scale, area := s.transforms.World(above).Scale, p.area()
			shift, frame = s.anchorPoint(above, p.Anchor), pack.RectAround(area.Center().Mul(scale), area.Size().Mul(scale))
			break
		}
	}
	if anchor == "" {
		return shift
	}
	return shift.Add(frame.Min()).Add(anchor.Fraction().Mul(frame.Size()))
}

func (s *System) drawPanel(e ecs.Entity, p *Panel) {
	c, shown := s.renderer.On(e, true)
	if !shown {
		return
	}
	c.Shift(s.anchorPoint(e, p.Anchor))
	color := p.Color
	if p.Hover.A > 0 && s.renderer.Hovered(e) {
		color = p.Hover
	}
	c.Rect(p.area(), color)
	if p.Border.A > 0 {
		c.Outline(p.area(), p.BorderWidth, p.Border)
	}
}

func (s *System) drawText(e ecs.Entity, t *Text) {
	c, shown := s.renderer.On(e, !t.World)
	if !shown || t.Text == "" {
		return
	}
	var at pack.Vec
	if p := s.panels.Get(e); p != nil { // text on a panel's own entity is anchored to that panel
		c.Shift(s.anchorPoint(e, p.Anchor))
		at = p.area().Min().Add(t.Anchor.Fraction().Mul(p.Size))
	} else if !t.World {
		c.Shift(s.anchorPoint(e, t.Anchor))
	}
	box, err := s.draw(&c, at, t, cmp.Or(t.Origin, t.Anchor))
	s.host.Report(err)
	c.Target(box)
}
