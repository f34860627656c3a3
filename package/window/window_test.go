package window

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

func TestEveryKeyHasAnEbitengineKey(t *testing.T) {
	t.Parallel()
	for _, b := range input.Buttons() {
		device, _, _ := strings.Cut(string(b), "_")
		isKey := device != "mouse" && device != "pad" && device != "stick" && device != "aim"
		if (keysOf(b) != nil) != isKey {
			t.Errorf("%s maps to %v", b, keysOf(b))
		}
	}
}

func TestATapBetweenTicksSendsBothEdges(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	in, space := input.From(g.Host), buttonState{button: input.Space}
	space.send(in, true, true, true)
	g.Frames(1)
	if !in.Pressed(input.Space) || !in.Released(input.Space) || in.Down(input.Space) {
		t.Fatal("the tap was not a press and then a release")
	}
}

func TestPacerHidesJitterAndLosesNoTime(t *testing.T) {
	t.Parallel()
	var p pacer
	now := time.Unix(1, 0)
	p.next(now)
	total := 0.0
	for i := range 600 {
		now = now.Add(time.Second/60 + time.Duration(1-2*(i%2))*time.Millisecond)
		dt := p.next(now)
		if total += dt; dt != pack.FixedStep {
			t.Fatalf("frame %d took %v", i, dt)
		}
	}
	for range 144 {
		now = now.Add(time.Second / 144)
		total += p.next(now)
	}
	if math.Abs(total-11) > 1e-4 {
		t.Fatalf("11 seconds were counted as %v", total)
	}
}

func TestTheTitleIsOneLineOfValidText(t *testing.T) {
	t.Parallel()
	w := From(enginetest.Start(t, jengine.WithName("Demo"), jengine.WithPackages(New())).Host)
	for title, want := range map[string]string{"": "Demo", "a\x00b\nc\xff": "a b c\ufffd"} {
		if w.SetTitle(title); w.shownTitle() != want {
			t.Errorf("%q is shown as %q, want %q", title, w.shownTitle(), want)
		}
	}
}
