package route

import "math/bits"

// noStep is the way back from a cell where a search began.
const noStep = maxSteps

// node is what a search knows of one cell.
type node struct {
	cost   float64 // of the best way found so far
	round  uint32  // the search that wrote this; to any other it is blank
	source uint16  // which of the search's starts that way comes from
	back   uint8   // the step toward that start
	state  nodeState
}

type nodeState uint8

const (
	queued   nodeState = iota
	settled            // its cost is final
	straight           // settled, and a field has found that a walker can head straight for the goal
	winding            // settled, and a field has found that it cannot
)

// search is Dijkstra's algorithm from any number of starts, or A* if it is aimed at a cell. It reuses its memory.
type search struct {
	grid     *Grid
	diagonal bool
	aim      Cell
	aimCost  float64 // for each step that is left to the aim, at the least; 0 with no aim

	nodes []node
	round uint32
	queue queue
}

// begin forgets the last search.
func (s *search) begin(g *Grid, diagonal bool) {
	s.grid, s.diagonal, s.aimCost = g, diagonal, 0
	s.queue = s.queue[:0]
	s.round++
	if s.nodes == nil || s.round == 0 {
		s.nodes, s.round = make([]node, len(g.costs)), 1
	}
}

// offer records a way to a cell, if it is the best so far.
func (s *search) offer(c Cell, cost float64, source uint16, back uint8) {
	index := s.grid.index(c)
	n := &s.nodes[index]
	if n.round == s.round && (n.state != queued || n.cost <= cost) {
		return
	}
	*n = node{cost: cost, round: s.round, source: source, back: back}
	var left float64
	if s.aimCost > 0 {
		left = float64(s.aimCost * s.grid.tiling.stepsBetween(c, s.aim, s.diagonal))
	}
	s.queue.push(entry{total: cost + left, left: float32(left), index: int32(index)})
}

// settleNext fixes the cost of one more cell, and returns it. It reports false once all that can be reached are settled.
func (s *search) settleNext() (Cell, bool) {
	g := s.grid
	for len(s.queue) > 0 {
		index := int(s.queue.pop().index)
		n := &s.nodes[index]
		if n.state != queued { // a cheaper entry for the cell came first
			continue
		}
		n.state = settled
		c := Cell{index % g.width, index / g.width}
		for open := g.openSteps(c, s.diagonal); open != 0; open &= open - 1 {
			step := bits.TrailingZeros8(open)
			next := g.tiling.neighbour(c, step)
			s.offer(next, n.cost+g.stepCost(index, g.index(next), step), n.source, g.tiling.steps[step].reverse)
		}
		return c, true
	}
	return Cell{}, false
}

// reach searches on until a cell is settled, and returns its node. It returns nil if there is no way to it.
func (s *search) reach(c Cell) *node {
	if !s.grid.Contains(c) {
		return nil
	}
	n := &s.nodes[s.grid.index(c)]
	for n.round != s.round || n.state == queued {
		if s.grid.isWall(c) {
			return nil
		}
		if _, more := s.settleNext(); !more {
			return nil
		}
	}
	return n
}
