package physics

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

const (
	// rayHalfWidth, in pixels, keeps a ray from slipping down the seam between two tiles.
	rayHalfWidth = 10 * epsilon
	// rayInsideDepth is how many pixels deep a ray must start to be inside a shape, and not just on its surface.
	rayInsideDepth = 3 * rayHalfWidth
	// maxReach bounds a ray or a move, in pixels along each axis.
	maxReach = 1e7
)

// clampReach shortens a ray or a move to maxReach.
func clampReach(delta pack.Vec) pack.Vec {
	if size := abs(delta); max(size.X, size.Y) > maxReach {
		return delta.Scale(maxReach / max(size.X, size.Y))
	}
	return delta
}

func (a *arcade) Move(e ecs.Entity, delta pack.Vec) {
	defer a.reportErrors()
	if !finite(delta) {
		a.queueNotFinite(e, "move")
		return
	}
	a.refresh()
	slot, ok := a.reread(e)
	if !ok || !a.colliders[slot].role.moves() {
		a.teleportBy(e, delta)
		return
	}
	a.moved = append(a.moved[:0], slot)
	a.search.invalidate()
	if c := &a.colliders[slot]; c.role == kinematic {
		a.push(slot, clampReach(delta), 0)
		// Or the next step would take this move for a written position, and make it again.
		body := a.bodies.Get(e)
		moved := c.center.Sub(c.syncedCenter)
		body.lastCenter = body.lastCenter.Add(moved)
		if a.host.InFixedStep() { // any other move is not interpolated
			body.stepMove = body.stepMove.Add(moved)
		}
	} else {
		a.resolveOverlaps(slot)
		a.travel(slot, clampReach(delta), 0)
	}
	for _, movedSlot := range a.moved {
		a.writePosition(&a.colliders[movedSlot])
	}
	for _, movedSlot := range a.moved {
		a.rereadCarried(a.colliders[movedSlot].entity)
	}
}

// teleportBy shifts an entity without looking at what is in the way.
func (a *arcade) teleportBy(e ecs.Entity, delta pack.Vec) {
	if a.transforms.Of(e) == nil {
		return
	}
	a.transforms.SetWorldPosition(e, a.transforms.World(e).Position.Add(delta))
	a.reread(e)
	a.rereadCarried(e)
}

func (a *arcade) Raycast(ray Ray) (Hit, bool) {
	defer a.reportErrors()
	delta := clampReach(ray.To.Sub(ray.From))
	if !finite(delta) {
		return Hit{}, false
	}
	a.refresh()
	// The ray is a tiny box that is swept. It is lifted by half its width, so that a ray along a floor clears it.
	start := shape{center: ray.From.Sub(pack.V(0, rayHalfWidth)), half: pack.V(rayHalfWidth, rayHalfWidth)}
	length := delta.Len()
	segments := segmentCount(length)
	segment := delta.Scale(1 / float64(segments))
	tip := start
	var first impact
	var result Hit
	found := false
	for done := range segments {
		for _, other := range a.findNeighbours(noSlot, tip.bounds().swept(segment)) {
			if !a.rayAccepts(&ray, other) {
				continue
			}
			hit, ok := sweepRay(start, delta, other.collider)
			if !ok || found && hit.sortDistance(length) >= first.sortDistance(length) {
				continue
			}
			point := start.center.Add(delta.Scale(hit.fraction)).Add(pack.V(0, rayHalfWidth))
			// The box stops just short of the surface, so put the point on it.
			distance, _, _ := separation(&shape{center: point}, &other.shape)
			point = point.Sub(hit.normal.Scale(distance))
			result = Hit{Entity: other.entity, Point: point, Normal: hit.normal, Distance: point.Sub(ray.From).Len()}
			first = hit
			found = true
		}
		// A hit beyond the segments searched so far may yet lose to a nearer one.
		if found && first.fraction <= float64(done+1)/float64(segments) {
			return result, true
		}
		tip.center = tip.center.Add(segment)
	}
	return Hit{}, false
}

// sweepRay is sweep for a ray, which passes out of what it starts inside, and hits a one-way platform only from above.
func sweepRay(start shape, delta pack.Vec, other *collider) (impact, bool) {
	if distance, _, _ := separation(&start, &other.shape); distance < -rayInsideDepth {
		return impact{}, false
	}
	hit, ok := sweep(&start, delta, &other.shape)
	return hit, ok && (!other.oneWay || other.isTop(hit.normal))
}

// rayAccepts reports whether a ray's Skip, Areas and Layers let it hit a neighbour.
func (a *arcade) rayAccepts(ray *Ray, other neighbour) bool {
	if ray.Skip != 0 && other.entity == ray.Skip {
		return false
	}
	if other.role == sensor && !ray.Areas {
		return false
	}
	layer := TileLayer
	if other.isObstacle() {
		layer = a.obstacleOf(other).Layer
	} else if !other.isTile() {
		layer = a.filters[other.slot].own
	}
	return len(ray.Layers) == 0 || slices.Contains(ray.Layers, layer)
}

func (a *arcade) Within(area pack.Rect) []ecs.Entity {
	defer a.reportErrors()
	a.refresh()
	box := boxOf(area)
	candidates := a.findCandidates(noSlot, box.bounds())
	slices.Sort(candidates) // so that the order does not depend on the grid
	var inside []ecs.Entity
	for _, slot := range candidates {
		c := &a.colliders[slot]
		if distance, _, _ := separation(&box, &c.shape); distance < 0 && c.role != absent {
			inside = append(inside, c.entity)
		}
	}
	return inside
}
