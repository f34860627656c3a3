package aseprite

import (
	"cmp"
	"sort"
)

// step is one thing to draw in a frame: a layer's cel, or a group that is composed by itself.
type step struct {
	layer  *layer
	cel    *cel   // nil for a group
	inside []step // of a group
	order  int
}

func (s step) zIndex() int {
	if s.cel == nil {
		return 0
	}
	return s.cel.zIndex
}

// plan lists what a group shows in a frame, from the bottom up.
func (s *Sprite) plan(group *layer, f *Frame) []step {
	steps := s.appendSteps(nil, group, f)
	sort.SliceStable(steps, func(i, j int) bool {
		a, b := steps[i], steps[j]
		// The background stays at the bottom, whatever the z-indexes are.
		if a.layer.isBackground != b.layer.isBackground {
			return a.layer.isBackground
		}
		return cmp.Or(cmp.Compare(a.order+a.zIndex(), b.order+b.zIndex()), cmp.Compare(a.zIndex(), b.zIndex())) < 0
	})
	return steps
}

func (s *Sprite) appendSteps(steps []step, group *layer, f *Frame) []step {
	for position, l := range group.children {
		if !l.isVisible || l.isReference {
			continue
		}
		// A z-index counts rows of the timeline, the hidden ones too. It cannot take a cel out of a composed group.
		order := l.index
		if s.composesGroups {
			order = position
		}
		switch {
		case f.cels[l] != nil:
			steps = append(steps, step{layer: l, cel: f.cels[l], order: order})
		case l.isGroup && !s.composesGroups:
			steps = s.appendSteps(steps, l, f)
		case l.isGroup:
			if inside := s.plan(l, f); len(inside) > 0 {
				steps = append(steps, step{layer: l, inside: inside, order: order})
			}
		}
	}
	return steps
}

// cost returns how many pixels it takes to draw some steps.
func (s *Sprite) cost(steps []step) (pixels int64) {
	// Setting out to unpack a cel takes about as long as drawing this many pixels.
	const celCost = 256
	for _, st := range steps {
		if st.cel == nil {
			pixels += 2*areaOf(s.Size) + s.cost(st.inside) // to clear the group's canvas, and to blend it
			continue
		}
		pixels += celCost + areaOf(st.cel.size)
		if set := st.layer.tileset; set != nil {
			pixels += min(areaOf(st.cel.size)*areaOf(set.tileSize), areaOf(s.Size))
		}
	}
	return pixels
}
