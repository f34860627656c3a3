//go:build e2e

package main

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/e2e"
)

func TestTalkAndSaveInARealWindow(t *testing.T) {
	program, display, saves := e2e.Build(t, "."), e2e.NewDisplay(t, 640, 360), t.TempDir()
	display.Open("Ashen Virtue", program, "-seed", "1", "-saves", saves)
	shows := func(p *image.RGBA, x, y int, r, g, b uint8) bool {
		c := p.RGBAAt(x, y)
		return c.R == r && c.G == g && c.B == b
	}
	// press repeats a key until the screen shows that the game has taken it.
	press := func(key, until string, seen func(*image.RGBA) bool) {
		display.Await(until, func(p *image.RGBA) bool {
			if seen(p) {
				return true
			}
			display.Do("key", key, "sleep", "0.4")
			return false
		})
	}
	talking := func(p *image.RGBA) bool { return shows(p, 180, 333, 0x07, 0x06, 0x0c) } // the line that is typed in

	press("Return", "the party's health", func(p *image.RGBA) bool { return shows(p, 500, 68, 0x7c, 0xc0, 0x60) })
	display.Do("key", "Up", "sleep", "0.4")
	press("Right", "a conversation with the keeper", talking)
	display.Do("type", "--delay", "100", "flame")
	display.Do("sleep", "0.4", "key", "Return", "sleep", "0.4")
	press("Escape", "the conversation to end", func(p *image.RGBA) bool { return !talking(p) })
	press("F5", "a save with the word that the keeper taught", func(*image.RGBA) bool {
		names, _ := filepath.Glob(filepath.Join(saves, "*"))
		for _, name := range names {
			if save, _ := os.ReadFile(name); bytes.Contains(save, []byte("maurin")) {
				return true
			}
		}
		return false
	})
}
