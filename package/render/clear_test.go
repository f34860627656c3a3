package render_test

import (
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script"
)

const allBlue = "BBBBBB BBBBBB"

func screenCorners(color pack.Color) []render.Point {
	var points []render.Point
	for _, at := range []pack.Vec{pack.V(0, 0), pack.V(6, 0), pack.V(6, 2), pack.V(0, 2)} {
		points = append(points, render.Point{Position: at, Color: color})
	}
	return points
}

func TestTransparentBlackDrawsNothing(t *testing.T) {
	t.Parallel()
	read := func(data any) (c pack.Color) {
		if err := script.Decode(data, &c); err != nil {
			t.Fatal(err)
		}
		return c
	}
	black := pack.RGB(0)
	for name, color := range map[string]pack.Color{
		"faded":                black.Fade(0),
		"faded twice":          black.Fade(0).Fade(0.5),
		"zero, faded out":      pack.Color{}.Fade(0),
		"the start of a lerp":  pack.Color{}.Lerp(black, 0),
		"the end of a lerp":    red.Lerp(pack.Color{}, 1),
		"a lerp to faded":      red.Lerp(black.Fade(0), 1),
		"four digits":          read("#0000"),
		"a list of four zeros": read([]any{0.0, 0.0, 0.0, 0.0}),
	} {
		t.Run(name, func(t *testing.T) {
			g, r := tiny(t)
			r.Background = blue
			for _, part := range []pack.Part{
				render.Rect{Size: pack.V(20, 20), Color: color},
				render.Circle{Radius: 9, Color: color},
				render.Line{Points: []pack.Vec{pack.V(0, 1), pack.V(6, 1)}, Width: 2, Color: color},
				render.Sprite{Image: "rg", Size: pack.V(20, 20), Color: color},
				render.Mesh{Points: screenCorners(color)},
				hud.Text{Text: "H", Color: color, Origin: render.TopLeft},
				particles.Emitter{Effect: particles.Effect{Color: color, Size: 20}, Burst: 1},
				tilemap.Map{TileSize: pack.V(6, 2), Rows: []string{"#"}, Legend: map[string]tilemap.Symbol{"#": {Color: color}}},
			} {
				g.Spawn(transform.At(0, 0), part)
			}
			pack.Render.On(g.Host, func(float64) {
				c := r.Screen(0)
				c.Quad(render.Quad{Area: pack.Rect{W: 6, H: 2}, Color: color})
			})
			shows(t, g, allBlue)
			if err := g.LoadJSON(g.SaveJSON()); err != nil {
				t.Fatal(err)
			}
			shows(t, g, allBlue)
			if color.String() != "#00000000" {
				t.Errorf("it is written %s", color)
			}
		})
	}
}

func TestTheZeroColourStaysNoTint(t *testing.T) {
	t.Parallel()
	var zero, readBack pack.Color
	if err := script.Decode(zero.String(), &readBack); err != nil {
		t.Fatal(err)
	}
	for _, color := range []pack.Color{zero, readBack, zero.Fade(1), zero.Lerp(zero, 0.5)} {
		g, _ := tiny(t)
		g.Spawn(transform.At(3, 1), render.Sprite{Image: "rg", Size: pack.V(6, 2), Color: color})
		shows(t, g, "RRRGGG RRRGGG")
	}
}

func TestScriptsReachTransparentBlack(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	r.Background = blue
	smoke := g.Spawn(transform.At(0, 0), particles.Emitter{Effect: particles.Effect{Color: pack.RGB(0), Size: 20}, Burst: 1})
	g.Call("Tween.to", smoke, "particles", "color", "#00000000", 0.05)
	g.Frames(10)
	pack.Render.On(g.Host, func(float64) { g.Call("Hud.text", "H", 0, 0, map[string]any{"color": "#00000000"}) })
	shows(t, g, allBlue)
}

func TestAClearTileStaysClearUnderALayersTint(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	r.Background = blue
	g.Spawn(transform.At(0, 0), tilemap.Map{
		TileSize: pack.V(1, 1), Tileset: "rg",
		Legend: map[string]tilemap.Symbol{"a": {Tile: 1, Color: red.Fade(0)}},
		Layers: []tilemap.Layer{{Name: "tinted", Width: 1, Tiles: []tilemap.Tile{1}, Color: &green}},
	})
	shows(t, g, allBlue)
}

func TestBlackStaysBlackWhenOnlyItsAlphaIsWritten(t *testing.T) {
	t.Parallel()
	for command, args := range map[string][]any{"Entity.set": {0}, "Tween.to": {0, 0.05}} {
		g, r := tiny(t)
		r.Background = blue
		smoke := g.Spawn(transform.At(0, 0), particles.Emitter{Effect: particles.Effect{Color: pack.RGB(0), Size: 20}, Burst: 1})
		g.Call(command, append([]any{smoke, "particles", "color.a"}, args...)...)
		g.Frames(10)
		shows(t, g, allBlue)
	}
}
