package hud_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
	"runtime"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"golang.org/x/image/font/gofont/goregular"
)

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
		{hud.Text{Text: "ab \r\nc", Wrap: 12}, pack.V(12, 20)},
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

func TestAnchorsTurnWithThePanel(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	g.Spawn(transform.Transform{Position: pack.V(100, 100), Rotation: 90}, hud.Panel{Size: pack.V(80, 20)},
		pack.Child(hud.Panel{Size: pack.V(10, 20), Color: pack.RGB(0xffffff), Anchor: render.Right}))
	if got, want := inked(g), image.Rect(90, 130, 110, 140); got != want {
		t.Fatalf("the child covers %v, want %v", got, want)
	}
}

func TestAbsurdFontsAndSizesTakeLittleMemory(t *testing.T) {
	// With 16 units to the em, in place of 2048, each letter is 128 times as large.
	giant := bytes.Clone(goregular.TTF)
	head := binary.BigEndian.Uint32(giant[bytes.Index(giant, []byte("head"))+8:])
	binary.BigEndian.PutUint16(giant[head+18:], 16)
	s := hud.From(enginetest.Start(t, enginetest.Assets(map[string]string{"giant.ttf": string(giant), "go.ttf": string(goregular.TTF)})).Host)

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if size, err := s.Measure(hud.Text{Text: "W", Font: "giant.ttf", Size: 64}); err != nil || size.X < 5000 {
		t.Errorf("the giant letter measures %v (%v)", size, err)
	}
	if size, err := s.Measure(hud.Text{Text: "W", Font: "go.ttf", Size: math.NaN()}); err != nil || size.X != 1 {
		t.Errorf("a letter of no size measures %v (%v)", size, err)
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 16<<20 {
		t.Errorf("it took %d MiB", (after.TotalAlloc-before.TotalAlloc)>>20)
	}
}
