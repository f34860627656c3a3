//go:build e2e

package main

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/e2e"
)

func TestARunInAWindowReplays(t *testing.T) {
	program, display, folder := e2e.Build(t, "."), e2e.NewDisplay(t, 640, 360), t.TempDir()
	tape, played, replayed := filepath.Join(folder, "run.replay"), filepath.Join(folder, "played.png"), filepath.Join(folder, "replayed.png")

	game := display.Open("Breakout", program, "-record", tape, "-screenshot", played)
	title := display.Await("the title screen", func(p *image.RGBA) bool { return bricks(p) == 72 && paddleX(p) > 0 })
	display.Do("keydown", "Left")
	display.Await("the paddle to move left", func(p *image.RGBA) bool { x := paddleX(p); return x > 0 && x < paddleX(title)-40 })
	display.Do("keyup", "Left", "mousemove", "300", "200")
	display.Await("a brick to break", func(p *image.RGBA) bool {
		display.Do("key", "space")
		return bricks(p) < 72
	})
	if err := game.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := game.Wait(); err != nil {
		t.Fatal(err)
	}

	for _, how := range [][]string{{"-headless"}, {"-headless", "-lang", "js"}, {"-lang", "lua"}} {
		if out, err := display.Command(program, append(how, "-replay", tape, "-screenshot", replayed)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", how, err, out)
		}
		if last := e2e.ReadPNG(t, replayed); e2e.Differing(last, e2e.ReadPNG(t, played), 0) != 0 || bricks(last) == 72 {
			t.Errorf("%v: the replay's last frame is not the run's", how)
		}
	}
}
