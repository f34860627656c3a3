package render

import (
	"image"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// maxDrawVertices is to a composed frame what maxRunVertices is to a plain one.
const maxDrawVertices = 4096

// material is how triangles are drawn, but for their texture.
type material struct {
	blend     Blend
	shading   *Shading
	isSurface bool // the texture is drawn into in this frame, so its own pixels are of no use
	isAdded   bool // for a whole surface: it adds light
}

// passWriter gathers triangles into draws, and draws into passes. A draw or a pass is given its slices as it ends, and those
// stay good even if the writer's own slices then grow.
type passWriter struct {
	picture  Picture
	vertices []Vertex
	indices  []uint32
	draws    []DrawCall
	shadings []Shading

	draw                               DrawCall // that is being written
	firstVertex, firstIndex, firstDraw int      // of the draw and the pass that are being written

	atlas       *atlas
	frameNumber int
	switches    int // of texture, between neighbouring draws
	quadIndices [indicesPerQuad]uint32
}

func (w *passWriter) reset(shared *atlas, frameNumber int) {
	*w = passWriter{
		picture:  Picture{Passes: w.picture.Passes[:0]},
		vertices: w.vertices[:0], indices: w.indices[:0], draws: w.draws[:0], shadings: w.shadings[:0],
		atlas: shared, frameNumber: frameNumber,
	}
	appendQuadIndices(w.quadIndices[:0], 0)
}

// finish returns all that has been written.
func (w *passWriter) finish(size image.Point) *Picture {
	w.endPass()
	w.picture.Size = size
	return &w.picture
}

func (w *passWriter) endDraw() {
	if len(w.indices) > w.firstIndex {
		w.draw.Vertices = w.vertices[w.firstVertex:]
		w.draw.Indices = w.indices[w.firstIndex:]
		w.draws = append(w.draws, w.draw)
	}
	w.firstVertex, w.firstIndex = len(w.vertices), len(w.indices)
}

func (w *passWriter) endPass() {
	w.endDraw()
	if passes := w.picture.Passes; len(passes) > 0 {
		passes[len(passes)-1].Calls = w.draws[w.firstDraw:]
	}
	w.firstDraw = len(w.draws)
}

func (w *passWriter) beginPass(pass Pass) {
	w.endPass()
	w.picture.Passes = append(w.picture.Passes, pass)
}

// clear sets a place's pixels to a colour.
func (w *passWriter) clear(on place, color pack.Color) {
	w.beginPass(Pass{Target: on.target, Clear: on.pixels, Background: color})
}

// keepShading returns a pointer to a shading that lasts as long as the picture. Neighbours that are alike share one.
func (w *passWriter) keepShading(shading Shading) *Shading {
	if last := len(w.shadings) - 1; last < 0 || !w.shadings[last].isLike(&shading) {
		w.shadings = append(w.shadings, shading)
	}
	return &w.shadings[len(w.shadings)-1]
}

// write adds triangles. It may change their vertices.
func (w *passWriter) write(target, texture *assets.Texture, look material, vertices []Vertex, indices []uint32) {
	if len(indices) == 0 {
		return
	}
	if passes := w.picture.Passes; len(passes) == 0 || passes[len(passes)-1].Target != target {
		w.beginPass(Pass{Target: target})
	}
	if w.atlas != nil && w.atlas.inUse && look.shading == nil && !look.isSurface {
		texture = w.atlas.share(texture, vertices, w.draw.Texture, w.frameNumber)
	}
	isAlike := w.draw.Texture == texture && w.draw.Blend == look.blend && w.draw.Shading == look.shading
	if !isAlike || len(w.vertices)-w.firstVertex >= maxDrawVertices {
		if w.draw.Texture != texture && !look.isSurface {
			w.switches++
		}
		w.endDraw()
		w.draw = DrawCall{Run: Run{Texture: texture}, Blend: look.blend, Shading: look.shading}
	}
	offset := uint32(len(w.vertices) - w.firstVertex)
	w.vertices = append(w.vertices, vertices...)
	for _, index := range indices {
		w.indices = append(w.indices, offset+index)
	}
}

// quadOver returns a quad of one colour that shows some texels on some pixels.
func quadOver(pixels, texels image.Rectangle, color Vertex) (quad [verticesPerQuad]Vertex) {
	corner := func(r image.Rectangle, index int) (x, y float32) {
		xs := [...]int{r.Min.X, r.Max.X, r.Max.X, r.Min.X}
		ys := [...]int{r.Min.Y, r.Min.Y, r.Max.Y, r.Max.Y}
		return float32(xs[index]), float32(ys[index])
	}
	for i := range quad {
		quad[i] = color
		quad[i].X, quad[i].Y = corner(pixels, i)
		quad[i].U, quad[i].V = corner(texels, i)
	}
	return quad
}

// fill blends a colour over a place's pixels.
func (w *passWriter) fill(on place, color pack.Color) {
	quad := quadOver(on.pixels, image.Rectangle{}, Vertex{R: color.R * color.A, G: color.G * color.A, B: color.B * color.A, A: color.A})
	w.write(on.target, nil, material{}, quad[:], w.quadIndices[:])
}

// drawSurface draws a part of a surface on some pixels of a target.
func (w *passWriter) drawSurface(surface *assets.Texture, part image.Rectangle, target *assets.Texture, on image.Rectangle, look material) {
	color := Vertex{R: 1, G: 1, B: 1, A: 1}
	if look.isAdded {
		color.A = 0
	}
	look.isSurface = true
	quad := quadOver(on, part, color)
	w.write(target, surface, look, quad[:], w.quadIndices[:])
}
