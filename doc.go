// Package jengine is a 2D game SDK. You write main, and compose an [Engine] from packages:
//
//	eng, err := jengine.New(
//		jengine.WithProject(files),           // any fs.FS; optional
//		jengine.WithScripts(lua.New()),       // or js.New(), both, or none
//		jengine.WithPackages(window.New()),   // leave it out for a server or a test
//	)
//	if err != nil { ... }
//	err = eng.Run(ctx)                        // or eng.Step(dt) from your own loop
//
// [Main] does the same behind a command line. Entities, scenes and hooks are in the package contract
// (import path .../package, Go name pack), and each built-in is a folder below it.
//
// This package links no graphics library and no script VM: only what you import does.
package jengine
