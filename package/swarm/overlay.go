package swarm

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/swarm/route"
)

// The colours on the debug overlay.
const (
	agentColor   = 0xff9d4d // orange
	arrivedColor = 0xffffff
	wallColor    = 0xff4d5e // red

	otherGoalColor = 0xaaaaaa // grey, for a field whose arrows are not drawn
)

// fieldLook tells one field from the others on the overlay.
type fieldLook struct {
	color   pack.Color
	quarter pack.Vec // of a cell, which its arrow keeps to; zero for the whole cell
}

// fieldLooks returns the looks of the first fields. Any more arrows in a cell would be too small to read.
func fieldLooks() [4]fieldLook {
	return [...]fieldLook{
		{pack.RGB(0x4dffd8), pack.V(-1, -1)}, // turquoise
		{pack.RGB(0xfff04d), pack.V(1, 1)},   // yellow
		{pack.RGB(0xe08aff), pack.V(1, -1)},  // violet
		{pack.RGB(0x7da8ff), pack.V(-1, 1)},  // blue
	}
}

const (
	linesPerCircle = 8
	// mostCellsDrawn bounds the cells of one grid in one view. More would be too small to read.
	mostCellsDrawn = 20_000
)

// drawOverlay draws the grids that are in use, the fields and the agents. A grid's errors are for the game's own calls to report.
func (s *System) drawOverlay(pen pack.Pen) {
	views := pack.AppendVisible(nil, pack.Get[pack.Looks](s.host), s.host.Size())
	if t, _ := s.terrains.getIfAny(0); t != nil {
		for _, view := range views {
			drawCosts(pen, t, view)
		}
	}
	s.drawFields(pen, views)
	for _, e := range s.agents.list() {
		s.drawAgent(pen, e, views)
	}
}

// eachCellIn visits the cells in a view, unless there are too many. size is from the middle of a cell to a corner.
func eachCellIn(grid *route.Grid, view pack.Rect, visit func(c route.Cell, center pack.Vec, size float64)) {
	low, high := cellsAround(grid, view)
	if (high.Column-low.Column)*(high.Row-low.Row) > mostCellsDrawn {
		return
	}
	origin := pack.Vec(grid.Center(route.Cell{}))
	size := pack.Vec(grid.AppendCorners(nil, route.Cell{})[0]).Distance(origin)
	for row := low.Row; row <= high.Row; row++ {
		for column := low.Column; column <= high.Column; column++ {
			c := route.Cell{Column: column, Row: row}
			visit(c, pack.Vec(grid.Center(c)), size)
		}
	}
}

// drawCosts puts a cross in each wall, and a ring in each cell that costs more or less than 1.
func drawCosts(pen pack.Pen, t *terrain, view pack.Rect) {
	color := pack.RGB(wallColor).Fade(0.6)
	eachCellIn(t.grid, view, func(c route.Cell, center pack.Vec, size float64) {
		arm := pack.V(1, 1).Scale(size / 4)
		if cost := t.grid.Cost(c); cost == route.Wall {
			pen(center.Sub(arm), center.Add(arm), color)
			pen(center.Sub(arm.Rotate(90)), center.Add(arm.Rotate(90)), color)
		} else if cost != 1 {
			drawCircle(pen, center, arm.X, color)
		}
	})
}

// drawFields puts a ring round each goal, and draws the arrows of the first few fields, each in the colour of its rings.
func (s *System) drawFields(pen pack.Pen, views []pack.Rect) {
	const goalRadius = 6
	all, looks := s.fields.all.list(), fieldLooks()
	if len(all) == 1 {
		looks[0].quarter = pack.Vec{}
	}
	for i, e := range all {
		f, _ := s.fields.get(e)
		if f == nil {
			continue
		}
		color := pack.RGB(otherGoalColor)
		if i < len(looks) {
			color = looks[i].color
			for _, view := range views {
				drawArrows(pen, f, view, looks[i])
			}
		}
		for _, g := range f.goals {
			drawCircle(pen, g.position, g.radius+goalRadius, color)
		}
	}
}

// drawArrows puts an arrow in each cell from which there is a way.
func drawArrows(pen pack.Pen, f *flow, view pack.Rect, look fieldLook) {
	const barbAngle = 150
	if f.field == nil {
		return
	}
	color := look.color.Fade(0.5)
	eachCellIn(f.grid, view, func(_ route.Cell, center pack.Vec, size float64) {
		if direction, _, found := f.field.Toward(route.Point(center)); found {
			half := pack.Vec(direction).Scale(size / 3)
			if look.quarter != (pack.Vec{}) {
				center, half = center.Add(look.quarter.Scale(size/4)), half.Scale(0.7)
			}
			tip := center.Add(half)
			pen(center.Sub(half), tip, color)
			pen(tip, tip.Add(half.Rotate(barbAngle)), color)
			pen(tip, tip.Add(half.Rotate(-barbAngle)), color)
		}
	})
}

// drawAgent draws an agent's path, its circle and a line toward where it is going.
func (s *System) drawAgent(pen pack.Pen, e ecs.Entity, views []pack.Rect) {
	a, world := s.agents.Get(e), s.transforms.World(e)
	center, color := world.Drawn(), pack.RGB(agentColor)
	if a.Arrived {
		color = pack.RGB(arrivedColor)
	}
	from := center
	for _, point := range a.Path {
		pen(from, point, color.Fade(0.6))
		from = point
	}
	if slices.ContainsFunc(views, squareAround(center, a.Radius).Overlaps) {
		drawCircle(pen, center, a.Radius, color)
		pen(center, center.Add(a.Velocity.Unit().Scale(a.Radius)), color)
	}
}

func drawCircle(pen pack.Pen, center pack.Vec, radius float64, color pack.Color) {
	spoke := pack.V(radius, 0)
	for range linesPerCircle {
		next := spoke.Rotate(360.0 / linesPerCircle)
		pen(center.Add(spoke), center.Add(next), color)
		spoke = next
	}
}
