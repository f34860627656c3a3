package replay_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/replay"
)

func TestFocusCompositionAndClosingAreReplayedButNoRumble(t *testing.T) {
	t.Parallel()
	var heard []string
	listening := jengine.WithScene("game", func(h *pack.Host) error {
		in := input.From(h)
		input.FocusLost.On(h, func(struct{}) { heard = append(heard, "lost "+in.Composition()) })
		input.FocusGained.On(h, func(struct{}) { h.Report(in.Rumble(input.Rumble{Weak: 1, Seconds: 1})) })
		input.Rumbled.On(h, func(input.PadRumble) { heard = append(heard, "rumble") })
		input.Closing.On(h, func(struct{}) { heard = append(heard, "closing") })
		return nil
	})
	var tape bytes.Buffer
	g := enginetest.Start(t, listening, jengine.WithPackages(replay.Record(&tape)))
	for _, event := range []input.Event{
		{Kind: input.PadChanged, ID: 1, Value: 1}, {Kind: input.CompositionChanged, Text: "にほ"},
		{Kind: input.FocusChanged}, {Kind: input.FocusChanged, Value: 1}, {Kind: input.CloseRequested},
	} {
		input.From(g.Host).Inject(event)
		g.Frames(1)
	}
	if want := []string{"lost にほ", "rumble", "closing"}; !slices.Equal(heard, want) || !g.Quitting() {
		t.Fatalf("the game heard %q, want %q; quitting is %v", heard, want, g.Quitting())
	}
	g.Close()

	heard = nil
	g, player := open(t, tape.Bytes(), listening)
	must(t, player.Run(t.Context(), nil))
	if want := []string{"lost にほ", "closing"}; !slices.Equal(heard, want) || !g.Quitting() {
		t.Errorf("the replay heard %q, want %q; quitting is %v", heard, want, g.Quitting())
	}
}
