// Package surface holds the engine to the names that no compiler checks: script calls and their flat names, scripts'
// globals, component keys and fields, bags, settings and flags.
//
// Its test lists facts about them, one to a line, and fails if one in testdata/released.txt is no longer true. Each fact
// is worded so that adding something never makes it false. A second test makes sure that a built-in's name which is not
// in that file gives way to a user's own.
//
// At a release, and only then, write the file again:
//
//	go test ./internal/testkit/surface -record
package surface
