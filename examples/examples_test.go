//go:build e2e && unix

// Package examples_test holds every example game to the same command line.
package examples_test

import (
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/e2e"
)

// games gives each game's folder, and any flags that make it do more than wait at its title.
var games = [][]string{
	{"hello"}, {"catch"}, {"breakout"}, {"breakout", "-lang", "js"}, {"bunnymark", "-count", "500"}, {"platformer"},
	{"coral", "-autopilot"}, {"sunset", "-autopilot"}, {"crown"}, {"virtue"}, {"arena", "-name", "Comet"}, {"orrery"},
	{"party"}, {"lantern", "-autopilot"}, {"menus"}, {"contraption"}, {"duel"}, {"delve", "-autopilot"},
}

// run runs a game headless in an empty folder.
func run(t *testing.T, program string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, append([]string{"-headless"}, args...)...)
	cmd.Dir = t.TempDir()
	cmd.Env = append(os.Environ(), "DISPLAY=", "HOME="+cmd.Dir, "XDG_CONFIG_HOME="+cmd.Dir)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", args, err, out)
	}
}

func TestEveryGameRunsRecordsAndReplaysFromAnyFolder(t *testing.T) {
	for _, game := range games {
		t.Run(game[0], func(t *testing.T) {
			program, folder := e2e.Build(t, "./"+game[0]), t.TempDir()
			played, replayed, tape := filepath.Join(folder, "played.png"), filepath.Join(folder, "replayed.png"), filepath.Join(folder, "run.replay")
			run(t, program, append([]string{"-frames", "240", "-seed", "7", "-record", tape, "-screenshot", played}, game[1:]...)...)
			flags := game[1:]
			if game[0] == "arena" { // its flags are in the recording
				flags = nil
			}
			run(t, program, append([]string{"-replay", tape, "-screenshot", replayed}, flags...)...)
			picture := e2e.ReadPNG(t, played)
			colors := map[color.RGBA]bool{}
			for i := range len(picture.Pix) / 4 {
				colors[picture.RGBAAt(i%picture.Rect.Dx(), i/picture.Rect.Dx())] = true
			}
			if share := e2e.Differing(picture, e2e.ReadPNG(t, replayed), 0); len(colors) < 3 || share > 0 {
				t.Errorf("the picture has %d colours, and %.2f%% of the replay's differs", len(colors), 100*share)
			}
		})
	}
}
