//go:build e2e

package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestThePartysTypeScriptFitsItsTypings(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "party")
	must(t, os.CopyFS(dir, os.DirFS("../../examples/party")))
	wantRun(t, 0, "Wrote", "typings", dir)
	execute(t, dir, "npm", "exec", "--yes", "--package=typescript@7.0.2", "--", "tsc")
}
