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

// RegistryUser is an optional interface of a [VM] and of its [Func]s. Through it, [Call] and its siblings convert values
// as the registry says: with its objects, its hooks and [WithRichValues].
type RegistryUser interface {
	// Registry returns the registry that the VM was opened on.
	Registry() *Registry
}

// plainRegistry converts values for a VM that does not say what its registry is. Nothing is ever registered in it.
var plainRegistry = NewRegistry()

// registryOf returns the registry of a VM or a Func.
func registryOf[T any](user T) *Registry {
	if user, ok := any(user).(RegistryUser); ok {
		return user.Registry()
	}
	return plainRegistry
}

// Call calls a script's function and decodes its result strictly. Use any for R to accept any plain data.
// It does not wait for async work: [CallContext] does.
func Call[R any](fn Func, args ...any) (result R, err error) {
	var value Value
	if err := invoke(fn, args, &value); err != nil {
		return result, err
	}
	return decodeResult[R](registryOf(fn), value)
}

// Do calls a script's function and ignores its result, which may be something that Go cannot take. It suits a listener.
func Do(fn Func, args ...any) error { return invoke(fn, args, nil) }

func invoke(fn Func, args []any, result *Value) error {
	values, err := argumentsFor(fn, args)
	if err != nil {
		return err
	}
	return fn.Invoke(values, result)
}

// argumentsFor converts the arguments of a call to fn, which may be nil.
func argumentsFor(fn Func, args []any) ([]Value, error) {
	if fn == nil {
		return nil, ErrUndefined
	}
	registry := registryOf(fn)
	values := make([]Value, len(args))
	for i, arg := range args {
		value, err := registry.ValueOf(arg)
		if err != nil {
			return nil, fmt.Errorf("argument %d: %w", i+1, err)
		}
		values[i] = value
	}
	return values, nil
}

func decodeResult[R any](registry *Registry, value Value) (result R, err error) {
	if asIs, ok := any(&result).(*Value); ok {
		*asIs = value
		return result, nil
	}
	if err := registry.codec.Decode(value.Plain(), &result); err != nil {
		return result, fmt.Errorf("result: %w", err)
	}
	return result, nil
}
