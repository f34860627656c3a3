package replay_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/replay"
)

// sampleEvents has an event of each kind. testdata/version1.replay holds one a frame, in this order.
func sampleEvents() []input.Event {
	return []input.Event{
		{Kind: input.PadChanged, ID: 2, Value: 1},
		{Kind: input.ButtonChanged, Button: input.StickLeft, ID: 2, Value: 0.5},
		{Kind: input.PointerMoved, Position: pack.V(3, 4.5)},
		{Kind: input.WheelTurned, Position: pack.V(0, -1)},
		{Kind: input.TextTyped, Text: "é\n"},
		{Kind: input.TouchChanged, ID: -7, Value: 1, Position: pack.V(8, 9)},
	}
}

// sampleGame has each kind of part that is hashed, and each kind of value.
func sampleGame(fetch func() [][]byte, events *[]input.Event, heard *[]string) pack.Package {
	type crate struct {
		Weight float64
		Open   bool
		Label  string
		Slots  []int
	}
	return pack.Func(func(h *pack.Host) error {
		pack.Register(h, pack.Component[crate]{Key: "crate"})
		e := h.Spawn(pack.Name("Crate"), pack.Tags("wood"), pack.With(crate{Label: "tea"}), pack.Child(pack.Name("Lid")))
		replay.Watch(h, "heard", func() []string { return *heard })
		pack.Update.On(h, func(dt float64) {
			c := ecs.Get[crate](h.World(), e)
			c.Weight, c.Open, c.Slots = dt, !c.Open, append(c.Slots, h.Rand().IntN(9))
			h.Report(h.SetCustom(e, "Notes", "last", map[string]any{"frame": h.Frame(), "open": c.Open}))
			for _, item := range slices.Concat(h.Outside("wire", fetch), h.Outside("wire", fetch)) {
				*heard = append(*heard, fmt.Sprint(h.Frame(), ":", string(item)))
			}
		})
		pack.Init.On(h, func(struct{}) { // after the player's listener
			input.Latching.On(h, func(latched *[]input.Event) { *events = append(*events, *latched...) })
		})
		return nil
	})
}

// The sample has every kind of record. Later releases must play it as it stands: do not record it again.
func TestVersion1StillPlays(t *testing.T) {
	t.Parallel()
	r, err := replay.Open("testdata/version1.replay")
	must(t, err)
	if r.Seed != 1<<63+5 || r.Game != "Sample" || r.Frames != 6 || r.CutOff {
		t.Fatalf("%+v", r)
	}
	var events []input.Event
	var heard []string
	h, err := pack.NewHost(pack.Config{Seed: r.Seed, Packages: []pack.Package{input.New(), replay.Play(r), sampleGame(nil, &events, &heard)}})
	must(t, err)
	defer h.Close()
	must(t, replay.From(h).Run(t.Context(), nil))
	must(t, h.Err())
	if !slices.Equal(events, sampleEvents()) || !slices.Equal(heard, []string{"0:a", "0:", "2:b"}) || h.Time() != 21.0/64 {
		t.Errorf("after %v seconds: %+v, %q", h.Time(), events, heard)
	}
}
