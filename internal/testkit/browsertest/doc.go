// Package browsertest runs pages and WebAssembly programs in a headless Chromium, for this module's tests.
// All of it needs the build tag e2e.
//
//	site := browsertest.Wasm(t, "./testdata/game")
//	page := browsertest.Open(t, browsertest.Serve(t, site))
//	page.Wait(`globalThis.score === 3`)
//
// A browser with software graphics runs at a few frames a second: wait on state, never on time.
package browsertest
