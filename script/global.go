package script

import (
	"errors"
	"fmt"
)

// GlobalSetter is an optional interface of a [VM] whose globals Go can set. [SetGlobal] uses it.
type GlobalSetter interface {
	// SetGlobal gives a global a value that every source and instance sees.
	SetGlobal(name string, value Value) error
}

// SetGlobal gives scripts a global variable. The value is converted as an argument is.
func SetGlobal[T any](vm VM, name string, value T) error {
	setter, ok := vm.(GlobalSetter)
	if !ok {
		return fmt.Errorf("the script backend sets no globals: %w", errors.ErrUnsupported)
	}
	if !identifier.MatchString(name) || isKeyword(name) {
		return fmt.Errorf("global %q: that is not a name that a script can write", name)
	}
	converted, err := registryOf(vm).ValueOf(value)
	if err == nil {
		err = setter.SetGlobal(name, converted)
	}
	if err != nil {
		return fmt.Errorf("global %q: %w", name, err)
	}
	return nil
}
