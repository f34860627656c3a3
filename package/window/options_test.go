package window

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/input"
)

func TestTheCursorAndVsyncAreKept(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithPackages(New(WithCursor(CursorHidden), WithoutVsync())))
	w := From(g.Host)
	pack.Update.On(g.Host, func(float64) { g.Call("Window.set_vsync", g.Call("Window.vsync") == false) })
	g.StartSyncTest()
	if g.Frames(3); !w.Vsync() || w.Cursor() != CursorHidden {
		t.Errorf("switched three times, vsync is %v, and the cursor is %s", w.Vsync(), w.Cursor())
	}
	enginetest.Contains(t, w.SetCursor("hnad"), `unknown cursor "hnad"`, "hand")
	_, err := jengine.New(jengine.WithPackages(New(WithCursor("wand"))))
	enginetest.Contains(t, err, `unknown cursor "wand"`)
}

func TestTheIconIsItsOwnPartOfATexture(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, enginetest.Assets(nil), jengine.WithPackages(New()))
	sheet, red := image.NewRGBA(image.Rect(0, 0, 8, 4)), color.RGBA{R: 255, A: 255}
	sheet.Set(5, 2, red)
	assets.From(g.Host).Add("icon", assets.NewImage(sheet).Sub(image.Rect(4, 0, 8, 4)))
	w := From(g.Host)
	images, err := w.iconImages("icon")
	if err != nil || images[0].Bounds() != image.Rect(0, 0, 4, 4) || images[0].At(1, 2) != red {
		t.Errorf("the icon is %v, %v", images, err)
	}
	enginetest.Contains(t, w.SetIcon("missing.png"), "icon", "missing.png")
}

func TestAPadIsReadThroughTheDeadZone(t *testing.T) {
	t.Parallel()
	// This pad has no layout. Its second button is down, its stick is a little off straight, and a trigger rests at -1.
	first := padReading{axes: [4]float64{-0.96, 0.125, -1, 0}}
	first.buttons[1] = 1
	for zone, want := range map[input.DeadZone]string{
		{Size: 0.2}:               "pad_b 1.00, stick_left 0.95, ",
		{Size: 0.2, Radial: true}: "pad_b 1.00, stick_left 0.95, stick_down 0.12, ",
	} {
		pad := gamepad{guessed: guessLayout(first), values: map[input.Button]float64{}}
		var events eventList
		for range 2 {
			pad.send(&events, 1, pad.guessed.apply(first), zone)
		}
		got := ""
		for _, event := range events {
			got += fmt.Sprintf("%s %.2f, ", event.Button, event.Value)
		}
		if got != want {
			t.Errorf("with %+v it sent %q, want %q", zone, got, want)
		}
	}
}

func TestBadPadMappingsAreRefused(t *testing.T) {
	t.Parallel()
	w := From(enginetest.Start(t, jengine.WithPackages(New())).Host)
	for _, lines := range []string{"nonsense", "0300,Pad,a", "0300,Pad,a:bx", "0300,Pad,a:"} {
		enginetest.Contains(t, w.AddPadMappings(lines), "the gamepad mappings cannot be read")
	}
}
