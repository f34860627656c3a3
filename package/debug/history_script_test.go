package debug_test

import (
	"image/color"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/debug"
	"github.com/jengine-go/jengine/script/lua"
)

func TestFramesThatCannotBeCapturedAreSkippedWithAReason(t *testing.T) {
	t.Parallel()
	const source = `function init() coroutine.wrap(function() wait(0.1) end)() end`
	g := enginetest.Start(t, jengine.WithScripts(lua.New()), enginetest.Assets(map[string]string{"waits.lua": source}))
	overlay := debug.From(g.Host)
	overlay.SetShown(true)
	g.Frames(3)
	amber := color.RGBA{0xff, 0xd0, 0x60, 0xff}
	if pixels(g, amber) != 0 {
		t.Fatal("the overlay warns already")
	}
	g.Spawn(pack.Script{Path: "waits.lua"})
	g.Frames(3)
	enginetest.Contains(t, overlay.History().Problem(), "skips frame 6", "waits.lua:1")
	if pixels(g, amber) == 0 {
		t.Error("the overlay does not say why")
	}
	tap(g, "f4", pack.FixedStep)
	if g.Frame() != 3 {
		t.Errorf("it went back to frame %d, and the last that was captured is 3", g.Frame())
	}
}
