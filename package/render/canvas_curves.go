package render

import (
	"fmt"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/polygon"
)

const fullTurn = 360

// shapeScratch is the slices that shapes are worked out in. They are kept from frame to frame.
type shapeScratch struct {
	across, down []piece
	corners      []pack.Vec
	triangulator polygon.Triangulator
	ways         map[int][]pack.Vec // what waysRound has given
}

// waysRound returns the directions from the centre of a regular polygon to its corners, clockwise from the right and back to it.
// They are kept, since their sines were half the cost of a circle.
func (s *shapeScratch) waysRound(sides int) []pack.Vec {
	if ways := s.ways[sides]; ways != nil {
		return ways
	}
	ways := make([]pack.Vec, sides+1)
	for i := range ways {
		ways[i] = pack.V(1, 0).Rotate(fullTurn * float64(i) / float64(sides))
	}
	if s.ways == nil {
		s.ways = map[int][]pack.Vec{}
	}
	s.ways[sides] = ways
	return ways
}

// RoundedRect fills a rectangle with round corners. A radius that is too large for it is made to fit.
func (c *Canvas) RoundedRect(area pack.Rect, radius float64, color pack.Color) {
	radius = min(radius, math.Abs(area.W/2), math.Abs(area.H/2))
	if !(radius > 0) {
		c.Rect(area, color)
		return
	}
	area = pack.RectAround(area.Center(), pack.V(math.Abs(area.W), math.Abs(area.H)))
	if c.inScreenSpace && c.isOutOfSight(area) {
		return
	}
	steps := c.circleSides(radius) / 4
	ways := c.renderer.scratch.waysRound(4 * steps)
	centers := cornersOf(pack.RectAround(area.Center(), area.Size().Sub(pack.V(radius+radius, radius+radius))))
	mesh := c.beginMesh()
	for corner, center := range centers {
		for step := range steps + 1 {
			c.addVertex(center.Add(ways[corner*steps+step].Scale(-radius)), color)
		}
	}
	c.addFan(len(centers) * (steps + 1))
	c.endMesh(mesh)
}

// Arc draws a part of a ring, or a slice of a circle, around a point.
func (c *Canvas) Arc(center pack.Vec, arc Arc) {
	sweep := min(max(arc.Sweep, -fullTurn), fullTurn)
	if !(arc.Radius > 0) || !(math.Abs(sweep) > 0) {
		return
	}
	if c.inScreenSpace && c.isOutOfSight(boxAround(center, arc.Radius)) {
		return
	}
	inner := 0.0
	if arc.Width > 0 {
		inner = max(arc.Radius-arc.Width, 0)
	}
	steps := int(math.Ceil(float64(c.circleSides(arc.Radius)) * math.Abs(sweep) / fullTurn))
	r := c.renderer
	mesh := c.beginMesh()
	for step := range steps + 1 {
		way := pack.V(1, 0).Rotate(arc.Start + sweep*float64(step)/float64(steps))
		c.addVertex(center.Add(way.Scale(arc.Radius)), arc.Color)
		c.addVertex(center.Add(way.Scale(inner)), arc.Color)
	}
	for step := range uint32(steps) {
		outer := 2 * step
		r.indices = append(r.indices, outer, outer+2, outer+1, outer+1, outer+2, outer+3)
	}
	c.endMesh(mesh)
}

// boxAround returns the square around a circle.
func boxAround(center pack.Vec, radius float64) pack.Rect {
	return pack.RectAround(center, pack.V(radius+radius, radius+radius))
}

// Polygon fills a polygon, which may be concave but should not cross itself. One with over 2,048 points is reported, and left out.
// Its triangles are worked out at each call, which a [Polygon] component does only when its points change.
func (c *Canvas) Polygon(points []pack.Vec, color pack.Color) {
	if err := checkPolygon(points); err != nil {
		c.renderer.host.Report(err)
		return
	}
	c.addTriangles(points, c.renderer.scratch.triangulator.Triangles(points), color)
}

// addTriangles queues plain triangles, whose indices are known to be good.
func (c *Canvas) addTriangles(points []pack.Vec, indices []uint32, color pack.Color) {
	mesh := c.beginMesh()
	for _, p := range points {
		c.addVertex(p, color)
	}
	c.renderer.indices = append(c.renderer.indices, indices...)
	c.endMesh(mesh)
}

func checkPolygon(points []pack.Vec) error {
	if len(points) > polygon.MaxPoints {
		return fmt.Errorf("the polygon has %d points, and the limit is %d", len(points), polygon.MaxPoints)
	}
	return nil
}
