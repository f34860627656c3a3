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
	carArts        []*art
	route, crashes bool
}

// stageError is something wrong with one stage.
type stageError struct {
	track *track
	err   error
}

// buildTracks makes a track of each stage and links them. It builds their segments only if no stage has an error.
func (c *course) buildTracks(stages []Stage) []stageError {
	byID, errs := c.parseStages(stages)
	errs = append(errs, c.linkTracks(byID)...)
	if len(errs) > 0 {
		return errs
	}
	for _, tr := range c.tracks {
		tr.buildSegments(c.Tuning)
	}
	return nil
}

// parseStages adds a track for each stage, with its recipe parsed. It reports at most one error for each.
func (c *course) parseStages(stages []Stage) (byID map[string]*track, errs []stageError) {
	byID = map[string]*track{}
	totalSegments := 0
	for i := range stages {
		tr := &track{Stage: &stages[i], palette: paletteOf(&stages[i])}
		c.tracks = append(c.tracks, tr)
		var err error
		fittedBefore := totalSegments <= maxSegments
		if fittedBefore { // otherwise the table is refused already, and more pieces would only fill memory
			tr.pieces, err = tr.Recipe.parse()
		}
		for _, p := range tr.pieces {
			totalSegments += p.length
		}
		switch {
		case tr.ID == "":
			err = errors.New("it has no id")
		case byID[tr.ID] != nil:
			err = errors.New("the id is used twice")
		case fittedBefore && totalSegments > maxSegments:
			err = fmt.Errorf("it takes the table past %d segments", maxSegments)
		case err != nil:
			err = plaindata.At("recipe", err)
		default:
			err = tr.checkNumbers()
		}
		if err != nil {
			errs = append(errs, stageError{track: tr, err: err})
		}
		byID[tr.ID] = tr
	}
	return byID, errs
}

// linkTracks checks that every branch names a stage and, on a route, points each track to those that follow it.
func (c *course) linkTracks(byID map[string]*track) (errs []stageError) {
	sides := [...]Side{Left, Right}
	for _, tr := range c.tracks {
		for i, id := range [...]string{tr.Left, tr.Right} {
			if id != "" && byID[id] == nil {
				err := fmt.Errorf("unknown stage %q%s", id, plaindata.Hint(id, slices.Collect(maps.Keys(byID))))
				errs = append(errs, stageError{track: tr, err: plaindata.At(string(sides[i]), err)})
			}
		}
		if c.route {
			tr.next = [2]*track{byID[cmp.Or(tr.Left, tr.Right)], byID[cmp.Or(tr.Right, tr.Left)]}
			tr.forks = tr.Left != "" && tr.Right != ""
		}
	}
	return errs
}
