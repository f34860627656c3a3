// Package enginetest starts engines for this module's tests.
package enginetest

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
)

// Game is an engine under test. An error that it reports fails the test, unless Errors or WantError takes it.
type Game struct {
	*pack.Host
	Output bytes.Buffer // what scripts print
	Logged bytes.Buffer // what the engine logs

	t      testing.TB
	errors []error // reported, and not yet taken by the test
}

// Assets is a project whose assets folder holds these files.
func Assets(files map[string]string) jengine.Option {
	project := fstest.MapFS{"assets/.keep": {}}
	for name, text := range files {
		project["assets/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return jengine.WithProject(project)
}

// Start makes an engine, waits for its loads, and closes it when the test ends. No frame has run yet.
func Start(t testing.TB, opts ...jengine.Option) *Game {
	t.Helper()
	g := &Game{t: t}
	logger := slog.New(slog.NewTextHandler(&g.Logged, nil))
	defaults := []jengine.Option{jengine.WithOutput(&g.Output), jengine.WithLogger(logger)}
	eng, err := jengine.New(append(defaults, opts...)...)
	if err != nil {
		t.Fatal(err)
	}
	g.Host = eng.Host()
	if err := g.Err(); err != nil { // reported while packages were installed, before anything could listen
		g.errors = append(g.errors, err)
	}
	pack.Failed.On(g.Host, func(err error) { g.errors = append(g.errors, err) })
	t.Cleanup(func() {
		eng.Close()
		for _, err := range g.errors {
			t.Errorf("the engine reported: %v", err)
		}
	})
	if err := g.WaitForLoads(t.Context()); err != nil {
		t.Fatal(err)
	}
	return g
}

// Frames runs n frames of one fixed step each.
func (g *Game) Frames(n int) {
	for range n {
		g.Step(pack.FixedStep)
	}
}

// Call runs a command or query as a script would, and fails the test if it fails.
func (g *Game) Call(name string, args ...any) any {
	g.t.Helper()
	result, err := g.Registry().Call(name, args...)
	if err != nil {
		g.t.Fatal(err)
	}
	return result
}

// Errors takes the errors reported so far.
func (g *Game) Errors() []error {
	taken := g.errors
	g.errors = nil
	return taken
}

// WantError takes the errors reported so far. There must be exactly one, and it must hold each of parts.
func (g *Game) WantError(parts ...string) {
	g.t.Helper()
	taken := g.Errors()
	if len(taken) != 1 {
		g.t.Fatalf("want one error with %q, got %v", parts, taken)
	}
	Contains(g.t, taken[0], parts...)
}

// Contains fails the test unless err is an error that holds each of parts.
func Contains(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("want an error with %q, got: %v", part, err)
		}
	}
}
