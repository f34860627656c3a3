package scaler

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

const nearPlane = 0.1 // segments; nearer rows are drawn as if they were here

// projection maps points in front of the camera onto a view whose top left is (0, 0).
type projection struct {
	size          pack.Vec // of the view, in pixels
	depth         float64  // see [Tuning.cameraDepth]
	roadHalfWidth float64  // in world units
}

// screenPoint is a point of the road on the screen.
type screenPoint struct {
	x, y      float64
	halfWidth float64 // of the road there, in pixels
	scale     float64 // the camera's depth over the point's distance
}

// project takes a point's distances from the camera: right, up and ahead. ok is false if it is culled.
func (p projection) project(dx, dy, dz float64) (at screenPoint, ok bool) {
	scale := p.depth / dz
	half := p.size.Scale(0.5)
	x, y := half.X*(1+float64(scale*dx)), half.Y*(1-float64(scale*dy))
	at = screenPoint{x: x, y: y, halfWidth: scale * p.roadHalfWidth * half.X, scale: scale}
	return at, dz > p.depth
}

// row is the near edge of a segment on the screen. Its pairs are for the left and right branches, and are equal
// where there is one road.
type row struct {
	x            [2]float64
	y, halfWidth float64
	scale        float64
	ahead        float64 // segments from the camera
	clip         float64 // the top scanline of the nearer ground, which hides whatever is lower on this row
	segment      [2]pathSegment
}

// inTunnel reports whether the row is in a tunnel on both branches.
func (r *row) inTunnel() bool { return r.segment[0].tunnel && r.segment[1].tunnel }

// strip is the ground on one scanline.
type strip struct {
	y         int
	row       int // the segment that it shows
	x         [2]float64
	halfWidth float64
	ahead     float64 // segments from the camera
}

// view is one frame's geometry. Its slices are kept from frame to frame.
type view struct {
	projection
	rows   []row   // from the camera outwards
	strips []strip // from the bottom upwards

	firstSegment int        // the segment that rows starts at
	origin       float64    // the run's z of the view's segment 0
	stripeOffset int        // segments driven before rows[0]
	trunkRows    int        // the number of rows before the branches become stages of their own
	roadCount    int        // 1, or 2 if there is a fork
	opacity      [2]float64 // of each branch
}

// build projects the road as it is a share alpha of the way through the last step.
func (v *view) build(r *run, size pack.Vec, alpha float64) {
	const fadeSegments = 30 // over which the branch not taken fades out
	v.projection = projection{size: size, depth: r.cameraDepth(), roadHalfWidth: r.RoadHalfWidth}
	v.origin = 0
	v.opacity = [2]float64{1, 1}
	from := viewpoint{path: r.path, z: lerp(r.lastZ, r.z, alpha), offset: lerp(r.lastOffset, r.offset, alpha)}
	if r.otherBranchVisible() {
		// Just after a fork the road is still drawn in the last stage's coordinates, so that nothing can jump.
		v.origin = -float64(r.behind.length)
		from.path = path{here: r.behind}
		from.z -= v.origin
		from.offset += r.behind.endShift()
		other := branchIndex(-r.here.entry)
		from.turnAway[other] = -2 * forkCurve * r.here.entry
		v.opacity[other] = clamp((otherBranchSegments-r.z)/fadeSegments, 0, 1)
	}
	v.buildRows(r, &from)
	v.buildStrips()
}

// viewpoint is where the car is, on the path that the view is drawn along.
type viewpoint struct {
	path      path
	z, offset float64
	turnAway  [2]float64 // the curve at which each branch has been turning away from the car's since the fork
}

// buildRows projects the near edge of every segment from the camera out to the draw distance, on both branches.
func (v *view) buildRows(r *run, from *viewpoint) {
	here := from.path.here
	cameraZ := from.z - r.cameraSetback()
	v.firstSegment = floor(cameraZ)
	v.stripeOffset = r.odometer + int(v.origin) + v.firstSegment
	v.trunkRows = here.length - v.firstSegment
	v.roadCount = 1
	if here.forks {
		v.roadCount = 2
	}

	// The branches share one ground, whose hills are those of the side that the car is on.
	paths := [2]path{from.path.withExit(-1), from.path.withExit(1)}
	rightShare := (r.smoothedSide + 1) / 2
	leftY, _ := paths[0].ground(from.z)
	rightY, _ := paths[1].ground(from.z)
	eyeY := lerp(leftY, rightY, rightShare) + r.CameraHeight
	pastFork := max(cameraZ-float64(here.length), 0)
	var bends [2]bend
	for branch := range bends {
		bends[branch] = bendFrom(paths[branch].at(v.firstSegment).curve, cameraZ-float64(v.firstSegment))
	}
	v.rows = v.rows[:0]
	for n := range r.DrawDistance + 1 {
		next := row{ahead: max(float64(v.firstSegment+n)-cameraZ, nearPlane)}
		next.segment[0] = paths[0].at(v.firstSegment + n)
		next.segment[1] = next.segment[0]
		if v.roadCount == 2 {
			next.segment[1] = paths[1].at(v.firstSegment + n)
		}
		dy := lerp(next.segment[0].y, next.segment[1].y, rightShare) - eyeY
		dz := max(next.ahead*r.SegmentLength, 2*v.depth)
		for branch := range bends {
			dx := bends[branch].x + float64((next.segment[branch].shift-from.offset)*r.RoadHalfWidth) +
				float64(from.turnAway[branch]*pastFork*(float64(pastFork/2)+next.ahead))
			at, _ := v.project(dx, dy, dz)
			next.x[branch], next.y = at.x, at.y
			next.halfWidth, next.scale = at.halfWidth, at.scale
			bends[branch].advance(next.segment[branch].curve)
		}
		v.rows = append(v.rows, next)
	}
}

// bend is how far the road has been pushed aside at a row, and how fast that is growing.
type bend struct{ x, dx float64 }

// bendFrom returns the bend at a segment's near edge, seen from a camera that is a share of the way through that
// segment. Starting x at zero instead would make the road jump each time the camera crossed an edge.
func bendFrom(curve, share float64) bend {
	return bend{x: curve * share * (share + 1) / 2, dx: -curve * share}
}

// advance moves the bend on past one segment.
func (b *bend) advance(curve float64) {
	b.x += b.dx
	b.dx += curve
}

// buildStrips gives each scanline to the nearest segment whose far edge rises above its middle. So a hill hides what is
// behind it, no two strips overlap or leave a seam, and there are never more strips than scanlines.
func (v *view) buildStrips() {
	v.strips = v.strips[:0]
	top := int(math.Ceil(v.size.Y))
	for n := range v.rows {
		near := &v.rows[n]
		near.clip = float64(top)
		if n == len(v.rows)-1 {
			break
		}
		far := &v.rows[n+1]
		for ; top > 0 && far.y < near.y && far.y <= float64(top)-0.5; top-- {
			t := max((near.y-float64(top)+0.5)/(near.y-far.y), 0)
			v.strips = append(v.strips, strip{
				y: top - 1, row: n, x: [2]float64{lerp(near.x[0], far.x[0], t), lerp(near.x[1], far.x[1], t)},
				halfWidth: lerp(near.halfWidth, far.halfWidth, t), ahead: lerp(near.ahead, far.ahead, t),
			})
		}
	}
}

// roadPoint returns the centre of one branch on the screen at a z of the run's, and the last row before that point.
// ok is false if it is out of view.
func (v *view) roadPoint(z float64, branch int) (at screenPoint, rowIndex int, ok bool) {
	inRows := z - v.origin - float64(v.firstSegment)
	rowIndex = floor(inRows)
	if rowIndex < 1 || rowIndex >= len(v.rows)-1 {
		return screenPoint{}, rowIndex, false
	}
	near, far := &v.rows[rowIndex], &v.rows[rowIndex+1]
	t := inRows - float64(rowIndex)
	t *= far.ahead / lerp(near.ahead, far.ahead, t) // from a share of the distance to a share of the screen
	at = screenPoint{
		x:         lerp(near.x[branch], far.x[branch], t),
		y:         lerp(near.y, far.y, t),
		halfWidth: lerp(near.halfWidth, far.halfWidth, t),
		scale:     lerp(near.scale, far.scale, t),
	}
	return at, rowIndex, true
}

// carPoint is roadPoint for another car, in its lane and on its branch.
func (v *view) carPoint(r *run, c *car, alpha float64) (at screenPoint, rowIndex, branch int, ok bool) {
	switch {
	case c.onOtherBranch:
		branch = branchIndex(-r.here.entry)
	case r.otherBranchVisible(): // the fork in view is still the last one, and c.side is for the next
		branch = branchIndex(r.here.entry)
	default:
		branch = branchIndex(c.side)
	}
	at, rowIndex, ok = v.roadPoint(lerp(c.lastZ, c.z, alpha), branch)
	at.x += float64(c.lane * at.halfWidth)
	return at, rowIndex, branch, ok
}
