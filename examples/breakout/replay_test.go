package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/replay"
)

// playFor plays some frames, with a pause in them, and closes the game. It returns how many bricks are left.
func playFor(t testing.TB, frames int, opts ...jengine.Option) int {
	g := enginetest.Start(t, append(options("lua"), opts...)...)
	defer g.Close()
	for frame := range frames {
		if g.Frames(1); frame == 500 || frame == 520 {
			input.From(g.Host).Tap("p")
		}
		input.From(g.Host).Inject(chase(g)...)
	}
	return len(g.Tagged("brick"))
}

func TestALuaRecordingReplaysOnJavaScript(t *testing.T) {
	t.Parallel()
	var tape bytes.Buffer
	left := playFor(t, 1500, jengine.WithSeed(3), jengine.WithPackages(replay.Record(&tape)))
	file := filepath.Join(t.TempDir(), "lua.replay")
	if err := os.WriteFile(file, tape.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	h := jengine.Replay(t, file, options("js")...).Host()
	if got := len(h.Tagged("brick")); got != left || left > 66 || h.Frame() != 1500 {
		t.Errorf("after %d frames JavaScript has %d bricks, and Lua had %d", h.Frame(), got, left)
	}
}
