package geom

import "math"

// maxAdvances bounds the search for an impact. Stopping early is safe: it gives a time before the true one.
const maxAdvances = 40

// Sweep is a hull that moves and turns at a steady rate, from time 0 to time 1. It keeps its memory from use to use.
type Sweep struct {
	Hull   *Hull // at time 0
	Pivot  Vec   // what it turns about, at time 0
	Move   Vec
	Turned float64

	placed Hull
}

// At returns the hull at a time. It is good until the next call.
func (s *Sweep) At(time float64) *Hull {
	if time == 0 {
		return s.Hull
	}
	turn := TurnOf(s.Turned * time)
	s.placed.Place(s.Hull, turn, s.Pivot.Add(s.Move.Scale(time)).Sub(turn.Apply(s.Pivot)))
	return &s.placed
}

// Impact returns when the hull comes within a clearance of an obstacle, and the gap from the obstacle then. A hull that
// starts in the obstacle hits at 0, with a distance below zero. The method is conservative advancement: time moves on by
// as much as cannot close the gap.
func (s *Sweep) Impact(obstacle *Hull, clearance float64) (time float64, gap Gap, hit bool) {
	swing := float64(math.Abs(s.Turned) * s.Hull.CoreReach(s.Pivot)) // the most that turning moves any corner
	for range maxAdvances {
		gap = GapBetween(obstacle, s.At(time))
		closing := swing - gap.Normal.Dot(s.Move)
		if gap.Distance < -epsilon {
			break
		}
		if closing <= epsilon {
			return 0, gap, false
		}
		if gap.Distance <= clearance {
			break
		}
		time += (gap.Distance - float64(clearance/2)) / closing
		if time > 1 {
			return 0, gap, false
		}
	}
	return time, gap, true
}

// Grazes reports whether one side of an obstacle has the hull in front of it at both ends of the sweep, to within a depth.
func (s *Sweep) Grazes(obstacle *Hull, depth float64) bool {
	least := s.Hull.Radius + obstacle.Radius - depth
	var end *Hull
	for i, normal := range obstacle.Normals {
		if s.Hull.depthAlong(normal, obstacle.Points[i]) < least {
			continue
		}
		if end == nil {
			end = s.At(1)
		}
		if end.depthAlong(normal, obstacle.Points[i]) >= least {
			return true
		}
	}
	return false
}
