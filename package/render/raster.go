package render

import (
	"image"
	"image/draw"
	"math"

	"github.com/jengine-go/jengine/package/assets"
)

// Screenshot draws the last finished frame in software. It follows a graphics card's rules for which pixels a triangle
// covers and how they blend, so it matches a window's picture closely.
func (r *Renderer) Screenshot() *image.RGBA {
	size := r.host.Size()
	out := image.NewRGBA(image.Rect(0, 0, int(size.X), int(size.Y)))
	list := r.List()
	draw.Draw(out, out.Rect, image.NewUniform(list.Background), image.Point{}, draw.Src)
	for _, run := range list.Runs {
		for t := run.Indices; len(t) >= 3; t = t[3:] {
			rasterise(out, run.Texture, &run.Vertices[t[0]], &run.Vertices[t[1]], &run.Vertices[t[2]])
		}
	}
	return out
}

// spot is a vertex's position, snapped to 1/256 of a pixel as a graphics card would. Products of these are
// exact, so two triangles agree about every pixel on the edge that they share.
type spot struct{ x, y float64 }

func snap(v *Vertex) spot {
	return spot{math.Round(float64(v.X)*256) / 256, math.Round(float64(v.Y)*256) / 256}
}

// edge tells how far inside one side of a clockwise triangle a point is.
type edge struct {
	from   spot
	dx, dy float64
}

func newEdge(from, to spot) edge { return edge{from, to.x - from.x, to.y - from.y} }

func (e edge) at(x, y float64) float64 { return e.dx*(y-e.from.y) - e.dy*(x-e.from.x) }

// admits gives a pixel exactly on an edge to the triangle whose top or left edge it is.
func (e edge) admits(distance float64) bool {
	return distance > 0 || distance == 0 && (e.dy < 0 || e.dy == 0 && e.dx > 0)
}

func rasterise(out *image.RGBA, texture *assets.Texture, a, b, c *Vertex) {
	pa, pb, pc := snap(a), snap(b), snap(c)
	area := newEdge(pa, pb).at(pc.x, pc.y)
	if area < 0 {
		b, c, pb, pc, area = c, b, pc, pb, -area
	}
	if !(area > 0) || math.IsInf(area, 0) {
		return
	}
	span := func(p, q, r float64, size int) (int, int) {
		limit := float64(size)
		return int(min(max(min(p, q, r), 0), limit)), int(min(max(math.Ceil(max(p, q, r)), 0), limit))
	}
	left, right := span(pa.x, pb.x, pc.x, out.Rect.Dx())
	top, bottom := span(pa.y, pb.y, pc.y, out.Rect.Dy())
	facingA, facingB, facingC := newEdge(pb, pc), newEdge(pc, pa), newEdge(pa, pb)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			cx, cy := float64(x)+0.5, float64(y)+0.5
			wa, wb, wc := facingA.at(cx, cy), facingB.at(cx, cy), facingC.at(cx, cy)
			if !facingA.admits(wa) || !facingB.admits(wb) || !facingC.admits(wc) {
				continue
			}
			kb, kc := wb/area, wc/area
			mix := func(va, vb, vc float32) float64 { return float64(va) + float64(vb-va)*kb + float64(vc-va)*kc }
			color := [4]float64{255, 255, 255, 255}
			if texture != nil {
				color = sample(texture, mix(a.U, b.U, c.U), mix(a.V, b.V, c.V))
			}
			color[0] *= mix(a.R, b.R, c.R)
			color[1] *= mix(a.G, b.G, c.G)
			color[2] *= mix(a.B, b.B, c.B)
			color[3] *= mix(a.A, b.A, c.A)
			blend(out.Pix[y*out.Stride+4*x:][:4], &color)
		}
	}
}

func blend(pixel []uint8, color *[4]float64) {
	behind := 1 - color[3]/255
	for i := range color {
		switch level := color[i] + float64(pixel[i])*behind + 0.5; {
		case level >= 255:
			pixel[i] = 255
		case level > 0:
			pixel[i] = uint8(level)
		default:
			pixel[i] = 0
		}
	}
}

func sample(t *assets.Texture, u, v float64) (color [4]float64) {
	add := func(x, y, weight float64) {
		bounds := t.Pixels.Rect
		if bounds.Empty() {
			return
		}
		at := t.Pixels.PixOffset(min(max(int(x), 0), bounds.Dx()-1), min(max(int(y), 0), bounds.Dy()-1))
		for i := range color {
			color[i] += float64(t.Pixels.Pix[at+i]) * weight
		}
	}
	if !t.Smooth {
		const nudge = 1e-6 // a sample exactly between two texels always takes the later one
		add(u+nudge, v+nudge, 1)
		return color
	}
	x, y := math.Floor(u-0.5), math.Floor(v-0.5)
	fx, fy := u-0.5-x, v-0.5-y
	add(x, y, (1-fx)*(1-fy))
	add(x+1, y, fx*(1-fy))
	add(x, y+1, (1-fx)*fy)
	add(x+1, y+1, fx*fy)
	return color
}
