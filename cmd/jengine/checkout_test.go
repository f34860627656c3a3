//go:build e2e

package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestNewFoldersRunAtOnceFromACheckout(t *testing.T) {
	t.Setenv("GOWORK", "")
	root := t.TempDir()
	game, library := filepath.Join(root, "ts game"), filepath.Join(root, "cool-fx")

	wantRun(t, 0, "Run there:\n  go test .", "package", "new", library)
	if out := execute(t, library, "go", "test", "-v", "-vet=off", "."); !strings.Contains(out, "--- PASS") {
		t.Error(out)
	}

	wantRun(t, 0, "Run there:\n  go run .", "new", game, "-lang", "ts")
	if out := execute(t, game, "go", "test", "-v", "-vet=off", "."); !strings.Contains(out, "coins: 1\n--- PASS") {
		t.Error(out)
	}
	wantRun(t, 0, "Wrote", "typings", game)
	wantText(t, filepath.Join(game, "typings", typeScriptFile), "window_set_title") // an opt-in package, from the workspace's other module
	execute(t, game, "npm", "exec", "--yes", "--package=typescript@7.0.2", "--", "tsc")
}
