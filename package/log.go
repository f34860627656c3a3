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
func (h *Host) RecentLog() []slog.Record { return h.log.recent() }

// logTail keeps the last records that were logged, from any goroutine.
type logTail struct {
	mu      sync.Mutex
	records []slog.Record
}

func (t *logTail) recent() []slog.Record {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.records)
}

func (t *logTail) add(record slog.Record) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.records) == keptRecords {
		t.records = t.records[1:]
	}
	t.records = append(t.records, record.Clone())
}

// tailHandler is a handler that keeps a copy of what it passes on.
type tailHandler struct {
	next slog.Handler
	tail *logTail
}

func (t tailHandler) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn || t.next.Enabled(ctx, level)
}

func (t tailHandler) Handle(ctx context.Context, record slog.Record) error {
	t.tail.add(record)
	if !t.next.Enabled(ctx, record.Level) {
		return nil
	}
	return t.next.Handle(ctx, record)
}

func (t tailHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return tailHandler{t.next.WithAttrs(attrs), t.tail}
}

func (t tailHandler) WithGroup(name string) slog.Handler {
	return tailHandler{t.next.WithGroup(name), t.tail}
}
