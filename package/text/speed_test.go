package text_test

import (
	"fmt"
	"strings"
	"testing"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/transform"
)

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	g := start(t, translations(), worldFonts(t)...)
	paint := text.Paint{Outline: pack.RGB(1), Shadow: pack.RGB(1)}
	g.Spawn(text.Label{Key: "coins", Args: map[string]any{"count": 1234}, Paint: paint})
	g.Spawn(text.Label{Key: "hello", Args: map[string]any{"name": "[سلام]"}, Style: text.Style{Markup: true}, World: true})
	g.Spawn(text.Label{Text: "日本語 and {n}", Args: map[string]any{"n": 2.5}, Style: text.Style{Wrap: 20, Fonts: fonts(japanese)}})
	g.Spawn(text.Label{Text: "slowly", Speed: 0.001})
	pack.Update.On(g.Host, func(float64) {
		style := text.Style{Size: 12}
		_, _ = g.text.Layout(g.text.Translate("menu.play", nil), &style)
		_, _ = g.text.Layout(g.text.Translate("no.such.key", nil), nil)
	})
	g.Frames(3)
	if allocations := testing.AllocsPerRun(20, func() { g.Step(pack.FixedStep) }); allocations > 0 {
		t.Errorf("a frame allocates %g times", allocations)
	}
}

// BenchmarkSteadyLabels compares a frame of 200 labels with one of as many of the HUD's texts, which are not shaped.
func BenchmarkSteadyLabels(b *testing.B) {
	for _, name := range []string{"baseline", "jengine"} {
		b.Run(name, func(b *testing.B) {
			g := start(b, nil)
			for i := range 200 {
				words := fmt.Sprint("Player number ", i)
				var part pack.Part = text.Label{Text: words}
				if name == "baseline" {
					part = hud.Text{Text: words}
				}
				g.Spawn(transform.At(float64(i%4*150), float64(i/4*7)), part)
			}
			g.Frames(2)
			b.ReportAllocs()
			for b.Loop() {
				g.Step(pack.FixedStep)
			}
		})
	}
}

// BenchmarkTenTimesTheText lays out one wrapped paragraph of mixed scripts that is not in the cache.
func BenchmarkTenTimesTheText(b *testing.B) {
	for i, name := range []string{"baseline", "jengine"} {
		b.Run(name, func(b *testing.B) {
			g := start(b, nil, worldFonts(b)...)
			content := strings.Repeat("The office (سلام 12) 日本語、", []int{40, 400}[i])
			style := text.Style{Wrap: 300}
			for b.Loop() {
				style.Wrap += 1e-6
				g.layout(content, style)
				g.Frames(1)
			}
		})
	}
}
