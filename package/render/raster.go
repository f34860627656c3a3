package render

import (
	"image"
	"math"

	pack "github.com/jengine-go/jengine/package"
)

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

// narrow returns the part of a row's pixels, from first up to end, that may be inside the edge. It errs on the wide side.
func (e edge) narrow(first, end int, centerY float64) (int, int) {
	if e.dy == 0 {
		return first, end
	}
	crossing := min(max(e.from.x+e.dx*(centerY-e.from.y)/e.dy, float64(first)), float64(end))
	if e.dy < 0 {
		return max(first, int(crossing)-1), end
	}
	return first, min(end, int(crossing)+1)
}

// rasteriser draws the triangles of one [DrawCall].
type rasteriser struct {
	target       *image.RGBA
	texture      *image.RGBA // nil is plain white
	smooth       bool
	blend        Blend
	fragment     Fragment // nil for no shader
	sourceCorner pack.Vec // of the shader's image 0, in the texture
}

// drawTriangle blends one triangle into the target. It covers each pixel whose centre is inside it.
func (r *rasteriser) drawTriangle(a, b, c *Vertex) {
	pointA, pointB, pointC := snap(a), snap(b), snap(c)
	totalWeight := newEdge(pointA, pointB).weight(pointC.x, pointC.y)
	if totalWeight < 0 { // make it clockwise
		b, c = c, b
		pointB, pointC = pointC, pointB
		totalWeight = -totalWeight
	}
	if totalWeight == 0 || !isFinite(totalWeight) {
		return
	}
	out := r.target
	left, right := pixelRange(pointA.x, pointB.x, pointC.x, out.Rect.Dx())
	top, bottom := pixelRange(pointA.y, pointB.y, pointC.y, out.Rect.Dy())
	oppositeA, oppositeB, oppositeC := newEdge(pointB, pointC), newEdge(pointC, pointA), newEdge(pointA, pointB)
	for y := top; y < bottom; y++ {
		centerY := float64(y) + 0.5
		first, end := oppositeA.narrow(left, right, centerY)
		first, end = oppositeB.narrow(first, end, centerY)
		first, end = oppositeC.narrow(first, end, centerY)
		for x := first; x < end; x++ {
			centerX := float64(x) + 0.5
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
			source := pack.V(interpolate(a.U, b.U, c.U), interpolate(a.V, b.V, c.V))
			tint := RGBA{interpolate(a.R, b.R, c.R), interpolate(a.G, b.G, c.G), interpolate(a.B, b.B, c.B), interpolate(a.A, b.A, c.A)}
			r.blendInto(out.Pix[y*out.Stride+bytesPerPixel*x:][:bytesPerPixel], r.colorAt(pack.V(centerX, centerY), source, tint))
		}
	}
}

// colorAt returns the colour for a pixel of the target, which shows a point of the texture.
func (r *rasteriser) colorAt(pixel, source pack.Vec, tint RGBA) RGBA {
	switch {
	case r.fragment != nil:
		color := r.fragment(pixel, source.Sub(r.sourceCorner), tint)
		for i := range color { // as a graphics card does before it blends
			color[i] = min(max(color[i], 0), 1)
		}
		return color
	case r.texture != nil:
		return r.sample(source).Mul(tint)
	}
	return tint
}

// blendInto puts a colour on a pixel. Every blend is the colour plus the pixel, each times a factor.
func (r *rasteriser) blendInto(pixel []uint8, color RGBA) {
	const alpha = 3
	for i, source := range color {
		old := float64(pixel[i])
		added, kept := 255*source, 1-color[alpha]
		switch r.blend {
		case "", BlendAlpha, BlendAdd:
		case BlendMultiply:
			added = old * source
		case BlendScreen:
			kept = 1 - source
		case BlendErase:
			added = 0
		case BlendKeep:
			added, kept = 0, color[alpha]
		}
		switch level := added + old*kept + 0.5; { // the half rounds to the nearest
		case level >= 255:
			pixel[i] = 255
		case level > 0:
			pixel[i] = uint8(level)
		default:
			pixel[i] = 0
		}
	}
}

// texelNudge makes a sample that is exactly between two texels always take the later one.
const texelNudge = 1e-6

// sample returns the texture's colour at a point, given in texels: the nearest texel's, or for a smooth texture a
// bilinear mix of four. Beyond its edges, the texture repeats its outermost texels.
func (r *rasteriser) sample(at pack.Vec) RGBA {
	bounds := r.texture.Rect
	if bounds.Empty() {
		return RGBA{}
	}
	nearest := func(x, y float64) RGBA {
		return texel(r.texture, min(max(int(x), 0), bounds.Dx()-1), min(max(int(y), 0), bounds.Dy()-1))
	}
	if !r.smooth {
		return nearest(at.X+texelNudge, at.Y+texelNudge)
	}
	left, top := math.Floor(at.X-0.5), math.Floor(at.Y-0.5)
	rightShare, bottomShare := at.X-0.5-left, at.Y-0.5-top
	upper := nearest(left, top).Lerp(nearest(left+1, top), rightShare)
	lower := nearest(left, top+1).Lerp(nearest(left+1, top+1), rightShare)
	return upper.Lerp(lower, bottomShare)
}

// texel returns a pixel that is inside an image.
func texel(pixels *image.RGBA, x, y int) RGBA {
	const perLevel = 1.0 / 255
	p := pixels.Pix[pixels.PixOffset(x, y):][:bytesPerPixel]
	return RGBA{float64(p[0]) * perLevel, float64(p[1]) * perLevel, float64(p[2]) * perLevel, float64(p[3]) * perLevel}
}
