package tilemap

import (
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

// isLDtkLevel reports whether the map is one level of an LDtk project.
func (m *Map) isLDtkLevel() bool { return m.built.source != nil && m.built.source.Art != nil }

// artSpace is where the pixels of an LDtk layer are in its map, once parallax has moved and scaled it.
type artSpace struct {
	origin pack.Vec
	scale  float64
}

func (a artSpace) toMap(r pack.Rect) pack.Rect {
	corner := r.Min().Scale(a.scale).Add(a.origin)
	return pack.Rect{X: corner.X, Y: corner.Y, W: float64(r.W * a.scale), H: float64(r.H * a.scale)}
}

func (a artSpace) fromMap(r pack.Rect) pack.Rect {
	return pack.Rect{X: (r.X - a.origin.X) / a.scale, Y: (r.Y - a.origin.Y) / a.scale, W: r.W / a.scale, H: r.H / a.scale}
}

// drawArt draws the part of an LDtk layer that is in visible, a rectangle of the map's space. A cell shows the file's stamps for
// as long as it holds what the file gave it. One that the game has set shows its own tile, or its value's colour.
func (s *System) drawArt(c *render.Canvas, m *Map, l *Layer, art *tiled.Art, visible pack.Rect) {
	space := artSpace{origin: l.Offset.Add(pack.Vec(art.Shift)), scale: art.Scale}
	hasFilesShape := l.Width == art.Width && len(l.Tiles) == len(art.Cells) && l.Column == 0 && l.Row == 0
	if hasFilesShape && art.Spills {
		level := space.toMap(shifted(m.ownBounds(), pack.Vec(art.Corner)))
		if !level.Overlaps(visible) {
			return
		}
		c.Clip(level)
	}
	layout := m.gridOf(l)
	drawTile := func(t Tile, corner pack.Vec, cell image.Point, color pack.Color) {
		def := m.built.table.get(t)
		if def == nil || def.image == nil {
			return
		}
		if c.YSorted() {
			c.SortAt(space.toMap(layout.Box(cell)).Max())
		}
		box := space.toMap(pack.Rect{X: corner.X, Y: corner.Y, W: def.image.Size.X, H: def.image.Size.Y})
		area, rotation := stamp{area: box, flips: t}.quad()
		c.Quad(render.Quad{Image: def.image, Area: area, Color: l.tint(color), Rotation: rotation})
	}

	stamps := s.scratchStamps[:0]
	layout.Visit(l.cells(), grown(space.fromMap(visible), max(art.Reach, m.overhang())), grid.Order{}, func(cell image.Point) {
		t, i := l.tileAt(cell), cell.Y*art.Width+cell.X
		color, isValue := art.Palette[uint32(t)]
		switch {
		case hasFilesShape && art.AutoTiled && uint32(t) == art.Cells[i]:
			stamps = append(stamps, art.ByCell[art.CellStart[i]:art.CellStart[i+1]]...)
		case isValue:
			box := space.toMap(layout.Box(cell))
			if c.YSorted() {
				c.SortAt(box.Max())
			}
			c.Rect(box, l.tint(colorOf(color)))
		case t.ID() != 0:
			drawTile(t, layout.Box(cell).Min(), cell, pack.Color{})
		}
	})
	slices.Sort(stamps) // back into the file's order, in which they cover each other
	for _, i := range stamps {
		placed := &art.Stamps[i]
		cell := image.Pt(int(placed.Cell)%art.Width, int(placed.Cell)/art.Width)
		drawTile(Tile(placed.Tile), pack.Vec(placed.Corner), cell, pack.RGB(0xffffff).Fade(float64(placed.Alpha)))
	}
	s.scratchStamps = stamps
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
	copies := render.Tiled{Size: img.Size.Mul(pack.Vec(backdrop.Scale)), Offset: pack.Vec(backdrop.Offset)}
	c.Tiled(render.Quad{Image: img, Area: shifted(area, l.Offset), Color: l.tint(pack.Color{})}, copies)
	return nil
}
