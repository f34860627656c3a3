package check

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
)

// Level says how much a finding matters.
type Level string

// The levels.
const (
	Fault   Level = "fault"
	Warning Level = "warning"
	Note    Level = "note"
)

// Finding is one thing found. Its text starts with its place.
type Finding struct {
	Level Level
	Text  string
}

func (f Finding) String() string { return string(f.Level) + ": " + f.Text }

func (c *checker) fault(err error) { c.add(Fault, err) }

// add makes a finding of each line of an error, unless an earlier one said the same.
func (c *checker) add(level Level, err error) {
	if err == nil {
		return
	}
	for line := range strings.Lines(err.Error()) {
		f := Finding{level, strings.TrimSpace(line)}
		if len(c.foreign) > 0 && strings.Contains(line, "unknown component") {
			f = Finding{Warning, f.Text + " (the file is not checked further: the component may be from " + strings.Join(c.foreign, " or ") + ")"}
		}
		same := func(old Finding) bool { return wraps(old.Text, f.Text) || wraps(f.Text, old.Text) }
		if f.Text != "" && !slices.ContainsFunc(c.findings, same) {
			c.findings = append(c.findings, f)
		}
	}
}

// wraps reports whether outer is inner, alone or after the place that led to it.
func wraps(outer, inner string) bool {
	before, ends := strings.CutSuffix(outer, inner)
	return ends && (before == "" || strings.HasSuffix(before, ": "))
}

// warnings is a log that makes a finding of each of the engine's warnings. Errors come through pack.Failed.
type warnings struct{ *checker }

func (warnings) Enabled(_ context.Context, level slog.Level) bool { return level == slog.LevelWarn }
func (w warnings) WithAttrs([]slog.Attr) slog.Handler             { return w }
func (w warnings) WithGroup(string) slog.Handler                  { return w }

func (w warnings) Handle(_ context.Context, r slog.Record) error {
	if r.Level == slog.LevelWarn {
		w.add(Warning, errors.New(r.Message))
	}
	return nil
}
