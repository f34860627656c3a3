//go:build e2e

package main

import (
	"os/exec"
	"testing"
)

func TestTscAcceptsTheRules(t *testing.T) {
	tsc := exec.CommandContext(t.Context(), "npm", "exec", "--yes", "--package=typescript@7.0.2", "--", "tsc", "--project", "rules")
	if out, err := tsc.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
