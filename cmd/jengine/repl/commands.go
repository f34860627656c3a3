package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

const help = `Type an expression to see its value, or statements to run them. Variables last from line to line.
  :step [N]        let N frames of 1/60 s pass, or one
  :lua, :js, :ts   change language
  :quit            leave, as Ctrl+D does
Ctrl+C stops the line that is running, or discards the one that you are typing.`

// runCommand carries out a line that starts with a colon, which no statement of any of the languages does.
func (s *session) runCommand(ctx context.Context, command string) error {
	name, argument, _ := strings.Cut(command, " ")
	argument = strings.TrimSpace(argument)
	switch {
	case name == "step":
		return s.step(ctx, argument)
	case name != "help" && name != "quit" && !slices.Contains(languages, name):
		return fmt.Errorf("unknown command :%s%s", name, plaindata.Hint(name, append([]string{"help", "quit", "step"}, languages...)))
	case argument != "":
		return fmt.Errorf(":%s takes no argument", name)
	case name == "help":
		s.say("%s", help)
	case name == "quit":
		s.ended = true
	default:
		s.language = name
	}
	return nil
}

// step lets some frames pass, as fast as they will go.
func (s *session) step(ctx context.Context, argument string) error {
	frames, err := strconv.Atoi(cmp.Or(argument, "1"))
	if err != nil || frames < 1 {
		return errors.New(":step takes a number of frames, from 1 up")
	}
	for done := range frames {
		if s.target.hasQuit() {
			break
		}
		if ctx.Err() != nil {
			return fmt.Errorf("stopped after %d of %d frames", done, frames)
		}
		s.target.step(ctx)
	}
	return nil
}
