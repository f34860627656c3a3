package server_test

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/roomtest"
	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

func quiet() *slog.Logger { return slog.New(slog.DiscardHandler) }

func entityIn(data any) ecs.Entity {
	number, _ := data.(float64)
	return ecs.Entity(number)
}

// rawClient speaks the wire format itself, so it can break the rules that our client keeps.
type rawClient struct {
	line    net.Transport
	frames  [][]byte // the patches
	pieces  []byte
	welcome wire.Welcome
	bye     wire.Bye
}

func dialRaw(table *roomtest.Table, hello wire.Hello) *rawClient {
	c := &rawClient{line: table.Dial("")}
	frame, _ := hello.Encode()
	c.send(frame)
	table.Steps(1)
	c.poll()
	return c
}

func (c *rawClient) send(frame []byte) { _ = c.line.Send(net.Message{Data: frame, Binary: true}) }

func (c *rawClient) poll() {
	for _, event := range c.line.Poll() {
		var frame []byte
		frame, c.pieces, _ = wire.Join(c.pieces, event.Message.Data)
		switch wire.TagOf(frame) {
		case wire.TagWelcome:
			c.welcome, _ = wire.DecodeControl[wire.Welcome](frame)
		case wire.TagBye:
			c.bye, _ = wire.DecodeControl[wire.Bye](frame)
		case wire.TagPatch:
			c.frames = append(c.frames, frame)
		}
	}
}

func TestAClientThatBreaksTheRulesLosesItsSeatAndHarmsNobody(t *testing.T) {
	message := func(data string) []byte { return wire.Message{Name: "m", Data: []byte(data)}.Encode() }
	for name, c := range map[string]struct {
		frame []byte
		times int
		want  string
	}{
		"an unknown frame":  {[]byte("Zzz"), 1, "no frame of the kind"},
		"an empty frame":    {nil, 1, "no frame of the kind"},
		"a second hello":    {[]byte("jengine\x01{}"), 1, "no frame of the kind"},
		"a short input":     {[]byte("I\x01"), 1, "an input is malformed"},
		"a long ping":       {[]byte("P\x01\x01\x01\x01"), 1, "after its end"},
		"not JSON":          {message("{"), 1, "unexpected end of JSON"},
		"not UTF-8":         {message("\"\xff\""), 1, "not UTF-8"},
		"too deep":          {message(strings.Repeat("[", 300) + strings.Repeat("]", 300)), 1, "200 deep"},
		"too large":         {message(`"` + strings.Repeat("a", 16<<10) + `"`), 1, "the limit is 16384"},
		"too many":          {message("1"), 1300, "more than 120 messages a second"},
		"too many and long": {message(`"` + strings.Repeat("a", 10<<10) + `"`), 120, "more than 120 messages a second"},
		"too many pings":    {wire.Ping{}.Encode(), 900, "inputs and pings"},
	} {
		t.Run(name, func(t *testing.T) {
			table := roomtest.Start(t, emptyRoom(), withKind(server.Kind{}))
			good := table.Join("duel", online.Options{})
			bad := dialRaw(table, wire.Hello{Kind: "duel"})
			for range c.times {
				bad.send(c.frame)
			}
			table.Steps(5)
			bad.poll()
			if !strings.Contains(bad.bye.Reason, c.want) || good.Online.Status() != online.Joined || table.Rooms()[0].Players != 1 {
				t.Errorf("it was told %q, the other is %s, and the room is %+v", bad.bye.Reason, good.Online.Status(), table.Rooms())
			}
			if expulsions := metric(t, table.Server, "jengine_expulsions_total"); expulsions != 1 {
				t.Errorf("it counts %v expulsions", expulsions)
			}
		})
	}
}

func TestOnlyASeatsTokenTakesIt(t *testing.T) {
	table := roomtest.Start(t, emptyRoom(), withKind(server.Kind{}))
	first := dialRaw(table, wire.Hello{Kind: "duel"})
	token := first.welcome.Token
	for _, guess := range []string{first.welcome.Room.Code, token[:len(token)-1], token + "A", "."} {
		if c := dialRaw(table, wire.Hello{Token: guess}); c.bye.Cause != wire.NoRoom {
			t.Errorf("%q got %+v", guess, c.welcome)
		}
	}
	second := dialRaw(table, wire.Hello{Token: token, Received: 1 << 30})
	first.poll()
	if len(token) < 8+26 || second.welcome.Seat != 1 || first.bye.Cause != wire.Kicked {
		t.Errorf("with %q the second has seat %d, and the first was told %+v", token, second.welcome.Seat, first.bye)
	}
}

func TestAHelloThatWasHeldUpDoesNotUnseatItsOwnClient(t *testing.T) {
	table := roomtest.Start(t, emptyRoom(), withKind(server.Kind{}))
	token := dialRaw(table, wire.Hello{Kind: "duel"}).welcome.Token
	newer := dialRaw(table, wire.Hello{Token: token, Attempt: 3})
	late := dialRaw(table, wire.Hello{Token: token, Attempt: 2})
	if newer.poll(); newer.welcome.Seat != 1 || newer.bye.Cause != "" || late.bye.Cause != wire.Kicked {
		t.Errorf("the newer connection was told %+v, and the late one %+v", newer.bye, late.bye)
	}
}

func TestAnOldMessageDoesNotChangeWhatInputIsJudgedBy(t *testing.T) {
	var forMessage, forInput float64 // how far back the ball is
	table := roomtest.Start(t, goRoom(func(h *pack.Host, room *server.System) {
		ball := h.Spawn(transform.At(0, 0), server.Replicated{})
		lookBack := func() (distance float64) {
			now := transform.From(h).Of(ball).Position.X
			room.AsSeenBy(1, func() { distance = now - transform.From(h).Of(ball).Position.X })
			return distance
		}
		server.On(h, "say", func(int, struct{}) { forMessage = lookBack() })
		pack.FixedUpdate.On(h, func(float64) {
			transform.From(h).Move(ball, pack.V(1, 0))
			forInput = lookBack()
		})
	}), withKind(server.Kind{}))
	c := dialRaw(table, wire.Hello{Kind: "duel"})
	table.Steps(99)
	c.send(wire.Input{Step: 100, Seen: wire.MomentAt(93)}.Encode())
	table.Steps(10)
	c.send(wire.Message{Name: "say", Data: []byte("{}"), Seen: wire.MomentAt(60)}.Encode())
	table.Steps(1)
	if forMessage != 50 || forInput != 10 {
		t.Errorf("the ball is %v back for the message, and %v for the input", forMessage, forInput)
	}
}

func TestASlowClientIsSkippedAheadOrDropped(t *testing.T) {
	var room *server.System
	table := roomtest.Start(t, goRoom(func(h *pack.Host, r *server.System) {
		room = r
		h.Spawn(pack.Name("Ball"), transform.At(0, 0), server.Replicated{}, pack.OnUpdate(func(e ecs.Entity, _ float64) {
			transform.From(h).Move(e, pack.V(1, 0))
		}))
	}), withKind(server.Kind{}))
	quick, slow := table.Join("duel", online.Options{}), table.Join("duel", online.Options{})
	x := func(c *roomtest.Client) float64 { return transform.From(c.Host).Of(c.Find("Ball")).Position.X }
	slow.IsFrozen = true
	table.Steps(8 * 60)
	slow.IsFrozen = false
	table.Steps(2 * 60)
	if behind := x(quick) - x(slow); behind > 3 || behind < -3 || metric(t, table.Server, "jengine_patches_skipped_total") < 80 {
		t.Errorf("it is %v behind, with %v patches skipped", behind, metric(t, table.Server, "jengine_patches_skipped_total"))
	}

	slow.IsFrozen = true
	for range 6 * 60 {
		if err := room.Broadcast("news", strings.Repeat("a", 8000)); err != nil {
			t.Fatal(err)
		}
		table.Steps(1)
	}
	slow.IsFrozen = false
	table.Steps(5)
	wantEnding(t, slow, online.Failed, "limit", "bytes of the room's messages were waiting")
	wantEnding(t, quick, online.Joined, "", "")
}

func TestPatchesAreSmall(t *testing.T) {
	for _, c := range []struct{ entities, moving, most int }{{100, 100, 400}, {1000, 10, 70}} {
		table := roomtest.Start(t, goRoom(func(h *pack.Host, _ *server.System) {
			movers := h.Rand().Perm(c.entities)[:c.moving]
			var all []ecs.Entity
			for range c.entities {
				all = append(all, h.Spawn(transform.At(2000*h.Rand().Float64(), 2000*h.Rand().Float64()), server.Replicated{}))
			}
			for _, i := range movers { // at up to 600 pixels a second
				velocity := pack.V(100+500*h.Rand().Float64(), 0).Rotate(360 * h.Rand().Float64())
				pack.FixedUpdate.On(h, func(dt float64) { transform.From(h).Move(all[i], velocity.Scale(dt)) })
			}
		}), withKind(server.Kind{}))
		raw := dialRaw(table, wire.Hello{Kind: "duel"})
		table.Steps(150)
		raw.poll()
		largest := 0
		for _, frame := range raw.frames[1:] {
			largest = max(largest, len(frame))
		}
		t.Logf("%d of %d: %d bytes, after a first patch of %d", c.moving, c.entities, largest, len(raw.frames[0]))
		if largest > c.most || len(raw.frames) != 50 {
			t.Errorf("with %d of %d moving, the largest of %d patches has %d bytes", c.moving, c.entities, len(raw.frames), largest)
		}
	}
}

func TestWhatIsHiddenIsNeverSent(t *testing.T) {
	type hand struct{ Cards string }
	table := roomtest.Start(t, goRoom(func(h *pack.Host, _ *server.System) {
		pack.Register(h, pack.Component[hand]{Key: "hand"})
		server.AddRule(h, func(seat int, _ ecs.Entity) bool { return seat == 1 })
		h.Spawn(transform.At(0, 0), pack.With(hand{"secret"}), server.Replicated{Owner: 1, OwnerKeys: []string{"hand"}})
		h.Spawn(transform.At(500, 0), server.Replicated{Owner: 2})
		h.Spawn(pack.Name("secret"), server.Replicated{Owner: 1, To: server.ToOwner}, pack.Child(pack.Name("secret"), server.Replicated{}))
		h.Spawn(server.Replicated{Owner: 1, To: server.ToOwner}, pack.Child(pack.Child(pack.Name("secret"), server.Replicated{})))
		h.Spawn(pack.Name("secret"), transform.At(50, 0), server.Replicated{To: server.ToNear, Range: 100})
		h.Spawn(pack.Name("secret"), server.Replicated{To: server.ToRule})
		h.Spawn(pack.Name("secret"), transform.At(0, 0))
	}), withKind(server.Kind{Spectators: 1}))
	clients := []*rawClient{dialRaw(table, wire.Hello{Kind: "duel"}), dialRaw(table, wire.Hello{Kind: "duel"}), dialRaw(table, wire.Hello{Kind: "duel", Spectate: true})}
	table.Steps(10)
	for i, want := range []int{6, 0, 0} {
		clients[i].poll()
		var view *wire.View
		layouts, secrets := map[int]*wire.Layout{}, 0
		for _, frame := range clients[i].frames {
			patch, err := wire.DecodePatch(frame)
			for _, layout := range patch.Layouts {
				layouts[layout.ID] = layout
			}
			if err == nil {
				view, err = wire.Apply(view, patch.Delta, layouts)
			}
			if err != nil || i > 0 && strings.Contains(string(frame), "hand") {
				t.Fatalf("client %d got %q: %v", i, frame, err)
			}
			count := 0
			for _, e := range view.All() {
				for _, value := range e.Values {
					count += strings.Count(value.Text, "secret")
				}
			}
			secrets = max(secrets, count)
		}
		if secrets != want || len(view.All()) < 2 {
			t.Errorf("client %d has %d secrets among %d entities, want %d", i, secrets, len(view.All()), want)
		}
	}
}

// A client may send anything at all, and the room must go on for the others. Making engines is most of the work, so the runs share
// a server, and each has a new room with no built-in but the transform.
func FuzzWhatAClientSends(f *testing.F) {
	f.Add(wire.Message{Name: "say", Data: []byte(`{"text":"hi"}`), Seen: 40}.Encode(), wire.Ping{Tick: 9, Received: 4}.Encode())
	f.Add(wire.Input{Step: 50, Controls: wire.NewControls(make([]wire.Push, 1), pack.Vec{})}.Encode(), []byte("I\x02\x00\xff\x00\x00"))
	game := goRoom(func(h *pack.Host, room *server.System) {
		h.Spawn(transform.At(0, 0), server.Replicated{})
		server.On(h, "say", func(_ int, data struct{ Text string }) { h.Report(room.Broadcast("said", data)) })
		pack.Update.On(h, func(float64) { room.AsSeenBy(2, func() { room.Input(2) }) })
	})
	table := roomtest.Start(f, append(game, jengine.WithCore(transform.New())), withKind(server.Kind{Actions: []string{"left"}}))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		good, bad := dialRaw(table, wire.Hello{Kind: "duel"}), dialRaw(table, wire.Hello{Kind: "duel"})
		for _, frame := range [][]byte{first, second, first} {
			bad.send(frame)
			table.Steps(2)
		}
		good.poll()
		if good.bye.Cause != "" || len(good.frames) != 2 {
			t.Errorf("the other client has %d patches, and was told %+v", len(good.frames), good.bye)
		}
		good.send([]byte{byte(wire.TagLeave)})
		bad.send([]byte{byte(wire.TagLeave)})
		table.Steps(1)
		if logged := table.Logged.Take(); strings.Contains(logged, "level=ERROR") || len(table.Rooms()) != 0 {
			t.Errorf("the rooms %v are left, and the server logged:\n%s", table.Rooms(), logged)
		}
	})
}
