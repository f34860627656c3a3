package script

import (
	"github.com/mitchellh/mapstructure"
)

// RegistryOption says how a registry's values cross between Go and scripts.
type RegistryOption func(*Registry)

// NewRegistryWith is [NewRegistry] with options.
func NewRegistryWith(opts ...RegistryOption) *Registry {
	r := NewRegistry()
	for _, opt := range opts {
		opt(r)
	}
	return r
}

// WithRichValues lets the values that services have cross as what they are:
//
//	Go                            Lua                        JavaScript
//	[]byte                        string                     Uint8Array
//	an integer past 2^53          an exact integer object    BigInt
//	time.Time                     seconds since 1970         Date
//	time.Duration                 seconds                    seconds
//	a map with integer keys       a table with number keys   an object
//	json.RawMessage, MarshalJSON  what the JSON says         what the JSON says
//
// The fields of a struct that is given to a script then go by their mapstructure tags too. Without the option, bytes are
// a list of numbers, a time is RFC 3339 text, a duration is nanoseconds, and an integer past 2^53 is an error.
func WithRichValues() RegistryOption { return func(r *Registry) { r.codec.Rich = true } }

// WithDecodeHooks passes every argument of a Go function, every result of a script's function, and each value inside them,
// through mapstructure hooks before it is decoded. The hooks run in order. They see every number as a float64, and never
// see nil. They may be called from several goroutines at once.
func WithDecodeHooks(hooks ...mapstructure.DecodeHookFunc) RegistryOption {
	return func(r *Registry) {
		r.errs = append(r.errs, r.codec.AddHooks(hooks))
	}
}

// HasRichValues reports whether the registry was made with [WithRichValues]. A backend then gives Go bytes, times and large
// integers as [Value.Plain] describes.
func (r *Registry) HasRichValues() bool { return r.codec.Rich }
