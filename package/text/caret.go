package text

import (
	"math"
	"sort"

	pack "github.com/jengine-go/jengine/package"
)

// Caret returns where a caret stands before the grapheme at a byte index: a box of no width, as tall as the line.
// At the end of a paragraph it stands after the last grapheme. An index outside the text is taken as the nearer end.
func (l *Layout) Caret(byteIndex int) pack.Rect {
	number := sort.Search(len(l.lines)-1, func(i int) bool { return l.lines[i+1].start() > byteIndex })
	line := &l.lines[number]
	within := len(line.cells)
	if byteIndex < line.end {
		after := sort.Search(len(line.cells), func(i int) bool { return int(line.cells[i].offset) > byteIndex })
		within = max(after-1, 0)
	}
	return pack.Rect{X: line.caretX(within), Y: line.top, H: line.height}
}

// start returns the byte index of the line's first grapheme.
func (l *line) start() int { return l.offsetOf(0) }

// offsetOf returns the byte index of the boundary that has some of the line's graphemes before it.
func (l *line) offsetOf(boundary int) int {
	if boundary < len(l.cells) {
		return int(l.cells[boundary].offset)
	}
	return l.end
}

// caretX returns where that boundary stands.
func (l *line) caretX(boundary int) float64 {
	if len(l.cells) == 0 {
		return l.left
	}
	atEnd := boundary == len(l.cells)
	c := l.cells[min(boundary, len(l.cells)-1)]
	if c.rightToLeft != atEnd {
		return l.left + c.x + c.width
	}
	return l.left + c.x
}

// IndexAt returns the byte index of the boundary between graphemes whose caret is nearest to a point, on the nearest line.
func (l *Layout) IndexAt(p pack.Vec) int {
	number := sort.Search(len(l.lines)-1, func(i int) bool { return l.lines[i+1].top > p.Y })
	line := &l.lines[number]
	boundaries := len(line.cells) + 1
	if line.wrapped { // the caret for its end is on the next line
		boundaries--
	}
	x := min(max(p.X, -1), l.size.X+1) // from very far away, all would seem as near
	nearest, least := 0, math.Inf(1)
	for boundary := range boundaries {
		if distance := math.Abs(line.caretX(boundary) - x); distance < least {
			nearest, least = boundary, distance
		}
	}
	return line.offsetOf(nearest)
}

// AppendSelection appends the boxes that cover the graphemes between two byte indices, which may be in either order.
// A line has several where the selection crosses a change of direction.
func (l *Layout) AppendSelection(into []pack.Rect, from, to int) []pack.Rect {
	from, to = min(from, to), max(from, to)
	for i := range l.lines {
		line := &l.lines[i]
		if line.end <= from || line.start() >= to {
			continue
		}
		first := len(into)
		for _, c := range line.cells {
			if int(c.offset) < from || int(c.offset) >= to || c.width == 0 {
				continue
			}
			into = append(into, pack.Rect{X: line.left + c.x, Y: line.top, W: c.width, H: line.height})
			for len(into) > first+1 && joinBoxes(&into[len(into)-2], into[len(into)-1]) {
				into = into[:len(into)-1]
			}
		}
	}
	return into
}

// joinBoxes widens a box to cover another on its line, if the two touch.
func joinBoxes(box *pack.Rect, other pack.Rect) bool {
	if other.X > box.X+box.W+slack || box.X > other.X+other.W+slack {
		return false
	}
	right := max(box.X+box.W, other.X+other.W)
	box.X = min(box.X, other.X)
	box.W = right - box.X
	return true
}
