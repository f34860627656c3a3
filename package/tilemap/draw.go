package tilemap

import (
	"cmp"
	"fmt"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

func (s *System) draw(float64) {
	s.followSmoothing()
	for e, row := range s.all.All() {
		m := row.A
		canvas, shown := s.renderer.CanvasOf(e, false)
		if !shown || m.built == nil {
			continue
		}
		visible := canvas.Visible()
		for _, l := range m.Layers {
			if l.Hidden || l.Color != nil && l.Color.A == 0 {
				continue
			}
			if l.Parallax != nil {
				l.Offset = l.Offset.Add(visible.Center().Sub(m.built.parallaxOrigin()).Mul(pack.V(1, 1).Sub(*l.Parallax)))
			}
			c := canvas
			c.Z += l.Z
			if err := s.drawPicture(&c, &l); err != nil {
				s.host.Report(fmt.Errorf("%s: layer %q: %w", s.host.Describe(e), l.Name, err))
			}
			s.drawTiles(&c, m, &l, grown(shifted(visible, l.Offset.Scale(-1)), m.built.kinds.reach))
		}
	}
}

func (s *System) drawPicture(c *render.Canvas, l *Layer) error {
	if l.Image == "" {
		return nil
	}
	img, err := s.library.Image(string(l.Image))
	if err == nil {
		area := pack.Rect{X: l.Offset.X, Y: l.Offset.Y, W: img.Size.X, H: img.Size.Y}
		q := render.Quad{Image: img, Area: area, Color: l.tint(pack.Color{})}
		c.Quad(q)
		c.Repeat(q, l.RepeatX, l.RepeatY)
	}
	return err
}

func (l *Layer) tint(own pack.Color) pack.Color {
	if l.Color == nil {
		return own
	}
	own = cmp.Or(own, pack.RGB(0xffffff))
	return pack.Color{R: own.R * l.Color.R, G: own.G * l.Color.G, B: own.B * l.Color.B, A: own.A * l.Color.A}
}

func (s *System) drawTiles(c *render.Canvas, m *Map, l *Layer, visible pack.Rect) {
	time := s.host.Time()
	left, top, right, bottom := l.span(visible, m.TileSize)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			t := l.Tiles[y*l.Width+x]
			if t.ID() == 0 {
				continue
			}
			if k := m.built.kinds.get(t); k != nil && (k.image != nil || k.color.A > 0) {
				q := flipped(k.area(l.cell(x, y, m.TileSize), t), t)
				q.Image, q.Color = k.imageAt(time), l.tint(k.color)
				c.Quad(q)
			}
		}
	}
}

// flipped returns the quad that covers an area with a tile's flips. Swapping x and y is a vertical flip and
// then a quarter turn, and that turn makes each of the other two flips act on the opposite axis.
func flipped(area pack.Rect, t Tile) (q render.Quad) {
	acrossX, acrossY := t&FlipX != 0, t&FlipY != 0
	if t&FlipDiagonal != 0 {
		area, q.Rotation = pack.RectAround(area.Center(), pack.V(area.H, area.W)), 90
		acrossX, acrossY = acrossY, !acrossX
	}
	if acrossX {
		area.X, area.W = area.X+area.W, -area.W
	}
	if acrossY {
		area.Y, area.H = area.Y+area.H, -area.H
	}
	q.Area = area
	return q
}
