// Player runs a project folder, or one .lua, .js or .ts file on a single entity.
//
//	player [flags] PATH
//	player -serve ADDRESS [-nats URL] PATH    hosts the project's rooms, with no window and no start scene
//	player -join URL -room KIND PATH          plays in one whose mode is "rollback"
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/rollback"
	"github.com/jengine-go/jengine/net/server"
	"github.com/jengine-go/jengine/package/inspector"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
	"github.com/jengine-go/jengine/package/window"
	"github.com/jengine-go/jengine/realm"
	"github.com/jengine-go/jengine/scaler"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/ts"
)

// joinScene is a name that no scene of a project has.
const joinScene = "player -join"

func main() {
	inspect := flag.Bool("inspect", false, "serve the inspector, and log its address")
	inspectAddress := flag.String("inspect-addr", "127.0.0.1:0", "the loopback `address` for -inspect")
	joinURL := flag.String("join", "", "play in a rollback room of the server at this `URL`, instead of starting the first scene")
	room := flag.String("room", "", "the `kind` of room for -join")
	lag := flag.Duration("lag", 0, "hold each network message back by this `time`, and up to half as much again")
	var host hosting
	host.declareFlags()
	flags := jengine.ParseFlags()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: player [flags] PATH\nPATH is a project folder or a script file. The flags are:")
		flag.PrintDefaults()
		os.Exit(2)
	}
	exitIfFailed(host.check())
	if (*joinURL == "") != (*room == "") || *joinURL != "" && host.address != "" {
		exitIfFailed(errors.New("-join and -room go together, and neither goes with -serve"))
	}
	path := flag.Arg(0)
	opts, err := open(path)
	exitIfFailed(err)
	opts = append(opts, jengine.WithScripts(lua.New(), ts.New()))
	network := net.New()
	if *lag != 0 {
		network = net.New(net.WithBadLine(net.BadLine{Delay: *lag, Jitter: *lag / 2}))
	}
	opts = append(opts, jengine.WithPackages(
		light.New(), network, online.New(), realm.New(), rigid.New(), rollback.New(), scaler.New(), server.New(), snapshot.New(),
		swarm.New(), text.New(), ui.New(), window.New(),
	))
	if host.address != "" {
		exitIfFailed(host.serve(flags, opts))
		return
	}
	if *joinURL != "" {
		join := rollback.JoinScene(*joinURL, *room, online.Options{})
		opts = append(opts, jengine.WithScene(joinScene, join), jengine.WithStartScene(joinScene))
	}
	if flags.Watch {
		opts = append(opts, jengine.WithWatch(assetsFolder(path)))
	}
	if *inspect {
		opts = append(opts, jengine.WithPackages(inspector.New(inspector.WithAddress(*inspectAddress))))
	}
	flags.Main(opts...)
}

func exitIfFailed(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
