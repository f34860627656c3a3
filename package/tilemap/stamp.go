package tilemap

import pack "github.com/jengine-go/jengine/package"

// stamp is where a tile's picture is, and which way round.
type stamp struct {
	area  pack.Rect // that it covers once it is flipped
	flips Tile
	turn  float64 // degrees clockwise about the area's centre, after the flips
}

// stampOn returns the stamp of a tile that fills an area. In a hexagonal map, two of its flags mean turns.
func (m *Map) stampOn(area pack.Rect, t Tile) stamp {
	placed := stamp{area: area, flips: t}
	if m.Orientation != Hexagonal {
		return placed
	}
	placed.flips &^= HexTurn60
	if t&HexTurn60 != 0 {
		placed.turn += 60
	}
	if t&HexTurn120 != 0 {
		placed.turn += 120
	}
	return placed
}

// stampOf returns the stamp of a tile that is in a cell.
func (m *Map) stampOf(def *tileDef, cell pack.Rect, t Tile) stamp {
	placed := m.stampOn(cell, t)
	placed.area = def.area(cell, placed.flips)
	return placed
}

// overhang returns the most pixels that any tile's picture sticks out of its cell's box.
func (m *Map) overhang() float64 {
	overhang := m.built.table.overhang
	if m.Orientation == Hexagonal { // turning takes a corner out by less than half of the tile's longer side
		overhang += float64((overhang + max(m.TileSize.X, m.TileSize.Y)) / 2)
	}
	return overhang
}

// fills reports whether an unflipped tile covers exactly its cell.
func (def *tileDef) fills(cellSize pack.Vec) bool {
	return (def.size == pack.Vec{} || def.size == cellSize) && def.inset == pack.Vec{} && def.offset == pack.Vec{}
}

// area returns what a tile covers when it is in a cell.
func (def *tileDef) area(cell pack.Rect, flips Tile) pack.Rect {
	size, inset := def.size, def.inset
	if flips&FlipDiagonal != 0 {
		size, inset = pack.V(size.Y, size.X), pack.V(inset.Y, inset.X)
	}
	if size != (pack.Vec{}) && size != cell.Size() {
		cell = pack.Rect{X: cell.X, Y: cell.Y + cell.H - size.Y, W: size.X, H: size.Y}
	}
	if inset != (pack.Vec{}) {
		cell = pack.RectAround(cell.Center(), cell.Size().Sub(inset))
	}
	return shifted(cell, def.offset)
}

// box returns where a box is that is given as fractions of the unflipped tile. It does not turn.
func (s stamp) box(box pack.Rect) pack.Rect {
	if s.flips&FlipDiagonal != 0 {
		box = pack.Rect{X: box.Y, Y: box.X, W: box.H, H: box.W}
	}
	if s.flips&FlipX != 0 {
		box.X = 1 - box.X - box.W
	}
	if s.flips&FlipY != 0 {
		box.Y = 1 - box.Y - box.H
	}
	area := s.area
	return pack.Rect{X: area.X + float64(box.X*area.W), Y: area.Y + float64(box.Y*area.H), W: box.W * area.W, H: box.H * area.H}
}

// point returns where a point is that is given as fractions of the unflipped tile.
func (s stamp) point(fraction pack.Vec) pack.Vec {
	flipped := s.box(pack.Rect{X: fraction.X, Y: fraction.Y}).Min()
	if s.turn == 0 {
		return flipped
	}
	center := s.area.Center()
	return flipped.Sub(center).Rotate(s.turn).Add(center)
}

// quad returns the area and rotation of the quad that draws the stamp. Swapping x and y is a vertical flip and then a quarter
// turn, and that turn makes each of the other two flips act on the opposite axis.
func (s stamp) quad() (area pack.Rect, rotation float64) {
	area, rotation = s.area, s.turn
	flipX, flipY := s.flips&FlipX != 0, s.flips&FlipY != 0
	if s.flips&FlipDiagonal != 0 {
		area = pack.RectAround(area.Center(), pack.V(area.H, area.W))
		rotation = 90
		flipX, flipY = flipY, !flipX
	}
	if flipX {
		area.X, area.W = area.X+area.W, -area.W
	}
	if flipY {
		area.Y, area.H = area.Y+area.H, -area.H
	}
	return area, rotation
}
