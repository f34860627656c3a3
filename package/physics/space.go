package physics

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

const (
	// rayWidth keeps a ray from slipping down the seam between two tiles.
	rayWidth = 10 * epsilon
	// maxReach bounds a ray or a move, in pixels.
	maxReach = 1e7
)

func limited(d pack.Vec) pack.Vec {
	if size := abs(d); max(size.X, size.Y) > maxReach {
		return d.Scale(maxReach / max(size.X, size.Y))
	}
	return d
}

func (a *arcade) Move(e ecs.Entity, delta pack.Vec) {
	defer a.report()
	if !finite(delta) {
		a.complain(e, "move")
		return
	}
	a.refresh()
	i, ok := a.reread(e)
	if !ok || a.items[i].role < kinematic {
		if a.transforms.Of(e) != nil {
			a.transforms.SetWorldPosition(e, a.transforms.World(e).Position.Add(delta))
			a.reread(e)
		}
		return
	}
	a.shoved, a.searcher = append(a.shoved[:0], i), -1
	if it := &a.items[i]; it.role == kinematic {
		a.shove(i, limited(delta), 0)
		a.bodies.Get(e).last = a.bodies.Get(e).last.Add(it.center.Sub(it.origin))
	} else {
		a.free(i)
		a.slide(i, limited(delta), 0)
	}
	for _, j := range a.shoved {
		a.write(&a.items[j])
	}
}

func (a *arcade) Raycast(ray Ray) (Hit, bool) {
	defer a.report()
	d := limited(ray.To.Sub(ray.From))
	if !finite(d) {
		return Hit{}, false
	}
	a.refresh()
	// Lifted by its width, a ray that runs along a floor clears it.
	start := shape{center: ray.From.Sub(pack.V(0, rayWidth)), half: pack.V(rayWidth, rayWidth)}
	tip, pieces, length := start, strides(d), d.Len()
	piece := d.Scale(1 / float64(pieces))
	var first strike
	for done := range pieces {
		for _, n := range a.search(-1, tip.bounds().along(piece)) {
			if inside, _, _ := gap(start, n.shape); inside < -3*rayWidth || !a.picks(&ray, n) {
				continue
			}
			hit, ok := sweep(start, d, n.shape)
			if ok && (!n.oneWay || hit.normal.Y <= -level) && (first.item == nil || hit.rank(length) < first.rank(length)) {
				copied := *n.item // a tile lasts only until the next search
				first = strike{hit, neighbour{item: &copied}}
			}
		}
		if first.item != nil && first.at <= float64(done+1)/float64(pieces) {
			point := start.center.Add(d.Scale(first.at)).Add(pack.V(0, rayWidth))
			distance, _, _ := gap(shape{center: point}, first.shape)
			point = point.Sub(first.normal.Scale(distance))
			return Hit{first.entity, point, first.normal, point.Sub(ray.From).Len()}, true
		}
		tip.center = tip.center.Add(piece)
	}
	return Hit{}, false
}

func (a *arcade) picks(ray *Ray, n neighbour) bool {
	layer := TileLayer
	if n.index >= 0 {
		layer = a.layers[n.index].own
	}
	return (ray.Skip == 0 || n.entity != ray.Skip) && (ray.Areas || n.role != sensor) && (len(ray.Layers) == 0 || slices.Contains(ray.Layers, layer))
}

func (a *arcade) Within(area pack.Rect) []ecs.Entity {
	defer a.report()
	a.refresh()
	box := boxOf(area)
	var inside []ecs.Entity
	a.found = a.grid.find(a.found[:0], box.bounds())
	slices.Sort(a.found)
	for _, i := range a.found {
		if distance, _, _ := gap(box, a.items[i].shape); distance < 0 && a.items[i].role != absent {
			inside = append(inside, a.items[i].entity)
		}
	}
	return inside
}
