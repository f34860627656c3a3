package rigid

import (
	"errors"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/rigid/internal/geom"
	"github.com/jengine-go/jengine/package/rigid/internal/solver"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	// maxReach bounds a ray or a cast, in pixels.
	maxReach = 1e7
	// castStretch is how many pixels of one are searched at a time, so that a long one stops at its first hit.
	castStretch = 256
	// castClearance is how many pixels short of a surface a cast stops.
	castClearance = 1e-4
	// castGraze is how many pixels deep a shape may brush a side and not hit it. Bodies at rest overlap by less.
	castGraze = 0.25
	// minFloorFacing is how far up a normal must point for a one-way platform to be hit: the cosine of about 45 degrees.
	minFloorFacing = 0.7
)

// Shape is a box, a circle, a capsule or a polygon to search with, given as a [Collider]'s is.
type Shape struct {
	Size     pack.Vec   `doc:"Of a box."`
	Radius   float64    `doc:"Of a circle, or of the corners of a box or a polygon."`
	Points   []pack.Vec `doc:"A polygon's corners, or a capsule's two ends."`
	Rotation float64    `doc:"Degrees, clockwise."`
}

// Filter says what a search may find, as those fields of a [physics.Ray] do.
type Filter struct {
	Layers []string   `doc:"Finds only these, or any if there are none."`
	Skip   ecs.Entity `doc:"Never finds this body."`
	Areas  bool       `doc:"Finds sensors too."`
}

func (f *Filter) accepts(shape *solver.Shape) bool {
	skipped := f.Skip != 0 && (shape.Name == uint64(f.Skip) || shape.Key.Owner == uint64(f.Skip))
	return !skipped && (f.Areas || !shape.Sensor) && (len(f.Layers) == 0 || slices.Contains(f.Layers, shape.Layer))
}

// queryMemory is what queries use again.
type queryMemory struct {
	found     []*solver.Placed
	solids    []pack.Solid
	tileShape solver.Shape
	tile      geom.Hull
	point     geom.Hull
	sweep     geom.Sweep
}

// hullsAt returns the shape's convex parts at a place.
func (s Shape) hullsAt(at pack.Vec) ([]geom.Hull, error) {
	c := Collider{Size: s.Size, Radius: s.Radius, Points: s.Points, Density: 1}
	if !c.hasShape() {
		return nil, errors.New("the shape needs a size, a radius or points")
	}
	place := transform.At(at.X, at.Y)
	place.Rotation = s.Rotation
	return c.hulls(placement{place})
}

// visitNear calls visit for each shape and, if asked, each solid tile whose bounds meet a box, and that a filter accepts.
func (s *System) visitNear(box geom.Box, filter *Filter, withTiles bool, visit func(*solver.Shape, *geom.Hull)) {
	s.found = s.world.Search(s.found[:0], box)
	for _, placed := range s.found {
		if source(placed.Tag) != fromTiles && filter.accepts(&placed.Shape) { // those edges are there only near bodies
			visit(&placed.Shape, &placed.Hull)
		}
	}
	if !withTiles || s.terrain.grid == nil {
		return
	}
	s.solids = s.terrain.grid.AppendSolids(s.solids[:0], box.Rect())
	tile := &s.tileShape
	for _, solid := range s.solids {
		tile.Name, tile.Layer, tile.OneWay = uint64(solid.Entity), physics.TileLayer, solid.OneWay
		if filter.accepts(tile) {
			s.tile.SetPoints(solid.AppendCorners(s.tile.Points[:0]))
			visit(tile, &s.tile)
		}
	}
}

// Raycast returns the first collider, solid tile, or static or kinematic arcade body along a ray. The hit's Entity is a
// collider's body. A ray passes out of what it starts in, and through a chain or a one-way platform from behind.
func (s *System) Raycast(ray physics.Ray) (physics.Hit, bool) {
	s.point.SetPoints(append(s.point.Points[:0], ray.From))
	return s.cast(&s.point, ray, 0)
}

// Cast returns the first thing that a shape hits as it slides from a ray's start to its end. It finds what [System.Raycast]
// does, and the hit's Distance is how far it gets.
func (s *System) Cast(shape Shape, ray physics.Ray) (first physics.Hit, found bool, err error) {
	hulls, err := shape.hullsAt(ray.From)
	for i := range hulls {
		if hit, ok := s.cast(&hulls[i], ray, castGraze); ok && (!found || hit.Distance < first.Distance) {
			first, found = hit, true
		}
	}
	return first, found, err
}

func (s *System) cast(hull *geom.Hull, ray physics.Ray, graze float64) (first physics.Hit, found bool) {
	if !isWithin(ray.From, maxPlace) || !isWithin(ray.To, maxPlace) {
		return first, false
	}
	defer s.reportErrors()
	s.refresh()
	length := min(ray.From.Distance(ray.To), maxReach)
	direction := ray.To.Sub(ray.From).Unit()
	s.sweep.Hull, s.sweep.Move = hull, direction.Scale(length)
	filter := Filter{Layers: ray.Layers, Skip: ray.Skip, Areas: ray.Areas}
	first.Distance = math.Inf(1)
	try := func(shape *solver.Shape, obstacle *geom.Hull) {
		if !obstacle.Faces(hull.Center) || graze > 0 && s.sweep.Grazes(obstacle, graze) {
			return
		}
		time, gap, hit := s.sweep.Impact(obstacle, castClearance)
		if !hit || time == 0 && gap.Distance < -castClearance || shape.OneWay && gap.Normal.Y > -minFloorFacing {
			return
		}
		// The last sliver of the way is added, so that a ray's distance is that of its point.
		distance := float64(time*length) + float64(gap.Distance/max(-gap.Normal.Dot(direction), castClearance*100))
		if distance < first.Distance {
			first, found = physics.Hit{Entity: ecs.Entity(shape.Name), Point: gap.Point, Normal: gap.Normal, Distance: max(distance, 0)}, true
		}
	}
	for done := 0.0; done < min(length, first.Distance); done += castStretch {
		stretch := direction.Scale(min(castStretch, length-done))
		s.visitNear(hull.Bounds().Shifted(direction.Scale(done)).Swept(stretch), &filter, true, try)
	}
	if !found {
		return physics.Hit{}, false
	}
	return first, true
}

// Overlap returns the bodies and tile maps that a shape at a point overlaps, in the order of their ids.
func (s *System) Overlap(shape Shape, at pack.Vec, filter Filter) ([]ecs.Entity, error) {
	hulls, err := shape.hullsAt(at)
	return s.overlapping(hulls, &filter, true), err
}

// Within returns the bodies and sensors that overlap a rectangle, in the order of their ids. An empty rectangle is a point.
func (s *System) Within(area pack.Rect) []ecs.Entity {
	if !isWithin(area.Min(), maxPlace) || !isWithin(area.Max(), maxPlace) {
		return nil
	}
	var box geom.Hull
	box.Place(new(geom.NewBox(pack.V(math.Abs(area.W), math.Abs(area.H)).Scale(0.5), 0)), geom.TurnOf(0), area.Center())
	return s.overlapping([]geom.Hull{box}, &Filter{Areas: true}, false)
}

func (s *System) overlapping(hulls []geom.Hull, filter *Filter, withTiles bool) []ecs.Entity {
	defer s.reportErrors()
	s.refresh()
	var inside []ecs.Entity
	for i := range hulls {
		s.visitNear(hulls[i].Bounds(), filter, withTiles, func(shape *solver.Shape, other *geom.Hull) {
			if geom.GapBetween(&hulls[i], other).Distance < 0 {
				inside = append(inside, ecs.Entity(shape.Name))
			}
		})
	}
	slices.Sort(inside)
	return slices.Compact(inside)
}
