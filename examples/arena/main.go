// Arena is a small multiplayer game: gather gems, and dash into other ships to make them spill theirs.
// The client is a script that talks through the Net bag, and package match is the server.
//
//	arena                                  host a match with bots, and play in it
//	arena -join ws://127.0.0.1:7777/play   play in a match that is running
//
// The program in the folder server hosts a match with no window. A web build joins the server of its page.
// With -frames and no -join the match is stepped along with the client, with no socket, so a seed always
// gives the same picture.
package main

import (
	"context"
	"embed"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/examples/arena/match"
	"github.com/jengine-go/jengine/net"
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

// run plays until the player quits. Unless it joins a match or replays one, it also hosts the match.
func run(ctx context.Context, flags jengine.Flags, s settings) error {
	url := "ws://" + s.listen + match.Path
	switch {
	case s.join != "":
		return flags.Run(ctx, options(s.join, s.name)...)
	case flags.Replay != "": // the recording has all that the server said
		return flags.Run(ctx, options(url, s.name)...)
	}
	game, err := match.New(s.fill, matchSeed(flags))
	if err != nil {
		return err
	}
	if flags.Frames > 0 {
		return flags.Run(ctx, options(url, s.name, net.WithDialer(lockstep(game)))...)
	}
	url, stop, err := serveInBackground(game, s.listen)
	if err != nil {
		return err
	}
	playErr := flags.Run(ctx, options(url, s.name)...)
	stopErr := stop()
	return errors.Join(playErr, stopErr)
}

// options puts together a client that plays in the match at url, under a name.
func options(url, name string, opts ...net.Option) []jengine.Option {
	return []jengine.Option{
		jengine.WithProject(files),
		jengine.WithScripts(js.New()),
		jengine.WithPackages(net.New(opts...), window.New()),
		jengine.WithScene("arena", func(h *pack.Host) error {
			// The URL and the name come from the command line. Outside records them, so that a replay gets the same ones.
			given := h.Outside("arena", func() [][]byte { return [][]byte{[]byte(url), []byte(name)} })
			if len(given) != 2 {
				return errors.New("the recording does not say which match was joined")
			}
			matchURL, playerName := string(given[0]), string(given[1])
			client := h.Spawn(pack.Name("Client"), net.Bag{URL: matchURL}, pack.Script{Path: "scripts/client.js"})
			return h.SetCustom(client, "Player", "name", playerName)
		}),
	}
}
