// Package surface holds the engine to the names that no compiler checks: script calls and their flat names, scripts'
// globals, component keys and fields, bags, settings and flags.
//
// Its test lists facts about them, one to a line, and fails if one that a release has recorded in testdata is no longer true.
// Each fact is worded so that adding something never makes it false. A second test makes sure that a name which is added
// to the core or to a released package gives way to a user's own.
//
// At a release, and only then, record the facts that are new, in a file that is named for pack.Version:
//
//	go test ./internal/testkit/surface -record
package surface
