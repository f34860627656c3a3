package main

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// session is the game in an engine of its own, and the floor that it was last on.
type session struct {
	*enginetest.Game
	t *testing.T
	g *game
}

var autopilot = jengine.WithPackages(pack.Func(addAutopilot))

// start opens the game at its title.
func start(t *testing.T, more ...jengine.Option) *session {
	t.Helper()
	s := &session{Game: enginetest.Start(t, append(options(), more...)...), t: t}
	floorEntered.On(s.Host, func(g *game) { s.g = g })
	s.Frames(2)
	return s
}

// startOn goes straight to a floor.
func startOn(t *testing.T, r run, more ...jengine.Option) *session {
	t.Helper()
	s := start(t, more...)
	s.Report(pack.GoWith(s.Host, "play", r))
	s.ticks(1)
	return s
}

func (s *session) ticks(n int) {
	for range n {
		s.Tick()
	}
}

// until plays until something is so, and fails if that takes more than some seconds.
func (s *session) until(what string, seconds int, done func() bool) {
	s.t.Helper()
	for range 60 * seconds {
		if done() {
			return
		}
		s.Tick()
	}
	s.t.Fatalf("after %d seconds, still waiting in the scene %q for %s", seconds, s.Scene(), what)
}

// enter waits for a scene, and for its transition to end.
func (s *session) enter(scene string) {
	s.t.Helper()
	s.until("the scene "+scene, 5, func() bool { return s.Scene() == scene && s.NextScene() == "" && s.Transition().Covered == 0 })
}

func (s *session) teleport(to pack.Vec) { transform.From(s.Host).Of(s.g.hero.entity).Position = to }
