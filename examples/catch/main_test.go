package main

import (
	"testing"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

func TestAMissEndsTheGame(t *testing.T) {
	eng, err := jengine.New(options()...) // no window opens until Run
	if err != nil {
		t.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()

	input.From(h).Press(input.Left)
	for range 20 * 60 {
		eng.Step(pack.FixedStep)
	}
	if h.Scene() != "over" || h.Err() != nil {
		t.Fatalf("in scene %q, with errors: %v", h.Scene(), h.Err())
	}
}
