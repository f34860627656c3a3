// Package script lets Lua and JavaScript call a Go program through one registry of commands and
// queries. It needs no engine.
//
//   - Offer functions: [NewRegistry], [Registry.Package], [Command2], [Query1] and their siblings.
//   - Run scripts: open a [Backend] (script/lua, script/js or script/ts) on the registry, then [VM].Load.
//   - Call a script's function: [VM].Global, and [Call] or [Do].
//   - Run one source many times, each with its own variables: [VM].Compile.
//   - Set limits, output, modules and random numbers: [Option].
//   - Reload on save: script/watch. Describe the registry to editors: script/typings.
//   - Write a backend: [Backend], script/vmkit for its shared parts, and script/scripttest to test it.
//   - Convert plain data: [Decode], [DecodeKnown], [Encode]. Say where it is wrong: script/plaindata.
//   - Call a command yourself: [Registry.Call], [Registry.CallJSON].
//
// A command changes things and returns nothing; a query returns a value. Both run at once.
//
// # Values
//
// Arguments and results may be booleans, numbers, strings, and slices, maps, structs and pointers of
// them. They cross as copies. A struct field goes by its json tag, or else by its name in snake_case.
// Arguments are decoded strictly: an unknown field, a fraction for an integer, a number out of range,
// NaN and infinity are all errors. A parameter of type [Func] takes a script's function. One of type
// any takes plain data: nil, bool, float64, string, []any, map[string]any or a Func.
//
// A type can choose its own form with the methods MarshalData() (any, error) and UnmarshalData(any) error,
// or through [encoding.TextMarshaler] and [encoding.TextUnmarshaler]. A string type with a method
// Enum() []string takes only those values, or the empty string.
package script

//go:generate go run ../cmd/internal/arity -min 0 -max 6 register.tmpl
