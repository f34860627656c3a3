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
		for rest := run.Indices; len(rest) >= 3; rest = rest[3:] {
			rasterise(out, run.Texture, &run.Vertices[rest[0]], &run.Vertices[rest[1]], &run.Vertices[rest[2]])
		}
	}
	return out
}

// subpixels is how many positions within a pixel, along each axis, a graphics card lets a vertex have.
const subpixels = 256

// snappedPoint is a vertex's position, rounded to a subpixel. Products of these are exact, so two triangles agree
// about every pixel on the edge that they share.
type snappedPoint struct{ x, y float64 }

func snap(v *Vertex) snappedPoint {
	return snappedPoint{x: math.Round(float64(v.X)*subpixels) / subpixels, y: math.Round(float64(v.Y)*subpixels) / subpixels}
}

// edge is one side of a clockwise triangle.
type edge struct {
	from   snappedPoint
	dx, dy float64
}

func newEdge(from, to snappedPoint) edge {
	return edge{from: from, dx: to.x - from.x, dy: to.y - from.y}
}

// weight is the edge function: twice the area of the triangle that the edge makes with a point, above zero inside.
func (e edge) weight(x, y float64) float64 { return e.dx*(y-e.from.y) - e.dy*(x-e.from.x) }

// includes reports whether a point with this weight is inside the edge. By the top-left rule, a point exactly on an
// edge belongs to the triangle whose top or left edge it is.
func (e edge) includes(weight float64) bool {
	if weight != 0 {
		return weight > 0
	}
	isLeft := e.dy < 0
	isTop := e.dy == 0 && e.dx > 0
	return isLeft || isTop
}

// pixelRange returns the pixels, from first up to but not including end, that three coordinates span on one axis
// of an image of some size.
func pixelRange(a, b, c float64, size int) (first, end int) {
	limit := float64(size)
	first = int(min(max(min(a, b, c), 0), limit))
	end = int(min(max(math.Ceil(max(a, b, c)), 0), limit))
	return first, end
}

// rasterise blends one triangle into out. It covers each pixel whose centre is inside it.
func rasterise(out *image.RGBA, texture *assets.Texture, a, b, c *Vertex) {
	pointA, pointB, pointC := snap(a), snap(b), snap(c)
	totalWeight := newEdge(pointA, pointB).weight(pointC.x, pointC.y)
	if totalWeight < 0 { // make it clockwise
		b, c = c, b
		pointB, pointC = pointC, pointB
		totalWeight = -totalWeight
	}
	if totalWeight == 0 || math.IsNaN(totalWeight) || math.IsInf(totalWeight, 0) {
		return
	}
	left, right := pixelRange(pointA.x, pointB.x, pointC.x, out.Rect.Dx())
	top, bottom := pixelRange(pointA.y, pointB.y, pointC.y, out.Rect.Dy())
	oppositeA, oppositeB, oppositeC := newEdge(pointB, pointC), newEdge(pointC, pointA), newEdge(pointA, pointB)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			centerX, centerY := float64(x)+0.5, float64(y)+0.5
			weightA := oppositeA.weight(centerX, centerY)
			weightB := oppositeB.weight(centerX, centerY)
			weightC := oppositeC.weight(centerX, centerY)
			if !oppositeA.includes(weightA) || !oppositeB.includes(weightB) || !oppositeC.includes(weightC) {
				continue
			}
			shareB, shareC := weightB/totalWeight, weightC/totalWeight // barycentric coordinates
			interpolate := func(atA, atB, atC float32) float64 {
				return float64(atA) + float64(atB-atA)*shareB + float64(atC-atA)*shareC
			}
			color := [4]float64{255, 255, 255, 255}
			if texture != nil {
				color = sample(texture, interpolate(a.U, b.U, c.U), interpolate(a.V, b.V, c.V))
			}
			color[0] *= interpolate(a.R, b.R, c.R)
			color[1] *= interpolate(a.G, b.G, c.G)
			color[2] *= interpolate(a.B, b.B, c.B)
			color[3] *= interpolate(a.A, b.A, c.A)
			blend(out.Pix[y*out.Stride+4*x:][:4], &color)
		}
	}
}

// blend puts a premultiplied colour, whose channels go from 0 to 255, over a pixel.
func blend(pixel []uint8, color *[4]float64) {
	transparency := 1 - color[3]/255
	for i := range color {
		switch level := color[i] + float64(pixel[i])*transparency + 0.5; { // the half rounds to the nearest
		case level >= 255:
			pixel[i] = 255
		case level > 0:
			pixel[i] = uint8(level)
		default:
			pixel[i] = 0
		}
	}
}

// sample returns a texture's colour at a point, given in texels: the nearest texel's, or for a smooth texture a
// bilinear mix of four. Beyond its edges, the texture repeats its outermost texels.
func sample(texture *assets.Texture, u, v float64) (color [4]float64) {
	addTexel := func(x, y, weight float64) {
		bounds := texture.Pixels.Rect
		if bounds.Empty() {
			return
		}
		at := texture.Pixels.PixOffset(min(max(int(x), 0), bounds.Dx()-1), min(max(int(y), 0), bounds.Dy()-1))
		for i := range color {
			color[i] += float64(texture.Pixels.Pix[at+i]) * weight
		}
	}
	if !texture.Smooth {
		const nudge = 1e-6 // a sample exactly between two texels always takes the later one
		addTexel(u+nudge, v+nudge, 1)
		return color
	}
	left, top := math.Floor(u-0.5), math.Floor(v-0.5)
	rightShare, bottomShare := u-0.5-left, v-0.5-top
	addTexel(left, top, (1-rightShare)*(1-bottomShare))
	addTexel(left+1, top, rightShare*(1-bottomShare))
	addTexel(left, top+1, (1-rightShare)*bottomShare)
	addTexel(left+1, top+1, rightShare*bottomShare)
	return color
}
