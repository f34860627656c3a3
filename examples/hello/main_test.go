package main

import (
	"testing"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/transform"
)

func TestTheBallMovesUnderTheSyncTest(t *testing.T) {
	h := jengine.SyncTest(t, 1, jengine.WithScene("play", play)).Host()
	input.From(h).Press(input.Right)
	for range 30 {
		h.Step(pack.FixedStep)
	}
	ball := h.World().Entities()[1]
	if at := transform.From(h).Of(ball).Position; at.Sub(pack.V(440, 180)).Len() > 1e-6 {
		t.Errorf("after half a second the ball is at %v", at)
	}
}
