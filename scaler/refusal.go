package scaler

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// Par returns the seconds that a stage takes alone and from rest: at each corner's top speed, with acceleration
// and braking counted, and with no gearbox, traffic or fork. It is the least clock that is accepted.
func Par(recipe Recipe, opts ...Option) (float64, error) {
	t, err := tune(opts)
	if err != nil {
		return 0, err
	}
	tr := &track{}
	if tr.pieces, err = recipe.parse(); err != nil {
		return 0, err
	}
	tr.lay(t)
	return par(t, leg{track: tr}, 0).seconds, nil
}

// lap is the result of driving a leg at par.
type lap struct{ seconds, speed float64 }

// par works out the speed at each segment's edge: backwards for braking, and then forwards for acceleration.
func par(t *Tuning, l leg, speed float64) lap {
	p := path{here: l}
	limits := make([]float64, l.length+1)
	limits[l.length] = p.hold(t, float64(l.length))
	for i := l.length - 1; i >= 0; i-- {
		corner := t.cornerSpeed(p.curve(i))
		limits[i+1] = min(limits[i+1], corner)
		limits[i] = min(corner, t.reach(limits[i+1], t.Braking, 1))
	}
	result := lap{speed: min(speed, limits[0])}
	for _, limit := range limits[1:] {
		next := min(limit, t.reach(result.speed, t.Acceleration, 1))
		result = lap{result.seconds + 2/((result.speed+next)*t.TopSpeed), next}
	}
	return result
}

func (tr *track) exits() []float64 {
	if tr.forks {
		return []float64{-1, 1}
	}
	return []float64{0}
}

// refuse finds the stages that cannot be seen along, or finished in time.
func (c *course) refuse() (faults []fault) {
	for _, tr := range c.tracks {
		for _, exit := range tr.exits() {
			if f, found := c.blindCrest(leg{track: tr, exit: exit}); found {
				if !slices.ContainsFunc(faults, func(other fault) bool { return other.stage == f.stage }) {
					faults = append(faults, f)
				}
			}
		}
	}
	if c.route {
		return append(faults, c.lateStages(c.tracks[0])...)
	}
	for _, tr := range c.tracks {
		faults = append(faults, c.lateStages(tr)...)
	}
	return faults
}

// blindCrest finds the first place in a leg where the ground cuts the camera's line of sight to the road ahead.
// It goes on until the camera has left the leg too, so a crest that two stages make between them is found.
func (c *course) blindCrest(l leg) (fault, bool) {
	p, setback := path{here: l}, c.setback()
	for car := range l.length + int(setback) + 1 {
		eye, steepest, crest := p.at(car).y+c.CameraHeight, math.Inf(-1), 0
		for i := floor(float64(car)-setback) + 1; i <= car+c.SightDistance; i++ {
			slope := (p.at(i).y - eye) / (float64(i-car) + setback)
			if slope >= steepest {
				steepest, crest = slope, i
				continue
			}
			if i <= car {
				continue
			}
			beyond := ""
			ahead := i - car
			for crest >= l.length && l.onward().track != nil {
				l, crest, i = l.onward(), crest-l.length, i-l.length
			}
			if next := l.onward().track; next != nil && i > l.length && (!l.forks || l.exit != 0) {
				beyond = fmt.Sprintf(" on the way into %q", next.ID)
			}
			n, text := l.pieceAt(crest)
			return fault{l.track, plaindata.At("recipe", fmt.Errorf(
				"piece %d, %q: the crest at segment %d hides the road %d segments ahead of the car%s, and %d must be in sight",
				n, text, crest, ahead, beyond, c.SightDistance))}, true
		}
	}
	return fault{}, false
}

// arrival is the car reaching a stage, having driven every stage before it at par.
type arrival struct {
	leg
	from         *arrival
	stages       int // before this one
	spare, speed float64
}

// lateStages drives every way from a first stage. Routes multiply with each fork, so of all that reach a stage by
// one branch of one fork, it follows on only the one with the least time in hand.
func (c *course) lateStages(first *track) (faults []fault) {
	type link struct {
		from *track
		to   leg
	}
	type attempt struct {
		leg
		speed float64
	}
	worst, laps, refused := map[link]float64{}, map[attempt]lap{}, map[*track]bool{}
	for queue := []*arrival{{leg: leg{track: first}}}; len(queue) > 0; queue = queue[1:] {
		a := queue[0]
		if a.from != nil && worst[link{a.from.track, a.leg}] < a.spare {
			continue // a worse one has been queued since
		}
		for _, exit := range a.exits() {
			l := leg{a.track, a.entry, exit}
			result, known := laps[attempt{l, a.speed}]
			if !known {
				result = par(c.Tuning, l, a.speed)
				laps[attempt{l, a.speed}] = result
			}
			spare := a.spare + a.Seconds - result.seconds
			// A route longer than there are branches, and still getting worse, is going round a loop.
			if looping := a.stages > 2*len(c.tracks)+1; spare < 0 || looping {
				if !refused[a.track] {
					faults = append(faults, fault{a.track, plaindata.At("seconds", a.late(l, result.seconds, spare >= 0))})
				}
				refused[a.track] = true
				continue
			}
			next := link{a.track, l.onward()}
			if least, seen := worst[next]; next.to.track != nil && (!seen || spare < least-1e-9) {
				worst[next] = spare
				queue = append(queue, &arrival{next.to, a, a.stages + 1, spare, result.speed})
			}
		}
	}
	return faults
}

func (a *arrival) late(l leg, par float64, looping bool) error {
	digits := 1 // and more if the two would otherwise look the same
	for digits < 4 && strconv.FormatFloat(par, 'f', digits, 64) == strconv.FormatFloat(a.Seconds+a.spare, 'f', digits, 64) {
		digits++
	}
	text := fmt.Sprintf("par is %.*f s, the clock %v", digits, par, a.Seconds)
	if looping {
		return fmt.Errorf("%s, and the route comes round to this stage with less time in hand on every lap", text)
	}
	if a.from != nil {
		var by []string
		for before := a.from; before != nil; before = before.from {
			by = append(by, before.ID)
		}
		slices.Reverse(by)
		text += fmt.Sprintf(" and %.*f left over from %s", digits, a.spare, strings.Join(by, ", "))
	}
	if l.entry != 0 {
		text += fmt.Sprintf(", entered by the %s branch", sideOf(l.entry))
	}
	if l.exit != 0 {
		text += fmt.Sprintf(", leaving by the %s branch for %q", sideOf(l.exit), l.onward().ID)
	}
	return fmt.Errorf("nobody can finish in time: %s", text)
}
