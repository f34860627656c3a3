package hud

import (
	"cmp"
	"math"
	"strings"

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
	t.Size, t.Color = cmp.Or(t.Size, defaultText().Size), cmp.Or(t.Color, defaultText().Color)
	return t
}

// AddTo makes the component a [pack.Part]. A zero Size is taken as 10, and a zero Color as white.
func (t Text) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, t.withDefaults()) }

type line struct {
	text  string
	width float64
}

// layout breaks text into lines, which are good until the next call, and returns its size.
func (s *System) layout(t *Text, in *face) (lines []line, size pack.Vec) {
	s.lines = s.lines[:0]
	for paragraph := range strings.SplitSeq(t.Text, "\n") {
		paragraph = strings.TrimSuffix(paragraph, "\r")
		for more := true; more; more = paragraph != "" {
			var next line
			next, paragraph = s.breakLine(paragraph, in, t.Wrap)
			s.lines, size.X = append(s.lines, next), max(size.X, next.width)
		}
	}
	size.Y = float64(len(s.lines))*(in.lineHeight+t.Spacing) - t.Spacing
	return s.lines, size
}

// breakLine takes as many whole words as fit. A word that is too long by itself is cut.
func (s *System) breakLine(text string, in *face, wrap float64) (first line, rest string) {
	var fits line
	width, previous := 0.0, ' '
	for i, r := range text {
		advance := s.fonts.glyph(in, r).advance
		if r == ' ' && previous != ' ' {
			fits = line{text[:i], width}
		} else if r != ' ' && wrap > 0 && i > 0 && width+advance > wrap {
			if fits.text == "" {
				fits = line{text[:i], width}
			}
			return fits, strings.TrimLeft(text[len(fits.text):], " ")
		}
		width, previous = width+advance, r
	}
	return line{text, width}, ""
}

// Measure returns the size that text would be drawn at. Zero fields are filled as in [Text.AddTo].
func (s *System) Measure(t Text) (pack.Vec, error) {
	t = t.withDefaults()
	in, err := s.fonts.face(t.Font, t.Size)
	if err != nil {
		return pack.Vec{}, err
	}
	_, size := s.layout(&t, in)
	return size, nil
}

// Draw draws text on a canvas, for this frame. Its Origin defaults to the top left; Anchor and World are
// not used. Zero fields are filled as in [Text.AddTo]. A font that cannot be read is reported.
func (s *System) Draw(c *render.Canvas, at pack.Vec, t Text) {
	t = t.withDefaults()
	_, err := s.draw(c, at, &t, cmp.Or(t.Origin, render.TopLeft))
	s.host.Report(err)
}

func (s *System) draw(c *render.Canvas, at pack.Vec, t *Text, origin render.Origin) (pack.Rect, error) {
	in, err := s.fonts.face(t.Font, t.Size)
	if err != nil {
		return pack.Rect{}, err
	}
	lines, size := s.layout(t, in)
	box := origin.Place(size)
	box.X, box.Y = box.X+at.X, box.Y+at.Y
	pass := func(color pack.Color, drop float64) {
		if color.A <= 0 {
			return
		}
		for i, l := range lines {
			// Whole pixels keep the letters sharp.
			x := math.Floor(box.X + (size.X-l.width)*origin.Fraction().X + drop + 0.5)
			y := math.Floor(box.Y + float64(i)*(in.lineHeight+t.Spacing) + drop + 0.5)
			for _, r := range l.text {
				g := s.fonts.glyph(in, r)
				if g.image != nil {
					c.Quad(render.Quad{Image: g.image, Area: pack.Rect{X: x + g.area.X, Y: y + g.area.Y, W: g.area.W, H: g.area.H}, Color: color})
				}
				x += g.advance
			}
		}
	}
	pass(t.Shadow, max(math.Round(usable(t.Size)/20), 1))
	pass(t.Color, 0)
	return box, nil
}

func (s *System) drawText(e ecs.Entity, t *Text) {
	c, shown := s.renderer.CanvasOf(e, !t.World)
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
