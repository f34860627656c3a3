package rollback_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/rollback"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/script/lua"
)

func options(network ...net.Option) []jengine.Option {
	return []jengine.Option{
		jengine.WithProject(os.DirFS("testdata/tug")),
		jengine.WithScripts(lua.New()),
		jengine.WithPackages(net.New(network...), online.New(), rollback.New()),
	}
}

// Two players have a match in one process, on a slow line.
func Example() {
	rooms, err := server.Start(jengine.Factory(options()...), server.WithManualClock())
	if err != nil {
		log.Fatal(err)
	}
	var players []*pack.Host
	for range 2 {
		line := net.BadLine{Delay: 60 * time.Millisecond}
		eng, err := jengine.New(append(options(net.WithDialer(rooms.Dial), net.WithBadLine(line)), jengine.WithStartScene("lobby"))...)
		if err != nil {
			log.Fatal(err)
		}
		defer eng.Close()
		players = append(players, eng.Host())
	}
	for step := range 300 {
		if step%10 == 0 {
			input.From(players[1]).Tap("a")
		}
		rooms.Step()
		for _, h := range players {
			h.Step(pack.FixedStep)
		}
	}
	first, second := rollback.From(players[0]).Stats(), rollback.From(players[1]).Stats()
	fmt.Println(first.State, first.Hash == second.Hash, first.Rewinds > 0)
	for _, h := range players {
		fmt.Println(storage.From(h).Keys())
	}
	// Output:
	// over true true
	// [] <nil>
	// [wins] <nil>
}
