package repl

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"os/signal"
	"path"
	"slices"
	"strings"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/cmd/jengine/internal/player"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/storage"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/ts"
)

// game is a project's game, headless, in which time passes only when it is stepped.
type game struct {
	dir  string
	host *pack.Host
}

// openGame starts a project with the packages of examples/player and some more, and runs the frame in which its first scene loads.
// Saves are kept in memory, so that an experiment cannot spoil the real ones.
func openGame(ctx context.Context, dir string, packages []pack.Package, out io.Writer, logger *slog.Logger) (*game, error) {
	eng, err := jengine.New(
		jengine.WithProject(os.DirFS(dir)),
		jengine.WithScripts(lua.New(), ts.New()),
		jengine.WithPackages(storage.Use(storage.Memory())),
		jengine.WithPackages(player.Packages()...),
		jengine.WithPackages(packages...),
		jengine.WithOutput(out),
		jengine.WithLogger(logger),
	)
	if err != nil {
		const advice = "The REPL does not run a game's main. If this one needs what that sets up, use the console of the inspector"
		return nil, fmt.Errorf("%w\n%s", err, advice)
	}
	g := &game{dir: dir, host: eng.Host()}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	if err := g.host.WaitForLoads(ctx); err != nil {
		g.close()
		return nil, err
	}
	g.step(ctx)
	return g, nil
}

// language returns the language that most of the project's own scripts are in.
func (g *game) language() string {
	counts := map[string]int{}
	_ = fs.WalkDir(g.host.Assets(), ".", func(name string, _ fs.DirEntry, _ error) error { // what cannot be read is not counted
		if base := path.Base(name); name == "packages" || base == js.InstalledFolder || base == js.BundledFolder {
			return fs.SkipDir
		}
		counts[strings.TrimPrefix(path.Ext(name), ".")]++
		return nil
	})
	return slices.MaxFunc(languages, func(a, b string) int { return counts[a] - counts[b] })
}

func (g *game) evaluate(ctx context.Context, name, src string) (string, error) {
	return g.host.Evaluate(ctx, name, src, nil)
}

// step needs no context: the engine's own limits stop a script that runs away.
func (g *game) step(context.Context) { g.host.Step(pack.FixedStep) }

func (g *game) greeting() string {
	return fmt.Sprintf("%s has run its first frame, and :step runs more.", cmp.Or(g.host.GameName(), g.dir))
}

func (g *game) hasQuit() bool { return g.host.Quitting() }

func (g *game) hasReportedErrors() bool { return g.host.Err() != nil }

func (g *game) close() { g.host.Close() }
