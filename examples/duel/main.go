// Duel is football for two on a rooftop, with rigid bodies, in Lua. Its rules are written for one keyboard and have no network code.
// They play online as they are, since project.jengine gives their room the mode "rollback".
//
//	duel                                   play here: a bot has each side until somebody presses its keys
//	duel -demo                             a server and two windows over a bad line, with a bot in the second
//	duel -serve :2567                      host matches, with no window
//	duel -join ws://127.0.0.1:2567/play    play online
//
// A web build joins the server of its page, which -serve and -web can be. The page's query gives flags, as in ?bot=true&goals=3.
//
// Start reading at assets/scripts/referee.lua. All that is one player's own is in assets/scripts/client.lua.
package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/rollback"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/window"
	"github.com/jengine-go/jengine/script/lua"
)

//go:embed project.jengine assets
var files embed.FS

// cornerMargin leaves room for a window's title bar, in pixels.
const cornerMargin = 40

// settings are duel's own flags.
type settings struct {
	join, serve, web string
	demo, bot, once  bool
	corner           bool
	goals, seconds   uint
	lag              time.Duration
}

func main() {
	var s settings
	flag.StringVar(&s.join, "join", "", "play online, on the server at this `URL`")
	flag.StringVar(&s.serve, "serve", "", "host matches at this `address`; 0.0.0.0:2567 lets other machines in")
	flag.StringVar(&s.web, "web", "", "with -serve, also serve this `folder`, which holds a web build")
	flag.BoolVar(&s.demo, "demo", false, "start a server and two clients over a bad line")
	flag.BoolVar(&s.bot, "bot", false, "online, let the bot work your controls")
	flag.BoolVar(&s.once, "once", false, "online, play one match, print its last tick and hash, and exit")
	flag.BoolVar(&s.corner, "corner", false, "open a small window, in the corner of the screen")
	flag.UintVar(&s.goals, "goals", 5, "online, play to `N` goals")
	flag.UintVar(&s.seconds, "seconds", 90, "online, play for at most `N` seconds")
	flag.DurationVar(&s.lag, "lag", 0, "online, hold each message back by this `time` and up to half as much again; -demo has 40ms")
	flags := jengine.ParseFlags()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := readPage(&s)
	if err == nil {
		err = run(ctx, flags, s)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, flags jengine.Flags, s settings) error {
	switch {
	case s.demo:
		return demo(ctx, flags, s)
	case s.serve != "":
		return serve(ctx, s)
	default:
		return play(ctx, flags, s)
	}
}

// play runs the game in a window until it ends: online if there is a server to join, and otherwise here.
func play(ctx context.Context, flags jengine.Flags, s settings) error {
	opts := options()
	if s.join != "" {
		opts = clientOptions(s, net.WithBadLine(net.BadLine{Delay: s.lag, Jitter: s.lag / 2}))
	}
	var looks []window.Option
	if s.corner {
		looks = append(looks, window.WithScale(1))
		ebiten.SetWindowPosition(cornerMargin, cornerMargin)
	}
	return flags.Run(ctx, append(opts, jengine.WithPackages(window.New(looks...)))...)
}

// options is the whole game but for its window, so that a server and the tests can start it too.
func options(line ...net.Option) []jengine.Option {
	return []jengine.Option{
		jengine.WithProject(files),
		jengine.WithScripts(lua.New()),
		jengine.WithPackages(rigid.New(), text.New(), net.New(line...), online.New(), rollback.New()),
	}
}

// clientOptions is the same game, starting in a scene of the player's own, which joins a match.
// Only players who ask for the same goals, seconds and once are put in one room.
func clientOptions(s settings, line ...net.Option) []jengine.Option {
	match := map[string]any{"goals": s.goals, "seconds": s.seconds, "once": s.once}
	client := func(h *pack.Host) error {
		h.Spawn(pack.Script{Path: "scripts/client.lua", Args: map[string]any{"url": s.join, "match": match, "bot": s.bot}})
		return nil
	}
	return append(options(line...), jengine.WithScene("client", client), jengine.WithStartScene("client"))
}
