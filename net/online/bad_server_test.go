package online_test

import (
	"bytes"
	"log/slog"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/online"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/transform"
)

// fake is a client whose server the test plays.
type fake struct {
	*enginetest.Game
	client *online.System
	line   *net.MockTransport
}

func startFake(t testing.TB) *fake {
	line := &net.MockTransport{}
	g := enginetest.Start(t, jengine.WithCore(transform.New(), input.New()), // the other built-ins would take most of a fuzz run's time
		jengine.WithPackages(net.New(net.WithDialer(line.Dial)), online.New(), pack.Func(components)))
	g.Frames(1)
	return &fake{Game: g, client: online.From(g.Host), line: line}
}

func (f *fake) join() { f.Report(f.client.Join("fake:", "room", online.Options{})) }

// say has some frames arrive together, and runs a frame.
func (f *fake) say(frames ...[]byte) {
	f.line.Open()
	for _, frame := range frames {
		f.line.Emit(net.Event{Kind: net.EventMessage, Message: net.Message{Data: frame, Binary: true}})
	}
	f.Frames(1)
}

func welcome(change func(*wire.Welcome)) []byte {
	w := wire.Welcome{Seat: 1, Token: "t", Actions: []string{"left"}, TicksPerPatch: 3, Delay: 0.1, Hold: 15, Stepped: true}
	if change != nil {
		change(&w)
	}
	return wire.EncodeControl(wire.TagWelcome, w)
}

func patch(tick int, from, to *wire.View, messages ...wire.Message) []byte {
	delta, layouts := wire.Diff(from, to)
	return wire.Patch{Tick: tick, Messages: messages, Layouts: layouts, Delta: delta}.Encode()
}

func TestAClientGivesUpOnAServerThatNeverShowsTheRoom(t *testing.T) {
	redirect := wire.EncodeControl(wire.TagRedirect, wire.Redirect{URL: "fake:", Token: "t"})
	servers := map[string]func(f *fake, isNew bool){
		"it redirects": func(f *fake, _ bool) { f.say(redirect) },
		"it only answers pings": func(f *fake, isNew bool) {
			if isNew {
				f.say(welcome(nil))
			} else {
				f.say(wire.Pong{}.Encode())
			}
		},
		"it hangs up after its welcome": func(f *fake, isNew bool) {
			if isNew {
				f.say(welcome(nil))
			} else {
				f.line.Emit(net.Event{Kind: net.EventClose})
				f.Frames(1)
			}
		},
	}
	for name, answer := range servers {
		for _, hasPlayed := range []bool{false, true} {
			f := startFake(t)
			f.join()
			f.say(welcome(nil))
			if hasPlayed {
				f.say(patch(3, nil, nil))
			}
			f.line.Emit(net.Event{Kind: net.EventClose})
			f.Frames(1)
			for answered, frame := 1, 0; frame < 25*60; frame++ {
				if f.line.Closed {
					f.Frames(1)
					continue
				}
				isNew := answered < len(f.line.Dialed)
				answered = len(f.line.Dialed)
				answer(f, isNew)
			}
			if f.client.Status() != online.Failed || f.client.Cause() != online.CauseUnavailable {
				t.Errorf("%s: after 25 seconds and %d connections the client is %s", name, len(f.line.Dialed), f.client.Status())
			}
		}
	}
}

func TestAFullServerIsNoReasonToGiveASeatUp(t *testing.T) {
	f := startFake(t)
	f.join()
	f.say(welcome(nil), patch(3, nil, nil))
	f.line.Emit(net.Event{Kind: net.EventClose})
	f.Frames(2)
	f.say(wire.EncodeControl(wire.TagBye, wire.Bye{Cause: wire.Full}))
	f.Frames(30)
	f.say(welcome(nil), patch(60, nil, nil))
	if f.client.Status() != online.Joined || len(f.line.Dialed) != 3 {
		t.Errorf("after %d connections it is %s", len(f.line.Dialed), f.client.Status())
	}
}

func TestEveryCauseOnTheWireHasAName(t *testing.T) {
	onTheWire := []wire.Cause{
		"", wire.OtherVersion, wire.OtherGame, wire.Denied, wire.NoRoom, wire.Full, wire.Unavailable, wire.Malformed, wire.OverLimit,
		wire.Kicked, wire.Ended, wire.Failed,
	}
	if named := online.CauseNone.Enum(); !slices.EqualFunc(onTheWire, named, func(a wire.Cause, b string) bool { return string(a) == b }) {
		t.Errorf("the wire has %q, and the package %q", onTheWire, named)
	}
}

func TestPatchesDoNotPileUp(t *testing.T) {
	f := startFake(t)
	heard := 0
	online.On(f.Host, "m", func(int) { heard++ })
	f.join()
	f.say(welcome(func(w *wire.Welcome) { w.Delay = math.MaxFloat64 }))
	next := patch(3, nil, nil, wire.Message{Name: "m", Data: []byte("1")})
	const batch = 500
	for range 8 {
		f.say(slices.Repeat([][]byte{next}, batch)...)
	}
	if f.client.Status() != online.Joined || heard < 5*batch {
		t.Errorf("it is %s, and has played %d of %d patches", f.client.Status(), heard, 8*batch)
	}
	f.say(slices.Repeat([][]byte{next}, 8*batch)...)
	if f.client.Status() != online.Reconnecting {
		t.Errorf("after a flood it is %s", f.client.Status())
	}
}

func TestAWelcomeWithTooManyActionsIsRefused(t *testing.T) {
	f := startFake(t)
	f.join()
	f.say(welcome(func(w *wire.Welcome) { w.Actions = slices.Repeat(w.Actions, wire.MaxActions+1) }))
	if f.client.Status() != online.Failed || !strings.Contains(f.client.Reason(), "65 actions") {
		t.Errorf("it is %s: %s", f.client.Status(), f.client.Reason())
	}
}

func TestTheCauseOfAFailedConnectionIsLoggedOnceAndNotShown(t *testing.T) {
	var logged bytes.Buffer
	g := enginetest.Start(t, jengine.WithPackages(net.New(), online.New()), jengine.WithLogger(slog.New(slog.NewTextHandler(&logged, nil))))
	client := online.From(g.Host)
	g.StartSyncTest()
	g.Frames(1)                                                         // the first frame is never run twice
	g.Report(client.Join("1.example:2567/%", "room", online.Options{})) // which is no URL, so nothing is dialled
	g.Frames(3)
	if client.Reason() != "the server cannot be reached" || strings.Count(logged.String(), "ws://host:port") != 1 {
		t.Errorf("the reason is %q, and the log has %q", client.Reason(), logged.String())
	}
}

// family returns a view of a parent and its child, which refer to each other.
func family(t testing.TB, x float64) *wire.View {
	layout, err := wire.NewLayout(0, []wire.Part{
		{Key: "transform", Fields: []wire.Field{{Path: "position.x", Kind: wire.Number, Precision: 1}}},
		{Key: "unit", Fields: []wire.Field{
			{Path: "fuel", Kind: wire.Number, Precision: 0.5}, {Path: "target", Kind: wire.Number, References: [][]string{{}}},
		}},
		{Key: "Notes", IsBag: true, Fields: []wire.Field{{Kind: wire.Data, References: [][]string{{"all", "*"}}}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	member := func(id uint64, parent, other float64) *wire.Entity {
		return &wire.Entity{ID: id, Layout: layout, Values: []wire.Value{
			wire.AtTags: {Text: `["a"]`}, wire.AtParent: {Number: parent}, wire.AtOwner: {Number: float64(id)},
			wire.HeadSize: {Number: x}, {Number: x}, {Number: other}, {Text: `{"all":[1,2]}`},
		}}
	}
	return &wire.View{Entities: []*wire.Entity{member(1, 2, 2), member(2, 0, 1)}}
}

// FuzzClient gives a whole client any frames. It may report what it cannot show, but must not panic, and must leave nothing behind.
func FuzzClient(f *testing.F) {
	between := []byte("\n\n\n")
	first, second := family(f, 0), family(f, 8)
	bye := wire.EncodeControl(wire.TagBye, wire.Bye{Cause: wire.Unavailable})
	for _, frames := range [][][]byte{
		{welcome(nil), patch(3, nil, first), patch(6, first, second, wire.Message{Name: "m", Data: []byte("[1]")}), patch(9, second, nil)},
		{welcome(nil), patch(3, nil, first), wire.Pong{Received: 1}.Encode(), bye, welcome(nil), patch(6, nil, second)},
		{wire.EncodeControl(wire.TagRedirect, wire.Redirect{URL: "a", Token: "t"}), welcome(nil), {byte(wire.TagPiece), 1, 'S'}},
	} {
		f.Add(bytes.Join(frames, between))
	}
	f.Fuzz(func(t *testing.T, frames []byte) {
		c := startFake(t)
		c.Report(predictWalking(c.Host))
		online.On(c.Host, "m", func([]int) {})
		c.join()
		c.Report(c.client.Send("m", 1))
		for frame := range bytes.SplitSeq(frames, between) {
			c.say(frame)
			c.Frames(2)
		}
		c.Frames(8)
		c.client.Leave()
		c.Frames(1)
		for _, err := range c.Errors() {
			if strings.Contains(err.Error(), "panic") {
				t.Error(err)
			}
		}
		if left := ecs.NewQuery1[online.Replica](c.World()).Len(); left != 0 {
			t.Errorf("%d entities are left", left)
		}
	})
}
