package pack

import (
	"context"
	"reflect"
)

// resource is a value that a package has provided.
type resource struct {
	value    any
	provider string
}

// Provide publishes a value under the type T, which may be an interface. Two of one type is an error.
func Provide[T any](h *Host, value T) { h.provide(reflect.TypeFor[T](), value) }

func (h *Host) provide(key reflect.Type, value any) {
	if first, taken := h.resources[key]; taken {
		h.failRegistration("a %s is already provided by %s", key, first.provider)
		return
	}
	h.resources[key] = resource{value, h.owner.label}
}

// Get returns the resource of type T, or the zero value (nil for a pointer or an interface) if no package
// provides one. That is ordinary: a system that needs it should then do nothing.
func Get[T any](h *Host) T {
	value, _ := h.resources[reflect.TypeFor[T]()].value.(T)
	return value
}

// Driver is the resource of a package that owns the main loop, as a window does.
type Driver interface {
	// Drive calls step once a frame with the seconds that have passed, until step returns false,
	// ctx ends or the player closes the game.
	Drive(ctx context.Context, step func(dt float64) bool) error
}
