package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// The exit statuses.
const (
	exitOK     = 0
	exitFailed = 1 // the command ran, and failed
	exitUsage  = 2 // the command line is wrong
)

// command is a subcommand.
type command struct {
	name string // one or two words
	// operand names the one argument that is not a flag, in brackets if it may be left out. It is then ".".
	operand string
	summary string
	// declare adds the command's flags, and returns what to run once they are parsed.
	declare func(flags *flag.FlagSet) action
}

// action does the work of a command, and prints its results to out.
type action func(ctx context.Context, operand string, out io.Writer) error

// usageError is an action's error for a command line that is wrong.
type usageError string

func (e usageError) Error() string { return string(e) }

// choiceFlag declares a flag that takes one of some words, and the first if it is left out.
func choiceFlag(flags *flag.FlagSet, name, usage string, words ...string) *string {
	chosen := words[0]
	flags.Func(name, fmt.Sprintf("%s: %s (default %s)", usage, listOf(words), chosen), setToOneOf(&chosen, words...))
	return &chosen
}

// setToOneOf returns a flag's function, which sets a variable to one of some words and refuses any other.
func setToOneOf(chosen *string, words ...string) func(string) error {
	return func(word string) error {
		if !slices.Contains(words, word) {
			return errors.New("use " + listOf(words))
		}
		*chosen = word
		return nil
	}
}

// listOf joins several words as in "a, b or c".
func listOf(words []string) string {
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// run finds the command that args name, runs it, and returns the exit status.
func run(ctx context.Context, args []string, out, errOut io.Writer) int {
	if len(args) > 1 && args[0] == "help" { // "help new" means "new -h"
		args = append(slices.Clone(args[1:]), "-h")
	}
	for _, c := range commands() {
		words := strings.Fields(c.name)
		if len(args) >= len(words) && slices.Equal(args[:len(words)], words) {
			return c.run(ctx, args[len(words):], out, errOut)
		}
	}
	if asksForOverview(args) {
		printLine(out, "%s", overview())
		return exitOK
	}
	if name := attemptedCommand(args); name != "" {
		printLine(errOut, "jengine: unknown command %q%s", name, plaindata.Hint(name, commandNames()))
	}
	printLine(errOut, "%s", overview())
	return exitUsage
}

// asksForOverview reports whether args ask for help, alone or after "package", which is only half of a command's name.
func asksForOverview(args []string) bool {
	if len(args) > 0 && args[0] == "package" {
		args = args[1:]
	}
	return len(args) > 0 && slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0])
}

// attemptedCommand returns the words of args that stand where a command's name should, or "" if there are too few.
func attemptedCommand(args []string) string {
	switch {
	case len(args) == 0:
		return ""
	case args[0] != "package":
		return args[0]
	case len(args) == 1:
		return ""
	}
	return "package " + args[1]
}

func commandNames() []string {
	var names []string
	for _, c := range commands() {
		names = append(names, c.name)
	}
	return names
}

// overview returns the help text that lists every command.
func overview() string {
	text := "usage: jengine COMMAND [flags]\n\n"
	for _, c := range commands() {
		text += fmt.Sprintf("  %-27s %s\n", c.name+" "+c.operand, c.summary)
	}
	return text + "\njengine help COMMAND lists a command's flags."
}

// run parses the arguments that follow the command's name, runs its action, and returns the exit status.
func (c command) run(ctx context.Context, args []string, out, errOut io.Writer) int {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard) // errors and usage are printed here, in the tool's own form
	act := c.declare(flags)
	operand, err := c.parse(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		c.printUsage(flags, out)
		return exitOK
	}
	if err != nil {
		return c.reportError(usageError(err.Error()), flags, errOut)
	}
	if err := act(ctx, operand, out); err != nil {
		return c.reportError(err, flags, errOut)
	}
	return exitOK
}

// reportError prints an error, with the command's usage after a usageError, and returns the exit status for it.
func (c command) reportError(err error, flags *flag.FlagSet, errOut io.Writer) int {
	printLine(errOut, "jengine %s: %v", c.name, err)
	if _, isUsage := errors.AsType[usageError](err); isUsage {
		c.printUsage(flags, errOut)
		return exitUsage
	}
	return exitFailed
}

// parse sets the flags, which may stand on both sides of the operand, and returns the operand.
func (c command) parse(flags *flag.FlagSet, args []string) (operand string, err error) {
	if err := flags.Parse(args); err != nil {
		return "", err
	}
	takesOperand := c.operand != ""
	if flags.NArg() == 0 {
		if takesOperand && !strings.HasPrefix(c.operand, "[") {
			return "", fmt.Errorf("%s is missing", c.operand)
		}
		return ".", nil
	}
	operand = flags.Arg(0)
	if takesOperand { // Parse stopped at the operand, so go on after it
		if err := flags.Parse(flags.Args()[1:]); err != nil {
			return "", err
		}
	}
	if flags.NArg() > 0 {
		return "", fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	if operand == "" { // most likely a shell variable that is not set
		return "", fmt.Errorf("%s is empty", strings.Trim(c.operand, "[]"))
	}
	return operand, nil
}

func (c command) printUsage(flags *flag.FlagSet, to io.Writer) {
	printLine(to, "usage: jengine %s\n%s", strings.TrimSpace(c.name+" [flags] "+c.operand), c.summary)
	flags.SetOutput(to)
	flags.PrintDefaults()
}

// printLine is Fprintf with a line break. It ignores an error, since there is nowhere left to print one.
func printLine(to io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintf(to, format+"\n", args...)
}
