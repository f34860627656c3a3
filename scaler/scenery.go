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
	maxRules = 32
	maxProps = 500_000 // in a whole table

	gateWidth   = 2.9
	gateSlice   = 14 // far enough in to be seen from the starting line
	signWidth   = 0.7
	chevronFrom = 2.0 // the least curve that a `curves` rule marks
	mergeSlices = 100 // after a fork, in which the other branch is still alongside
)

// prop is one piece of scenery, on a segment's near edge.
type prop struct {
	art    *art
	offset float64 // from the centre of its road
	width  float64
	girth  float64 // the solid width, or 0
	road   float64 // the branch that it stands by in a fork, or 0 for the ground between them
	flip   bool
	early  bool // within mergeSlices of the stage's start
}

// stands is false of a prop that would be on the branch not taken.
func (p *prop) stands(entry float64) bool {
	return !p.early || p.offset*entry >= 0 || math.Abs(p.offset)+p.width/2 < 2*forkShift-1.2
}

// planter puts scenery on the tracks of one table.
type planter struct {
	art     func(name string) (*art, error)
	scatter []Scenery // for a stage with no rules
	planted int
}

func (pl *planter) plant(tr *track) error {
	// A stage looks the same in every game, so the seed is its id.
	id := fnv.New64a()
	_, _ = io.WriteString(id, tr.ID)
	random := rand.New(rand.NewPCG(id.Sum64(), 0))
	rules := tr.Scenery
	if rules == nil {
		rules = pl.scatter
	}
	for i, rule := range rules {
		if err := pl.follow(tr, rule, random); err != nil {
			return plaindata.At("scenery", plaindata.At(strconv.Itoa(i), err))
		}
	}
	signAt := tr.body + (tr.length-tr.body)*5/6
	for _, mark := range []struct {
		key, name string
		wanted    bool
		at        int
		prop      prop
	}{
		{"gate", tr.Gate, true, min(gateSlice, tr.body-1), prop{width: gateWidth}},
		{"goal_gate", tr.GoalGate, tr.next[0] == nil, tr.length, prop{width: gateWidth}},
		{"fork_sign", tr.ForkSign, tr.forks, signAt, prop{width: signWidth, girth: signWidth}},
	} {
		if mark.name == "" {
			continue
		}
		var err error
		if mark.prop.art, err = pl.art(mark.name); err != nil {
			return plaindata.At(mark.key, err)
		}
		if mark.wanted {
			tr.segments[mark.at].props = append(tr.segments[mark.at].props, mark.prop)
		}
	}
	return nil
}

func (pl *planter) follow(tr *track, rule Scenery, random *rand.Rand) error {
	a, err := pl.art(rule.Art)
	if err != nil {
		return plaindata.At("art", err)
	}
	if err := rule.check(); err != nil {
		return err
	}
	width, end := cmp.Or(rule.Width, 0.6), min(cmp.Or(rule.To, len(tr.segments)), len(tr.segments))
	for i := rule.From; i < end; i += cmp.Or(rule.Every, 20) {
		s := &tr.segments[i]
		for _, side := range [...]float64{-1, 1} {
			if s.tunnel || rule.Side == sideOf(-side) || rule.Curves && s.curve*side > -chevronFrom {
				continue
			}
			p := prop{
				art: a, offset: side * (cmp.Or(rule.Offset, 1.6) + rule.Spread*random.Float64()), width: width,
				road: side, flip: side > 0 && (rule.Mirror || rule.Curves), early: i < mergeSlices,
			}
			if rule.Solid {
				p.girth = width * cmp.Or(rule.Girth, 0.6)
			}
			if pl.planted++; pl.planted > maxProps {
				return fmt.Errorf("it takes the table past %d props", maxProps)
			}
			s.props = append(s.props, p)
		}
	}
	return nil
}

func (s *Scenery) check() error {
	if s.Side != "" && s.Side != Left && s.Side != Right && s.Side != Both {
		return plaindata.At("side", plaindata.Mismatch("left, right or both", string(s.Side)))
	}
	return checkFields(
		bound{"every", float64(s.Every), 0, maxSegments}, bound{"offset", s.Offset, 0, 100}, bound{"spread", s.Spread, 0, 100},
		bound{"width", s.Width, 0, 100}, bound{"girth", s.Girth, 0, 1}, bound{"from", float64(s.From), 0, maxSegments},
		bound{"to", float64(cmp.Or(s.To, maxSegments)), float64(s.From), maxSegments},
	)
}
