package net_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net"
	pack "github.com/jengine-go/jengine/package"
)

// fakeTape keeps what passes by frame, channel and turn.
type fakeTape struct {
	host      *pack.Host
	items     map[string][][]byte
	turns     map[string]int
	replaying bool
}

func (f *fakeTape) Replaying() bool { return f.replaying }

func (f *fakeTape) Pass(channel string, fetch func() [][]byte) [][]byte {
	key := fmt.Sprint(f.host.Frame(), " ", channel)
	f.turns[key]++
	if key = fmt.Sprint(key, " ", f.turns[key]); !f.replaying {
		f.items[key] = fetch()
	}
	return f.items[key]
}

func (f *fakeTape) install(h *pack.Host) error {
	f.host, f.turns = h, map[string]int{}
	pack.Provide[pack.Tape](h, f)
	return nil
}

func TestReplayNeedsNoNetwork(t *testing.T) {
	var reached atomic.Int32
	server := site(t, false, func(w http.ResponseWriter, r *http.Request) {
		reached.Add(1)
		if r.URL.Path != "/ws" {
			mirror(w, r)
			return
		}
		talk(func(ctx context.Context, ws *websocket.Conn) {
			kind, data, _ := ws.Read(ctx)
			_ = ws.Write(ctx, kind, data)
			_ = ws.Close(4000, "enough")
		}).ServeHTTP(w, r)
	})
	elsewhere := serve(t, echo)
	url, tape := wsURL(server)+"/ws", &fakeTape{items: map[string][][]byte{}}

	// play returns a line for each frame, with all that the game could see.
	play := func(frames int) (seen []string) {
		g := startWith(t, jengine.WithPackages(pack.Func(tape.install),
			net.New(net.WithAllowedHosts(hostOf(server)), net.WithLimits(net.Limits{QueueMessages: 3}))))
		defer g.Close()
		shared := g.Spawn(net.Bag{URL: url, Outbox: []string{"hello"}, Requests: []net.Request{{ID: "a", URL: server.URL + "/404"}, {ID: "bad"}}})
		own := g.Spawn(net.Bag{URL: "js:lobby", Own: true, Outbox: []string{"1", "2", "3", "4", "5"}})
		conn, barred, web := g.net.NewConn(g.Host), g.net.NewConn(g.Host), g.net.NewClient(g.Host)
		conn.Connect(url)
		barred.Connect(elsewhere)
		must(t, errors.Join(conn.SendBinary([]byte{0xff, 0}), web.Send(net.Request{ID: "b", URL: server.URL, Method: "PUT", Body: "\xfe"})))
		answered := 0
		g.until(func() bool {
			responses := web.Drain()
			answered += len(responses)
			seen = append(seen, fmt.Sprintf("%+v %+v %q %v %+v %v", *g.net.Of(shared), *g.net.Of(own),
				conn.Drain(), conn.Err(), responses, errors.Is(barred.Err(), net.ErrHostNotAllowed)))
			bag := g.net.Of(shared)
			return len(seen) == frames || bag.State == net.Closed && len(bag.Responses) == 2 && conn.State() == net.Closed && answered == 1
		})
		return seen
	}

	recorded := play(-1)
	for _, part := range []string{"Inbox:[hello]", "4000: enough", "Status:404", "only in a browser", "Unsent:5", `"\xff\x00"`, "PUT||\xfe", "] true"} {
		holds(t, strings.Join(recorded, "\n"), part)
	}
	tape.replaying = true
	before := reached.Load()
	lists(t, "the replay", play(len(recorded)), recorded...)
	same(t, "requests in the replay", reached.Load(), before)
}

func TestReplayRefusesANewerFormat(t *testing.T) {
	tape := &fakeTape{replaying: true, items: map[string][][]byte{"0 net.http 1": {[]byte("\x02{}")}}}
	g := startWith(t, jengine.WithPackages(pack.Func(tape.install), net.New()))
	g.Frames(1)
	g.WantError("net.http", "frame 0", "version 2")
}
