package text_test

import (
	"cmp"
	"encoding/json"
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
)

// The test fonts are in modules that jengine needs anyway.
const (
	ebitengine = "github.com/hajimehoshi/ebiten/v2"
	roboto     = "text/v2/testdata/Roboto-Regular.ttf"
	arabic     = "examples/texti18n/NotoSansArabic-Regular.ttf"
	devanagari = "examples/texti18n/NotoSansDevanagari-Regular.ttf"
	japanese   = "examples/resources/fonts/mplus-1p-regular.ttf" // it has Hebrew too
)

// moduleFolders remembers where each module is, since asking takes a while.
var moduleFolders sync.Map

func modulePath(t testing.TB, module, name string) string {
	t.Helper()
	folder, known := moduleFolders.Load(module)
	if !known {
		out, err := exec.CommandContext(t.Context(), "go", "mod", "download", "-json", module).Output()
		var found struct{ Dir string }
		if err := cmp.Or(err, json.Unmarshal(out, &found)); err != nil {
			t.Fatal(err)
		}
		folder = found.Dir
		moduleFolders.Store(module, folder)
	}
	return filepath.Join(folder.(string), name)
}

func moduleFile(t testing.TB, module, name string) []byte {
	t.Helper()
	file, err := os.ReadFile(modulePath(t, module, name))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func fontFile(t testing.TB, name string) []byte {
	t.Helper()
	return moduleFile(t, ebitengine, name)
}

// game is an engine with the package.
type game struct {
	*enginetest.Game
	t    testing.TB
	text *text.System
}

func start(t testing.TB, files map[string]string, options ...text.Option) *game {
	t.Helper()
	return startWith(t, enginetest.Assets(files), jengine.WithPackages(text.New(options...)))
}

func startWith(t testing.TB, options ...jengine.Option) *game {
	t.Helper()
	g := enginetest.Start(t, options...)
	return &game{Game: g, t: t, text: text.From(g.Host)}
}

// worldFonts gives a game Latin, Arabic, Devanagari, Japanese and Hebrew.
func worldFonts(t testing.TB) []text.Option {
	t.Helper()
	var options []text.Option
	for _, name := range []string{roboto, arabic, devanagari, japanese} {
		options = append(options, text.WithFont(pack.Asset(name), fontFile(t, name)))
	}
	return options
}

func (g *game) layout(content string, style text.Style) *text.Layout {
	g.t.Helper()
	l, err := g.text.Layout(content, &style)
	if err != nil {
		g.t.Fatal(err)
	}
	return l
}

func (g *game) width(content string, style text.Style) float64 {
	g.t.Helper()
	return g.layout(content, style).Size().X
}

func (g *game) wantLines(content string, style text.Style, want ...string) {
	g.t.Helper()
	if got := g.layout(content, style).Lines(); !slices.Equal(got, want) {
		g.t.Errorf("%q breaks into %q, want %q", content, got, want)
	}
}

// screenshot runs a frame on a black background.
func (g *game) screenshot() *image.RGBA {
	renderer := render.From(g.Host)
	renderer.Background = pack.RGB(0)
	g.Frames(1)
	return renderer.Screenshot()
}

// picture draws one text at (20, 20).
func (g *game) picture(content string, style text.Style, paint text.Paint) *image.RGBA {
	g.t.Helper()
	layout := g.layout(content, style)
	listener := pack.Render.On(g.Host, func(float64) {
		canvas := render.From(g.Host).Screen(0)
		g.text.Draw(&canvas, layout, pack.V(20, 20), paint)
	})
	defer listener.Cancel()
	return g.screenshot()
}

// boundsOf returns the box around the pixels that pass a test.
func boundsOf(picture *image.RGBA, counts func(color.RGBA) bool) (box image.Rectangle) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if counts(picture.RGBAAt(x, y)) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func isInk(c color.RGBA) bool   { return max(c.R, c.G, c.B) > 100 }
func isRed(c color.RGBA) bool   { return c.R > 100 && c.G < 30 && c.B < 30 }
func isGreen(c color.RGBA) bool { return c.G > 100 && c.R < 30 && c.B < 30 }

func near(a, b float64) bool { return math.Abs(a-b) < 1e-6 }

func fonts(names ...pack.Asset) []pack.Asset { return names }
