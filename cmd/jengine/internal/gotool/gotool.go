// Package gotool runs the go command.
package gotool

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"strings"
)

// Tool is the go command in a folder, with some more environment.
type Tool struct {
	Dir string
	Env []string
}

// Run returns what the command prints, trimmed. An error holds what it printed to standard error.
func (t Tool) Run(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	var stderr bytes.Buffer
	cmd.Dir = t.Dir
	cmd.Stderr = &stderr
	cmd.Env = append(cmd.Environ(), t.Env...)
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %s", args[0], cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return strings.TrimSpace(string(out)), nil
}
