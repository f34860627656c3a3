package main

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/transform"
)

// click clicks the middle of a balloon, and runs some frames.
func click(h *pack.Host, balloon string, frames int) {
	input.From(h).Click(transform.From(h).Of(h.Find(balloon)).Position)
	for range frames {
		h.Step(pack.FixedStep)
	}
}

func wantScore(t *testing.T, h *pack.Host, points, pieces float64) {
	t.Helper()
	for call, want := range map[string]float64{"Score.points": points, "Score.pieces": pieces} {
		if got, err := h.Registry().Call(call); got != want || err != nil {
			t.Errorf("%s gives %v and %v, want %v", call, got, err, want)
		}
	}
}

func TestPoppingBalloonsScoresAndThrowsConfetti(t *testing.T) {
	g := enginetest.Start(t, options()...)
	g.Frames(2)
	click(g.Host, "Blue", 10)
	wantScore(t, g.Host, 2, 40)
	click(g.Host, "Blue", 1) // it has not grown back yet
	click(g.Host, "Gold", 1) // worth 100 pieces, which is more than the setting allows
	wantScore(t, g.Host, 7, 110)
	if pieces := len(g.Tagged("confetti")); pieces != 110 {
		t.Errorf("%d pieces are in the air", pieces)
	}

	g.Frames(140)
	if pieces := len(g.Tagged("confetti")); pieces != 0 {
		t.Errorf("%d pieces are left", pieces)
	}
	click(g.Host, "Blue", 1)
	wantScore(t, g.Host, 9, 150)
	g.Call("Scene.go", "main")
	g.Frames(1)
	wantScore(t, g.Host, 0, 0)
}

func TestABalloonBobsAsItsSceneSays(t *testing.T) {
	g := enginetest.Start(t, options()...)
	highest, lowest := 1000.0, 0.0
	for range 160 {
		g.Frames(1)
		y := transform.From(g.Host).Of(g.Find("Gold")).Position.Y
		highest, lowest = min(highest, y), max(lowest, y)
	}
	if highest < 150 || highest > 150.1 || lowest > 194 || lowest < 193.9 {
		t.Errorf("it went from %v to %v, want 22 pixels each side of 172", highest, lowest)
	}
}

func TestThePartyPassesTheSyncTest(t *testing.T) {
	h := jengine.SyncTest(t, 3, options()...).Host()
	click(h, "Pink", 10)
	click(h, "Orange", 100)
	wantScore(t, h, 2, 40)
}
