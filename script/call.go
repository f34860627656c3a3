package script

import "fmt"

// Func is a script's function, held by Go. [Call] and [Do] are the typed ways to call it.
type Func interface {
	// Invoke calls the function and sets *result to its first result. If result is nil, whatever it returns
	// is dropped unread. Neither is kept.
	Invoke(args []Value, result *Value) error
	// Bind returns a function that passes first ahead of its arguments.
	// It suits a function called every frame: first is converted only once.
	Bind(first Value) Func
	// Owner returns the instance that was running when Go was given the function, or nil.
	Owner() Instance
	// Opaque marks the function as a handle, which crosses inside data without being copied.
	Opaque()
}

// Call calls a script's function and decodes its result strictly. Use any for R to accept any plain data.
func Call[R any](fn Func, args ...any) (result R, err error) {
	var value Value
	if err := invoke(fn, args, &value); err != nil {
		return result, err
	}
	if err := Decode(value.Plain(), &result); err != nil {
		return result, fmt.Errorf("result: %w", err)
	}
	return result, nil
}

// Do calls a script's function and ignores its result, which may be something that Go cannot take. It suits a listener.
func Do(fn Func, args ...any) error { return invoke(fn, args, nil) }

func invoke(fn Func, args []any, result *Value) error {
	if fn == nil {
		return ErrUndefined
	}
	values := make([]Value, len(args))
	for i, arg := range args {
		value, err := ValueOf(arg)
		if err != nil {
			return fmt.Errorf("argument %d: %w", i+1, err)
		}
		values[i] = value
	}
	return fn.Invoke(values, result)
}
