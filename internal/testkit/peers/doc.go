// Package peers measures jengine against other libraries. It is a module of its own, so that no game depends on them.
// Run its benchmarks from this folder: docs/performance.md has the commands and the figures.
package peers
