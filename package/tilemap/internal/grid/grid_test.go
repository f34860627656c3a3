package grid

import (
	"cmp"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	pack "github.com/jengine-go/jengine/package"
)

func allGrids() []Grid {
	size := pack.V(20, 12)
	grids := []Grid{{Size: size}, {Kind: Isometric, Size: size, Rows: 5}}
	for i := range 8 {
		grids = append(grids, Grid{Kind: Staggered, Size: size, StaggerX: i&1 != 0, StaggerEven: i&2 != 0, Side: float64(i & 4)})
	}
	return grids
}

func shapeOf(g *Grid, cell image.Point) []pack.Vec {
	return pack.Solid{Bounds: g.Box(cell), Hull: &pack.Hull{Points: g.Corners()}}.AppendCorners(nil)
}

func cellsOf(block image.Rectangle) (cells []image.Point) {
	for i := range block.Dx() * block.Dy() {
		cells = append(cells, block.Min.Add(image.Pt(i%block.Dx(), i/block.Dx())))
	}
	return cells
}

func TestAPointIsInsideTheShapeOfItsCell(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, g := range allGrids() {
		for range 500 {
			point := pack.V(random.Float64()*200-100, random.Float64()*200-100)
			shape := shapeOf(&g, g.CellAt(point))
			for i, from := range shape {
				if shape[(i+1)%len(shape)].Sub(from).Cross(point.Sub(from)) < 0 {
					t.Fatalf("%+v: %v is outside %v", g, point, shape)
				}
			}
		}
	}
}

func TestVisitAndExtentAgreeWithLookingAtEveryBox(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	between := func(low, high int) int { return low + random.IntN(high-low) }
	for _, g := range allGrids() {
		for range 200 {
			block := image.Rect(0, 0, between(1, 7), between(1, 7)).Add(image.Pt(between(-4, 3), between(-4, 3)))
			area := pack.Rect{X: float64(between(-60, 90)), Y: float64(between(-40, 40)), W: float64(between(0, 60)), H: float64(between(0, 60))}
			var got, want []image.Point
			low, high := g.Box(block.Min).Min(), g.Box(block.Min).Max()
			for _, cell := range cellsOf(block) {
				box := g.Box(cell)
				low, high = pack.V(min(low.X, box.X), min(low.Y, box.Y)), pack.V(max(high.X, box.Max().X), max(high.Y, box.Max().Y))
				if box.X <= area.Max().X && area.X <= box.Max().X && box.Y <= area.Max().Y && area.Y <= box.Max().Y {
					want = append(want, cell)
				}
			}
			slices.SortFunc(want, func(a, b image.Point) int {
				return cmp.Or(cmp.Compare(g.Box(a).Y, g.Box(b).Y), cmp.Compare(g.Box(a).X, g.Box(b).X))
			})
			g.Visit(block, area, Order{}, func(cell image.Point) { got = append(got, cell) })
			if !slices.Equal(got, want) {
				t.Fatalf("%+v: %v of %v has %v, want %v", g, area, block, got, want)
			}
			if extent := g.Extent(block); extent.Min() != low || extent.Max() != high {
				t.Fatalf("%+v: %v covers %v, want %v to %v", g, block, extent, low, high)
			}
		}
	}
}

func TestNeighborsShareASideOrACorner(t *testing.T) {
	for _, g := range allGrids() {
		shared := func(a, b image.Point) (corners int) {
			for _, corner := range shapeOf(&g, a) {
				if slices.ContainsFunc(shapeOf(&g, b), func(p pack.Vec) bool { return p.Distance(corner) < 1e-9 }) {
					corners++
				}
			}
			return corners
		}
		for _, cell := range cellsOf(image.Rect(-1, -1, 1, 1)) {
			steps, sides, all := g.Neighbors(cell)
			for _, step := range cellsOf(image.Rect(-2, -2, 3, 3)) {
				want := 0
				if i := slices.Index(steps[:all], step); i >= sides {
					want = 1
					if shared(cell.Add(step), cell.Add(steps[i-sides])) != 2 || shared(cell.Add(step), cell.Add(steps[(i+1)%sides])) != 2 {
						t.Errorf("%+v: from %v, corner %d is not between its sides", g, cell, i-sides)
					}
				} else if i >= 0 {
					want = 2
				}
				if got := shared(cell, cell.Add(step)); step != (image.Point{}) && got != want {
					t.Errorf("%+v: %v shares %d corners with the cell %v away, want %d", g, cell, got, step, want)
				}
			}
		}
	}
}
