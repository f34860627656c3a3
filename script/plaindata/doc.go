// Package plaindata reads what people write in files and scripts, and says exactly where it is wrong. With it, your
// package's errors name the file, line, field and likely fix, as the built-ins' do.
//
// Plain data is what JSON and every script language can hold: nil, bool, float64, string, []any and map[string]any.
// A file may also give int64 and uint64, for an integer that a float64 cannot hold. script.Decode turns plain data into
// typed Go values, and script.Encode does the reverse.
//
//   - Read a file as people save it: [ReadFile], [CleanPath], [Text], [ReadJSON], [ReadJSONLazily], [ParseJSON].
//   - Say what is wrong: [Mismatch], [NotNegative], and [Hint] for "did you mean".
//   - Say where: [At] adds a field to an error's path, and [JSONFile.Locate] turns the path into a line and column.
//     For a format of your own, [PathOf] gives the path.
//   - Give a type a plain form of its own: [Marshaler], [Unmarshaler], [Enum].
//   - See a struct as files and scripts do: [Fields], [MapstructureFields], [FieldByKey].
//   - Remember which keys a script wrote as numbers: [NumberKeys].
//
// Nothing here depends on an engine, and all of it may be called from any goroutine.
package plaindata
