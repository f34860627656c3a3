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

// command is a subcommand.
type command struct {
	name string // one or two words
	// operand names the one argument that is not a flag, in brackets if it may be left out. It is then ".".
	operand string
	summary string
	// declare adds the command's flags, and returns what to run once they are parsed.
	declare func(flags *flag.FlagSet) action
}

type action func(ctx context.Context, operand string, out io.Writer) error

// misuse is an action's error for a command line that is wrong.
type misuse string

func (m misuse) Error() string { return string(m) }

// choice declares a flag that takes one of some words, and the first if it is left out.
func choice(flags *flag.FlagSet, name, usage string, words ...string) *string {
	chosen, last := words[0], len(words)-1
	list := strings.Join(words[:last], ", ") + " or " + words[last]
	flags.Func(name, fmt.Sprintf("%s: %s (default %s)", usage, list, chosen), func(word string) error {
		if chosen = word; !slices.Contains(words, word) {
			return errors.New("use " + list)
		}
		return nil
	})
	return &chosen
}

// run returns the exit status.
func run(ctx context.Context, args []string, out, complaints io.Writer) int {
	if len(args) > 1 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "-h")
	}
	var names []string
	for _, c := range commands() {
		words := strings.Fields(c.name)
		if len(args) >= len(words) && slices.Equal(args[:len(words)], words) {
			return c.run(ctx, args[len(words):], out, complaints)
		}
		names = append(names, c.name)
	}
	name := strings.Join(args[:min(len(args), 1)], "")
	if name == "package" && len(args) > 1 && !isHelp(args[1]) {
		name += " " + args[1]
	} else if isHelp(name) || name == "package" && len(args) > 1 {
		say(out, "%s", overview())
		return 0
	}
	if name != "" && name != "package" {
		say(complaints, "jengine: unknown command %q%s", name, plaindata.Hint(name, names))
	}
	say(complaints, "%s", overview())
	return 2
}

func isHelp(word string) bool {
	return slices.Contains([]string{"help", "-h", "-help", "--help"}, word)
}

func overview() string {
	text := "usage: jengine COMMAND [flags]\n\n"
	for _, c := range commands() {
		text += fmt.Sprintf("  %-27s %s\n", c.name+" "+c.operand, c.summary)
	}
	return text + "\njengine help COMMAND lists a command's flags."
}

func (c command) run(ctx context.Context, args []string, out, complaints io.Writer) int {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	act := c.declare(flags)
	operand, err := c.parse(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		c.usage(flags, out)
		return 0
	} else if err != nil {
		err = misuse(err.Error())
	} else if err = act(ctx, operand, out); err == nil {
		return 0
	}
	say(complaints, "jengine %s: %v", c.name, err)
	if _, wrong := errors.AsType[misuse](err); wrong {
		c.usage(flags, complaints)
		return 2
	}
	return 1
}

// parse takes flags on both sides of the operand.
func (c command) parse(flags *flag.FlagSet, args []string) (operand string, err error) {
	if err := flags.Parse(args); err != nil {
		return "", err
	}
	if flags.NArg() == 0 {
		if c.operand != "" && !strings.HasPrefix(c.operand, "[") {
			return "", fmt.Errorf("%s is missing", c.operand)
		}
		return ".", nil
	}
	if operand = flags.Arg(0); c.operand != "" {
		err = flags.Parse(flags.Args()[1:])
	}
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("unexpected argument %q", flags.Arg(0))
	} else if err == nil && operand == "" { // most likely a shell variable that is not set
		err = fmt.Errorf("%s is empty", strings.Trim(c.operand, "[]"))
	}
	return operand, err
}

func (c command) usage(flags *flag.FlagSet, to io.Writer) {
	say(to, "usage: jengine %s\n%s", strings.TrimSpace(c.name+" [flags] "+c.operand), c.summary)
	flags.SetOutput(to)
	flags.PrintDefaults()
}

// say prints a line. There is nobody to tell if that fails.
func say(to io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(to, format+"\n", args...) }
