package physics

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// withComponent calls use with a component that the entity must have, or returns an error that says which is missing.
func withComponent[T any](h *pack.Host, e ecs.Entity, use func(*T)) error {
	component, err := pack.Need[T](h, e)
	if err != nil {
		return err
	}
	use(component)
	return nil
}
