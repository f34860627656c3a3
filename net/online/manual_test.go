package online_test

import (
	"os"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/lua"
)

// options puts the game together, for its server and its clients alike.
func options(network ...net.Option) []jengine.Option {
	return []jengine.Option{
		jengine.WithProject(os.DirFS("testdata/walkers")),
		jengine.WithScripts(lua.New()),
		jengine.WithPackages(net.New(network...), online.New(), server.New()),
	}
}

func TestTwoPlayersMeet(t *testing.T) {
	rooms, err := server.Start(jengine.Factory(options()...), server.WithManualClock())
	if err != nil {
		t.Fatal(err)
	}
	var clients []*pack.Host
	for seed := range uint64(2) {
		line := net.BadLine{Delay: 80 * time.Millisecond, Jitter: 30 * time.Millisecond, Seed: seed}
		eng, err := jengine.New(options(net.WithDialer(rooms.Dial), net.WithBadLine(line))...)
		if err != nil {
			t.Fatal(err)
		}
		defer eng.Close()
		clients = append(clients, eng.Host())
	}
	play := func(ticks int) {
		for range ticks {
			rooms.Step()
			for _, h := range clients {
				h.Step(pack.FixedStep)
			}
		}
	}

	play(60)
	input.From(clients[0]).Press(input.Right)
	play(30)
	input.From(clients[0]).Release(input.Right)
	play(60)

	for _, h := range clients {
		walked := 0.0
		for _, e := range h.Tagged("walker") {
			walked += transform.From(h).Of(e).Position.X
		}
		if walked != 100+200+60 || h.Err() != nil {
			t.Errorf("their places add up to %v: %v", walked, h.Err())
		}
	}
	if err := rooms.Shutdown(t.Context()); err != nil {
		t.Error(err)
	}
}
