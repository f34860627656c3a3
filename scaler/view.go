package scaler

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

const nearPlane = 0.1 // segments; nearer rows are drawn as if they were here

// lens projects onto a view whose top left is (0, 0).
type lens struct {
	size             pack.Vec
	depth, halfWidth float64
}

// spot is a point of the road on the screen.
type spot struct {
	x, y, w float64 // w is the road's half-width
	scale   float64
}

// project takes a point's distances from the camera: right, up and ahead. ok is false if it is culled.
func (l lens) project(dx, dy, dz float64) (s spot, ok bool) {
	scale, half := l.depth/dz, l.size.Scale(0.5)
	return spot{half.X * (1 + scale*dx), half.Y * (1 - scale*dy), scale * l.halfWidth * half.X, scale}, dz > l.depth
}

// row is the near edge of a segment on the screen. Its pairs are for the left and right branches, and are equal
// where there is one road.
type row struct {
	x     [2]float64
	y, w  float64
	scale float64
	ahead float64 // segments from the camera
	clip  float64 // the first scanline that nearer road has taken
	slice [2]slice
}

// strip is the ground on one scanline.
type strip struct {
	y   int
	row int // the segment that it shows
	x   [2]float64
	w   float64
	far float64 // segments from the camera
}

// view is one frame's geometry. Its slices are kept from frame to frame.
type view struct {
	lens
	rows   []row   // from the camera outwards
	strips []strip // from the bottom upwards

	first   int        // the segment that rows starts at
	origin  float64    // the run's z of the view's segment 0
	stripe  int        // segments driven before rows[0]
	trunk   int        // the number of rows before the branches become stages of their own
	roads   int        // 1, or 2 if there is a fork
	opacity [2]float64 // of each branch
}

// look projects the road as it is a share alpha of the way through the last step.
func (v *view) look(r *run, size pack.Vec, alpha float64) {
	v.lens = lens{size, r.depth(), r.RoadHalfWidth}
	z, offset, p := lerp(r.lastZ, r.z, alpha), lerp(r.lastOffset, r.offset, alpha), r.path
	v.origin, v.opacity = 0, [2]float64{1, 1}
	var peel [2]float64 // the curve at which each branch has been turning away from the car's
	if r.haunted() {
		// The fork is still drawn as it was before the rebase, so nothing can jump.
		p, v.origin = path{here: r.behind}, -float64(r.behind.length)
		z, offset = z-v.origin, offset+r.behind.endShift()
		ghost := branch(-r.here.entry)
		peel[ghost], v.opacity[ghost] = -2*forkCurve*r.here.entry, clamp((ghostSlices-r.z)/30, 0, 1)
	}
	camera := z - r.setback()
	v.first, v.roads = floor(camera), 1
	v.stripe, v.trunk = r.odometer+int(v.origin)+v.first, p.here.length-v.first
	if p.here.forks {
		v.roads = 2
	}

	// The branches share one ground, whose hills are those of the side that the car favours.
	paths, right := [2]path{p.leaving(-1), p.leaving(1)}, (r.favour+1)/2
	leftY, _ := paths[0].ground(z)
	rightY, _ := paths[1].ground(z)
	eye := lerp(leftY, rightY, right) + r.CameraHeight
	past := max(camera-float64(p.here.length), 0)
	var bends [2]bend
	for b := range bends {
		bends[b] = bendFrom(paths[b].at(v.first).curve, camera-float64(v.first))
	}
	v.rows = v.rows[:0]
	for n := range r.DrawDistance + 1 {
		next := row{ahead: max(float64(v.first+n)-camera, nearPlane)}
		next.slice[0] = paths[0].at(v.first + n)
		if next.slice[1] = next.slice[0]; v.roads == 2 {
			next.slice[1] = paths[1].at(v.first + n)
		}
		dy := lerp(next.slice[0].y, next.slice[1].y, right) - eye
		for b := range bends {
			dx := bends[b].x + (next.slice[b].shift-offset)*r.RoadHalfWidth + peel[b]*past*(past/2+next.ahead)
			s, _ := v.project(dx, dy, max(next.ahead*r.SegmentLength, 2*v.depth))
			next.x[b], next.y, next.w, next.scale = s.x, s.y, s.w, s.scale
			bends[b].advance(next.slice[b].curve)
		}
		v.rows = append(v.rows, next)
	}
	v.scan()
}

// bend is how far the road has been pushed aside at a row, and how fast that is growing.
type bend struct{ x, dx float64 }

// bendFrom starts a share p of the way through a segment. Starting x at zero would make the road jump at every edge.
func bendFrom(curve, p float64) bend { return bend{curve * p * (p + 1) / 2, -curve * p} }

func (b *bend) advance(curve float64) { b.x, b.dx = b.x+b.dx, b.dx+curve }

// scan gives each scanline to the nearest segment whose far edge rises above its middle. So a hill hides what is
// behind it, no two strips overlap or leave a seam, and there are never more strips than scanlines.
func (v *view) scan() {
	v.strips = v.strips[:0]
	top := int(math.Ceil(v.size.Y))
	for n := range v.rows {
		near := &v.rows[n]
		if near.clip = float64(top); n == len(v.rows)-1 {
			break
		}
		far := &v.rows[n+1]
		for ; top > 0 && far.y < near.y && far.y <= float64(top)-0.5; top-- {
			t := max((near.y-float64(top)+0.5)/(near.y-far.y), 0)
			v.strips = append(v.strips, strip{
				y: top - 1, row: n, x: [2]float64{lerp(near.x[0], far.x[0], t), lerp(near.x[1], far.x[1], t)},
				w: lerp(near.w, far.w, t), far: lerp(near.ahead, far.ahead, t),
			})
		}
	}
}

// place returns the road's centre on the screen at a z of the run's, on one branch, and the row that it is past.
func (v *view) place(z float64, b int) (s spot, n int, ok bool) {
	at := z - v.origin - float64(v.first)
	if n = floor(at); n < 1 || n >= len(v.rows)-1 {
		return spot{}, n, false
	}
	near, far, t := &v.rows[n], &v.rows[n+1], at-float64(n)
	t *= far.ahead / lerp(near.ahead, far.ahead, t) // from a share of the distance to a share of the screen
	return spot{lerp(near.x[b], far.x[b], t), lerp(near.y, far.y, t), lerp(near.w, far.w, t), lerp(near.scale, far.scale, t)}, n, true
}

// placeCar is place for another car, in its lane and on its branch.
func (v *view) placeCar(r *run, c *car, alpha float64) (s spot, n, b int, ok bool) {
	if b = branch(c.side); c.ghost {
		b = branch(-r.here.entry)
	} else if r.haunted() {
		b = branch(r.here.entry)
	}
	s, n, ok = v.place(lerp(c.lastZ, c.z, alpha), b)
	s.x += c.lane * s.w
	return s, n, b, ok
}
