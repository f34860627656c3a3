package main

import (
	"testing"

	"github.com/jengine-go/jengine/examples/internal/touchtest"
	pack "github.com/jengine-go/jengine/package"
)

func TestItIsPlayedByTouchAlone(t *testing.T) {
	p := start(t, controls{})
	left, right := touchtest.Thumbs(t, p.Host)
	touchtest.Screen(t, p.Host, "platformer-title")
	right.Tap(courses()[0].name)
	p.Frames(30)
	if p.Scene() != courses()[0].scene {
		t.Fatalf("a tap on the first course led to %q", p.Scene())
	}

	first := p.at()
	left.HoldAt(pack.V(75, 167)) // the right of the stick
	p.Frames(30)
	right.Hold("Jump")
	p.Frames(10)
	touchtest.Screen(t, p.Host, "platformer-play")
	if moved := p.at().Sub(first); moved.X < 2 || moved.Y > -1 {
		t.Fatalf("with one thumb on the stick and one on Jump, the hero moved by %v", moved)
	}
	left.Lift()
	right.Lift()

	jumped := p.at()
	right.Hold("Rewind")
	p.Frames(20)
	right.Lift()
	if p.at().X > jumped.X-1 {
		t.Fatalf("holding Rewind took the hero from %v to %v", jumped, p.at())
	}
	right.Hold("Jump") // so that the hero is in the air, and would move but for the pause
	p.Frames(5)
	right.Lift()

	right.Tap("Pause")
	held := p.at()
	p.Frames(10)
	touchtest.Screen(t, p.Host, "platformer-pause")
	if p.at() != held || !p.shows("Paused") {
		t.Fatal("the game went on in the pause")
	}
	right.Tap("Resume")
	p.Frames(10)
	if p.at() == held || p.shows("Paused") {
		t.Fatal("the game did not resume")
	}
}
