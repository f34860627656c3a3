package scaler

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// arrival is the car reaching a stage, having driven every stage before it at par.
type arrival struct {
	leg
	previous     *arrival // nil at the first stage
	stagesBefore int
	timeLeft     float64 // seconds left over from those stages
	speed        float64
}

// checkClocks drives every route from a first stage at par, and reports the stages at which time runs out.
// Routes multiply with each fork, so of all that reach a stage by one branch of one fork, it follows only the one
// with the least time left.
func (c *course) checkClocks(first *track) (errs []stageError) {
	const roundingError = 1e-9 // seconds; a smaller loss does not count as worse
	// link is one branch from a stage to the next.
	type link struct {
		from *track
		to   leg
	}
	// start is all that a par result depends on.
	type start struct {
		leg
		speed float64
	}
	leastTimeLeft := map[link]float64{}
	results := map[start]parResult{}
	reported := map[*track]bool{}
	for queue := []*arrival{{leg: leg{track: first}}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if at.previous != nil && leastTimeLeft[link{from: at.previous.track, to: at.leg}] < at.timeLeft {
			continue // a worse one has been queued since
		}
		for _, exit := range at.exitSides() {
			driven := leg{track: at.track, entry: at.entry, exit: exit}
			key := start{leg: driven, speed: at.speed}
			result, known := results[key]
			if !known {
				result = driveAtPar(c.Tuning, driven, at.speed)
				results[key] = result
			}
			timeLeft := at.timeLeft + at.Seconds - result.seconds
			// A route longer than there are branches, and still getting worse, is going round a loop.
			looping := at.stagesBefore > 2*len(c.tracks)+1
			if timeLeft < 0 || looping {
				if !reported[at.track] {
					err := at.lateError(driven, result.seconds, timeLeft >= 0)
					errs = append(errs, stageError{track: at.track, err: plaindata.At("seconds", err)})
				}
				reported[at.track] = true
				continue
			}
			next := link{from: at.track, to: driven.nextLeg()}
			least, seen := leastTimeLeft[next]
			isWorst := !seen || timeLeft < least-roundingError
			if next.to.track != nil && isWorst {
				leastTimeLeft[next] = timeLeft
				queue = append(queue, &arrival{
					leg: next.to, previous: at, stagesBefore: at.stagesBefore + 1, timeLeft: timeLeft, speed: result.speed,
				})
			}
		}
	}
	return errs
}

// lateError says why the leg l, whose par is given, cannot be finished in time, and by what route the car came to it.
func (a *arrival) lateError(l leg, par float64, looping bool) error {
	digits := 1 // and more if the two would otherwise look the same
	for digits < 4 && strconv.FormatFloat(par, 'f', digits, 64) == strconv.FormatFloat(a.Seconds+a.timeLeft, 'f', digits, 64) {
		digits++
	}
	text := fmt.Sprintf("par is %.*f s, the clock %v", digits, par, a.Seconds)
	if looping {
		return fmt.Errorf("%s, and the route comes round to this stage with less time in hand on every lap", text)
	}
	if a.previous != nil {
		var by []string
		for before := a.previous; before != nil; before = before.previous {
			by = append(by, before.ID)
		}
		slices.Reverse(by)
		text += fmt.Sprintf(" and %.*f left over from %s", digits, a.timeLeft, strings.Join(by, ", "))
	}
	if l.entry != 0 {
		text += fmt.Sprintf(", entered by the %s branch", sideOf(l.entry))
	}
	if l.exit != 0 {
		text += fmt.Sprintf(", leaving by the %s branch for %q", sideOf(l.exit), l.nextLeg().ID)
	}
	return fmt.Errorf("nobody can finish in time: %s", text)
}
