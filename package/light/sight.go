package light

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// A direction from a lamp is measured as a bearing: how far round the square from (-1, -1) to (1, 1) it points, clockwise
// from the top right corner. That orders directions as an angle does, with no trigonometry.
const (
	fullBearing = 8
	// rays is how many directions are tried. They only find which wall is nearest; a shadow's edge is then put exactly at the
	// wall's corner.
	rays       = 512
	rayBearing = float64(fullBearing) / rays
)

func bearingOf(p pack.Vec) float64 {
	switch across, down := math.Abs(p.X), math.Abs(p.Y); {
	case across >= down && p.X > 0:
		return 1 + p.Y/across
	case across >= down:
		return 5 - p.Y/across
	case p.Y > 0:
		return 3 - p.X/down
	default:
		return 7 + p.X/down
	}
}

// directionOf returns the point of the square that is at a bearing, which may be past a full turn.
func directionOf(bearing float64) pack.Vec {
	if bearing >= fullBearing {
		bearing -= fullBearing
	}
	switch {
	case bearing < 2:
		return pack.V(1, bearing-1)
	case bearing < 4:
		return pack.V(3-bearing, 1)
	case bearing < 6:
		return pack.V(-1, 5-bearing)
	default:
		return pack.V(bearing-7, -1)
	}
}

// bearingOfRay puts the rays between the bearings of the square's corners, and never on them.
func bearingOfRay(ray int) float64 { return (float64(ray) + 0.5) * rayBearing }

// face is an edge as a lamp sees it.
type face struct {
	start, end float64  // bearings, clockwise; end may be past a full turn
	line       pack.Vec // its dot product with any point of the edge is 1
}

// faceOf returns the face between two points, counted from the lamp, that go clockwise round it.
func faceOf(from, to pack.Vec) face {
	f := face{start: bearingOf(from), end: bearingOf(to), line: pack.V(to.Y-from.Y, from.X-to.X).Scale(1 / from.Cross(to))}
	if f.end < f.start-fullBearing/4 { // and not merely by rounding
		f.end += fullBearing
	}
	return f
}

// rayRange returns the rays that meet the face. Those past the last count on from the first.
func (f *face) rayRange() (first, end int) {
	return int(math.Ceil(f.start/rayBearing - 0.5)), int(math.Ceil(f.end/rayBearing - 0.5))
}

// nearnessAlong returns one over how many times a direction must be taken to reach the face.
func (f *face) nearnessAlong(direction pack.Vec) float64 { return f.line.Dot(direction) }

// isInLineWith reports whether two faces are parts of one straight wall.
func (f *face) isInLineWith(other *face) bool {
	const tolerance = 1e-12 // of the squares
	gap := f.line.Sub(other.line)
	return gap.Dot(gap) <= tolerance*f.line.Dot(f.line)
}

// sight works out what a lamp reaches. It keeps its slices from call to call.
//
// Along each ray, light stops where it first leaves a wall that it has entered. So a wall is lit itself, and a lamp that
// is inside one shines out.
type sight struct {
	entering, leaving []face
	entersAt          [rays]float64 // the nearness of the first wall on each ray
	stopsAt           [rays]float64 // the nearness of where its light stops
	stoppedBy         [rays]int     // the index in leaving of what stops it
	rim               []pack.Vec
}

// outline returns the corners of what a lamp reaches within its square, clockwise and counted from the lamp.
// They are good until the next call.
func (s *sight) outline(lamp pack.Vec, radius float64, edges []edge) []pack.Vec {
	square := [...]pack.Vec{{X: radius, Y: -radius}, {X: radius, Y: radius}, {X: -radius, Y: radius}, {X: -radius, Y: -radius}}
	s.entering, s.leaving, s.rim = s.entering[:0], s.leaving[:0], s.rim[:0]
	for i, corner := range square {
		s.leaving = append(s.leaving, faceOf(corner, square[(i+1)%len(square)]))
	}
	s.addFaces(lamp, radius, edges)
	if len(s.entering) == 0 {
		s.rim = append(s.rim, square[:]...)
		return s.rim
	}
	for ray := range rays {
		s.entersAt[ray], s.stopsAt[ray], s.stoppedBy[ray] = 0, 1/radius, ray*len(square)/rays
	}
	s.castRays(len(square))
	for ray := range rays {
		s.addCorners(ray, radius)
	}
	return s.rim
}

// addFaces sorts the edges that are in a lamp's square into those by which its light enters a wall, and those by which it leaves.
func (s *sight) addFaces(lamp pack.Vec, radius float64, edges []edge) {
	for i := range edges {
		from, to := edges[i].from.Sub(lamp), edges[i].to.Sub(lamp)
		isOutside := (from.X > radius && to.X > radius) || (from.X < -radius && to.X < -radius) ||
			(from.Y > radius && to.Y > radius) || (from.Y < -radius && to.Y < -radius)
		if isOutside {
			continue
		}
		const edgeOn = 1e-9 // a face that points at the lamp has no width
		if turn := from.Cross(to); turn > edgeOn {
			s.leaving = append(s.leaving, faceOf(from, to))
		} else if turn < -edgeOn {
			s.entering = append(s.entering, faceOf(to, from))
		}
	}
}

// castRays finds where each ray first enters a wall, and then where it next leaves one. It skips the first faces of leaving.
func (s *sight) castRays(skipped int) {
	for i := range s.entering {
		face := &s.entering[i]
		for number, end := face.rayRange(); number < end; number++ {
			ray := number % rays
			if nearness := face.nearnessAlong(directionOf(bearingOfRay(ray))); nearness > s.entersAt[ray] {
				s.entersAt[ray] = nearness
			}
		}
	}
	const slack = 1 + 1e-9 // a ray may enter and leave by one corner
	for i := skipped; i < len(s.leaving); i++ {
		face := &s.leaving[i]
		for number, end := face.rayRange(); number < end; number++ {
			ray := number % rays
			if nearness := face.nearnessAlong(directionOf(bearingOfRay(ray))); nearness > s.stopsAt[ray] && nearness <= s.entersAt[ray]*slack {
				s.stopsAt[ray], s.stoppedBy[ray] = nearness, i
			}
		}
	}
}

// addCorners adds the outline's corners between a ray and the next, if the two are stopped by different walls.
func (s *sight) addCorners(ray int, radius float64) {
	before, after := &s.leaving[s.stoppedBy[ray]], &s.leaving[s.stoppedBy[(ray+1)%rays]]
	if before == after || before.isInLineWith(after) {
		return
	}
	// The light passes from one to the other where the first ends, or the second starts, or else where they cross.
	gapStart := bearingOfRay(ray)
	inGap := func(bearing float64) (float64, bool) {
		past := math.Mod(bearing-gapStart+fullBearing, fullBearing)
		return gapStart + past, past <= rayBearing
	}
	end, ends := inGap(before.end)
	start, starts := inGap(after.start)
	switch {
	case !ends && !starts:
		end = gapStart + rayBearing/2
		start = end
	case !ends:
		end = start
	case !starts || start < end:
		start = end
	}
	s.addCorner(before, end, radius)
	s.addCorner(after, start, radius)
}

func (s *sight) addCorner(on *face, bearing, radius float64) {
	direction := directionOf(bearing)
	s.rim = append(s.rim, direction.Scale(1/max(on.nearnessAlong(direction), 1/radius)))
}
