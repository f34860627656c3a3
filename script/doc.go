// Package script lets Lua, JavaScript and TypeScript call a Go program through one registry of commands and
// queries. It needs no engine. docs/embedding.md is its manual, and examples/service a whole program.
//
// To give scripts something:
//
//   - Functions, which may be async or variadic: [NewRegistry], [Registry.Package], [Command2], [Query1] and their siblings.
//   - A Go object with methods: [Object], [Property].
//   - Fixed values: [Constant], [Enum]. A value for one VM: [SetGlobal].
//   - Bytes, large integers, times and JSON: [WithRichValues]. Large data with no copy: [ReadOnlySlice], [ReadOnlyMap].
//   - An error to branch on: [Coded], [CodeOf].
//
// To run them:
//
//   - Load a source: open a [Backend] (script/lua, script/js or script/ts) on the registry, then [LoadContext] or [VM].Load.
//   - Call a script's function: [VM].Global, and [CallContext] or [DoContext]; with no context, [Call] or [Do].
//   - Call from many goroutines, and swap the sources: script/pool. Hear of saved files: script/watch.
//   - Evaluate a rule over a struct: [CompileExpression].
//   - Run one source many times, each with its own variables: [VM].Compile. Rewind a VM: [Snapshotter].
//   - Limit them: [WithTimeout], [WithBudget], [WithMaxMemory], [WithFrozenLibraries].
//   - Set output, modules and random numbers: [Option].
//
// And beside that:
//
//   - Describe the registry to editors: script/typings. Make a REPL: [Evaluate]. Find slow lines: script/profile.
//   - Decode with your mapstructure hooks: [WithDecodeHooks].
//   - Convert plain data: [Decode], [DecodeWith], [Encode]. Say where it is wrong: script/plaindata.
//   - Call a command yourself: [Registry.Call], [Registry.CallJSON].
//   - Write a backend: [Backend], script/vmkit for its shared parts, and script/scripttest to test it.
//
// A command changes things and returns nothing; a query returns a value. Both run at once, unless they are async.
//
// # Values
//
// Arguments and results may be booleans, numbers, strings, and slices, maps, structs and pointers of
// them. They cross as copies. A struct field goes by its json tag, or else by its name in snake_case.
// Arguments are decoded strictly: an unknown field, a fraction for an integer, a number out of range,
// NaN and infinity are all errors. A parameter of type [Func] takes a script's function. One of type
// any takes plain data: nil, bool, float64, string, []any, map[string]any, a Func, and the others that
// [Value.Plain] lists.
//
// A type can choose its own form with the methods MarshalData() (any, error) and UnmarshalData(any) error,
// or through [encoding.TextMarshaler] and [encoding.TextUnmarshaler]. A string type with a method
// Enum() []string takes only those values, or the empty string. A struct that embeds a pointer to a type with its own form
// takes on that form, and cannot be read while the pointer is nil: give that field a name.
package script

//go:generate go run ../cmd/internal/arity -min 0 -max 6 register.tmpl
