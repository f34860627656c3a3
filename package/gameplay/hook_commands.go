package gameplay

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// listenCommand returns a script command, such as on_hurt(e, fn), that calls fn each time a hook is aimed at e.
// args turns the hook's event into fn's arguments. The entity must have the component C.
func listenCommand[C, T any](h *pack.Host, hook pack.Hook[T], args func(T) []any) func(ecs.Entity, script.Func) error {
	return func(e ecs.Entity, fn script.Func) error {
		if _, err := pack.Need[C](h, e); err != nil {
			return err
		}
		owner, call := h.Callback(fn)
		hook.OnEntity(owner, e, func(event T) { call(args(event)...) })
		return nil
	}
}

// entityArgs is the args of a hook whose event is only the entity.
func entityArgs(e ecs.Entity) []any { return []any{e} }
