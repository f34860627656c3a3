// Package hud draws text and panels, over the world and unmoved by the camera.
//
// Text uses a built-in pixel font, or a TrueType or OpenType file. The built-in font covers ASCII and a few
// signs (♥ ← → ↑ ↓ × · …), and borrows other Latin, Greek and Cyrillic letters from Go Mono. Others, such as Japanese,
// show as empty boxes: give that text a font file that has them. There is no kerning, shaping or right-to-left text,
// and a letter of more than 510 pixels a side is left blank.
// Characters that are meant to be invisible, such as joiners and variation selectors, take no room.
//
// Wrapped text breaks at tabs, at spaces, zero-width ones too, and between the characters of Chinese and Japanese, where
// closing punctuation stays with what it follows. Spaces at a break, or that run past the wrap, are dropped.
//
// An anchor ties an element to a corner or side of its parent panel, or of the screen; its transform is then an
// offset from there, and one is added if it has none. A panel with a text child makes a button: clicks come
// through [render.Clicked], or Render.on_click in a script, and reach the panel even when they land on its text.
//
// Anchors move only panels and text. A sprite or a shape goes by its transform alone: give it a [render.Style]
// that is Fixed to put it on the screen.
package hud

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"golang.org/x/image/font/opentype"
)

// Name is the package's name.
const Name = "jengine-hud"

// System is the package's Go API.
type System struct {
	host       *pack.Host
	renderer   *render.Renderer
	transforms *transform.System
	texts      *ecs.Store[Text]
	panels     *ecs.Store[Panel]
	fonts      fontCache

	// Buffers that layout uses again at each call.
	lines    []line
	clusters []cluster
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
		fonts: fontCache{host: h, parsed: map[pack.Asset]*opentype.Font{}, faces: map[faceKey]*face{}},
	}
	checkFont := func(_ ecs.Entity, t *Text) error {
		_, err := s.fonts.face(t.Font, t.Size)
		return err
	}
	s.texts = pack.Register(h, pack.Component[Text]{
		Key: "text", Doc: "Draws words.", Default: defaultText(), OnAdd: checkFont, OnChange: checkFont,
	})
	s.panels = pack.Register(h, pack.Component[Panel]{
		Key: "panel", Doc: "Draws a box on the screen.", Default: Panel{Size: pack.V(120, 32), Color: pack.RGB(0).Fade(0.6), BorderWidth: 1},
	})
	// Elements of equal Z are stacked in the order that they got their transforms. A store's listener runs as the
	// component arrives, unlike the component's own OnAdd, so that order is the one in which they were written.
	s.texts.OnAdd(s.ensureTransform)
	s.panels.OnAdd(s.ensureTransform)
	panels := ecs.NewQuery1[Panel](h.World())
	texts := ecs.NewQuery1[Text](h.World())
	h.System("hud", pack.PhaseRender, 0, func(float64) {
		for e, row := range panels.All() {
			s.drawPanel(e, row.A)
		}
		for e, row := range texts.All() {
			s.drawText(e, row.A)
		}
	})
	pack.FrameEnd.On(h, func(float64) { s.fonts.dropIdleFaces() })
	s.renderer.UseAnchors(s.shiftOf)
	s.registerCommands()
	pack.Provide(h, s)
	pack.Provide[render.Lettering](h, lettering{system: s})
	return nil
}

func (s *System) ensureTransform(e ecs.Entity) {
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
