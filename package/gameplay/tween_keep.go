package gameplay

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
)

// runningTweens is the kept state of all tweens, oldest first. Those that have ended are dropped between frames.
type runningTweens struct {
	ofFields []*fieldTween `keep:"memory"`
	ofFuncs  []*tweenRun   `keep:"memory"`
	ids      listenersByID

	// saved is the same as ofFields, until loading a save replaces it with tweens that have no listeners.
	saved []*fieldTween

	byTarget map[tweenedField]*fieldTween `keep:"-"` // the latest of ofFields for each
}

func (s *System) keepTweens() {
	s.tweens.byTarget = map[tweenedField]*fieldTween{}
	pack.Keep(s.host, "tweens", &s.tweens)
	pack.BetweenFrames.On(s.host, func(struct{}) { s.tweens.dropEnded() })
	pack.Restored.On(s.host, func(struct{}) {
		s.tweens.reindex()
		if !slices.Equal(s.tweens.saved, s.tweens.ofFields) {
			s.resumeTweens()
		}
	})
}

// add lists a tween, and cancels any other of the same field.
func (r *runningTweens) add(t *fieldTween) {
	if old := r.byTarget[t.target]; old != nil {
		old.run.listener.Cancel()
	}
	r.byTarget[t.target] = t
	r.ofFields = append(r.ofFields, t)
	r.saved = append(r.saved, t)
}

func (r *runningTweens) dropEnded() {
	for _, t := range r.ofFields {
		if t.hasEnded() && r.byTarget[t.target] == t {
			delete(r.byTarget, t.target)
		}
	}
	r.ofFields = slices.DeleteFunc(r.ofFields, (*fieldTween).hasEnded)
	r.saved = append(r.saved[:0], r.ofFields...)
	r.ofFuncs = slices.DeleteFunc(r.ofFuncs, (*tweenRun).hasEnded)
	r.ids.dropEnded()
}

func (r *runningTweens) reindex() {
	clear(r.byTarget)
	for _, t := range r.ofFields {
		r.byTarget[t.target] = t
	}
}

// resumeTweens runs the tweens that a save has brought, in place of those that were started while it was being loaded.
func (s *System) resumeTweens() {
	r := &s.tweens
	loaded, startedAgain := r.saved, r.byTarget
	r.saved = nil
	r.ofFields = nil
	r.byTarget = map[tweenedField]*fieldTween{}
	for _, t := range loaded {
		if t != nil {
			s.resumeTween(t, startedAgain[t.target])
		}
	}
	for target, t := range startedAgain {
		if r.byTarget[target] != t { // it had ended by the time of the save, or had been replaced
			t.run.listener.Cancel()
		}
	}
}

// resumeTween runs a saved tween. twin is one of the same field that the scene's function has started again, or nil.
// If it has the same timing it takes over the saved progress, so that the game's listener and Done stay good.
func (s *System) resumeTween(t, twin *fieldTween) {
	t.blend = nil
	if twin != nil && !twin.hasEnded() && twin.run.timing.isTimedLike(t.run.timing) {
		t.run.timing.Done = twin.run.timing.Done
		t.run.listener = twin.run.listener
		*twin = *t
		t = twin
	} else {
		t.run.timing.Done = nil
		s.runFieldTween(t)
	}
	s.tweens.add(t)
	if t.id != 0 {
		s.tweens.ids.set(t.id, t.run.listener)
	}
}
