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

// addError adds the findings of an error that fails the check. It does nothing for nil.
func (c *checker) addError(err error) { c.add(Fault, err) }

// add makes a finding of each line of an error, unless an earlier one said the same.
func (c *checker) add(level Level, err error) {
	if err == nil {
		return
	}
	for line := range strings.Lines(err.Error()) {
		c.addLine(level, strings.TrimSpace(line))
	}
}

func (c *checker) addLine(level Level, text string) {
	if text == "" {
		return
	}
	// A component that is unknown here may come from a Go package that the game links and this program does not.
	if len(c.unlinked) > 0 && strings.Contains(text, "unknown component") {
		level = Warning
		text += " (the file is not checked further: the component may be from " + strings.Join(c.unlinked, " or ") + ")"
	}
	saysTheSame := func(earlier Finding) bool { return wraps(earlier.Text, text) || wraps(text, earlier.Text) }
	if !slices.ContainsFunc(c.findings, saysTheSame) {
		c.findings = append(c.findings, Finding{Level: level, Text: text})
	}
}

// wraps reports whether the message outer is inner, alone or after a prefix such as "main.scene:3: ".
func wraps(outer, inner string) bool {
	prefix, found := strings.CutSuffix(outer, inner)
	return found && (prefix == "" || strings.HasSuffix(prefix, ": "))
}

// warningHandler is a [slog.Handler] that makes a finding of each of the engine's warnings.
// Errors come through pack.Failed instead.
type warningHandler struct{ *checker }

func (warningHandler) Enabled(_ context.Context, level slog.Level) bool {
	return level == slog.LevelWarn
}
func (w warningHandler) WithAttrs([]slog.Attr) slog.Handler { return w }
func (w warningHandler) WithGroup(string) slog.Handler      { return w }

func (w warningHandler) Handle(_ context.Context, r slog.Record) error {
	if r.Level == slog.LevelWarn {
		w.add(Warning, errors.New(r.Message))
	}
	return nil
}
