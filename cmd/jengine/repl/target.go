package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"

	"github.com/jengine-go/jengine/internal/projectfile"
)

// target is what lines run in: a game, or the bare languages.
type target interface {
	// evaluate runs an entry in the language of name's extension.
	evaluate(ctx context.Context, name, src string) (shown string, err error)
	// step lets 1/60 s pass.
	step(ctx context.Context)
	greeting() string
	hasQuit() bool
	// hasReportedErrors is about the errors that belong to no line, such as those in a frame.
	hasReportedErrors() bool
	close()
}

// open starts what the options ask for, and returns the language to start in.
func open(ctx context.Context, o Options, out, errOut io.Writer) (t target, language string, err error) {
	if _, err := os.Stat(o.Dir); err != nil {
		return nil, "", err
	}
	logger := slog.New(slog.NewTextHandler(errOut, &slog.HandlerOptions{ReplaceAttr: withoutTime}))
	project, err := projectfile.Find(o.Dir)
	if o.Bare || errors.Is(err, fs.ErrNotExist) {
		t, err = openBare(os.DirFS(o.Dir), out, logger)
		return t, "lua", err
	}
	if err != nil {
		return nil, "", fmt.Errorf("%w; or use -bare", err)
	}
	g, err := openGame(ctx, project, o.Packages, out, logger)
	if err != nil {
		return nil, "", err
	}
	return g, g.language(), nil
}

// withoutTime keeps the time out of the log, where a person reads each line as it comes.
func withoutTime(groups []string, attr slog.Attr) slog.Attr {
	if attr.Key == slog.TimeKey && len(groups) == 0 {
		return slog.Attr{}
	}
	return attr
}
