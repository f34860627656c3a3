package dungeon

import (
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

const (
	settleSteps = 600        // after so many, most of the crowd is queueing
	buckets     = 1 << 14    // of the hash grid
	reach       = 2 * Radius // agents that are closer overlap; it is also the side of a cell of the hash grid
	squeeze     = reach / 4  // an agent stops when it overlaps the one ahead by this many pixels
)

// Baseline is the crowd with no engine: a flow field, and separation over a hash grid.
type Baseline struct {
	Positions []pack.Vec

	level *Level
	flow  [Side * Side]pack.Vec
	moves []pack.Vec
	first [buckets]int32 // the first agent in each bucket, counted from 1
	next  []int32        // the agent after each in its bucket, counted from 1
}

// NewBaseline works out the field, and runs the crowd until it is pressed together.
func NewBaseline(level *Level) *Baseline {
	b := &Baseline{level: level, Positions: slices.Clone(level.Starts), moves: make([]pack.Vec, Agents), next: make([]int32, Agents)}
	goal := cellOf(level.Goal)
	for queue := []int{goal}; len(queue) > 0; queue = queue[1:] { // breadth first, from the goal
		for _, step := range [...][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			cell := queue[0] + step[1]*Side + step[0]
			if level.Rows[cell/Side][cell%Side] != '#' && cell != goal && b.flow[cell] == (pack.Vec{}) {
				b.flow[cell] = pack.V(float64(-step[0]), float64(-step[1]))
				queue = append(queue, cell)
			}
		}
	}
	for range settleSteps {
		b.Step()
	}
	return b
}

func cellOf(p pack.Vec) int { return int(p.Y)/Tile*Side + int(p.X)/Tile }

func bucketOf(x, y int) int { return (x*73856093 ^ y*19349663) & (buckets - 1) }

// Direction returns the way to the goal from a point of the level, as a unit vector. It is zero at the goal and in a wall.
func (b *Baseline) Direction(p pack.Vec) pack.Vec { return b.flow[cellOf(p)] }

// Step moves every agent by one fixed step.
func (b *Baseline) Step() {
	clear(b.first[:])
	for i, p := range b.Positions {
		bucket := bucketOf(int(p.X)/reach, int(p.Y)/reach)
		b.next[i], b.first[bucket] = b.first[bucket], int32(i+1)
	}
	for i, p := range b.Positions {
		b.moves[i] = b.steer(p)
	}
	for i, move := range b.moves { // one axis at a time, to slide along walls
		p := &b.Positions[i]
		if !b.level.Wall(pack.V(p.X+move.X+math.Copysign(Radius, move.X), p.Y)) {
			p.X += move.X
		}
		if !b.level.Wall(pack.V(p.X, p.Y+move.Y+math.Copysign(Radius, move.Y))) {
			p.Y += move.Y
		}
	}
}

// steer returns the move of the agent at p: along the field, and away from those that it overlaps. It slows behind
// another, or the crowd would crush itself into a few cells, and every agent would have a hundred neighbours.
func (b *Baseline) steer(p pack.Vec) pack.Vec {
	direction := b.Direction(p)
	var push pack.Vec
	var blocked float64
	column, row := int(p.X)/reach, int(p.Y)/reach
	for y := row - 1; y <= row+1; y++ {
		for x := column - 1; x <= column+1; x++ {
			for other := b.first[bucketOf(x, y)]; other != 0; other = b.next[other-1] {
				away := p.Sub(b.Positions[other-1])
				if squared := away.Dot(away); squared > 0 && squared < reach*reach {
					overlap := away.Scale(reach/math.Sqrt(squared) - 1)
					push = push.Add(overlap)
					blocked = max(blocked, -overlap.Dot(direction))
				}
			}
		}
	}
	return direction.Scale(Speed * pack.FixedStep * max(1-blocked/squeeze, 0)).Add(push.Scale(0.25))
}
