package scaler

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"io"
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	maxRules = 32      // in a stage
	maxProps = 500_000 // in a whole table

	gateWidth      = 2.9 // half-widths
	gateSegment    = 14  // far enough in to be seen from the starting line
	signWidth      = 0.7 // half-widths
	minMarkedCurve = 2.0 // the least curve that a `curves` rule marks
	mergeSegments  = 100 // after a fork, in which the other branch is still alongside

	// otherBranchEdge is how many half-widths from the road's centre the other branch begins, just after a fork.
	otherBranchEdge = 2*forkShift - 1.2
)

// What a scenery rule's fields are if it leaves them out.
const (
	defaultEvery  = 20
	defaultOffset = 1.6
	defaultWidth  = 0.6
	defaultGirth  = 0.6
)

// prop is one piece of scenery, on a segment's near edge.
type prop struct {
	art        *art
	offset     float64 // from the centre of its road
	width      float64
	solidWidth float64 // 0 if a car passes through it
	branchSide float64 // the branch that it stands by in a fork, or 0 for the ground between them
	flip       bool
	nearStart  bool // within mergeSegments of the stage's start
}

// isPresent is false of a prop that would stand on the branch not taken, when its stage is entered from a given side.
func (p *prop) isPresent(entry float64) bool {
	awayFromOtherBranch := p.offset*entry >= 0
	return !p.nearStart || awayFromOtherBranch || math.Abs(p.offset)+float64(p.width/2) < otherBranchEdge
}

// planter puts scenery on the tracks of one table.
type planter struct {
	findArt      func(name string) (*art, error)
	defaultRules []Scenery // for a stage with no rules
	planted      int       // props so far, on all tracks
}

// plant adds a track's scenery, gates and fork sign to its segments.
func (pl *planter) plant(tr *track) error {
	// A stage looks the same in every game, so the seed is its id.
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, tr.ID)
	random := rand.New(rand.NewPCG(hash.Sum64(), 0))
	rules := tr.Scenery
	if rules == nil {
		rules = pl.defaultRules
	}
	for i, rule := range rules {
		if err := pl.applyRule(tr, rule, random); err != nil {
			return plaindata.At("scenery", plaindata.At(strconv.Itoa(i), err))
		}
	}
	return pl.plantLandmarks(tr)
}

// plantLandmarks adds a track's gates and fork sign. The art of one that the track has no use for is still checked.
func (pl *planter) plantLandmarks(tr *track) error {
	gate := prop{width: gateWidth}
	sign := prop{width: signWidth, solidWidth: signWidth}
	signSegment := tr.body + (tr.length-tr.body)*5/6 // late in the fork, where the gap is wide enough
	for _, landmark := range []struct {
		key, artName string
		wanted       bool
		segment      int
		prop         prop
	}{
		{key: "gate", artName: tr.Gate, wanted: true, segment: min(gateSegment, tr.body-1), prop: gate},
		{key: "goal_gate", artName: tr.GoalGate, wanted: tr.isGoal(), segment: tr.length, prop: gate},
		{key: "fork_sign", artName: tr.ForkSign, wanted: tr.forks, segment: signSegment, prop: sign},
	} {
		if landmark.artName == "" {
			continue
		}
		found, err := pl.findArt(landmark.artName)
		if err != nil {
			return plaindata.At(landmark.key, err)
		}
		if landmark.wanted {
			landmark.prop.art = found
			seg := &tr.segments[landmark.segment]
			seg.props = append(seg.props, landmark.prop)
		}
	}
	return nil
}

// applyRule adds the props of one scenery rule to a track.
func (pl *planter) applyRule(tr *track, rule Scenery, random *rand.Rand) error {
	found, err := pl.findArt(rule.Art)
	if err != nil {
		return plaindata.At("art", err)
	}
	if err := rule.check(); err != nil {
		return err
	}
	width := cmp.Or(rule.Width, defaultWidth)
	end := min(cmp.Or(rule.To, len(tr.segments)), len(tr.segments))
	for i := rule.From; i < end; i += cmp.Or(rule.Every, defaultEvery) {
		seg := &tr.segments[i]
		for _, side := range [...]float64{-1, 1} {
			if !rule.plantsAt(seg, side) {
				continue
			}
			p := prop{
				art:        found,
				offset:     side * (cmp.Or(rule.Offset, defaultOffset) + float64(rule.Spread*random.Float64())),
				width:      width,
				branchSide: side,
				flip:       side > 0 && (rule.Mirror || rule.Curves),
				nearStart:  i < mergeSegments,
			}
			if rule.Solid {
				p.solidWidth = width * cmp.Or(rule.Girth, defaultGirth)
			}
			pl.planted++
			if pl.planted > maxProps {
				return fmt.Errorf("it takes the table past %d props", maxProps)
			}
			seg.props = append(seg.props, p)
		}
	}
	return nil
}

// plantsAt reports whether the rule puts a prop on one side of a segment.
func (s *Scenery) plantsAt(seg *segment, side float64) bool {
	if seg.tunnel || s.Side == sideOf(-side) {
		return false
	}
	outsideOfBend := seg.curve*side <= -minMarkedCurve
	return !s.Curves || outsideOfBend
}

func (s *Scenery) check() error {
	if s.Side != "" && s.Side != Left && s.Side != Right && s.Side != Both {
		return plaindata.At("side", plaindata.Mismatch("left, right or both", string(s.Side)))
	}
	return checkFields(
		inRange("every", float64(s.Every), 0, maxSegments),
		inRange("offset", s.Offset, 0, 100),
		inRange("spread", s.Spread, 0, 100),
		inRange("width", s.Width, 0, 100),
		inRange("girth", s.Girth, 0, 1),
		inRange("from", float64(s.From), 0, maxSegments),
		inRange("to", float64(cmp.Or(s.To, maxSegments)), float64(s.From), maxSegments),
	)
}
