package swarm

import (
	"fmt"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
)

const (
	// targetPatience is how many seconds a target has to turn up in before the log mentions it.
	targetPatience = 1
	// tagPatience is that for a field's tag. It is longer, since goals such as dropped coins often come late.
	tagPatience = 5
	// mostSubjects bounds the subjects that are remembered, for a game that makes up names without end.
	mostSubjects = 4096
)

// warnings logs what leaves an agent standing or drifting, and is likely to be a mistake. None is an error, since a game
// may mean it. It looks only at what has been added or changed, so a step costs no more. It is not rewound, so nothing
// is said twice.
type warnings struct {
	*System
	changed      []ecs.Entity // in this frame
	known        map[subject]bool
	awaited      []awaited
	warnedOfFall bool
}

// subject is something that is awaited at most once in a scene. So a hero who was there and has died is not missed.
type subject struct {
	name, tag     string
	target, field ecs.Entity
}

// awaited is a subject that has yet to turn up.
type awaited struct {
	hasCome func() bool
	due     float64 // in game time
	message string
}

func installWarnings(s *System) *warnings {
	h := s.host
	w := &warnings{System: s, known: map[subject]bool{}}
	ecs.StoreOf[physics.Body](h.World()).OnAdd(w.noteChanged)
	pack.FrameEnd.On(h, func(float64) { w.review() })
	pack.SceneLeave.On(h, func(string) {
		clear(w.known)
		w.awaited = nil
	})
	return w
}

func (w *warnings) noteChanged(e ecs.Entity) {
	if !w.host.Resuming() { // what a save lacks may have come and gone
		w.changed = append(w.changed, e)
	}
}

func (w *warnings) review() {
	for _, e := range w.changed {
		if a := w.agents.Get(e); a != nil {
			w.reviewTarget(e, a.Target)
			w.reviewBody(e, a)
		}
		if f := w.fields.all.Get(e); f != nil {
			w.reviewTag(e, f.Tag)
			w.reviewPlace(e)
		}
	}
	w.changed = w.changed[:0]
	w.awaited = slices.DeleteFunc(w.awaited, func(a awaited) bool {
		if a.hasCome() {
			return true
		}
		isLate := w.host.Time() >= a.due
		if isLate {
			w.host.Logger().Warn(a.message)
		}
		return isLate
	})
}

// remember notes a subject, and reports whether it is new.
func (w *warnings) remember(s subject) bool {
	if w.known[s] {
		return false
	}
	if len(w.known) == mostSubjects {
		clear(w.known)
	}
	w.known[s] = true
	return true
}

// await logs a message about an entity, unless something comes within some seconds.
func (w *warnings) await(hasCome func() bool, seconds float64, e ecs.Entity, message string) {
	w.awaited = append(w.awaited, awaited{hasCome: hasCome, due: w.host.Time() + seconds, message: w.host.Describe(e) + ": " + message})
}

func (w *warnings) reviewTarget(e ecs.Entity, target pack.Ref) {
	if target.Name != "" && w.remember(subject{name: target.Name}) {
		exists := func() bool { return target.Resolve(w.host) != 0 }
		w.await(exists, targetPatience, e, fmt.Sprintf("its agent's target is %q, and no entity has had that name yet", target.Name))
	}
	if found := target.Resolve(w.host); w.isNowhere(found) && w.remember(subject{target: found}) {
		isPlaced := func() bool { return !w.isNowhere(found) }
		w.await(isPlaced, targetPatience, e, fmt.Sprintf("its agent's target, %s, is nowhere: give that a transform", w.host.Describe(found)))
	}
}

// isNowhere reports whether a target exists, and has neither a place nor a field.
func (w *warnings) isNowhere(target ecs.Entity) bool {
	return w.host.World().Alive(target) && !w.fields.all.Has(target) && !w.fields.hasPlace(target)
}

func (w *warnings) reviewTag(e ecs.Entity, tag string) {
	if tag == "" || !w.remember(subject{tag: tag}) {
		return
	}
	exists := func() bool { return slices.ContainsFunc(w.host.Tagged(tag), w.fields.hasPlace) }
	w.await(exists, tagPatience, e, fmt.Sprintf("its flow_field's tag is %q, and no entity with a transform has had that tag yet", tag))
}

// reviewPlace looks for a field whose goal is its own entity, which is nowhere.
func (w *warnings) reviewPlace(e ecs.Entity) {
	if !w.remember(subject{field: e}) {
		return
	}
	isUsable := func() bool {
		f := w.fields.all.Get(e)
		return f == nil || f.Tag != "" || len(f.Points) > 0 || w.fields.hasPlace(e)
	}
	w.await(isUsable, targetPatience, e, "its flow_field has no goal: give the entity a transform, or the field a tag or points")
}

// reviewBody names the first agent that gravity drags off its way.
func (w *warnings) reviewBody(e ecs.Entity, a *Agent) {
	body := ecs.Get[physics.Body](w.host.World(), e)
	if w.warnedOfFall || a.Fixed || body == nil || !w.falls(e, body) {
		return
	}
	w.warnedOfFall = true
	w.host.Logger().Warn(w.host.Describe(e) + `: gravity drags its agent off its way: make its body weightless, or set "gravity" to [0, 0]`)
}

func (w *warnings) falls(e ecs.Entity, body *physics.Body) bool {
	if body.Weightless || body.GravityScale == 0 || body.Kind == physics.Static || body.Kind == physics.Kinematic {
		return false
	}
	if character := ecs.Get[physics.Character](w.host.World(), e); character != nil && character.TopDown {
		return false
	}
	world := physics.From(w.host)
	return world != nil && world.Gravity() != pack.Vec{}
}
