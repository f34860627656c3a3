package jengine_test

import (
	"bytes"
	"flag"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
)

// It replaces the process's command line, so it is not parallel.
func TestAFlagGivesWayToTheGamesOwn(t *testing.T) {
	commandLine, args, logOutput := flag.CommandLine, os.Args, log.Writer()
	defer func() {
		flag.CommandLine, os.Args = commandLine, args
		log.SetOutput(logOutput)
	}()
	var logged bytes.Buffer
	log.SetOutput(&logged)
	flag.CommandLine, os.Args = flag.NewFlagSet("game", flag.PanicOnError), []string{"game", "-seed", "acorn", "-frames", "3"}

	seed := flag.String("seed", "", "what to plant")
	flags := jengine.ParseFlags()
	if *seed != "acorn" || flags.Seed != nil || flags.Frames != 3 || !strings.Contains(logged.String(), "the flag -seed of jengine gives way") {
		t.Errorf("the game got %q and the engine %+v, with the log %q", *seed, flags, &logged)
	}
}
