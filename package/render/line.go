package render

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// maxUnjoinedWidth is the width of a line above which its corners get round joins. A thinner one shows no notch.
const maxUnjoinedWidth = 2

// lineCorner is where two segments of a line meet. The zero value is an end of the line.
type lineCorner struct {
	in, out pack.Vec // the directions of the two segments
	// The segments' inner edges cross before the corner. Each is cut back to there, so that no pixel is blended twice.
	cutLeft, cutRight float64
	isCut             bool // false if the segments are too short for that, and so overlap
}

func drawLine(c *Canvas, line *Line) {
	count := len(line.Points)
	segments := count - 1
	if line.Closed {
		segments = count
	}
	if segments < 1 {
		return
	}
	halfWidth := math.Abs(line.Width) / 2
	start := line.cornerAt(0, halfWidth)
	for i := range segments {
		next := (i + 1) % count
		end := line.cornerAt(next, halfWidth)
		c.addSegment(line.Points[i], line.Points[next], &start, &end, halfWidth, line.Color)
		if line.Width > maxUnjoinedWidth && line.isCorner(next) {
			c.addJoin(line.Points[next], &end, halfWidth, line.Color)
		}
		start = end
	}
}

func (s *Line) isCorner(i int) bool { return s.Closed || (i > 0 && i < len(s.Points)-1) }

// cornerAt returns the corner at one of the line's points.
func (s *Line) cornerAt(i int, halfWidth float64) lineCorner {
	if !s.isCorner(i) {
		return lineCorner{}
	}
	count := len(s.Points)
	before, after := s.Points[i].Sub(s.Points[(i+count-1)%count]), s.Points[(i+1)%count].Sub(s.Points[i])
	corner := lineCorner{in: before.Unit(), out: after.Unit()}
	cosine := corner.in.Dot(corner.out)
	cut := halfWidth * corner.in.Cross(corner.out) / (1 + cosine) // by the tangent of half the turn; above zero to the right
	room := min(before.Len(), after.Len()) / 2                    // the other half of a segment is for its other corner
	corner.isCut = cosine > -1 && math.Abs(cut) < room
	if corner.isCut {
		corner.cutLeft, corner.cutRight = max(-cut, 0), max(cut, 0)
	}
	return corner
}

// rightOf returns the direction that is a quarter turn clockwise from another.
func rightOf(way pack.Vec) pack.Vec { return pack.V(-way.Y, way.X) }

// addSegment draws the part of a line that is between two corners.
func (c *Canvas) addSegment(from, to pack.Vec, start, end *lineCorner, halfWidth float64, color pack.Color) {
	along := to.Sub(from).Unit()
	right := rightOf(along).Scale(halfWidth)
	c.addConvex([]pack.Vec{
		from, from.Add(right).Add(along.Scale(start.cutRight)), to.Add(right).Sub(along.Scale(end.cutRight)),
		to, to.Sub(right).Sub(along.Scale(end.cutLeft)), from.Sub(right).Add(along.Scale(start.cutLeft)),
	}, color)
}

// addJoin rounds off the outside of a corner.
func (c *Canvas) addJoin(at pack.Vec, corner *lineCorner, halfWidth float64, color pack.Color) {
	if !corner.isCut {
		c.Circle(at, halfWidth, color)
		return
	}
	turn := corner.in.AngleTo(corner.out)
	outward := rightOf(corner.in).Scale(-math.Copysign(1, turn))
	c.Arc(at, Arc{Radius: halfWidth, Start: outward.Angle(), Sweep: turn, Color: color})
}
