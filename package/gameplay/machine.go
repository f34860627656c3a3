package gameplay

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

// maxStateChangeDepth bounds how deeply listeners of state changes may make further changes, so that two states that
// enter each other give an error and not a stack overflow.
const maxStateChangeDepth = 32

// Machine keeps an entity in one named state at a time. Change it with [System.SetState].
// The first state is entered at the entity's first update, so listeners added as it is made hear of it.
type Machine struct {
	State       string
	Transitions map[string][]string `doc:"For each state, those that may follow it. If empty, any may follow any."`

	entered   string  // the state that listeners last heard of
	leaving   string  // the state that is being left, while its Leave listeners run
	enteredAt float64 // in game time
}

// AddTo makes the component a [pack.Part].
func (m Machine) AddTo(h *pack.Host, e ecs.Entity) {
	// The machine may be a copy of another entity's, whose progress must not carry over.
	m.entered = ""
	m.leaving = ""
	ecs.Set(h.World(), e, m)
}

// StateChange is a step of a [Machine]. From is empty for the first.
type StateChange struct {
	Entity   ecs.Entity
	From, To string
}

var (
	// StateChanged runs when an entity has entered a state, and is aimed at it.
	StateChanged = pack.NewHook[StateChange]("gameplay.StateChanged")

	stateLeft    = pack.NewHook[StateChange]("gameplay.StateLeft")
	stateUpdated = pack.NewHook[stateUpdate]("gameplay.StateUpdated")
)

// stateUpdate tells an entity's listeners of one update, and of the state that the entity is in.
type stateUpdate struct {
	state string
	dt    float64
}

// OnState is a [pack.Part] that says what an entity does in one state of its [Machine]. Any function may be nil.
type OnState struct {
	Name   string
	Enter  func(e ecs.Entity)
	Update func(e ecs.Entity, dt float64)
	Leave  func(e ecs.Entity)
}

// AddTo listens to the entity for as long as it lives.
func (o OnState) AddTo(h *pack.Host, e ecs.Entity) { o.listen(h.For(e), e) }

// listen subscribes the functions that are set to the entity's machine, for as long as h's owner lasts.
func (o OnState) listen(h *pack.Host, e ecs.Entity) {
	if o.Enter != nil {
		StateChanged.OnEntity(h, e, func(c StateChange) {
			if c.To == o.Name {
				o.Enter(e)
			}
		})
	}
	if o.Update != nil {
		stateUpdated.OnEntity(h, e, func(update stateUpdate) {
			if update.state == o.Name {
				o.Update(e, update.dt)
			}
		})
	}
	if o.Leave != nil {
		stateLeft.OnEntity(h, e, func(c StateChange) {
			if c.From == o.Name {
				o.Leave(e)
			}
		})
	}
}

// checkState refuses an empty state, and one that the transitions never mention. With no transitions any name will do.
func (m *Machine) checkState(state string) error {
	if state == "" {
		return errors.New("the state is empty")
	}
	if _, listed := m.Transitions[state]; listed || len(m.Transitions) == 0 {
		return nil
	}
	known := m.knownStates()
	if slices.Contains(known, state) {
		return nil
	}
	return fmt.Errorf("unknown state %q%s", state, plaindata.Hint(state, known))
}

// knownStates lists the states on either side of the transitions, sorted and each once.
func (m *Machine) knownStates() []string {
	states := slices.Collect(maps.Keys(m.Transitions))
	for _, next := range m.Transitions {
		states = append(states, next...)
	}
	slices.Sort(states)
	return slices.Compact(states)
}

// checkTransition refuses a change that the transitions do not list. Entering the first state, for which from is
// empty, and staying in a state are always allowed.
func (m *Machine) checkTransition(from, to string) error {
	if err := m.checkState(to); err != nil {
		return err
	}
	unrestricted := from == "" || from == to || len(m.Transitions) == 0
	if unrestricted || slices.Contains(m.Transitions[from], to) {
		return nil
	}
	return fmt.Errorf("the state %q may not follow %q, which leads to %q", to, from, m.Transitions[from])
}

// State returns the entity's state, or "" if it has no [Machine].
func (s *System) State(e ecs.Entity) string {
	if m := s.machines.Get(e); m != nil {
		return m.State
	}
	return ""
}

// TimeInState returns the seconds since the entity entered its state.
func (s *System) TimeInState(e ecs.Entity) float64 {
	if m := s.machines.Get(e); m != nil && m.entered != "" {
		return s.host.Time() - m.enteredAt
	}
	return 0
}

// SetState leaves the entity's state and enters another, now. Setting the state that it is in does nothing.
func (s *System) SetState(e ecs.Entity, state string) error {
	m, err := pack.Need[Machine](s.host, e)
	if err != nil {
		return err
	}
	if err := m.checkTransition(m.State, state); err != nil {
		return fmt.Errorf("%s: %w", s.host.Describe(e), err)
	}
	return s.enterState(e, m, state)
}

// enterState runs the old state's Leave listeners and then announces the new state, unless that is already entered.
//
// A Leave listener may set yet another state. That inner call takes over: it announces a change from the state being
// left straight to its own, without running the Leave listeners again, and the outer call announces nothing.
func (s *System) enterState(e ecs.Entity, m *Machine, state string) error {
	if m.entered == state {
		return nil
	}
	if s.stateChangeDepth >= maxStateChangeDepth {
		return fmt.Errorf("%s: states change each other more than %d deep", s.host.Describe(e), maxStateChangeDepth)
	}
	s.stateChangeDepth++
	defer func() { s.stateChangeDepth-- }()

	calledWhileLeaving := m.leaving != ""
	change := StateChange{Entity: e, From: cmp.Or(m.leaving, m.entered), To: state}
	m.State = state
	m.entered = state
	m.enteredAt = s.host.Time()
	if change.From != "" && !calledWhileLeaving {
		m.leaving = change.From
		stateLeft.EmitTo(s.host, e, change)
		m = s.machines.Get(e)            // a listener may have removed the component, or moved it in memory
		if m == nil || m.leaving == "" { // it is gone, or an inner call took over
			return nil
		}
	}
	m.leaving = ""
	StateChanged.EmitTo(s.host, e, change)
	return nil
}

func (s *System) installMachine() {
	h := s.host
	s.machines = pack.Register(h, pack.Component[Machine]{
		Key: "machine", Doc: "A state machine.", Default: Machine{State: "idle"},
		OnAdd: func(_ ecs.Entity, m *Machine) error { return m.checkState(m.State) },
		OnChange: func(e ecs.Entity, m *Machine) error {
			if err := m.checkTransition(m.entered, m.State); err != nil {
				return err
			}
			if m.entered == "" { // the first state waits for the entity's first update
				return nil
			}
			return s.enterState(e, m, m.State)
		},
	})
	machines := ecs.NewQuery1[Machine](h.World())
	h.System("machines", pack.PhaseScriptExec, 0, pack.InOrder(h, machines.All(), func(e ecs.Entity, row ecs.Row1[Machine], dt float64) {
		// This enters the first state, or one that Go code wrote straight to the field.
		h.Report(s.enterState(e, row.A, row.A.State))
		stateUpdated.EmitTo(h, e, stateUpdate{state: s.State(e), dt: dt})
	}))
	s.registerMachineCommands()
}
