package render_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// addSwap adds a shader that swaps red and green, and adds Blue.
func addSwap(t *testing.T, r *render.Renderer) {
	t.Helper()
	err := r.AddShader(render.Shader{Name: "swap", Source: []byte("unused"), Twin: func(in *render.TwinInput) render.Fragment {
		added := in.Number("Blue")
		return func(_, src pack.Vec, tint render.RGBA) render.RGBA {
			c := in.At(0, src).Mul(tint)
			return render.RGBA{c[1], c[0], c[2] + added*c[3], c[3]}
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAShaderOnAnEntityACameraAndTheFrame(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	addSwap(t, r)
	e := g.Spawn(transform.At(0, 0), render.Sprite{Image: "rg", Origin: render.TopLeft}, pack.Child(bar(2, 1, red)...))
	g.Spawn(append(bar(3, 1, red), render.Style{Fixed: true})...)
	inset := g.Spawn(camera.Viewport{Rect: pack.Rect{X: 4, W: 2, H: 2}, Center: pack.V(1, 1)})
	shows(t, g, "RGRRRG ..RR..")

	g.Add(e, render.Effect{Name: "swap"})
	shows(t, g, "GRGRGR ..GR..")
	g.Call("Entity.set", e, "shader", "on", "group")
	shows(t, g, "GRGRGR ..GR..")
	ecs.Remove[render.Effect](g.World(), e)

	effect := g.Spawn(render.Effect{Name: "swap", On: render.OnCamera}, pack.Under(inset))
	shows(t, g, "RGRRGR ..RR..")
	if err := g.SetParent(effect, 0); err != nil {
		t.Fatal(err)
	}
	shows(t, g, "GRGRGR ..GR..")
	g.Call("Entity.set", effect, "shader", "on", "frame")
	shows(t, g, "GRGGGR ..GG..")
	second := g.Spawn(render.Effect{Name: "swap", On: render.OnFrame})
	shows(t, g, "RGRRRG ..RR..")
	r.SetHidden(effect, true)
	r.SetHidden(e, true)
	g.Call("Render.set_uniform", second, "Blue", true)
	g.Spawn(bar(0, 3, green)...)
	g.Destroy(inset)
	g.Spawn(append(bar(3, 1, green), render.Style{Fixed: true})...)
	shows(t, g, "MMMMBB MMMMBB")
}

func TestAShaderWithNoTwinIsDrawnPlainAndSaysSo(t *testing.T) {
	t.Parallel()
	project := fstest.MapFS{"assets/fx/wave.kage": {Data: []byte("\xef\xbb\xbffirst")}}
	g := enginetest.Start(t, jengine.WithSize(6, 2), jengine.WithProject(project))
	r := render.From(g.Host)
	g.Spawn(append(bar(0, 6, red), render.Effect{Name: `fx\wave.kage`})...)
	shows(t, g, "RRRRRR RRRRRR")
	shows(t, g, "RRRRRR RRRRRR")
	if logged := g.Logged.String(); strings.Count(logged, "fx/wave.kage has no twin") != 1 {
		t.Errorf("it logged %q", logged)
	}
	source := func() string {
		g.Frames(1)
		return string(r.Picture().Passes[0].Calls[0].Shading.Shader.Source)
	}
	if got := source(); got != "first" {
		t.Errorf("the source is %q", got)
	}
	project["assets/fx/wave.kage"].Data = []byte("second")
	if err := g.Reload("fx/wave.kage"); err != nil || source() != "second" {
		t.Errorf("after a save the source is %q: %v", source(), err)
	}
}

func TestUniformsAsPeopleWriteThem(t *testing.T) {
	t.Parallel()
	g, _ := tiny(t)
	e := g.Spawn(render.Effect{Name: "vignette"})
	g.Call("Render.set_uniform", e, "Color", "#ff0000")
	g.Call("Entity.set", e, "shader", "uniforms.Amount", 0.25)
	got := ecs.Get[render.Effect](g.World(), e).Uniforms
	if !slices.Equal(got["Color"], render.Uniform{1, 0, 0, 1}) || g.Call("Entity.get", e, "shader", "uniforms.Amount") != 0.25 {
		t.Errorf("the uniforms are %v", got)
	}
	g.Call("Tween.to", e, "shader", "uniforms.Amount", 1, 0.1)
	g.Frames(10)
	if amount := g.Call("Entity.get", e, "shader", "uniforms.Amount"); amount != 1.0 {
		t.Errorf("a tween left it at %v", amount)
	}
	enginetest.Contains(t, render.From(g.Host).SetUniform(e, "amount", 1), "no uniform", "Amount")
	enginetest.Contains(t, render.From(g.Host).SetUniform(e, "Amount", 1, 2), "2 numbers, and takes 1")
	var u render.Uniform
	if err := u.UnmarshalData([]any{[]any{1.0, 2.0}, map[string]any{"x": 3.0}, false}); err != nil || fmt.Sprint(u) != "[1 2 3 0 0]" {
		t.Errorf("it read %v: %v", u, err)
	}
	enginetest.Contains(t, u.UnmarshalData([]any{nil}), "a number")
}

func TestStockEffects(t *testing.T) {
	t.Parallel()
	type uniforms = map[string]render.Uniform
	grey := func(level uint8) color.RGBA { return color.RGBA{R: level, G: level, B: level, A: 255} }
	for _, c := range []struct {
		name  string
		given uniforms
		at    image.Point
		want  color.RGBA
	}{ // of a picture whose left half is red, and whose right half is black
		{"greyscale", nil, image.Pt(5, 5), grey(76)},
		{"grade", uniforms{"Contrast": {0}}, image.Pt(5, 5), grey(128)},
		{"vignette", uniforms{"Amount": {1}, "Radius": {0.9}}, image.Pt(10, 10), color.RGBA{R: 255, A: 255}},
		{"vignette", uniforms{"Amount": {1}, "Radius": {-9}}, image.Pt(0, 0), grey(0)},
		{"pixelate", uniforms{"Size": {16}}, image.Pt(17, 5), grey(0)},
		{"blur", uniforms{"Radius": {8}}, image.Pt(20, 5), color.RGBA{R: 114, A: 255}},
		{"bloom", uniforms{"Radius": {8}}, image.Pt(20, 5), color.RGBA{R: 114, A: 255}},
		{"bloom", uniforms{"Threshold": {1}}, image.Pt(20, 5), grey(0)},
		{"scanlines", uniforms{"Amount": {1}}, image.Pt(5, 5), grey(0)},
		{"scanlines", uniforms{"Amount": {1}}, image.Pt(5, 4), color.RGBA{R: 255, A: 255}},
	} {
		g := enginetest.Start(t, jengine.WithSize(40, 20))
		render.From(g.Host).Background = pack.RGB(0)
		g.Spawn(transform.At(10, 10), render.Rect{Size: pack.V(20, 20), Color: red})
		g.Spawn(render.Effect{Name: c.name, On: render.OnFrame, Uniforms: c.given})
		g.Frames(1)
		if got := render.From(g.Host).Screenshot().RGBAAt(c.at.X, c.at.Y); got != c.want {
			t.Errorf("%s with %v gives %v at %v, want %v", c.name, c.given, got, c.at, c.want)
		}
	}
}

func TestAUniformBelongsToOneEntityAndOneMoment(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, enginetest.Assets(map[string]string{
		"ghost.prefab": `{"components": {"shader": {"name": "greyscale", "uniforms": {"Amount": 0.5}}}}`,
	}))
	amountOf := func(e ecs.Entity) any { return g.Call("Entity.get", e, "shader", "uniforms.Amount") }
	first, _ := g.SpawnPrefab("ghost.prefab")
	second, _ := g.SpawnPrefab("ghost.prefab")
	g.Call("Render.set_uniform", first, "Amount", 1)
	if amountOf(first) != 1.0 || amountOf(second) != 0.5 {
		t.Errorf("the amounts are %v and %v", amountOf(first), amountOf(second))
	}
	story := enginetest.Story{Frames: 12, Scene: func(h *pack.Host) error {
		e := h.Spawn(render.Effect{Name: "greyscale", Uniforms: map[string]render.Uniform{"Amount": {0}}})
		pack.Update.On(h, func(dt float64) {
			h.Report(render.From(h).SetUniform(e, "Amount", ecs.Get[render.Effect](h.World(), e).Uniforms["Amount"][0]+dt))
		})
		return nil
	}}
	story.CheckSync(t)
	story.CheckRewinds(t)
}
