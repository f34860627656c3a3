package tilemap

import (
	"cmp"
	"image"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap/internal/grid"
	"github.com/jengine-go/jengine/package/tilemap/internal/tiled"
)

// artOf returns how a layer of an LDtk level is drawn, or nil for any other layer.
func (m *Map) artOf(l *Layer) *tiled.Art {
	if m.built.source == nil {
		return nil
	}
	return m.built.source.Art[l.Name]
}

// drawArt draws the part of an LDtk layer that is in visible, a rectangle of the map's space. A cell shows the file's stamps for
// as long as it holds what the file gave it. One that the game has set shows its own tile, or its value's colour.
func (s *System) drawArt(c *render.Canvas, m *Map, l *Layer, art *tiled.Art, visible pack.Rect) error {
	origin := l.Offset.Add(pack.Vec(art.Shift))
	place := func(r pack.Rect) pack.Rect {
		corner := r.Min().Scale(art.Scale).Add(origin)
		return pack.Rect{X: corner.X, Y: corner.Y, W: r.W * art.Scale, H: r.H * art.Scale}
	}
	near := shifted(visible, origin.Scale(-1))
	near = pack.Rect{X: near.X / art.Scale, Y: near.Y / art.Scale, W: near.W / art.Scale, H: near.H / art.Scale}
	layout := m.gridOf(l)
	drawTile := func(t Tile, corner pack.Vec, cell image.Point, color pack.Color) {
		def := m.built.table.get(t)
		if def == nil || def.image == nil {
			return
		}
		if c.YSorted() {
			c.SortAt(place(layout.Box(cell)).Max())
		}
		box := place(pack.Rect{X: corner.X, Y: corner.Y, W: def.image.Size.X, H: def.image.Size.Y})
		area, rotation := stamp{area: box, flips: t}.quad()
		c.Quad(render.Quad{Image: def.image, Area: area, Color: l.tint(color), Rotation: rotation})
	}

	hasFilesShape := l.Width == art.Width && len(l.Tiles) == len(art.Cells) && l.Column == 0 && l.Row == 0
	stamps := s.scratchStamps[:0]
	layout.Visit(l.cells(), grown(near, max(art.Reach, m.overhang())), grid.Order{}, func(cell image.Point) {
		t, i := l.tileAt(cell), cell.Y*art.Width+cell.X
		color, isValue := art.Palette[uint32(t)]
		switch {
		case hasFilesShape && art.AutoTiled && uint32(t) == art.Cells[i]:
			stamps = append(stamps, art.ByCell[art.CellStart[i]:art.CellStart[i+1]]...)
		case isValue:
			c.Rect(place(layout.Box(cell)), l.tint(colorOf(color)))
		case t.ID() != 0:
			drawTile(t, layout.Box(cell).Min(), cell, pack.Color{})
		}
	})
	slices.Sort(stamps)
	for _, i := range stamps {
		placed := &art.Stamps[i]
		cell := image.Pt(int(placed.Cell)%art.Width, int(placed.Cell)/art.Width)
		drawTile(Tile(placed.Tile), pack.Vec(placed.Corner), cell, pack.RGB(0xffffff).Fade(float64(placed.Alpha)))
	}
	s.scratchStamps = stamps
	return s.drawBackdrop(c, m, l, art)
}

// drawBackdrop draws a level's colour and image, if the layer is its background.
func (s *System) drawBackdrop(c *render.Canvas, m *Map, l *Layer, art *tiled.Art) error {
	if art.Fill != (tiled.Color{}) {
		c.Rect(shifted(m.ownBounds(), l.Offset), l.tint(colorOf(art.Fill)))
	}
	backdrop := art.Backdrop
	if backdrop == nil {
		return nil
	}
	img, err := s.library.Image(backdrop.Path)
	if err != nil {
		return err
	}
	area := pack.Rect{X: backdrop.Position.X, Y: backdrop.Position.Y, W: backdrop.Size.X, H: backdrop.Size.Y}
	c.Quad(render.Quad{Image: img.Sub(backdrop.Source), Area: shifted(area, l.Offset), Color: l.tint(pack.Color{})})
	return nil
}

// gridOf returns where a layer's cells are, before its offset.
func (m *Map) gridOf(l *Layer) grid.Grid {
	layout := m.grid()
	layout.Size = cmp.Or(l.TileSize, layout.Size)
	return layout
}
