package server

import (
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// A limitedLog passes on so many warnings and errors at once, and then so many a second, each cut to so many characters.
const (
	burstLines     = 100
	linesPerSecond = 1
	maxLineLength  = 4096
)

// limitedLog bounds warnings and errors that clients can cause. An engine thins out an error that repeats, but a client can
// make each one differ, by sending data that the error quotes.
type limitedLog struct {
	slog.Handler
	now     func() time.Time
	lines   *rate.Limiter
	dropped *atomic.Int64 // since the last line that was passed on
}

func limitLog(logger *slog.Logger, now func() time.Time) *slog.Logger {
	lines := rate.NewLimiter(linesPerSecond, burstLines)
	return slog.New(limitedLog{Handler: logger.Handler(), now: now, lines: lines, dropped: new(atomic.Int64)})
}

func (l limitedLog) Handle(ctx context.Context, line slog.Record) error {
	if line.Level < slog.LevelWarn {
		return l.Handler.Handle(ctx, line)
	}
	if !l.lines.AllowN(l.now(), 1) {
		l.dropped.Add(1)
		return nil
	}
	line = line.Clone()
	line.Message = fmt.Sprintf("%.*s", maxLineLength, line.Message)
	dropped := l.dropped.Swap(0)
	if dropped > 0 {
		line.AddAttrs(slog.Int64("lines_dropped", dropped))
	}
	return l.Handler.Handle(ctx, line)
}

func (l limitedLog) WithAttrs(attrs []slog.Attr) slog.Handler {
	l.Handler = l.Handler.WithAttrs(attrs)
	return l
}

func (l limitedLog) WithGroup(name string) slog.Handler {
	l.Handler = l.Handler.WithGroup(name)
	return l
}
