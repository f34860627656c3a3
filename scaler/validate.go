package scaler

import (
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/script/plaindata"
)

// exitSides lists the values that a leg's exit can have on this track.
func (tr *track) exitSides() []float64 {
	if tr.forks {
		return []float64{-1, 1}
	}
	return []float64{0}
}

// validate finds the stages in which a crest hides the road, and those that cannot be finished in time.
func (c *course) validate() (errs []stageError) {
	for _, tr := range c.tracks {
		for _, exit := range tr.exitSides() {
			crest, found := c.findBlindCrest(leg{track: tr, exit: exit})
			sameStage := func(other stageError) bool { return other.track == crest.track }
			if found && !slices.ContainsFunc(errs, sameStage) {
				errs = append(errs, crest)
			}
		}
	}
	if c.route {
		return append(errs, c.checkClocks(c.tracks[0])...)
	}
	for _, tr := range c.tracks {
		errs = append(errs, c.checkClocks(tr)...)
	}
	return errs
}

// findBlindCrest finds the first place in a leg where the ground cuts the camera's line of sight to the road ahead.
// It goes on until the camera has left the leg too, so a crest that two stages make between them is found.
func (c *course) findBlindCrest(l leg) (stageError, bool) {
	p := path{here: l}
	setback := c.cameraSetback()
	for carAt := range l.length + portable.Int(setback) + 1 {
		eyeY := p.at(carAt).y + c.CameraHeight
		// A segment is hidden if the line of sight to a nearer one, the crest, climbs more steeply.
		steepest, crest := math.Inf(-1), 0
		for i := floor(float64(carAt)-setback) + 1; i <= carAt+c.SightDistance; i++ {
			slope := (p.at(i).y - eyeY) / (float64(i-carAt) + setback)
			if slope >= steepest {
				steepest, crest = slope, i
			} else if i > carAt {
				return c.crestError(l, crest, i, i-carAt), true
			}
		}
	}
	return stageError{}, false
}

// crestError describes a crest that hides a segment some way ahead of the car. crest and hidden count from the
// start of l, and may lie beyond its end: the error is for the stage that holds the crest.
func (c *course) crestError(l leg, crest, hidden, ahead int) stageError {
	for crest >= l.length && l.nextLeg().track != nil {
		crest -= l.length
		hidden -= l.length
		l = l.nextLeg()
	}
	beyond := ""
	if l.leadsOn() && hidden > l.length {
		beyond = fmt.Sprintf(" on the way into %q", l.nextLeg().ID)
	}
	number, text := l.pieceAt(crest)
	err := fmt.Errorf("piece %d, %q: the crest at segment %d hides the road %d segments ahead of the car%s, and %d must be in sight",
		number, text, crest, ahead, beyond, c.SightDistance)
	return stageError{track: l.track, err: plaindata.At("recipe", err)}
}
