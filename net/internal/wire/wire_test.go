package wire

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	pack "github.com/jengine-go/jengine/package"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func testLayouts() map[int]*Layout {
	place := Part{Key: "transform", Fields: []Field{
		{Path: "position.x", Kind: Number, Precision: 1.0 / 16}, {Path: "position.y", Kind: Number, Precision: 1.0 / 16},
		{Path: "rotation", Kind: Number, Precision: 1.0 / 16},
	}}
	stats := Part{Key: "stats", Fields: []Field{
		{Path: "exact", Kind: Number}, {Path: "cents", Kind: Number, Precision: 0.01}, {Path: "on", Kind: Flag}, {Path: "title", Kind: Text},
	}}
	return map[int]*Layout{0: must(NewLayout(0, []Part{place})), 1: must(NewLayout(1, []Part{place, stats})), 2: must(NewLayout(2, nil))}
}

// changeAtRandom returns a view in which some entities have come, gone, changed their layouts or changed their values.
func changeAtRandom(dice *rand.Rand, from *View, layouts map[int]*Layout) *View {
	numbers := []float64{0, 1, -1, 0.1, 1e300, -1e-300, 1 << 53, -(1 << 53), 1<<53 + 2, 3.14159, 1e15 + 0.5}
	to := &View{}
	for n := range uint64(40) {
		id := 1 + n + n%3<<40*(n/30)
		e := from.Find(id)
		switch roll := dice.IntN(10); {
		case roll == 0 || e == nil && roll > 3:
			continue
		case e == nil || roll == 1:
			layout := layouts[dice.IntN(len(layouts))]
			e = &Entity{ID: id, Layout: layout, Values: make([]Value, len(layout.Fields))}
		}
		e = &Entity{ID: id, Layout: e.Layout, Values: slices.Clone(e.Values)}
		for range dice.IntN(4) {
			at := dice.IntN(len(e.Values))
			if field := &e.Layout.Fields[at]; field.IsText() {
				e.Values[at].Text = strings.Repeat("é\xff", dice.IntN(3))
			} else {
				e.Values[at].Number = field.Round(numbers[dice.IntN(len(numbers))] + float64(dice.IntN(2))*dice.NormFloat64()*100)
			}
		}
		to.Entities = append(to.Entities, e)
	}
	slices.SortFunc(to.Entities, func(a, b *Entity) int { return int(a.ID) - int(b.ID) })
	return to
}

func TestADeltaTurnsOneViewIntoAnother(t *testing.T) {
	dice, layouts := rand.New(rand.NewPCG(1, 2)), testLayouts()
	var sent, got *View
	for round := range 500 {
		next := changeAtRandom(dice, sent, layouts)
		delta, _ := Diff(sent, next)
		got = must(Apply(got, delta, layouts))
		if !slices.EqualFunc(got.All(), next.All(), func(a, b *Entity) bool { return reflect.DeepEqual(a, b) }) {
			t.Fatalf("round %d differs", round)
		}
		sent = next
	}
	if delta, _ := Diff(sent, got); delta != nil {
		t.Errorf("equal views have a delta of %d bytes", len(delta))
	}
}

func TestRounding(t *testing.T) {
	for _, c := range []struct{ precision, number, want float64 }{
		{0.01, 0.0712, 0.07}, {1.0 / 16, 10.04, 10.0625}, {5, 12.6, 15}, {0, 0.1, 0.1}, {0.5, 1e300, 1e300}, {0.1, -0.04, 0},
	} {
		if got := (&Field{Precision: c.precision}).Round(c.number); got != c.want {
			t.Errorf("%v to %v is %v, want %v", c.number, c.precision, got, c.want)
		}
	}
}

func TestGlideTurnsTheShortWayAndNotAcrossASnap(t *testing.T) {
	layout := testLayouts()[0]
	at := func(x, turn, snaps float64) *Entity {
		return &Entity{Layout: layout, Values: []Value{AtSnaps: {Number: snaps}, {Number: x}, {}, {Number: turn}}}
	}
	if x, turn := Glide(at(0, 350, 0), at(8, 10, 0), HeadSize, 0.25), Glide(at(0, 350, 0), at(8, 10, 0), HeadSize+2, 0.25); x != 2 || turn != 355 {
		t.Errorf("a quarter of the way is at %v, turned %v", x, turn)
	}
	if x := Glide(at(0, 0, 0), at(8, 0, 1), HeadSize, 0.9); x != 0 {
		t.Errorf("before a snap it is at %v", x)
	}
}

// The bytes are the format, as docs/online-wire.md has it. If one changes, so must Version.
func TestFramesHaveTheirDocumentedBytes(t *testing.T) {
	layout := testLayouts()[0]
	before := &View{Entities: []*Entity{{ID: 5, Layout: layout, Values: make([]Value, 9)}}}
	after := &View{Entities: []*Entity{{ID: 5, Layout: layout, Values: []Value{HeadSize: {Number: 1}, 8: {}}}}}
	delta, _ := Diff(before, after)
	controls := NewControls([]Push{{Value: 1, Pressed: true}, {Value: 0.5}}, pack.V(1, -1))
	for name, c := range map[string]struct{ got, want []byte }{
		"hello":   {must(Hello{Game: "g", Kind: "k"}.Encode()), []byte("jengine\x01" + `{"game":"g","kind":"k"}`)},
		"bye":     {EncodeControl(TagBye, Bye{Cause: Full, Reason: "r"}), []byte(`B{"cause":"full","reason":"r"}`)},
		"input":   {Input{Step: 300, Seen: MomentAt(2), Controls: controls}.Encode(), []byte("I\xac\x02\x20\xff\x40\x20\x1f")},
		"message": {Message{Name: "hi", Data: []byte("1"), Seen: 3}.Encode(), []byte("M\x03\x02hi\x011")},
		"ping":    {Ping{Clock: 1, Tick: 2, Received: 3}.Encode(), []byte("P\x01\x02\x03")},
		"move":    {OwnMove{Tick: 9, Lead: -1, Pushes: NewPushes([]float64{0, 1, 0})}.Encode(), []byte("V\x09\x01\x02\x00\x7f")},
		"tracks":  {Tracks{Others: 1, Leads: 2, Stretches: []Stretch{{Seat: 3, Runs: []Run{{Ticks: 4, Move: Move{Player: 5}}}}}}.Encode(), []byte("T\x01\x04\x00\x01\x03\x01\x04\x05\x00")},
		"hashes":  {Hashes{Tick: 7, Hashes: []uint32{258}}.Encode(TagHashes), []byte("H\x07\x00\x01\x02\x01\x00\x00")},
		"pong":    {Pong{Clock: 1, Received: 3}.Encode(), []byte("O\x01\x03")},
		"patch":   {Patch{Tick: 3, Step: 2, Delta: delta}.Encode(), []byte{'S', 3, 2, 0, 0, 0b1_010_1_0_01, 0b0_00111_11, 0b00000_1_00}},
	} {
		if !bytes.Equal(c.got, c.want) {
			t.Errorf("%s is %08b, want %08b", name, c.got, c.want)
		}
	}
}

func TestHelloIsStrict(t *testing.T) {
	for frame, want := range map[string]Cause{
		"GET / HTTP/1.1": Malformed, "jengine\x02{}": OtherVersion, "jengine\x01{": Malformed, "jengine\x01" + `{"seat":1}`: Malformed,
		"jengine\x01" + `{"received":1.5}`: Malformed, "jengine\x01" + `{"player":` + strings.Repeat("[", 300) + strings.Repeat("]", 300) + "}": Malformed,
		"jengine\x01" + strings.Repeat(" ", MaxHelloBytes): OverLimit,
	} {
		if _, bye := DecodeHello([]byte(frame)); bye == nil || bye.Cause != want {
			t.Errorf("%.30q: got %v, want %s", frame, bye, want)
		}
	}
}

func TestALargeFrameGoesInPieces(t *testing.T) {
	sent := append([]byte{byte(TagPatch)}, bytes.Repeat([]byte("0123456789"), 40_000)...)
	var frame, pieces []byte
	var err error
	split := Split(sent)
	for _, piece := range split {
		if frame, pieces, err = Join(pieces, piece); err != nil {
			t.Fatal(err)
		}
	}
	if len(split) != 4 || !bytes.Equal(frame, sent) {
		t.Errorf("%d pieces made %d bytes", len(split), len(frame))
	}
	if _, _, err := Join(nil, appendCount([]byte{byte(TagPiece)}, MaxFrameBytes+1)); err == nil {
		t.Error("a frame past the limit is taken")
	}
}

func FuzzClientFrames(f *testing.F) {
	f.Add(must(Hello{Game: "g", Kind: "k", Match: map[string]any{"a": 1}, Player: []any{"x"}}.Encode()))
	f.Add(Input{Step: 7, Controls: NewControls(make([]Push, 2), pack.V(3, 4))}.Encode())
	f.Add(Message{Name: "hi", Data: []byte(`{"a":[1,"b"]}`)}.Encode())
	f.Add(Ping{Clock: 1000}.Encode())
	f.Fuzz(func(t *testing.T, frame []byte) {
		_, _ = DecodeHello(frame)
		if p, err := DecodePing(frame); err == nil && must(DecodePing(p.Encode())) != p {
			t.Errorf("%+v does not come back", p)
		}
		if in, err := DecodeInput(frame, 2); err == nil {
			named := in.Controls.Named([]string{"a", "b"})
			if must(DecodeInput(in.Encode(), 2)) != in || named.Held["a"] > 1 || math.Abs(named.Aim.X) > MaxAim {
				t.Errorf("%+v does not come back, or is out of range", in)
			}
		}
		if m, err := DecodeMessage(frame); err == nil {
			if data, err := ParseData(m.Data); err == nil {
				must(EncodeData(data))
			}
		}
	})
}

func FuzzServerFrames(f *testing.F) {
	dice, layouts := rand.New(rand.NewPCG(3, 4)), testLayouts()
	base := changeAtRandom(dice, nil, layouts)
	delta, needed := Diff(base, changeAtRandom(dice, base, layouts))
	f.Add(Patch{Tick: 3, Messages: []Message{{Name: "a", Data: []byte("1")}}, Layouts: needed, Delta: delta}.Encode())
	f.Add(Patch{Tick: 3, Delta: delta}.Encode())
	f.Add(EncodeControl(TagWelcome, Welcome{Seat: 1, Actions: []string{"a"}}))
	f.Add(Pong{Clock: 5}.Encode())
	f.Fuzz(func(t *testing.T, frame []byte) {
		_, _ = DecodeControl[Welcome](frame)
		_, _ = DecodePong(frame)
		_, _, _ = Join(nil, frame)
		patch, err := DecodePatch(frame)
		if err != nil {
			return
		}
		known := testLayouts()
		for _, layout := range patch.Layouts {
			known[layout.ID] = layout
		}
		view, err := Apply(base, patch.Delta, known)
		if err != nil {
			return
		}
		for i, e := range view.All() {
			isInfinite := func(v Value) bool { return math.IsInf(v.Number, 0) || math.IsNaN(v.Number) }
			if i > 0 && e.ID <= view.Entities[i-1].ID || len(e.Values) != len(e.Layout.Fields) || slices.ContainsFunc(e.Values, isInfinite) {
				t.Fatalf("entity %d is out of order, or unsound: %+v", i, e)
			}
		}
	})
}

func FuzzMatchFrames(f *testing.F) {
	f.Add(OwnMove{Tick: 9, Lead: -3, Pushes: "\x7f"}.Encode())
	f.Add(Hashes{Tick: 7, Hashes: []uint32{1, 2}}.Encode(TagHashes))
	f.Add(Tracks{Players: []json.RawMessage{[]byte("1")}, Stretches: []Stretch{{Seat: 1, Runs: []Run{{Ticks: 2, Move: Move{Player: 1, Pushes: "\x01"}}}}}}.Encode())
	f.Fuzz(func(t *testing.T, frame []byte) {
		_, _ = DecodeFollow(frame)
		if m, err := DecodeOwnMove(frame); err == nil && (must(DecodeOwnMove(m.Encode())) != m || (Move{Pushes: m.Pushes}).Push(0) > 1) {
			t.Errorf("%+v does not come back, or is out of range", m)
		}
		if h, err := DecodeHashes(frame); err == nil && !reflect.DeepEqual(must(DecodeHashes(h.Encode(TagHashes))), h) {
			t.Errorf("%+v does not come back", h)
		}
		if tracks, err := DecodeTracks(frame); err == nil && !reflect.DeepEqual(must(DecodeTracks(tracks.Encode())), tracks) {
			t.Errorf("%+v does not come back", tracks)
		}
	})
}
