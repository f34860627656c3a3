package render

import (
	"cmp"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// maxPiecesPerAxis bounds the pieces of a tiled or sliced image, for a tiny image or a view zoomed far out.
const maxPiecesPerAxis = 512

// NineSlice draws a quad's image without stretching its corners. An area that is too small for them shrinks them.
func (c *Canvas) NineSlice(q Quad, borders NineSlice) {
	turned := *c
	area := turned.turnTo(&q)
	turned.addNineSlice(q.Image, area, cmp.Or(q.Color, white()), &borders)
}

// Tiled fills a quad's area with copies of its image. It draws at most 512 across and down, of those that are in view.
func (c *Canvas) Tiled(q Quad, tiling Tiled) {
	turned := *c
	area := turned.turnTo(&q)
	turned.addTiled(q.Image, area, cmp.Or(q.Color, white()), &tiling)
}

// stretch is a part of one axis.
type stretch struct{ from, to float64 }

func (s stretch) length() float64 { return s.to - s.from }

// piece is a stretch of an image, and the stretch of an area that it is drawn over.
type piece struct{ source, drawn stretch }

// cutSource returns the piece as far as its source is within some limits, and whether any of it is.
func (p piece) cutSource(limits stretch) (cut piece, ok bool) {
	cut.source = stretch{from: max(p.source.from, limits.from), to: min(p.source.to, limits.to)}
	scale := p.drawn.length() / p.source.length()
	cut.drawn.from = p.drawn.from + float64((cut.source.from-p.source.from)*scale)
	cut.drawn.to = p.drawn.to - float64((p.source.to-cut.source.to)*scale)
	return cut, cut.source.length() > 0 && cut.drawn.length() > 0
}

// cutDrawn is cutSource for where the piece is drawn.
func (p piece) cutDrawn(limits stretch) (cut piece, ok bool) {
	cut, ok = piece{source: p.drawn, drawn: p.source}.cutSource(limits)
	return piece{source: cut.drawn, drawn: cut.source}, ok
}

// appendRepeats appends the copies of a piece, end to end, that fill a stretch, as far as it is visible.
func appendRepeats(pieces []piece, one piece, filled, visible stretch) []piece {
	step := one.drawn.length()
	first := math.Floor((max(filled.from, visible.from) - one.drawn.from) / step)
	for i := range maxPiecesPerAxis {
		number := first + float64(i)
		drawn := stretch{from: one.drawn.from + float64(number*step), to: one.drawn.from + float64((number+1)*step)}
		if !(drawn.from < min(filled.to, visible.to)) {
			break
		}
		if cut, ok := (piece{source: one.source, drawn: drawn}).cutDrawn(filled); ok {
			pieces = append(pieces, cut)
		}
	}
	return pieces
}

// appendThreeSlices appends the two borders and the middle of one axis of an image.
func appendThreeSlices(pieces []piece, imageSize, areaSize, first, last float64, repeat bool, visible stretch) []piece {
	first = min(first, imageSize)
	last = min(last, imageSize-first)
	scale := 1.0
	if first+last > areaSize {
		scale = areaSize / (first + last)
	}
	source := stretch{from: first, to: imageSize - last}
	middle := stretch{from: float64(first * scale), to: areaSize - float64(last*scale)}
	pieces = append(pieces,
		piece{source: stretch{to: source.from}, drawn: stretch{to: middle.from}},
		piece{source: stretch{from: source.to, to: imageSize}, drawn: stretch{from: middle.to, to: areaSize}})
	if !repeat {
		return append(pieces, piece{source: source, drawn: middle})
	}
	one := piece{source: source, drawn: stretch{from: middle.from, to: middle.from + source.length()}}
	return appendRepeats(pieces, one, middle, visible)
}

func (c *Canvas) addNineSlice(img *assets.Image, area pack.Rect, color pack.Color, borders *NineSlice) {
	if img == nil {
		c.Rect(area, color)
		return
	}
	edges := assets.Borders{Left: borders.Left, Top: borders.Top, Right: borders.Right, Bottom: borders.Bottom}
	edges = cmp.Or(edges, img.Borders)
	inside, size := c.insideOf(area)
	scratch := &c.renderer.scratch
	across, down := axesOf(inside.Visible())
	scratch.across = appendThreeSlices(scratch.across[:0], img.Size.X, size.X, edges.Left, edges.Right, borders.Repeat, across)
	scratch.down = appendThreeSlices(scratch.down[:0], img.Size.Y, size.Y, edges.Top, edges.Bottom, borders.Repeat, down)
	inside.addPieces(img, scratch.across, scratch.down, color)
}

func (c *Canvas) addTiled(img *assets.Image, area pack.Rect, color pack.Color, tiling *Tiled) {
	if img == nil {
		c.Rect(area, color)
		return
	}
	inside, size := c.insideOf(area)
	scratch := &c.renderer.scratch
	tile := pack.Rect{X: tiling.Offset.X, Y: tiling.Offset.Y, W: cmp.Or(tiling.Size.X, img.Size.X), H: cmp.Or(tiling.Size.Y, img.Size.Y)}
	tileAcross, tileDown := axesOf(tile)
	for one := range inside.PerCamera() {
		across, down := axesOf(one.Visible())
		scratch.across = appendRepeats(scratch.across[:0], piece{source: stretch{to: img.Size.X}, drawn: tileAcross}, stretch{to: size.X}, across)
		scratch.down = appendRepeats(scratch.down[:0], piece{source: stretch{to: img.Size.Y}, drawn: tileDown}, stretch{to: size.Y}, down)
		one.addPieces(img, scratch.across, scratch.down, color)
	}
}

func axesOf(area pack.Rect) (across, down stretch) {
	return stretch{from: area.X, to: area.Max().X}, stretch{from: area.Y, to: area.Max().Y}
}

// insideOf returns a canvas on which an area, which may be flipped, goes from (0, 0) to a positive size.
func (c *Canvas) insideOf(area pack.Rect) (inside Canvas, size pack.Vec) {
	inside = *c
	inside.gradient.texture = nil
	var local matrix
	local.set(area.Min(), 0, pack.V(math.Copysign(1, area.W), math.Copysign(1, area.H)))
	inside.matrix.multiply(&inside.matrix, &local)
	return inside, pack.V(math.Abs(area.W), math.Abs(area.H))
}

// addPieces queues one mesh, with a quad for each pair of a piece across and a piece down.
func (c *Canvas) addPieces(img *assets.Image, across, down []piece, color pack.Color) {
	// An atlas may have trimmed the image, so that only a part of it is stored.
	stored := pack.Rect{X: img.Offset.X, Y: img.Offset.Y, W: float64(img.Source.Dx()), H: float64(img.Source.Dy())}
	storedAcross, storedDown := axesOf(stored)
	toTexture := pack.V(float64(img.Source.Min.X), float64(img.Source.Min.Y)).Sub(img.Offset)
	r := c.renderer
	mesh := c.beginMesh()
	mesh.texture = img.Texture
	addCorner := func(x, y, u, v float64) {
		corner := c.addVertex(pack.V(x, y), color)
		corner.U, corner.V = float32(u+toTexture.X), float32(v+toTexture.Y)
	}
	for _, row := range down {
		row, rowIsStored := row.cutSource(storedDown)
		for _, column := range across {
			column, columnIsStored := column.cutSource(storedAcross)
			if !rowIsStored || !columnIsStored {
				continue
			}
			r.indices = appendQuadIndices(r.indices, uint32(len(r.vertices))-mesh.firstVertex)
			addCorner(column.drawn.from, row.drawn.from, column.source.from, row.source.from)
			addCorner(column.drawn.to, row.drawn.from, column.source.to, row.source.from)
			addCorner(column.drawn.to, row.drawn.to, column.source.to, row.source.to)
			addCorner(column.drawn.from, row.drawn.to, column.source.from, row.source.to)
		}
	}
	c.endMesh(mesh)
}
