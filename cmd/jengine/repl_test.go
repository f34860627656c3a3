//go:build e2e

package main

import (
	"os"
	"path/filepath"
	"testing"
)

// It is not parallel, since it replaces standard input.
func TestTheREPLLinksAProjectsOwnPackages(t *testing.T) {
	input := filepath.Join(t.TempDir(), "input")
	writeText(t, input, "local planet = Entity.find_by_name('Marina')\n:step 2\nEntity.get(planet, 'orbit', 'speed')")
	file, err := os.Open(input)
	must(t, err)
	stdin := os.Stdin
	os.Stdin = file
	defer func() {
		os.Stdin = stdin
		must(t, file.Close())
	}()
	wantRun(t, 0, "36\n", "repl", "../../examples/orrery")

	stray := t.TempDir()
	writeText(t, filepath.Join(stray, "project.jengine"), `{"packages": [{"name": "orbit"}]}`)
	wantRun(t, 1, `looking for the Go packages ["orbit"]: the project is in no Go module`, "repl", stray)
}
