package pack

import (
	"context"
	"log/slog"
	"slices"
	"sync"
)

const keptRecords = 50

// RecentLog returns the last 50 records sent to [Host.Logger], oldest first. Warnings and errors are there even if the
// logger drops them. It may be called from any goroutine.
func (h *Host) RecentLog() []slog.Record {
	h.tail.mu.Lock()
	defer h.tail.mu.Unlock()
	return slices.Clone(h.tail.records)
}

type logTail struct {
	mu      sync.Mutex
	records []slog.Record
}

// tailing is a handler that keeps a copy of what it passes on.
type tailing struct {
	next slog.Handler
	tail *logTail
}

func (t tailing) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn || t.next.Enabled(ctx, level)
}

func (t tailing) Handle(ctx context.Context, record slog.Record) error {
	t.tail.mu.Lock()
	t.tail.records = append(t.tail.records[max(len(t.tail.records)+1-keptRecords, 0):], record.Clone())
	t.tail.mu.Unlock()
	if !t.next.Enabled(ctx, record.Level) {
		return nil
	}
	return t.next.Handle(ctx, record)
}

func (t tailing) WithAttrs(attrs []slog.Attr) slog.Handler {
	return tailing{t.next.WithAttrs(attrs), t.tail}
}

func (t tailing) WithGroup(name string) slog.Handler { return tailing{t.next.WithGroup(name), t.tail} }
