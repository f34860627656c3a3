package tilemap

import (
	"cmp"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

// draw draws the part of every map that is on the screen.
func (s *System) draw(float64) {
	s.syncSmoothing()
	for e, row := range s.mapQuery.All() {
		m := row.A
		canvas, shown := s.renderer.CanvasOf(e, false)
		if !shown || m.built == nil {
			continue
		}
		for one := range canvas.PerCamera() {
			s.drawMap(&one, e, m)
		}
	}
}

// drawMap draws the part of a map that one camera sees.
func (s *System) drawMap(canvas *render.Canvas, e ecs.Entity, m *Map) {
	visible := canvas.Visible()
	for _, l := range m.Layers { // l is a copy, so parallax can change its offset
		if l.invisible() {
			continue
		}
		if l.Parallax != nil {
			scrolled := visible.Center().Sub(m.built.parallaxOrigin())
			l.Offset = l.Offset.Add(scrolled.Mul(pack.V(1, 1).Sub(*l.Parallax)))
		}
		layerCanvas := *canvas
		layerCanvas.Z += l.Z
		if err := s.drawPicture(&layerCanvas, &l); err != nil {
			s.host.Report(fmt.Errorf("%s: layer %q: %w", s.host.Describe(e), l.Name, err))
		}
		s.drawTiles(&layerCanvas, m, &l, grown(shifted(visible, l.Offset.Scale(-1)), m.built.table.overhang))
	}
}

func (s *System) drawPicture(c *render.Canvas, l *Layer) error {
	if l.Image == "" {
		return nil
	}
	img, err := s.library.Image(string(l.Image))
	if err != nil {
		return err
	}
	area := pack.Rect{X: l.Offset.X, Y: l.Offset.Y, W: img.Size.X, H: img.Size.Y}
	quad := render.Quad{Image: img, Area: area, Color: l.tint(pack.Color{})}
	c.Quad(quad)
	c.Repeat(quad, l.RepeatX, l.RepeatY)
	return nil
}

// tint multiplies a tile's own colour by the layer's. As in a [render.Quad], the zero colour is white.
func (l *Layer) tint(own pack.Color) pack.Color {
	if l.Color == nil {
		return own
	}
	own = cmp.Or(own, pack.RGB(0xffffff))
	opaque := pack.Color{R: own.R * l.Color.R, G: own.G * l.Color.G, B: own.B * l.Color.B, A: 1}
	return opaque.Fade(float64(own.A * l.Color.A)) // which never gives the zero colour
}

// drawTiles draws the cells that are in visible, a rectangle of the layer's own space.
func (s *System) drawTiles(c *render.Canvas, m *Map, l *Layer, visible pack.Rect) {
	time := s.host.Time()
	left, top, right, bottom := l.cellRange(visible, m.TileSize)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			t := l.Tiles[y*l.Width+x]
			if t.ID() == 0 {
				continue
			}
			def := m.built.table.get(t)
			if def == nil {
				continue
			}
			if drawn := def.image != nil || def.color.A > 0; !drawn {
				continue
			}
			cell := l.cellRect(x, y, m.TileSize)
			if c.YSorted() { // each tile stands on the bottom of its cell
				c.SortAt(cell.Max())
			}
			if def.image == nil && def.partsFitCell {
				s.fillParts(c, def.parts, cell, t, l.tint(def.color))
				continue
			}
			quad := flippedQuad(def.area(cell, t), t)
			quad.Image = def.imageAt(time)
			quad.Color = l.tint(def.color)
			c.Quad(quad)
		}
	}
}

// fillParts fills convex polygons, given as fractions of an unflipped tile, in a cell.
func (s *System) fillParts(c *render.Canvas, parts [][]pack.Vec, cell pack.Rect, t Tile, color pack.Color) {
	for _, part := range parts {
		s.scratchPoints = s.scratchPoints[:0]
		for _, p := range part {
			s.scratchPoints = append(s.scratchPoints, placePoint(cell, p, t))
		}
		c.Polygon(s.scratchPoints, color)
	}
}

// flippedQuad returns the quad that covers an area with a tile's flips. Swapping x and y is a vertical flip and
// then a quarter turn, and that turn makes each of the other two flips act on the opposite axis.
func flippedQuad(area pack.Rect, t Tile) (q render.Quad) {
	flipX, flipY := t&FlipX != 0, t&FlipY != 0
	if t&FlipDiagonal != 0 {
		area = pack.RectAround(area.Center(), pack.V(area.H, area.W))
		q.Rotation = 90
		flipX, flipY = flipY, !flipX
	}
	if flipX {
		area.X, area.W = area.X+area.W, -area.W
	}
	if flipY {
		area.Y, area.H = area.Y+area.H, -area.H
	}
	q.Area = area
	return q
}
