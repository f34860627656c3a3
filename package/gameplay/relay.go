package gameplay

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// relay returns a command that passes one entity's events to a script's function. The entity must have a C.
func relay[C, T any](h *pack.Host, hook pack.Hook[T], args func(T) []any) func(ecs.Entity, script.Func) error {
	return func(e ecs.Entity, fn script.Func) error {
		if _, err := pack.Need[C](h, e); err != nil {
			return err
		}
		owner, call := h.Callback(fn)
		hook.OnEntity(owner, e, func(event T) { call(args(event)...) })
		return nil
	}
}

func justEntity(e ecs.Entity) []any { return []any{e} }
