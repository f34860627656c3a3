package script

// LateBinder is an optional interface of a [VM] that can take what is registered after it was opened. An engine needs that
// for the packages that are written as scripts. The registry must then have no VM on another goroutine.
type LateBinder interface {
	// Bind makes globals of functions and namespaces, as Open did of the others. A namespace's functions are among those
	// that it is given now, or was given before. Under [WithFrozenLibraries] they are frozen too, and none may replace a
	// name that is.
	Bind(functions []*GoFunc, namespaces []Namespace) error
}

// PromiseFunc is an optional interface of a [Func] whose language has promises. An engine uses it where it cannot wait for one.
type PromiseFunc interface {
	// InvokeNow is [Func].Invoke, and also reports whether the function has returned a promise that is still pending.
	InvokeNow(args []Value, result *Value) (isPending bool, err error)
}

// HostedInstance is an optional interface of an [Instance] that Go can reach into. An engine gives scripts their arguments
// through it, and builds their packages and components on it.
type HostedInstance interface {
	Instance
	// SetArgs gives the instance a top-level variable named args. Call it before Run.
	SetArgs(args Value)
	// RunAsModule is Run, and returns what a module with the same source would give to require.
	RunAsModule() (Value, error)

	// State returns the state table itself, and not a copy. It can only be an argument to a function of the same VM.
	State() Value
	// ReadState copies what some text keys lead to from the state table, or all of it for none. A missing key gives nil.
	ReadState(path ...string) (Value, error)
	// WriteState sets the field that one or more text keys lead to. The tables on the way must be there, and stay in place.
	WriteState(path []string, value Value) error
	// TakeState replaces all that the state table holds with what is in that of another instance of the same VM.
	// The table keeps its identity.
	TakeState(from Instance) error
}
