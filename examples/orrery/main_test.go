package main

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/transform"
)

func TestTheOrbitsPassTheSyncTest(t *testing.T) { jengine.SyncTest(t, 150, options()...) }

func TestMoonsKeepToTheirPlanets(t *testing.T) {
	g := enginetest.Start(t, options()...)
	g.Frames(150)
	place := transform.From(g.Host).World
	if gap := place(g.Find("Pearl")).Position.Sub(place(g.Find("Marina")).Position).Len(); gap < 19.999 || gap > 20.001 {
		t.Errorf("the moon is %v from its planet", gap)
	}
	if laps := g.Call("entity_get_custom", g.Find("Marina"), "Orbit", "laps"); laps != 1.0 {
		t.Errorf("the planet has made %v laps", laps)
	}
}
