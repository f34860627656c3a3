package surface_test

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/e2e"
)

var (
	// In the help of a program: a flag, with the name of its value if it must have one.
	flagLine = regexp.MustCompile(`(?m)^  (-\S+)( \S+)?`)
	// In the help of jengine: a command, of one or two words.
	commandLine = regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z]+)?)`)
)

// flagSamples are values of every type, and the words that the flags with a choice take.
var flagSamples = []string{"true", "7", "-7", "word", "go", "lua", "js", "script", "asset"}

// addFlags adds the flags of the player, which has every game's too, and of the jengine command.
func (f facts) addFlags(t *testing.T) {
	t.Helper()
	f.addFlagsOf(t, "player", e2e.Build(t, moduleRoot+"/examples/player"))
	tool := e2e.Build(t, moduleRoot+"/cmd/jengine")
	overview, _ := askForHelp(t, tool)
	for _, command := range commandLine.FindAllStringSubmatch(overview, -1) {
		f.add("command jengine %s exists", command[1])
		f.addFlagsOf(t, "jengine "+command[1], tool, strings.Fields(command[1])...)
	}
}

func (f facts) addFlagsOf(t *testing.T, subject, program string, command ...string) {
	t.Helper()
	help, _ := askForHelp(t, program, command...)
	for _, line := range flagLine.FindAllStringSubmatch(help, -1) {
		name, needsValue := line[1], line[2] != ""
		f.add("flag %s %s needs a value: %v", subject, name, needsValue)
		for _, sample := range flagSamples {
			if _, ok := askForHelp(t, program, append(slices.Clip(command), name+"="+sample)...); ok {
				f.add("flag %s %s takes %s", subject, name, sample)
			}
		}
	}
}

// askForHelp runs a program with -h after its arguments, so that it parses them and does nothing else.
func askForHelp(t *testing.T, program string, args ...string) (help string, parsed bool) {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), program, append(slices.Clip(args), "-h")...).CombinedOutput()
	return string(out), err == nil
}
