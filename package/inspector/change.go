package inspector

import (
	"errors"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// This file keeps the page from spoiling a replay, or a recording unnoticed.

var errReplaying = errors.New("a replay cannot be changed")

// asChange returns fn with [Inspector.beginChange] before it.
func asChange[Request any](in *Inspector, fn func(Request) (struct{}, error)) func(Request) (struct{}, error) {
	return func(request Request) (struct{}, error) {
		if err := in.beginChange(); err != nil {
			return struct{}{}, err
		}
		return fn(request)
	}
}

// beginChange comes before whatever changes the game. It refuses in a replay, and warns once if the run is being recorded.
func (in *Inspector) beginChange() error {
	h := in.host
	if h.Replaying() {
		return errReplaying
	}
	if pack.Get[pack.Tape](h) != nil && !in.hasWarned {
		in.hasWarned = true
		h.Logger().Warn("the recording holds nothing that is done in the inspector, so this run may not replay")
	}
	return nil
}

// isCommand reports whether a name is that of a command. A query is taken to change nothing.
func (in *Inspector) isCommand(name string) bool {
	f := in.findFunction(name)
	return f != nil && f.Result == nil
}

// findFunction returns the function with a flat name or one such as "Entity.get", or nil.
func (in *Inspector) findFunction(name string) *script.GoFunc {
	functions := in.host.Registry().GoFuncs()
	i := slices.IndexFunc(functions, func(f *script.GoFunc) bool { return f.Name == name || f.String() == name })
	if i < 0 {
		return nil
	}
	return functions[i]
}
