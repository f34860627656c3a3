package check

import (
	"context"
	"errors"
	"fmt"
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
func (c *checker) addError(err error) {
	if c.mayBeAddedInGo(err) || c.mayBeFontFromGo(err) {
		c.add(Warning, fmt.Errorf("%w (that is no fault if the game's Go adds it)", err))
		return
	}
	c.add(Fault, err)
}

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
	if unknownComponent.MatchString(text) {
		level, text = c.explainUnknownComponent(level, text)
	}
	level, text = c.explainShadowed(level, text)
	if !c.said.has(text) {
		c.said.add(text)
		c.findings = append(c.findings, Finding{Level: level, Text: text})
	}
}

// explainUnknownComponent adds to the engine's complaint about a key what is known of the package that it comes from.
func (c *checker) explainUnknownComponent(level Level, text string) (Level, string) {
	match := unknownComponent.FindStringSubmatch(text)
	complaint, key := match[1], match[2]
	// The component may come from a Go package that the game links and this program does not.
	if len(c.unlinked) > 0 && c.builtInOwners()[key] == "" {
		level = Warning
	}
	if advice := c.missingPackageAdvice(key); advice != "" {
		return level, complaint + ": " + advice // in place of the engine's guess at a misspelling
	}
	if len(c.unlinked) > 0 {
		text += " (the file is not checked further: the component may be from " + strings.Join(c.unlinked, " or ") + ")"
	}
	return level, text
}

// messageSet holds messages. Two say the same if one is the other, alone or after a prefix such as "main.scene:3: ".
type messageSet struct {
	whole   map[string]bool
	endings map[string]bool // those of each whole message
}

func newMessageSet() messageSet {
	return messageSet{whole: map[string]bool{}, endings: map[string]bool{}}
}

func (s messageSet) add(message string) {
	s.whole[message] = true
	for _, ending := range endingsOf(message) {
		s.endings[ending] = true
	}
}

// has reports whether the set holds a message that says the same.
func (s messageSet) has(message string) bool {
	return s.endings[message] || slices.ContainsFunc(endingsOf(message), func(ending string) bool { return s.whole[ending] })
}

// endingsOf returns a message, and what follows each ": " in it.
func endingsOf(message string) (endings []string) {
	for found := true; found; {
		endings = append(endings, message)
		_, message, found = strings.Cut(message, ": ")
	}
	return endings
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
