package script

import "fmt"

// Func is a script's function, held by Go. [Call] is the typed way to call it.
type Func interface {
	// Invoke calls the function and returns its first result. args is not kept.
	Invoke(args []Value) (Value, error)
	// Bind returns a function that passes first ahead of its arguments, and whose result is dropped.
	// It suits a function called every frame: first is converted only once.
	Bind(first Value) Func
	// Owner returns the instance that was running when Go was given the function, or nil.
	Owner() Instance
	// Opaque marks the function as a handle, which crosses inside data without being copied.
	Opaque()
}

// Call calls a script's function and decodes its result strictly. Use any for R to accept whatever comes.
func Call[R any](fn Func, args ...any) (result R, err error) {
	if fn == nil {
		return result, ErrUndefined
	}
	values := make([]Value, len(args))
	for i, arg := range args {
		if values[i], err = ValueOf(arg); err != nil {
			return result, fmt.Errorf("argument %d: %w", i+1, err)
		}
	}
	value, err := fn.Invoke(values)
	if err != nil {
		return result, err
	}
	if err := Decode(value.Plain(), &result); err != nil {
		return result, fmt.Errorf("result: %w", err)
	}
	return result, nil
}
