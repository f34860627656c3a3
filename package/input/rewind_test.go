package input_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/script"
)

func TestAFrameThatIsRunAgainSeesTheSameInput(t *testing.T) {
	t.Parallel()
	play := func(checked bool) (seen []string, latchings int) {
		g, in := start(t)
		pack.Keep(g.Host, "seen", &seen)
		look := func(float64) {
			seen = append(seen, fmt.Sprint(in.Down("jump"), in.Pressed("jump"), in.Released("jump"), in.Text(), in.Touches()))
		}
		pack.FixedUpdate.On(g.Host, look)
		pack.Update.On(g.Host, look)
		pack.Update.On(g.Host, func(float64) { in.Type("a") })
		input.Latching.On(g.Host, func(*[]input.Event) { latchings++ })
		if checked {
			g.StartSyncTest()
		}
		dice := rand.New(rand.NewPCG(1, 2))
		var earlier pack.Snapshot
		for frame := range 80 {
			kind := []input.EventKind{input.ButtonChanged, input.TouchChanged}[dice.IntN(2)]
			in.Inject(input.Event{Kind: kind, Button: input.Space, Value: float64(dice.IntN(2))})
			g.Step(2 * dice.Float64() * pack.FixedStep)
			switch frame % 8 {
			case 3:
				g.Report(g.Snapshot(&earlier))
			case 7:
				g.Report(g.Restore(&earlier))
			}
		}
		return seen, latchings
	}
	want, _ := play(false)
	got, latchings := play(true)
	if !slices.Equal(got, want) || latchings != 80 {
		t.Errorf("with %d latchings the game saw\n%q, want\n%q", latchings, got, want)
	}
}

func TestInputCatchesUpWithThePlayerAfterARestore(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	in.Press(input.Space)
	g.Frames(1)
	var jumping pack.Snapshot
	g.Report(g.Snapshot(&jumping))
	in.Release(input.Space)
	in.Press("r")
	in.Inject(input.Event{Kind: input.PointerMoved, Position: pack.V(3, 4)})
	g.Report(in.Bind("jump", "j"))
	g.Frames(1)

	for range 2 {
		g.Report(g.Restore(&jumping))
		if !in.Down("jump") || in.Down("r") {
			t.Fatal("the input was not rewound")
		}
		g.Frames(1)
		if in.Down("jump") || !in.Released("jump") || !in.Down("r") || in.Pressed("r") || in.Pointer() != pack.V(3, 4) {
			t.Fatalf("jump is down: %v, r is down: %v, and pressed: %v", in.Down("jump"), in.Down("r"), in.Pressed("r"))
		}
	}
	g.Report(g.Restore(&jumping))
	in.Release("r")
	in.Press(input.Space)
	g.Frames(1)
	if !in.Released("r") || !in.Pressed("jump") {
		t.Error("what the player did just after a restore was lost")
	}
}

func TestASaveHoldsBindingsButNoKeys(t *testing.T) {
	t.Parallel()
	saving, savedInput := start(t)
	saving.Report(savedInput.Bind("jump", "j"))
	savedInput.Press(input.Left)
	saving.Frames(1)
	save, err := pack.SaveGame(saving.Host)
	saving.Report(err)

	g, in := start(t)
	g.Report(in.Bind("dash", "j"))
	in.Press("j")
	g.Frames(1)
	g.Report(pack.LoadGame(g.Host, save, script.DecodeOptions{}))
	g.Frames(1)
	if !in.Down("jump") || !in.Down("dash") || in.Pressed("jump") || in.Down(input.Left) {
		t.Errorf("jump %v, dash %v, pressed %v, left %v", in.Down("jump"), in.Down("dash"), in.Pressed("jump"), in.Down(input.Left))
	}
}

func TestLoadingAnOldSaveKeepsWhatThePlayerHasChosenSince(t *testing.T) {
	t.Parallel()
	g, in := start(t)
	for action, key := range map[input.Button]input.Button{"jump": "j", "dash": "k", "fire": "f", "swim": "s"} {
		g.Report(in.Bind(action, key))
	}
	g.Frames(1)
	save := g.SaveJSON()
	var before pack.Snapshot
	g.Report(g.Snapshot(&before))

	g.Report(in.Rebind("jump", "k"))
	g.Report(in.LoadBindings(input.SavedBindings{Version: 1, Actions: map[input.Button][]input.Button{"fire": {"g"}, "swim": {"t"}}}))
	g.Report(in.Bind("swim", "u")) // the game's doing, and so a part of what is saved
	want := func(keys string) {
		t.Helper()
		if got := fmt.Sprint(slices.Concat(in.Bindings("jump"), in.Bindings("dash"), in.Bindings("fire"), in.Bindings("swim"))); got != keys {
			t.Errorf("the keys are %s, want %s", got, keys)
		}
	}
	for range 2 {
		g.Report(g.LoadJSON(save))
		want("[k j g s]")
	}
	g.Report(g.Restore(&before))
	want("[j k f s]")
}
