// Package repl reads lines of script, evaluates them and prints their values, for "jengine repl".
//
// It is not internal, because that command builds it into a program inside a game's module, to link the game's own packages.
// Call [Run] yourself if one of those needs options: the command makes each with none.
package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"

	"golang.org/x/term"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// Options sets up a session.
type Options struct {
	// Dir is a project, whose game the lines then run in, or else the folder that require reads. Empty for the current folder.
	Dir string
	// Language is "lua", "js" or "ts". By default it is that of the project's scripts, or else Lua.
	Language string
	// Bare starts no game, even in a project.
	Bare bool
	// Packages are added to the game, after those of examples/player.
	Packages []pack.Package
}

// languages are also the extensions of their files.
var languages = []string{"lua", "js", "ts"}

// errDiscarded is from an input on which the person has given up what they were typing.
var errDiscarded = errors.New("the line was discarded")

// input gives a session its lines.
type input interface {
	// readLine returns the next line without its line break, or io.EOF, or errDiscarded.
	readLine(prompt string) (string, error)
}

// session is one run of the REPL.
type session struct {
	target      target
	language    string
	interactive bool
	out, errOut io.Writer

	pending   string // the lines so far of an incomplete entry
	linesRead int
	firstLine int // of the entry that is being read or run
	failures  int
	ended     bool
}

// Run evaluates the lines of in until they end, the game quits or one says :quit. An interrupt stops the line that is running.
// Unless in is a terminal it prints no prompts, and fails if any line did or the game reported an error.
func Run(ctx context.Context, o Options, in io.Reader, out, errOut io.Writer) error {
	if o.Language != "" && !slices.Contains(languages, o.Language) {
		return fmt.Errorf("unknown language %q: use lua, js or ts", o.Language)
	}
	o.Dir = cmp.Or(o.Dir, ".")
	target, language, err := open(ctx, o, out, errOut)
	if err != nil {
		return err
	}
	defer target.close()
	s := &session{target: target, language: cmp.Or(o.Language, language), out: out, errOut: errOut}
	file, isFile := in.(*os.File)
	s.interactive = isFile && term.IsTerminal(int(file.Fd()))
	if !s.interactive {
		if err := s.loop(ctx, newPipe(in)); err != nil {
			return err
		}
		return s.outcome()
	}
	// While this listens, an interrupt that comes just after its line has ended does not end the program.
	late := make(chan os.Signal, 1)
	signal.Notify(late, os.Interrupt)
	defer signal.Stop(late)
	s.say("%s Type :help for help, and Ctrl+D to leave.", target.greeting())
	return s.loop(ctx, newTerminal(file, errOut, loadHistory()))
}

func (s *session) loop(ctx context.Context, in input) error {
	for !s.ended && !s.target.hasQuit() {
		line, err := in.readLine(s.prompt())
		switch {
		case errors.Is(err, errDiscarded):
			s.pending = ""
		case errors.Is(err, io.EOF):
			if s.pending != "" {
				s.fail(script.ErrIncomplete)
			}
			return nil
		case err != nil:
			return err
		default:
			s.take(ctx, line)
		}
	}
	return nil
}

func (s *session) prompt() string {
	if s.pending != "" {
		return strings.Repeat(".", len(s.language)) + "> "
	}
	return s.language + "> "
}

// take runs a line, or keeps it if it leaves its entry incomplete.
func (s *session) take(ctx context.Context, line string) {
	s.linesRead++
	if s.pending == "" {
		s.firstLine = s.linesRead
	}
	entry := s.pending + line
	s.pending = ""
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	if command, ok := strings.CutPrefix(strings.TrimSpace(entry), ":"); ok {
		s.fail(s.runCommand(ctx, command))
		return
	}
	shown, err := s.target.evaluate(ctx, "repl."+s.language, entry)
	if errors.Is(err, script.ErrIncomplete) {
		s.pending = entry + "\n"
		return
	}
	s.fail(err)
	if shown != "" {
		s.say("%s", shown)
	}
}

func (s *session) say(format string, args ...any) { _, _ = fmt.Fprintf(s.out, format+"\n", args...) }

// fail prints an entry's error, which may be nil, with the script's calls if there are several.
func (s *session) fail(err error) {
	if err == nil {
		return
	}
	s.failures++
	text := err.Error()
	if !s.interactive { // an error counts lines from the start of its entry
		text = fmt.Sprintf("line %d: %s", s.firstLine, text)
	}
	if failure, ok := errors.AsType[*script.Error](err); ok && strings.Count(failure.Stack, "\n") > 1 {
		for place := range strings.Lines(failure.Stack) {
			text += "\n  at " + strings.TrimSpace(place)
		}
	}
	_, _ = fmt.Fprintln(s.errOut, text)
}

// outcome returns the error of a session that nobody was watching.
func (s *session) outcome() error {
	switch {
	case s.failures > 0:
		return fmt.Errorf("entries that failed: %d", s.failures)
	case s.target.hasReportedErrors():
		return errors.New("errors were logged")
	}
	return nil
}
