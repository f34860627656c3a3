package physics

import pack "github.com/jengine-go/jengine/package"

// maxChain is how many bodies in a row a platform can push or carry.
const maxChain = 32

// shove moves an item by d, and first the dynamic bodies that ride on it or are in its way.
func (a *arcade) shove(i int32, d pack.Vec, depth int) {
	type goal struct {
		index    int32
		from, by pack.Vec
	}
	var goals []goal
	it := &a.items[i]
	for _, n := range a.search(i, it.bounds().along(d).grown(touching)) {
		if !n.solid || n.role != dynamic || n.shoving || depth == maxChain {
			continue
		}
		if n.floor == it.entity && a.settle != (pack.Vec{}) {
			goals = append(goals, goal{n.index, n.center, d})
		} else if hit, ok := stops(it, d, n.item); ok {
			speed := 0.0
			if it.role == kinematic {
				speed = a.collide(n.item, it, hit.normal.Scale(-1))
			}
			a.note(it, n, hit.normal, speed)
			goals = append(goals, goal{n.index, n.center, hit.normal.Scale(d.Dot(hit.normal) * (1 - hit.at))})
		}
	}
	it.shoving = true
	for _, g := range goals {
		// Another of them may have pushed it some of the way.
		if left := g.by.Sub(a.items[g.index].center.Sub(g.from)); left.Dot(g.by) > epsilon*epsilon {
			a.shove(g.index, left, depth+1)
		}
	}
	a.searcher = -1
	a.slide(i, d, 0)
	it.shoving, a.shoved = false, append(a.shoved, i)
}
