package repl

import (
	"context"
	"io"
	"io/fs"
	"log/slog"
	"path"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/lua"
	"github.com/jengine-go/jengine/script/ts"
)

// bare is the languages with no game. A line may run until it is interrupted.
type bare struct {
	lua, js   script.VM // JavaScript and TypeScript share one
	hasFailed bool
}

func openBare(files fs.FS, out io.Writer, logger *slog.Logger) (b *bare, err error) {
	b = &bare{}
	opts := []script.Option{
		script.WithFiles(files), script.WithOutput(out), script.WithLogger(logger), script.WithTimeout(0),
		script.WithErrorHandler(func(_ script.Instance, err error) {
			b.hasFailed = true
			logger.Error(err.Error())
		}),
	}
	b.lua, err = lua.New().Open(script.NewRegistry(), opts...)
	if err != nil {
		return nil, err
	}
	b.js, err = ts.New().Open(script.NewRegistry(), opts...)
	return b, err
}

func (b *bare) evaluate(ctx context.Context, name, src string) (string, error) {
	if path.Ext(name) == ".lua" {
		return script.Evaluate(ctx, b.lua, name, src)
	}
	return script.Evaluate(ctx, b.js, name, src)
}

// step resumes the scripts whose waits are over. They run under ctx, since nothing else could stop one that runs away.
func (b *bare) step(ctx context.Context) {
	for _, vm := range []script.VM{b.lua, b.js} {
		if runner, ok := vm.(script.ContextVM); ok {
			_ = runner.RunContext(ctx, func() error { // a stop goes to the error handler
				vm.Advance(pack.FixedStep)
				return nil
			})
		}
	}
}

func (*bare) greeting() string { return "No game is running." }

func (*bare) hasQuit() bool { return false }

func (b *bare) hasReportedErrors() bool { return b.hasFailed }

func (b *bare) close() {
	b.lua.Close()
	b.js.Close()
}
