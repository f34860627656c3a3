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

// maxSwitching bounds the state changes made by the listeners of other state changes.
const maxSwitching = 32

// Machine keeps an entity in one named state at a time. Change it with [System.SetState].
// The first state is entered at the entity's first update, so listeners added as it is made hear of it.
type Machine struct {
	State       string
	Transitions map[string][]string `doc:"For each state, those that may follow it. If empty, any may follow any."`

	entered string // the state that listeners last heard of
	left    string // the state that is being left, while its listeners run
	since   float64
}

// AddTo makes the component a [pack.Part].
func (m Machine) AddTo(h *pack.Host, e ecs.Entity) {
	m.entered, m.left = "", "" // it may be a copy of another entity's
	ecs.Set(h.World(), e, m)
}

// StateChange is a step of a [Machine]. From is empty for the first.
type StateChange struct {
	Entity   ecs.Entity
	From, To string
}

var (
	// StateChanged is aimed at an entity that has entered a state.
	StateChanged = pack.NewHook[StateChange]("gameplay.StateChanged")

	stateLeft    = pack.NewHook[StateChange]("gameplay.StateLeft")
	stateUpdated = pack.NewHook[stateTick]("gameplay.StateUpdated")
)

type stateTick struct {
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

func (o OnState) listen(h *pack.Host, e ecs.Entity) {
	if o.Enter != nil {
		StateChanged.OnEntity(h, e, func(c StateChange) {
			if c.To == o.Name {
				o.Enter(e)
			}
		})
	}
	if o.Update != nil {
		stateUpdated.OnEntity(h, e, func(t stateTick) {
			if t.state == o.Name {
				o.Update(e, t.dt)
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

// known refuses a state that the transitions never mention.
func (m *Machine) known(state string) error {
	if state == "" {
		return errors.New("the state is empty")
	}
	if _, listed := m.Transitions[state]; listed || len(m.Transitions) == 0 {
		return nil
	}
	all := slices.Sorted(maps.Keys(m.Transitions))
	for _, from := range all {
		all = append(all, m.Transitions[from]...)
	}
	if slices.Contains(all, state) {
		return nil
	}
	return fmt.Errorf("unknown state %q%s", state, plaindata.Hint(state, slices.Compact(slices.Sorted(slices.Values(all)))))
}

func (m *Machine) allows(from, to string) error {
	if err := m.known(to); err != nil || from == "" || from == to || len(m.Transitions) == 0 {
		return err
	}
	if !slices.Contains(m.Transitions[from], to) {
		return fmt.Errorf("the state %q may not follow %q, which leads to %q", to, from, m.Transitions[from])
	}
	return nil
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
		return s.host.Time() - m.since
	}
	return 0
}

// SetState leaves the entity's state and enters another, now. Setting the state that it is in does nothing.
func (s *System) SetState(e ecs.Entity, state string) error {
	m, err := pack.Need[Machine](s.host, e)
	if err != nil {
		return err
	}
	if err := m.allows(m.State, state); err != nil {
		return fmt.Errorf("%s: %w", s.host.Describe(e), err)
	}
	return s.enter(e, m, state)
}

func (s *System) enter(e ecs.Entity, m *Machine, state string) error {
	if m.entered == state {
		return nil
	}
	if s.switching >= maxSwitching {
		return fmt.Errorf("%s: states change each other more than %d deep", s.host.Describe(e), maxSwitching)
	}
	s.switching++
	defer func() { s.switching-- }()
	change, diverted := StateChange{e, cmp.Or(m.left, m.entered), state}, m.left != ""
	m.State, m.entered, m.since = state, state, s.host.Time()
	if change.From != "" && !diverted {
		m.left = change.From
		stateLeft.EmitTo(s.host, e, change)
		if m = s.machines.Get(e); m == nil || m.left == "" { // a listener has moved on
			return nil
		}
	}
	m.left = ""
	StateChanged.EmitTo(s.host, e, change)
	return nil
}

func (s *System) installMachine() {
	h := s.host
	s.machines = pack.Register(h, pack.Component[Machine]{
		Key: "machine", Doc: "A state machine.", Default: Machine{State: "idle"},
		OnAdd: func(_ ecs.Entity, m *Machine) error { return m.known(m.State) },
		OnChange: func(e ecs.Entity, m *Machine) error {
			if err := m.allows(m.entered, m.State); err != nil || m.entered == "" {
				return err
			}
			return s.enter(e, m, m.State)
		},
	})
	machines := ecs.NewQuery1[Machine](h.World())
	h.System("machines", pack.PhaseScriptExec, 0, func(dt float64) {
		for e, row := range machines.All() {
			h.Report(s.enter(e, row.A, row.A.State))
			stateUpdated.EmitTo(h, e, stateTick{s.State(e), dt})
		}
	})
	s.registerStates()
}
