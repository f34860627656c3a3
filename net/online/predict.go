package online

import (
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/wire"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	// smoothingSeconds is how long about two thirds of a correction take to show.
	smoothingSeconds = 0.1
	// maxSmoothed is the length of the largest correction that is smoothed, in pixels. A larger one shows at once.
	maxSmoothed = 128
	// smoothingPriority comes after interpolation, and before followers and the camera.
	smoothingPriority = -950
)

// predicting carries one step's input to an entity's predictor.
var predicting = pack.NewHook[net.Input]("online.Predict")

// Predict has a function move one of the room's entities while the client owns it, so that it answers the player at once. It lasts
// until h's owner ends, and takes the place of any earlier one for the entity.
//
// step is called before each fixed step. It must do to the entity what the room does with the same input, and depend only on
// that input, on what stands still, and on the entity's replicated keys. When a patch comes, the entity is put back as that has it,
// and step is called again for each input that the room had yet to play. Any difference is drawn away over a few frames.
// The room never pauses, so step is called in a pause too, with input that is at rest.
func Predict(h *pack.Host, e ecs.Entity, step func(e ecs.Entity, in net.Input, dt float64)) error {
	if !ecs.Has[Replica](h.World(), e) {
		return fmt.Errorf("%s is not one of a room's", h.Describe(e))
	}
	if transform.From(h).Of(e) != nil && !ecs.Has[transform.Interpolate](h.World(), e) {
		h.Add(e, transform.Interpolate{Rotation: true})
	}
	replica := ecs.Get[Replica](h.World(), e)
	replica.predictor.Cancel()
	replica.predictor = predicting.OnEntity(h, e, func(in net.Input) { step(e, in, pack.FixedStep) })
	From(h).session.hands.mustCorrect = true
	return nil
}

func (s *System) installPrediction() {
	h := s.host
	pack.BeforeFixedUpdate.On(h, func(float64) { s.step() })
	pack.FrameEnd.On(h, s.stepIfStopped)
	h.System("smooth corrections", pack.PhasePreRender, smoothingPriority, func(float64) { s.drawCorrections() })
}

// stepIfStopped keeps the steps going in real time while the game runs none, since the room does not stop.
func (s *System) stepIfStopped(frameSeconds float64) {
	if !s.isPlaying() || !s.host.Paused() && s.host.TimeScale() != 0 {
		return
	}
	owed := &s.session.hands.owedSeconds
	*owed += frameSeconds
	for *owed >= pack.FixedStep {
		*owed -= pack.FixedStep
		s.step()
	}
	s.notePresent()
}

// step sends the input of a fixed step, and predicts what the room will make of it.
func (s *System) step() {
	if !s.isPlaying() {
		return
	}
	defer s.notePresent()
	s.sendInput()
	entities := s.predicted()
	s.correct(entities, s.session.hands.step-1)
	if s.session.hands.step-s.firstUnplayedStep() < maxStepsAhead {
		s.predict(entities, s.session.hands.step, false)
	}
}

// predicted lists the entities that are predicted, in the order of the room's ids. One that the newest patch has taken from the
// client, or will have made anew, waits for the picture to get there.
func (s *System) predicted() (ids []uint64) {
	for e, row := range s.replicas.query.All() {
		id := uint64(row.A.ID)
		if !row.A.isPredicted(s.Seat()) || s.replicas.byID[id] != e {
			continue
		}
		newest := s.session.playback.newest.view.Find(id)
		if newest != nil && ownerOf(newest) == s.Seat() && s.replicas.canShow(row.A, newest) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

func (s *System) predict(ids []uint64, step int, again bool) {
	if len(ids) == 0 || !s.isPlaying() { // a predictor may have left the room
		return
	}
	in := s.session.hands.controlsAt(step).Named(s.session.link.welcome.Actions)
	in.Again = again
	for _, id := range ids {
		e := s.replicas.byID[id]
		if replica := s.replicas.store.Get(e); replica != nil && replica.isPredicted(s.Seat()) {
			replica.isAhead = true
			predicting.EmitTo(s.host, e, in)
		}
	}
}

// firstUnplayedStep returns the first whose input the newest patch had not had.
func (s *System) firstUnplayedStep() int {
	first := s.session.playback.newest.step + 1
	if len(s.session.hands.sent) > 0 {
		first = max(first, s.session.hands.sent[0].Step)
	}
	return first
}

// correct puts the predicted entities back as the newest patch has them, and runs the steps since then again, up to lastStep.
func (s *System) correct(ids []uint64, lastStep int) {
	if !s.session.hands.mustCorrect {
		return
	}
	s.session.hands.mustCorrect = false
	newest := s.session.playback.newest.view
	shownAt := map[uint64]pack.Vec{} // of those whose corrections are to be smoothed
	for _, id := range ids {
		e := s.replicas.byID[id]
		replica := s.replicas.store.Get(e)
		if replica == nil {
			continue
		}
		state := newest.Find(id)
		if replica.state.Values[wire.AtSnaps] == state.Values[wire.AtSnaps] {
			shownAt[id] = transform.From(s.host).World(e).Position.Add(replica.offset)
		}
		s.replicas.update(e, state)
	}
	if len(ids) > 0 {
		transform.Rearranged.Emit(s.host, struct{}{})
	}
	first := s.firstUnplayedStep()
	for step := first; step <= min(lastStep, first+maxStepsAhead); step++ {
		s.predict(ids, step, true)
	}
	for _, id := range ids {
		from, isSmoothed := shownAt[id]
		s.startSmoothing(s.replicas.byID[id], from, isSmoothed)
	}
}

// ShownAt returns an entity's place in the world, with what is left of a correction's slide: its own, or an ancestor's.
// Code that draws for a predicted entity takes its place from here.
func (s *System) ShownAt(e ecs.Entity) pack.Vec {
	at := transform.From(s.host).World(e).Position
	for ; e != 0; e = s.host.Parent(e) {
		at = at.Add(s.replicaOrZero(e).offset)
	}
	return at
}

// startSmoothing has a corrected entity drawn where it was, to begin with.
func (s *System) startSmoothing(e ecs.Entity, from pack.Vec, isSmoothed bool) {
	replica := s.replicas.store.Get(e)
	if replica == nil {
		return
	}
	transforms := transform.From(s.host)
	transforms.Snap(e)
	replica.offset = from.Sub(transforms.World(e).Position)
	if !isSmoothed || !(replica.offset.Len() <= maxSmoothed) {
		replica.offset = pack.Vec{}
	}
}

// fadeCorrections shortens what is left of each slide. That is done as a frame starts, so that its scripts see what it will draw.
func (s *System) fadeCorrections(dt float64) {
	const unseen = 0.01 // pixels
	if s.replicas.query.Len() == 0 {
		return
	}
	left := portable.Exp(-dt / smoothingSeconds)
	for _, row := range s.replicas.query.All() {
		row.A.offset = row.A.offset.Scale(left)
		if row.A.offset.Len() < unseen {
			row.A.offset = pack.Vec{}
		}
	}
}

// drawCorrections has each corrected entity drawn where its slide has got to.
func (s *System) drawCorrections() {
	for e, row := range s.replicas.query.All() {
		if row.A.offset != (pack.Vec{}) {
			transform.From(s.host).ShiftDrawn(e, row.A.offset)
		}
	}
}
