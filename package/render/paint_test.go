package render_test

import (
	"fmt"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

func TestAnImageIsPaintedIntoItselfAsItWas(t *testing.T) {
	t.Parallel()
	g, _ := tiny(t)
	g.Spawn(transform.At(0, 0), render.Paintable{Name: "wall", Size: pack.V(6, 2)}, render.Sprite{Image: "wall", Origin: render.TopLeft})
	g.Call("Draw.image", "rg", 0, 0, map[string]any{"target": "wall"})
	g.Call("Draw.image", "wall", 1, 0, map[string]any{"target": "wall"})
	shows(t, g, "RRG... ......")
}

func TestAMadeImageNeverTakesThePlaceOfAnother(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	g.Spawn(transform.At(0, 0), render.Sprite{Image: "rg", Origin: render.TopLeft})
	_, err := r.MakeImage("./rg", pack.V(1, 1))
	enginetest.Contains(t, err, `"rg"`, "another name")
	g.Spawn(camera.Viewport{Rect: pack.Rect{W: 2, H: 2}, Target: "rg"})
	g.WantError("viewport", `"rg"`, "another name")
	g.Frames(1)
	g.Errors()
	showsNow(t, g, "RG.... ......")

	first, _ := r.MakeImage("marks/a", pack.V(1, 1))
	if again, err := r.MakeImage(`marks\a`, pack.V(1, 1)); again != first {
		t.Errorf("two spellings of one name make two images: %v", err)
	}
}

func TestAMisspeltImageIsToldOfThoseThatWereMade(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	g.Call("Render.make_image", "stains", 2, 2)
	enginetest.Contains(t, r.DrawWith(&render.DrawOptions{Target: "stain"}, func(render.Canvas) {}), "to draw into are stains")
}

func TestMadeImagesAreLimitedInAll(t *testing.T) {
	t.Parallel()
	_, r := tiny(t)
	makeImage := func(number int, side float64) error {
		_, err := r.MakeImage(fmt.Sprint(number), pack.V(side, side))
		return err
	}
	for number := range 8 {
		if err := makeImage(number, 4096); err != nil {
			t.Fatal(err)
		}
	}
	enginetest.Contains(t, makeImage(8, 1), `"8"`, "512 MiB")
	if shrunk, added := makeImage(0, 1), makeImage(8, 1); shrunk != nil || added != nil {
		t.Errorf("making one smaller left no room: %v, %v", shrunk, added)
	}
}

func TestAShadersImageMayShrinkAfterTheFrame(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	err := r.AddShader(render.Shader{Name: "second", Source: []byte("unused"), Twin: func(in *render.TwinInput) render.Fragment {
		return func(dst, _ pack.Vec, _ render.RGBA) render.RGBA { return in.At(1, dst) }
	}})
	if err != nil {
		t.Fatal(err)
	}
	g.Call("Render.make_image", "wall", 6, 2)
	g.Spawn(append(bar(0, 6, blue), render.Effect{Name: "second", Images: []pack.Asset{"wall"}})...)
	g.Frames(1)
	g.Call("Render.make_image", "wall", 2, 1)
	g.Call("Render.clear_image", "wall", "#f00")
	showsNow(t, g, "RR.... ......")
}
