// Package colyseustest has the tests that need a real Colyseus server: that of examples/colyseus-adapter.js, and the benchmarks
// that set net/server beside it. They need the build tag e2e, and install Colyseus with npm into a temporary folder.
// docs/performance.md has the benchmarks' command and figures.
package colyseustest
