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

func TestAButtonFollowsItsKeys(t *testing.T) {
	t.Parallel()
	// A key has a letter for each tick: it goes down (d), is held (h), comes up (u), does both (b) or rests (.).
	readings := map[byte]reading{
		'd': {pressed: true, held: true}, 'h': {held: true}, 'u': {released: true}, 'b': {pressed: true, released: true, held: true},
	}
	for _, c := range []struct {
		name, enter, numpad string
		isShortcut          bool
		want                string // the game's presses and releases, with a comma after each tick
	}{
		{name: "a tap between ticks", enter: "b.", numpad: "..", want: "+-,,"},
		{name: "let go and pressed again", enter: "dbhu", numpad: "....", want: "+,-+,,-,"},
		{name: "the other key is let go", enter: "dhhhu", numpad: ".du..", want: "+,,,,-,"},
		{name: "the other key is tapped", enter: "dhhu", numpad: ".b..", want: "+,,,-,"},
		{name: "the other key takes over", enter: "dhu.", numpad: ".dhu", want: "+,,,-,"},
		{name: "both are let go", enter: "du", numpad: "du", want: "+,-,"},
		{name: "a shortcut", enter: "dhu.", numpad: ".b.b", isShortcut: true, want: ",,,,"},
	} {
		g, tick, got := enginetest.Start(t), 0, ""
		input.Latching.On(g.Host, func(events *[]input.Event) {
			for _, event := range *events {
				got += map[float64]string{0: "-", 1: "+"}[event.Value]
			}
			got += ","
		})
		button := buttonState{button: input.Enter}
		for _, letters := range []string{c.enter, c.numpad} {
			button.sources = append(button.sources, source{read: func() reading { return readings[letters[tick]] }})
		}
		for tick = range len(c.enter) {
			button.poll(input.From(g.Host), c.isShortcut)
			g.Frames(1)
		}
		if got != c.want {
			t.Errorf("%s: the game saw %q, want %q", c.name, got, c.want)
		}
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
