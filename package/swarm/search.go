package swarm

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/swarm/internal/crowd"
	"github.com/jengine-go/jengine/package/swarm/route"
)

// firstNearestRange is how far [System.Nearest] looks at first, in pixels. It then looks four times as far, and so on.
const firstNearestRange = 32

// Filter narrows a search for agents.
type Filter struct {
	Tag  string     `doc:"Finds only agents with this tag."`
	Skip ecs.Entity `doc:"Never finds this one."`
}

// Ray is a line to look along for agents.
type Ray struct {
	From, To pack.Vec
	Filter
	Radius       float64 // of the bullet: it also hits agents that come so close to the line
	ThroughWalls bool    // otherwise it ends at the first wall of the scene's grid
}

// nearerFirst breaks ties by id, so that the order does not depend on the index.
func nearerFirst(a, b candidate) int {
	return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.entity, b.entity))
}

func appendSorted(into []ecs.Entity, found []candidate) []ecs.Entity {
	slices.SortFunc(found, nearerFirst)
	for _, c := range found {
		into = append(into, c.entity)
	}
	return into
}

// squareAround returns the area to search for what is within a distance of a point, which may be infinite.
func squareAround(center pack.Vec, distance float64) pack.Rect {
	return crowd.Circle{Position: center, Radius: min(distance, 3*maxCoordinate)}.Bounds()
}

// AppendWithinCircle appends the agents that overlap or touch a circle, nearest first.
func (s *System) AppendWithinCircle(into []ecs.Entity, center pack.Vec, radius float64, filter Filter) []ecs.Entity {
	if valid := inWorld(center) && radius >= 0; !valid {
		return into
	}
	return appendSorted(into, s.finder.collect(squareAround(center, radius), filter, func(c crowd.Circle) (float64, bool) {
		distance := c.Position.Distance(center)
		return distance, distance <= radius+c.Radius
	}))
}

// AppendWithin appends the agents that overlap or touch a rectangle, nearest to its middle first.
// An empty rectangle is a point.
func (s *System) AppendWithin(into []ecs.Entity, area pack.Rect, filter Filter) []ecs.Entity {
	if !inWorld(area.Min()) || !inWorld(area.Size()) {
		return into
	}
	area = rectBetween(area.Min(), area.Max(), 0)
	low, high := area.Min(), area.Max()
	return appendSorted(into, s.finder.collect(area, filter, func(c crowd.Circle) (float64, bool) {
		closest := pack.V(min(max(c.Position.X, low.X), high.X), min(max(c.Position.Y, low.Y), high.Y))
		return c.Position.Distance(area.Center()), c.Position.Distance(closest) <= c.Radius
	}))
}

// rectBetween returns the rectangle that holds two points, with a margin.
func rectBetween(a, b pack.Vec, margin float64) pack.Rect {
	low := pack.V(min(a.X, b.X)-margin, min(a.Y, b.Y)-margin)
	return pack.Rect{X: low.X, Y: low.Y, W: max(a.X, b.X) + margin - low.X, H: max(a.Y, b.Y) + margin - low.Y}
}

// NearestOptions change what [System.Nearest] looks for.
type NearestOptions struct {
	Tag     string     `doc:"Finds only agents with this tag."`
	Skip    ecs.Entity `doc:"Never finds this one."`
	Range   float64    `doc:"Finds none that is more pixels away. 0 for no limit."`
	Visible bool       `doc:"Finds only one whose middle no wall of the scene's grid hides, as in Swarm.sees."`
}

// Nearest returns the agent whose middle is closest to a point, or zero if there is none.
// It fails only with Visible, for a grid that cannot be used.
func (s *System) Nearest(point pack.Vec, options NearestOptions) (ecs.Entity, error) {
	var walls *route.Grid
	if options.Visible {
		t, err := s.terrains.getIfAny(0)
		if err != nil {
			return 0, err
		}
		if t != nil {
			walls = t.grid
		}
	}
	return s.nearest(point, options.Range, Filter{Tag: options.Tag, Skip: options.Skip}, walls), nil
}

// nearest leaves out the agents that the walls hide. The walls may be nil.
func (s *System) nearest(point pack.Vec, within float64, filter Filter, walls *route.Grid) ecs.Entity {
	if valid := inWorld(point) && within >= 0; !valid {
		return 0
	}
	const wholeWorldFrom = 2000 // pixels; a search so wide tries about every agent anyway
	within = cmp.Or(within, math.Inf(1))
	for limit := min(firstNearestRange, within); ; limit = min(4*limit, within) {
		if limit > wholeWorldFrom {
			limit = within
		}
		found := s.finder.collect(squareAround(point, limit), filter, func(c crowd.Circle) (float64, bool) {
			distance := c.Position.Distance(point)
			return distance, distance <= limit
		})
		if e := nearestInSight(found, point, walls); e != 0 || limit == within {
			return e
		}
	}
}

// nearestInSight returns the nearest candidate that no wall hides from a point, or zero. The walls may be nil.
func nearestInSight(found []candidate, from pack.Vec, walls *route.Grid) ecs.Entity {
	if len(found) == 0 {
		return 0
	}
	if walls == nil {
		return slices.MinFunc(found, nearerFirst).entity
	}
	slices.SortFunc(found, nearerFirst) // a line costs far more than a comparison, so as few as possible are cast
	for _, c := range found {
		if walls.Sees(route.Point(from), route.Point(c.Position), 0) {
			return c.entity
		}
	}
	return 0
}

// Raycast returns the first agent on a ray. The hit's Point is on the ray, where it first touches the agent, and its Normal leads there
// from the agent's middle. A ray that starts inside an agent hits it at a Distance of 0.
// The error is for a ray that is out of range, or a grid that cannot be used.
func (s *System) Raycast(ray Ray) (physics.Hit, bool, error) {
	found, err := s.alongRay(ray)
	if len(found) == 0 {
		return physics.Hit{}, false, err
	}
	return ray.hit(slices.MinFunc(found, nearerFirst)), true, nil
}

// AppendRaycastAll appends every agent on a ray, in the order that it meets them.
func (s *System) AppendRaycastAll(into []physics.Hit, ray Ray) ([]physics.Hit, error) {
	found, err := s.alongRay(ray)
	slices.SortFunc(found, nearerFirst)
	for _, c := range found {
		into = append(into, ray.hit(c))
	}
	return into, err
}

func (s *System) alongRay(ray Ray) ([]candidate, error) {
	if valid := inWorld(ray.From) && inWorld(ray.To) && ray.Radius >= 0 && ray.Radius <= largest; !valid {
		return nil, fmt.Errorf("the ray is from %v to %v with the radius %g: the limits are %g along each axis, and from 0 to %.0f",
			ray.From, ray.To, ray.Radius, maxCoordinate, largest)
	}
	end, err := s.endOfRay(ray)
	if err != nil {
		return nil, err
	}
	direction, length := ray.To.Sub(ray.From).Unit(), ray.From.Distance(end)
	return s.finder.collect(rectBetween(ray.From, end, ray.Radius), ray.Filter, func(c crowd.Circle) (float64, bool) {
		offset, reach := c.Position.Sub(ray.From), c.Radius+ray.Radius
		if offset.Dot(offset) <= reach*reach {
			return 0, true
		}
		along, aside := direction.Dot(offset), direction.Cross(offset)
		if along <= 0 || math.Abs(aside) > reach {
			return 0, false
		}
		distance := along - math.Sqrt(float64(reach*reach)-float64(aside*aside))
		return distance, distance <= length
	}), nil
}

func (s *System) endOfRay(ray Ray) (pack.Vec, error) {
	if ray.ThroughWalls {
		return ray.To, nil
	}
	t, err := s.terrains.getIfAny(0)
	if t == nil {
		return ray.To, err
	}
	if wall, blocked := t.grid.Raycast(route.Point(ray.From), route.Point(ray.To)); blocked {
		return pack.Vec(wall.Point), nil
	}
	return ray.To, nil
}

func (ray *Ray) hit(c candidate) physics.Hit {
	point := ray.From.Add(ray.To.Sub(ray.From).Unit().Scale(c.distance))
	return physics.Hit{Entity: c.entity, Point: point, Normal: point.Sub(c.Position).Unit(), Distance: c.distance}
}
