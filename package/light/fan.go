package light

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// fan cuts what a lamp reaches into triangles. It keeps its slices from call to call.
//
// A plain fan would have a sliver along the edge of each shadow, whose two ends are in line with the lamp. A graphics card
// draws a sliver as a dotted line of wrong colours. So there, both sides of the edge share its near end.
type fan struct {
	nearEnd []int // for each corner, the nearest of those that are in line with it
	indices []int
}

// isRadial reports whether the side between two corners, counted from the lamp, points at the lamp.
func isRadial(a, b pack.Vec) bool {
	const narrowest = 0.05 // pixels
	return math.Abs(a.Cross(b)) < narrowest*max(a.Len(), b.Len()) && a.Dot(b) > 0
}

// triangulate returns triangles for an outline. Index 0 is the lamp, and the corners follow. They are good until the next call.
func (f *fan) triangulate(rim []pack.Vec) []int {
	f.findNearEnds(rim)
	f.indices = f.indices[:0]
	for first := range rim {
		second := (first + 1) % len(rim)
		if isRadial(rim[first], rim[second]) {
			continue
		}
		nearFirst, nearSecond := f.nearEnd[first], f.nearEnd[second]
		f.indices = append(f.indices, 0, 1+nearFirst, 1+nearSecond)
		if nearFirst != first {
			f.indices = append(f.indices, 1+nearFirst, 1+first, 1+second)
		}
		if nearSecond != second {
			f.indices = append(f.indices, 1+nearFirst, 1+second, 1+nearSecond)
		}
	}
	return f.indices
}

func (f *fan) findNearEnds(rim []pack.Vec) {
	f.nearEnd = f.nearEnd[:0]
	for i := range rim {
		f.nearEnd = append(f.nearEnd, i)
	}
	pass := func(from, to int) {
		near, own := rim[f.nearEnd[from]], rim[f.nearEnd[to]]
		if near.Dot(near) <= own.Dot(own) && isRadial(rim[from], rim[to]) {
			f.nearEnd[to] = f.nearEnd[from]
		}
	}
	count := len(rim)
	for i := range count {
		pass(i, (i+1)%count)
	}
	for i := count - 1; i >= 0; i-- {
		pass((i+1)%count, i)
	}
}
