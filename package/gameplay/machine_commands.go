package gameplay

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

func (s *System) registerMachineCommands() {
	h := s.host
	p := h.Commands().Namespace("Machine", "machine_")
	script.Command2(p, "set_state(e, state)", "Leaves the entity's state and enters another.", s.SetState)
	script.Query1(p, "state(e)", "The entity's state.", func(e ecs.Entity) (string, error) {
		_, err := pack.Need[Machine](h, e)
		return s.State(e), err
	})
	script.Query1(p, "time_in_state(e)", "The seconds since the entity entered its state.",
		func(e ecs.Entity) (float64, error) { return s.TimeInState(e), nil })
	script.Command3(p, "on_enter(e, state, fn)", "Calls fn(e) each time the entity enters a state.",
		s.onStateCommand(func(o *OnState, call func(...any)) { o.Enter = func(e ecs.Entity) { call(e) } }))
	script.Command3(p, "on_update(e, state, fn)", "Calls fn(e, dt) each frame that the entity is in a state.",
		s.onStateCommand(func(o *OnState, call func(...any)) { o.Update = func(e ecs.Entity, dt float64) { call(e, dt) } }))
	script.Command3(p, "on_leave(e, state, fn)", "Calls fn(e) each time the entity leaves a state.",
		s.onStateCommand(func(o *OnState, call func(...any)) { o.Leave = func(e ecs.Entity) { call(e) } }))
}

// onStateCommand returns a script command, such as on_enter(e, state, fn), that listens to one state of an entity.
// setCallback picks the field of the OnState that calls the script's function.
func (s *System) onStateCommand(setCallback func(o *OnState, call func(...any))) func(ecs.Entity, string, script.Func) error {
	return func(e ecs.Entity, state string, fn script.Func) error {
		m, err := pack.Need[Machine](s.host, e)
		if err != nil {
			return err
		}
		if err := m.checkState(state); err != nil {
			return err
		}
		owner, call := s.host.Callback(fn)
		onState := OnState{Name: state}
		setCallback(&onState, call)
		onState.listen(owner, e)
		return nil
	}
}
