package pack

import (
	"time"

	"github.com/jengine-go/jengine/ecs"
)

// Hook is an event that carries a T. It is only a key: listeners live in each engine, so a hook is declared
// once, as a package-level variable. Listeners run in the order that they were added.
type Hook[T any] struct{ id *hookID }

type hookID struct{ name string }

// NewHook declares a hook. The name is for reports.
func NewHook[T any](name string) Hook[T] { return Hook[T]{&hookID{name}} }

// On calls fn at each emit, until it is cancelled or h's owner ends.
func (k Hook[T]) On(h *Host, fn func(T)) *Listener {
	return h.listen(h.listOf(k.id), k.id.name, 0, fn)
}

// OnEntity is On for only the events that [Hook.EmitTo] aims at e. It also ends when e is destroyed.
func (k Hook[T]) OnEntity(h *Host, e ecs.Entity, fn func(T)) *Listener {
	s := h.scopeOf(e)
	if s.ended {
		return &Listener{}
	}
	if s.targeted == nil {
		s.targeted = map[*hookID]*list{}
	}
	if s.targeted[k.id] == nil {
		s.targeted[k.id] = &list{}
	}
	return h.listen(s.targeted[k.id], k.id.name, 0, fn)
}

// Emit calls the listeners now. One that is added meanwhile waits for the next emit.
func (k Hook[T]) Emit(h *Host, value T) { emit(h.engine, h.hooks[k.id], value) }

// EmitTo calls the entity's listeners, and then those that hear every event.
func (k Hook[T]) EmitTo(h *Host, e ecs.Entity, value T) {
	if s := h.scopes[e]; s != nil {
		emit(h.engine, s.targeted[k.id], value)
	}
	k.Emit(h, value)
}

func (h *Host) listOf(id *hookID) *list {
	l := h.hooks[id]
	if l == nil {
		l = &list{}
		h.hooks[id], h.hookOrder = l, append(h.hookOrder, l)
	}
	return l
}

// The hooks of a frame, in order. Those from BeforeFixedUpdate to AfterUpdate are skipped in a pause.
var (
	// FrameStart carries the frame's real seconds, which ignore pause and time scale.
	FrameStart = NewHook[float64]("FrameStart")
	// BeforeFixedUpdate, FixedUpdate and AfterFixedUpdate run for each fixed step, and carry [FixedStep].
	BeforeFixedUpdate = NewHook[float64]("BeforeFixedUpdate")
	// FixedUpdate is for game code. It follows scripts' fixed_update.
	FixedUpdate = NewHook[float64]("FixedUpdate")
	// AfterFixedUpdate is where physics steps.
	AfterFixedUpdate = NewHook[float64]("AfterFixedUpdate")
	// BeforeUpdate, Update and AfterUpdate carry the frame's seconds of game time.
	BeforeUpdate = NewHook[float64]("BeforeUpdate")
	// Update is for game code. It follows scripts' update, and timers follow it.
	Update = NewHook[float64]("Update")
	// AfterUpdate follows [PhasePostPhysics].
	AfterUpdate = NewHook[float64]("AfterUpdate")
	// PausedUpdate takes the place of all those in a pause, and carries real seconds.
	PausedUpdate = NewHook[float64]("PausedUpdate")
	// Render carries [Host.Alpha].
	Render = NewHook[float64]("Render")
	// FrameEnd carries the frame's real seconds.
	FrameEnd = NewHook[float64]("FrameEnd")
)

// The other hooks.
var (
	// Init runs once, when every package is installed.
	Init = NewHook[struct{}]("Init")
	// Loading carries the share of loads that are done, for each step that waits for them. It may draw.
	Loading = NewHook[float64]("Loading")
	// Loaded runs once, when the loads are done and the first scene is about to start.
	Loaded = NewHook[struct{}]("Loaded")
	// SceneEnter carries the name of a scene whose entities are about to be made.
	SceneEnter = NewHook[string]("SceneEnter")
	// SceneLeave carries the name of a scene whose entities are about to go. It also runs on Close.
	SceneLeave = NewHook[string]("SceneLeave")
	// ObjectAdd follows the OnAdd of an entity's components, for entities made through the host.
	ObjectAdd = NewHook[ecs.Entity]("ObjectAdd")
	// ObjectDestroy runs while the entity is still whole.
	ObjectDestroy = NewHook[ecs.Entity]("ObjectDestroy")
	// Orphaned carries a persistent entity whose parent is about to go with the scene. It is still under that parent.
	Orphaned = NewHook[ecs.Entity]("Orphaned")
	// DebugInspect says whether the debug overlay is now on.
	DebugInspect = NewHook[bool]("DebugInspect")
	// Failed carries each error that is logged. See [Host.Report].
	Failed = NewHook[error]("Failed")
)

// Phase is a point in the frame at which systems run.
type Phase int

// The phases, in order. Those from PhaseScriptExec to PhaseAnimation are skipped in a pause.
const (
	PhasePreUpdate   Phase = iota // after input, before the fixed steps
	PhaseScriptExec               // after updates and timers
	PhasePhysics                  // for reading this frame's simulation
	PhasePostPhysics              // for reacting to contacts
	PhaseAnimation                // after everything has moved
	PhasePreRender                // for work that follows the camera
	PhaseRender
	PhasePostRender
	phaseCount
)

// System runs fn in a phase of every frame, lowest priority first, with the frame's seconds of game time.
func (h *Host) System(name string, phase Phase, priority int, fn func(dt float64)) *Listener {
	if phase < 0 || phase >= phaseCount {
		h.fault("system %s: there is no phase %d", name, phase)
		return &Listener{}
	}
	return h.listen(&h.phases[phase], name, priority, fn)
}

// RunPhase runs one phase's systems, for a test that drives a package without whole frames.
func (h *Host) RunPhase(phase Phase, dt float64) { emit(h.engine, &h.phases[phase], dt) }

// Timing is the time spent in a system, or in one owner's listeners on one hook.
type Timing struct {
	Owner string // "package x" or "scene y"
	Name  string
	Spent time.Duration
}

// Profile starts measuring, and returns the totals so far: subtract an earlier result to get a span's.
// Time in a listener includes that of the hooks it emits.
func (h *Host) Profile() []Timing {
	h.profiling = true
	var timings []Timing
	index := map[[2]string]int{}
	add := func(from *list) {
		for _, l := range from.items {
			key := [2]string{l.by.label, l.name}
			if _, ok := index[key]; !ok {
				index[key], timings = len(timings), append(timings, Timing{Owner: key[0], Name: key[1]})
			}
			timings[index[key]].Spent += l.spent
		}
	}
	for _, l := range h.hookOrder {
		add(l)
	}
	for i := range h.phases {
		add(&h.phases[i])
	}
	return timings
}
