package hud

import (
	"cmp"
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

// Text draws words. Lines are aligned to the side that its origin is on.
type Text struct {
	Text    string
	Font    pack.Asset `doc:"A TTF or OTF file, or empty for the built-in pixel font."`
	Size    float64    `doc:"In pixels, up to 256. The built-in font takes the nearest multiple of 10."`
	Color   pack.Color
	Shadow  pack.Color    `doc:"Of a drop shadow. Clear for none."`
	Wrap    float64       `doc:"The width at which lines break. 0 for none."`
	Spacing float64       `doc:"Extra pixels between lines."`
	Anchor  render.Origin `doc:"The point of the parent panel, or of the screen, that the position counts from."`
	Origin  render.Origin `doc:"The point of the text that is at the position. It defaults to the anchor."`
	World   bool          `doc:"Placed in the world instead of on the screen."`
}

func defaultText() Text { return Text{Size: cellHeight, Color: pack.RGB(0xffffff)} }

func (t Text) withDefaults() Text {
	defaults := defaultText()
	t.Size = cmp.Or(t.Size, defaults.Size)
	t.Color = cmp.Or(t.Color, defaults.Color)
	return t
}

// AddTo makes the component a [pack.Part]. A zero Size is taken as 10, and a zero Color as white.
func (t Text) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, t.withDefaults()) }

// Measure returns the size that text would be drawn at. Zero fields are filled as in [Text.AddTo].
func (s *System) Measure(t Text) (pack.Vec, error) {
	t = t.withDefaults()
	textFace, err := s.fonts.face(t.Font, t.Size)
	if err != nil {
		return pack.Vec{}, err
	}
	_, size := s.layout(&t, textFace)
	return size, nil
}

// Draw draws text on a canvas, for this frame. Its Origin defaults to the top left; Anchor and World are
// not used. Zero fields are filled as in [Text.AddTo]. A font that cannot be read is reported.
func (s *System) Draw(c *render.Canvas, at pack.Vec, t Text) {
	t = t.withDefaults()
	_, err := s.draw(c, at, &t, cmp.Or(t.Origin, render.TopLeft))
	s.host.Report(err)
}

// draw draws text and its shadow, with the given origin of the text at a point. It returns the box that the text fills.
func (s *System) draw(c *render.Canvas, at pack.Vec, t *Text, origin render.Origin) (pack.Rect, error) {
	textFace, err := s.fonts.face(t.Font, t.Size)
	if err != nil {
		return pack.Rect{}, err
	}
	lines, size := s.layout(t, textFace)
	box := origin.Place(size)
	box.X += at.X
	box.Y += at.Y
	glyphs, glyphScale := s.fonts.sharpened(textFace, t.Font, c.Density())
	// drawLines draws all the text in one colour, offset by some pixels down and to the right.
	drawLines := func(color pack.Color, offset float64) {
		if color.A <= 0 {
			return
		}
		for i, line := range lines {
			// Rounding to whole pixels keeps the letters sharp.
			x := math.Floor(box.X + float64((size.X-line.width)*origin.Fraction().X) + offset + 0.5)
			y := math.Floor(box.Y + float64(float64(i)*(textFace.lineHeight+t.Spacing)) + offset + 0.5)
			for _, r := range line.text {
				g := s.fonts.glyph(glyphs, r)
				if g.image != nil {
					corner := pack.V(x, y+textFace.ascent).Add(pack.V(g.area.X, g.area.Y-glyphs.ascent).Scale(glyphScale))
					area := pack.Rect{X: corner.X, Y: corner.Y, W: g.area.W * glyphScale, H: g.area.H * glyphScale}
					c.Quad(render.Quad{Image: g.image, Area: area, Color: color})
				}
				if glyphs == textFace {
					x += g.advance
				} else {
					x += textFace.advance(r)
				}
			}
		}
	}
	drawLines(t.Shadow, shadowOffset(t.Size))
	drawLines(t.Color, 0)
	return box, nil
}

// shadowOffset returns how many pixels a shadow lies from its text: a twentieth of the size, and at least one.
func shadowOffset(size float64) float64 { return max(math.Round(clampSize(size)/20), 1) }

// drawText draws an entity's text component, and makes its box the place where clicks hit the entity.
func (s *System) drawText(e ecs.Entity, t *Text) {
	canvas, shown := s.renderer.CanvasOf(e, !t.World)
	if !shown || t.Text == "" {
		return
	}
	var at pack.Vec
	if !t.World || s.panels.Has(e) { // text on a panel's own entity is anchored to that panel
		var shift pack.Vec
		shift, at = s.Anchor(e, t.Anchor)
		canvas.Shift(shift)
	}
	box, err := s.draw(&canvas, at, t, cmp.Or(t.Origin, t.Anchor))
	s.host.Report(err)
	canvas.Target(box)
}
