package pack_test

import (
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
)

const stoppedWarning = "was entered with game time stopped"

func firstAndNext(t *testing.T, enterNext func(h *pack.Host)) *enginetest.Game {
	t.Helper()
	g := enginetest.Start(t,
		jengine.WithScene("first", func(*pack.Host) error { return nil }),
		jengine.WithScene("next", func(h *pack.Host) error {
			enterNext(h)
			return nil
		}))
	g.Frames(1)
	return g
}

func TestASceneEnteredInAPauseStaysPausedAndWarnsOnce(t *testing.T) {
	t.Parallel()
	g := firstAndNext(t, func(*pack.Host) {})
	g.SetPaused(true)
	for range 2 {
		g.Call("Scene.go", "next")
		g.Frames(1)
	}
	if warnings := strings.Count(g.Logged.String(), stoppedWarning); !g.Paused() || warnings != 1 {
		t.Errorf("paused: %v, with %d warnings", g.Paused(), warnings)
	}
}

func TestASceneThatMindsThePauseItselfIsNotWarnedOf(t *testing.T) {
	t.Parallel()
	g := firstAndNext(t, func(h *pack.Host) { h.SetPaused(!h.Paused()) })
	for range 2 {
		g.Call("Scene.go", "next")
		g.Frames(1)
	}
	if strings.Contains(g.Logged.String(), stoppedWarning) {
		t.Error(g.Logged.String())
	}
}

func TestResetTimeStartsTheNextSceneAtFullSpeed(t *testing.T) {
	t.Parallel()
	scaleOnEntry := 0.0
	g := firstAndNext(t, func(h *pack.Host) { scaleOnEntry = h.TimeScale() })
	g.SetPaused(true)
	g.SetTimeScale(0.25)
	g.Call("Scene.go", "next", nil, map[string]any{"reset_time": true})
	if err := g.LoadJSON(g.SaveJSON()); err != nil || !g.Paused() {
		t.Fatalf("before the switch, paused: %v, %v", g.Paused(), err)
	}
	g.Frames(1)
	if g.Paused() || scaleOnEntry != 1 || strings.Contains(g.Logged.String(), stoppedWarning) {
		t.Errorf("paused: %v, at a scale of %v; logged %q", g.Paused(), scaleOnEntry, g.Logged.String())
	}
}
