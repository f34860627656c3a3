package scaler

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	maxStages = 256
	maxArts   = 1000 // in a drive's props, and in its cars
)

// course is a stage table made ready to drive. It does not change once it is built.
type course struct {
	*Tuning
	tracks         []*track
	cars           []*art
	route, crashes bool
}

// fault is something wrong with one stage.
type fault struct {
	stage *track
	err   error
}

// lay parses and links the stages, and builds their segment tables if all of them make sense.
func (c *course) lay(stages []Stage) (faults []fault) {
	byID, total := map[string]*track{}, 0
	for i := range stages {
		tr := &track{Stage: &stages[i], palette: paletteOf(&stages[i])}
		c.tracks = append(c.tracks, tr)
		var err error
		if total <= maxSegments { // past that the table is refused, and more pieces would only fill memory
			if tr.pieces, err = tr.Recipe.parse(); err != nil {
				err = plaindata.At("recipe", err)
			}
		}
		before := total
		for _, p := range tr.pieces {
			total += p.length
		}
		switch {
		case tr.ID == "":
			err = errors.New("it has no id")
		case byID[tr.ID] != nil:
			err = errors.New("the id is used twice")
		case total > maxSegments && before <= maxSegments:
			err = fmt.Errorf("it takes the table past %d segments", maxSegments)
		}
		if err = cmp.Or(err, tr.checkNumbers()); err != nil {
			faults = append(faults, fault{tr, err})
		}
		byID[tr.ID] = tr
	}
	for _, tr := range c.tracks {
		for i, id := range [...]string{tr.Left, tr.Right} {
			if id != "" && byID[id] == nil {
				err := fmt.Errorf("unknown stage %q%s", id, plaindata.Hint(id, slices.Collect(maps.Keys(byID))))
				faults = append(faults, fault{tr, plaindata.At(string(sideOf(float64(i)-0.5)), err)})
			}
		}
		if c.route {
			tr.next = [2]*track{byID[cmp.Or(tr.Left, tr.Right)], byID[cmp.Or(tr.Right, tr.Left)]}
			tr.forks = tr.Left != "" && tr.Right != ""
		}
	}
	if len(faults) == 0 {
		for _, tr := range c.tracks {
			tr.lay(c.Tuning)
		}
	}
	return faults
}
