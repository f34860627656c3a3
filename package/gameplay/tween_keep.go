package gameplay

import (
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// runningTweens is the kept state of the tweens of fields, oldest first, and the scripts' ids for all tweens.
// Tweens that have ended are dropped between frames.
type runningTweens struct {
	ofFields []*fieldTween `keep:"memory"`
	ids      listenersByID

	// saved is the same as ofFields, until loading a save replaces it with tweens that have no listeners.
	saved []*fieldTween

	byTarget map[tweenedField]*fieldTween `keep:"-"` // the latest of ofFields for each
}

// endMark is saved as whether a tween has ended. One that is cancelled between frames is still listed as a save is made.
type endMark struct {
	listener *pack.Listener // nil in a tween that has just been loaded
	inSave   bool           // what the save said
}

// MarshalData returns whether the tween has ended.
func (m *endMark) MarshalData() (any, error) { return !m.listener.Active(), nil }

// UnmarshalData notes what MarshalData gave.
func (m *endMark) UnmarshalData(data any) error {
	*m = endMark{}
	return script.Decode(data, &m.inSave)
}

func (s *System) keepTweens() {
	s.tweens.byTarget = map[tweenedField]*fieldTween{}
	pack.Keep(s.host, "tweens", &s.tweens)
	pack.BetweenFrames.On(s.host, func(struct{}) { s.tweens.dropEnded() })
	pack.Restored.On(s.host, func(struct{}) {
		s.tweens.reindex()
		s.resumeLoadedTweens()
	})
}

// add lists a tween, and cancels any other of the same field.
func (r *runningTweens) add(t *fieldTween) {
	if old := r.byTarget[t.target]; old != nil {
		old.run.listener.Cancel()
	}
	t.ended = endMark{listener: t.run.listener}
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
}

func (r *runningTweens) reindex() {
	clear(r.byTarget)
	for _, t := range r.ofFields {
		r.byTarget[t.target] = t
	}
}

// haveJustBeenLoaded reports whether a save has replaced the list. Loading makes every tween anew, so the first one tells.
func (r *runningTweens) haveJustBeenLoaded() bool {
	return len(r.saved) != len(r.ofFields) || len(r.saved) > 0 && r.saved[0] != r.ofFields[0]
}

// resumeLoadedTweens runs any tweens that a save has just brought, in place of those that the scene's function started.
// A script's on_reload comes before [pack.Restored], so whatever starts or looks up a tween calls this first.
func (s *System) resumeLoadedTweens() {
	r := &s.tweens
	if !r.haveJustBeenLoaded() {
		return
	}
	loaded, startedAgain := r.saved, r.byTarget
	r.saved = nil
	r.ofFields = nil
	r.byTarget = map[tweenedField]*fieldTween{}
	for _, t := range loaded {
		if t != nil && !t.ended.inSave {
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
