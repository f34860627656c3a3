// Arena is a small online game: gather gems, and dash into other ships to make them spill theirs.
// Package match has the rules, which a room of net/server plays. This is the client: it joins a room, predicts the player's
// own ship, and leaves the drawing to scripts.
//
//	arena                                  host a match with bots, and play in it
//	arena -join ws://127.0.0.1:7777/play   play in a match that is running
//
// The program in the folder server hosts with no window. A web build joins the server of its page.
// With -frames and no -join the room is stepped along with the client, so a seed always gives the same picture.
package main

import (
	"cmp"
	"context"
	"embed"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/examples/arena/match"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/window"
	"github.com/jengine-go/jengine/script/js"
)

//go:embed project.jengine assets
var files embed.FS

// settings are arena's own flags.
type settings struct {
	join, listen, name string
	fill               int
}

func main() {
	var s settings
	flag.StringVar(&s.join, "join", "", "play in the match at this `URL`, instead of hosting one")
	flag.StringVar(&s.listen, "listen", match.Address, "the `address` to host on; :7777 lets other machines in")
	flag.StringVar(&s.name, "name", "", "the `name` over your ship")
	flag.IntVar(&s.fill, "fill", 6, "add bots until there are `N` ships")
	flags := jengine.ParseFlags()
	if runtime.GOOS == "js" && s.join == "" {
		s.join = match.Path // a browser cannot host, so it joins the server that its page came from
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, flags, s)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// run plays until the player quits.
func run(ctx context.Context, flags jengine.Flags, s settings) error {
	if s.join != "" || flags.Replay != "" { // a recording has all that the server said
		return flags.Run(ctx, options(s)...)
	}
	return hostAndPlay(ctx, flags, s)
}

// options puts together a client.
func options(s settings, opts ...net.Option) []jengine.Option {
	return []jengine.Option{
		jengine.WithProject(files),
		jengine.WithScripts(js.New()),
		jengine.WithPackages(net.New(opts...), online.New(), match.Components(), window.New()),
		jengine.WithScene("client", func(h *pack.Host) error { return enter(h, s) }),
	}
}

// enter is the client's scene. The room's entities appear in it by themselves, and the player's input is sent by itself.
func enter(h *pack.Host, s settings) error {
	client := online.From(h)
	url := cmp.Or(s.join, "local:") // a host's dialer takes any URL, and a replay dials none
	join := func() error { return client.Join(url, match.Kind, online.Options{Player: s.name}) }
	pack.OnMessage(h, "try again", func(any) { h.Report(join()) })
	online.Appeared.On(h, func(e ecs.Entity) {
		if client.Owns(e) {
			h.Report(online.Predict(h, e, func(e ecs.Entity, in net.Input, dt float64) { match.Fly(h, e, in, dt) }))
		}
	})
	h.Spawn(pack.Script{Path: "scripts/field.js"})
	h.Spawn(pack.Script{Path: "scripts/board.js"})
	return join()
}
