package tilemap

import (
	"cmp"
	"fmt"
	"image"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap/internal/grid"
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
	s.drawTexts()
}

// drawMap draws the part of a map that one camera sees.
func (s *System) drawMap(canvas *render.Canvas, e ecs.Entity, m *Map) {
	visible := canvas.Visible()
	m.drawBackground(*canvas, visible)
	for _, l := range m.Layers { // l is a copy, so parallax can change its offset
		if l.invisible() {
			continue
		}
		if l.Parallax != nil {
			l.Offset = l.Offset.Add(m.built.parallaxShift(visible.Center(), *l.Parallax))
		}
		layerCanvas := *canvas
		layerCanvas.Z += l.Z
		if blend := m.blendOf(&l); blend != "" {
			layerCanvas.SetBlend(blend)
		}
		if err := s.drawLayer(&layerCanvas, m, &l, visible); err != nil {
			s.host.Report(fmt.Errorf("%s: layer %q: %w", s.host.Describe(e), l.Name, err))
		}
	}
}

// drawLayer draws the part of a layer that is in visible, a rectangle of the map's space.
func (s *System) drawLayer(c *render.Canvas, m *Map, l *Layer, visible pack.Rect) error {
	art := m.artOf(l)
	if art == nil {
		err := s.drawPicture(c, l)
		s.drawTiles(c, m, l, grown(shifted(visible, l.Offset.Scale(-1)), m.overhang()))
		return err
	}
	backdropErr := s.drawBackdrop(c, m, l, art)
	pictureErr := s.drawPicture(c, l)
	s.drawArt(c, m, l, art, visible)
	return cmp.Or(backdropErr, pictureErr)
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
	layout := m.gridOf(l)
	layout.Visit(l.cells(), visible, m.drawOrder(), func(cell image.Point) {
		t := l.tileAt(cell)
		if t.ID() == 0 {
			return
		}
		def := m.built.table.get(t)
		if def == nil || (def.image == nil && def.color.A <= 0) {
			return
		}
		box := shifted(layout.Box(cell), l.Offset)
		if c.YSorted() {
			c.SortAt(m.footOf(box))
		}
		if def.image == nil && (def.partsFitCell || layout.Kind != grid.Orthogonal) {
			s.fillShape(c, m, def, m.stampOn(box, t), l.tint(def.color))
			return
		}
		area, rotation := box, 0.0
		if t != t.ID() || !def.fills(m.TileSize) { // most tiles skip this, which is a third of the cost of drawing one
			area, rotation = m.stampOf(def, box, t).quad()
		}
		c.Quad(render.Quad{Image: def.imageAt(time), Area: area, Color: l.tint(def.color), Rotation: rotation})
	})
}

// footOf returns the point by which a cell is sorted: the bottom of a rectangle, or the middle of a diamond or a hexagon,
// whose lower sides are in view.
func (m *Map) footOf(box pack.Rect) pack.Vec {
	if m.Orientation.isOrthogonal() {
		return box.Max()
	}
	return box.Center()
}

// fillShape draws a tile that has only a colour: the polygon that its symbol gives, or else its cell's shape.
func (s *System) fillShape(c *render.Canvas, m *Map, def *tileDef, cell stamp, color pack.Color) {
	parts := def.parts
	if !def.partsFitCell {
		parts = m.built.cellParts
		cell = stamp{area: cell.area}
	}
	for _, part := range parts {
		s.scratchPoints = s.scratchPoints[:0]
		for _, p := range part {
			s.scratchPoints = append(s.scratchPoints, cell.point(p))
		}
		c.Polygon(s.scratchPoints, color)
	}
}
