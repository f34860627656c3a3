//go:build e2e

package text_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/e2e"
	"github.com/jengine-go/jengine/package/text"
	"golang.org/x/image/font/sfnt"
)

// dejaVu is from Debian's fonts-dejavu-core.
const dejaVu = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"

func TestWidthsAgreeWithHarfBuzz(t *testing.T) {
	t.Parallel()
	g := start(t, nil)
	inModule := func(name string) string { return modulePath(t, ebitengine, name) }
	latin := []string{"AVATAR To Wave, office difficult.", "Voilà l'été e\u0301"}
	arabicWords := []string{"السلام عليكم ورحمة الله", "بِسْمِ اللَّهِ الرَّحْمَٰنِ", "لا إله", "می\u200Cخواهم"}
	for path, samples := range map[string][]string{
		inModule(roboto):     latin,
		inModule(arabic):     arabicWords,
		inModule(devanagari): {"नमस्ते दुनिया", "क्षत्रिय हिन्दी किताब", "श्री कर्म द्वार", "र्\u200Dया"},
		dejaVu:               append([]string{"שלום עולם", "בְּרֵאשִׁית בָּרָא אֱלֹהִים", "(עברית)"}, latin[0], arabicWords[0]),
	} {
		file, err := os.ReadFile(path)
		if err == nil {
			err = g.text.AddFont("font", file)
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, sample := range samples {
			layout := g.layout(sample, text.Style{Fonts: fonts("font"), Size: 100})
			want := 100 * harfBuzzEms(t, path, sample, file)
			if got := layout.Size().X; !near(got, want) || len(layout.Missing()) > 0 {
				t.Errorf("%s: %q is %g wide, and %g for hb-shape; it lacks %q", path, sample, got, want, layout.Missing())
			}
		}
	}
}

// harfBuzzEms returns a text's width in ems. With no size given, hb-shape answers in the font's own units.
func harfBuzzEms(t *testing.T, path, sample string, file []byte) float64 {
	t.Helper()
	command := e2e.Command(t, "hb-shape", "--output-format=json", "--language=en", "--font-file="+path)
	command.Stdin = strings.NewReader(sample)
	out, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	var glyphs []struct{ AX float64 }
	if err := json.Unmarshal(out, &glyphs); err != nil {
		t.Fatal(err)
	}
	units := 0.0
	for _, glyph := range glyphs {
		units += glyph.AX
	}
	parsed, err := sfnt.Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	return units / float64(parsed.UnitsPerEm())
}

func TestTheSystemsFontsFillGaps(t *testing.T) {
	t.Parallel()
	g := start(t, nil)
	withSystem := text.Style{Fonts: fonts(text.SystemFonts)}
	if without, with := g.layout("שלום", text.Style{}), g.layout("שלום", withSystem); len(without.Missing()) != 4 || len(with.Missing()) != 0 {
		t.Errorf("it lacks %q without them, and %q with them", without.Missing(), with.Missing())
	}
	if g.width("Latin", withSystem) != g.width("Latin", text.Style{}) {
		t.Error("they came before the built-in font")
	}
}
