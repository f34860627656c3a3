// Package part holds what the stock packages' components have in common.
package part

import (
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Use calls use with a component that the entity must have.
func Use[T any](h *pack.Host, e ecs.Entity, use func(*T)) error {
	c, err := pack.Need[T](h, e)
	if err == nil {
		use(c)
	}
	return err
}

// NotNegative refuses a number that is below zero, or NaN.
func NotNegative(name string, value float64) error {
	if !(value >= 0) {
		return fmt.Errorf("%s must be 0 or more, not %g", name, value)
	}
	return nil
}
