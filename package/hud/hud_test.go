package hud_test

import (
	"fmt"
	"image"
	"log"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"golang.org/x/image/font/gofont/goregular"
)

// A button in the bottom right corner.
func Example() {
	eng, err := jengine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer eng.Close()
	h := eng.Host()
	button := h.Spawn(transform.At(-10, -10), hud.Panel{Size: pack.V(80, 24), Color: pack.RGB(0x3355aa), Anchor: render.BottomRight},
		pack.Child(hud.Text{Text: "Play", Anchor: render.Center}))
	eng.Step(pack.FixedStep)

	input.From(h).Click(pack.V(590, 338))
	eng.Step(pack.FixedStep)
	fmt.Println(render.From(h).WasClicked(button))
	// Output: true
}

// inked runs a frame, and returns the smallest rectangle around its bright pixels.
func inked(g *enginetest.Game) (box image.Rectangle) {
	g.Frames(1)
	picture := render.From(g.Host).Screenshot()
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, y).R > 128 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestWrapping(t *testing.T) {
	t.Parallel()
	s := hud.From(enginetest.Start(t).Host)
	for _, c := range []struct {
		text hud.Text
		want pack.Vec
	}{
		{hud.Text{Text: "one two"}, pack.V(42, 10)},
		{hud.Text{Text: "one two", Wrap: 42}, pack.V(42, 10)},
		{hud.Text{Text: "one   two three", Wrap: 41}, pack.V(30, 30)},
		{hud.Text{Text: "unbreakable", Wrap: 30}, pack.V(30, 30)},
		{hud.Text{Text: "ab", Wrap: 1}, pack.V(6, 20)},
		{hud.Text{Text: "a\r\n\r\nb", Size: 20, Spacing: 1}, pack.V(12, 62)},
	} {
		if got, err := s.Measure(c.text); err != nil || got != c.want {
			t.Errorf("%q at %v measures %v, want %v (%v)", c.text.Text, c.text.Wrap, got, c.want, err)
		}
	}
}

func TestAnchorsCountFromTheParentPanelAndIgnoreTheCamera(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	g.Call("Camera.set_position", 5000, 5000)
	g.Spawn(transform.At(-10, -20), hud.Panel{Size: pack.V(100, 50), Anchor: render.BottomRight},
		pack.Child(transform.At(4, 2), hud.Text{Text: "HH", Anchor: render.TopLeft}))
	if got, want := inked(g), image.Rect(534, 293, 545, 300); got != want {
		t.Fatalf("the text covers %v, want %v", got, want)
	}
}

func TestPanelLightsUnderThePointer(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	g.Spawn(hud.Panel{Size: pack.V(20, 10), Hover: pack.RGB(0xffffff), Anchor: render.TopRight})
	if !inked(g).Empty() {
		t.Fatal("it is lit already")
	}
	input.From(g.Host).Inject(input.Event{Kind: input.PointerMoved, Position: pack.V(630, 5)})
	if got := inked(g); got != image.Rect(620, 0, 640, 10) {
		t.Fatalf("lit %v", got)
	}
}

func TestFontFilesAndOtherAlphabets(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, enginetest.Assets(map[string]string{"go.ttf": string(goregular.TTF), "bad.ttf": "not a font"}))
	e := g.Spawn(hud.Text{Text: "Жé", Anchor: render.TopLeft})
	if box := inked(g); box.Dx() < 8 || box.Max.Y > 10 {
		t.Errorf("borrowed letters cover %v", box)
	}
	g.Add(e, hud.Text{Text: "H", Font: "go.ttf", Size: 40, Anchor: render.TopLeft})
	if box := inked(g); box.Dy() < 27 || box.Dy() > 30 {
		t.Errorf("a capital at 40 pixels covers %v", box)
	}
	enginetest.Contains(t, g.SetField(e, "text", "font", "bad.ttf"), "bad.ttf: not a TrueType")
}
