package text_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
)

func TestTheOutlineSurroundsAndTheShadowFollows(t *testing.T) {
	t.Parallel()
	g := start(t, nil)
	style := text.Style{Size: 40}
	plain := boundsOf(g.picture("H", style, text.Paint{}), isInk)
	size := g.layout("H", style).Size()
	if !plain.In(image.Rect(20, 20, 20+int(size.X), 20+int(size.Y))) || plain.Dy() < 25 {
		t.Fatalf("an H of %v is drawn over %v", size, plain)
	}
	if got := boundsOf(g.picture("H", style, text.Paint{Outline: pack.RGB(0xff0000), OutlineWidth: 3}), isRed); got != plain.Inset(-3) {
		t.Errorf("the outline of %v covers %v", plain, got)
	}
	shadowed := g.picture("H", style, text.Paint{Shadow: pack.RGB(0x00ff00), ShadowOffset: pack.V(50, 5)})
	if got := boundsOf(shadowed, isGreen); got != plain.Add(image.Pt(50, 5)) {
		t.Errorf("the shadow of %v covers %v", plain, got)
	}
}

func TestHiddenGraphemesGoFromTheEndOfTheReading(t *testing.T) {
	t.Parallel()
	g := start(t, nil, worldFonts(t)...)
	for content, keepsLeft := range map[string]bool{"abe\u0301": true, "אבג": false} {
		all := boundsOf(g.picture(content, text.Style{}, text.Paint{}), isInk)
		most := boundsOf(g.picture(content, text.Style{}, text.Paint{HideLast: 1}), isInk)
		if (most.Min.X == all.Min.X) != keepsLeft || (most.Max.X == all.Max.X) == keepsLeft {
			t.Errorf("%q covers %v, and %v without its last letter", content, all, most)
		}
		if none := boundsOf(g.picture(content, text.Style{}, text.Paint{HideLast: 3}), isInk); !none.Empty() {
			t.Errorf("%q still covers %v", content, none)
		}
	}
}

func TestMarkupColoursSizesAndInlinesImages(t *testing.T) {
	t.Parallel()
	g := start(t, nil)
	wide := image.NewRGBA(image.Rect(0, 0, 2, 1))
	wide.Set(0, 0, color.RGBA{G: 255, A: 255})
	wide.Set(1, 0, color.RGBA{G: 255, A: 255})
	assets.From(g.Host).AddFrame("icons", "gem", assets.NewImage(wide))
	markup := text.Style{Markup: true, Size: 20}
	const content = "H[color=#f00]H[/color][img=icons#gem]H"
	picture := g.picture(content, markup, text.Paint{})
	letter := g.width("H", markup)
	red, green := boundsOf(picture, isRed), boundsOf(picture, isGreen)
	if red.Empty() || float64(red.Min.X) < 20+letter || float64(red.Max.X) > 20+2*letter {
		t.Errorf("letters are %g wide, and the red one covers %v", letter, red)
	}
	if green.Size() != image.Pt(40, 20) || !near(g.width(content, markup), 3*letter+40) {
		t.Errorf("the image covers %v", green)
	}
	g.wantLines(content, markup, "HH\uFFFCH")
	g.wantLines(content, text.Style{}, content)
	if got := g.width("[size=40]H[/size]H", markup); !near(got, 3*letter) {
		t.Errorf("a letter of twice the size and a plain one are %g wide", got)
	}
	if got, want := g.width("[font=default-bold]iii", markup), g.width("iii", text.Style{Size: 20, Fonts: fonts(text.BoldFont)}); got != want {
		t.Errorf("a span of bold is %g wide, want %g", got, want)
	}
}

func TestBadMarkupNamesItsPlace(t *testing.T) {
	t.Parallel()
	g := start(t, nil)
	for content, want := range map[string]string{
		"éé[colour=#f00]":               `character 3, "[colour=#f00": there is no such tag (write [[ for a plain [); did you mean "color"?`,
		"a[b":                           "has no ]",
		"[/color]":                      "no tag is open",
		"[size=9][color=#fff][/size]":   "want [/color] first",
		"[size=1e9]":                    "up to 1024",
		"[color=reddish]":               "reddish",
		"[img=none.png]":                "none.png",
		"[font=none.ttf]":               "none.ttf",
		strings.Repeat("[size=9]", 100): "more than 32 tags",
	} {
		_, err := g.text.Layout(content, &text.Style{Markup: true})
		enginetest.Contains(t, err, want)
	}
	const name = "[color=#f00]x]y[[/size]"
	g.wantLines("[size=9]"+text.Escape(name)+"[/size]", text.Style{Markup: true}, name)
}

func TestTextIsSharpAtTheWindowsDensity(t *testing.T) {
	t.Parallel()
	g := start(t, nil)
	want := g.picture("Sharp", text.Style{Size: 32}, text.Paint{})
	renderer := render.From(g.Host)
	renderer.Resolution = render.HUDResolution
	layout := g.layout("Sharp", text.Style{Size: 16})
	top := (20 + g.layout("Sharp", text.Style{Size: 32}).Baseline()) / 2
	pack.Render.On(g.Host, func(float64) {
		canvas := renderer.Screen(0)
		g.text.Draw(&canvas, layout, pack.V(10, top-layout.Baseline()), text.Paint{})
	})
	for range 2 {
		renderer.FitWindow(image.Pt(1280, 720))
		g.Frames(1)
	}
	got := renderer.WindowScreenshot()
	for y := range 80 {
		if !bytes.Equal(got.Pix[y*got.Stride:][:800], want.Pix[y*want.Stride:][:800]) {
			t.Fatalf("in row %d, 16 pixels at twice the density differs from 32", y)
		}
	}
}

func TestALongTextDrawsTheLinesInView(t *testing.T) {
	t.Parallel()
	g := start(t, nil)
	picture := g.picture(strings.Repeat("H\n", 2000), text.Style{}, text.Paint{})
	vertices := 0
	for _, run := range render.From(g.Host).List().Runs {
		vertices += len(run.Vertices)
	}
	if box := boundsOf(picture, isInk); box.Max.Y < 350 || vertices > 4*30 {
		t.Errorf("it covers %v with %d vertices", box, vertices)
	}
}

func TestTextLooksTheSameAfterTheAtlasHasFilled(t *testing.T) {
	t.Parallel()
	g := start(t, nil)
	before := g.picture("Again", text.Style{}, text.Paint{})
	filler := pack.Render.On(g.Host, func(float64) {
		canvas := render.From(g.Host).Screen(0)
		for size := 220.0; size < 256; size++ {
			g.text.Draw(&canvas, g.layout("ABCDEGHKMNOQRUVWX@%", text.Style{Size: size}), pack.Vec{}, text.Paint{})
		}
		odd := text.Paint{Outline: pack.RGB(1), OutlineWidth: math.NaN(), Shadow: pack.RGB(1), ShadowOffset: pack.V(math.Inf(1), 0)}
		g.text.Draw(&canvas, g.layout("W", text.Style{Size: 1024}), pack.V(math.NaN(), 0), odd)
	})
	g.Frames(1)
	filler.Cancel()
	if after := g.picture("Again", text.Style{}, text.Paint{}); !bytes.Equal(before.Pix, after.Pix) {
		t.Error("it has changed")
	}
}
