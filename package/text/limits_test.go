package text_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image/color"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-text/typesetting/font/opentype"
	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/text"
	"golang.org/x/image/font/gofont/goregular"
)

// changeTables returns a copy of a TTF with some tables changed.
func changeTables(ttf []byte, change func(tables map[string][]byte)) []byte {
	tables := map[string][]byte{}
	for _, entry := range tablesOf(ttf) {
		tables[string(entry[:4])] = slices.Clone(ttf[binary.BigEndian.Uint32(entry[8:]):][:binary.BigEndian.Uint32(entry[12:])])
	}
	change(tables)
	var all []opentype.Table
	for _, entry := range tablesOf(ttf) {
		name := string(entry[:4])
		all = append(all, opentype.Table{Tag: opentype.MustNewTag(name), Content: tables[name]})
	}
	return opentype.WriteTTF(all)
}

// withGlyphs returns Go Regular with other outlines.
func withGlyphs(outline func(id int) []byte) []byte {
	return changeTables(goregular.TTF, func(tables map[string][]byte) {
		const longOffsetsAt = 50
		binary.BigEndian.PutUint16(tables["head"][longOffsetsAt:], 1)
		tables["glyf"], tables["loca"] = nil, make([]byte, 4)
		for id := range int(binary.BigEndian.Uint16(tables["maxp"][4:])) {
			tables["glyf"] = append(tables["glyf"], outline(id)...)
			tables["loca"] = binary.BigEndian.AppendUint32(tables["loca"], uint32(len(tables["glyf"])))
		}
	})
}

// madeOf returns a glyph that is four copies of another.
func madeOf(id int) []byte {
	const moreParts = 0x20
	glyph := append([]byte{0xff, 0xff}, make([]byte, 8)...)
	for _, flags := range []byte{moreParts, moreParts, moreParts, 0} {
		glyph = append(glyph, 0, flags, byte(id>>8), byte(id), 0, 0)
	}
	return glyph
}

func TestGlyphsThatMultiplyAreRefused(t *testing.T) {
	t.Parallel()
	g := start(t, nil)
	// One contour of 65,536 points, which repeat a flag and need no coordinates.
	crowded := slices.Concat([]byte{0, 1}, make([]byte, 8), []byte{0xff, 0xff, 0, 0}, bytes.Repeat([]byte{0x39, 0xff}, 256))
	for want, outline := range map[string]func(id int) []byte{
		"glyph 0 has more than 65536 points and parts": func(id int) []byte { return madeOf(id + 1) },
		"glyph 0 has a part that is made of itself":    func(id int) []byte { return madeOf((id + 1) % 20) },
		"points, and the limit is":                     func(int) []byte { return crowded },
	} {
		enginetest.Contains(t, g.text.AddFont("font", withGlyphs(outline)), want)
	}
}

func TestAFontsGradientsAreNeverRead(t *testing.T) {
	t.Parallel()
	const headerSize = 34 // of version 1
	plain := fontFile(t, "text/v2/testdata/chromacheck-colr.ttf")
	tangled := changeTables(plain, func(tables map[string][]byte) {
		old := tables["COLR"]
		colors := slices.Concat(old[:14], make([]byte, headerSize-14), old[14:])
		colors[1] = 1
		for _, at := range []int{4, 8} { // the plain layers have moved
			binary.BigEndian.PutUint32(colors[at:], binary.BigEndian.Uint32(old[at:])+headerSize-14)
		}
		binary.BigEndian.PutUint32(colors[14:], uint32(len(colors)))
		// One glyph's paint is 64 blends, each of the next with itself, and then a plain colour.
		list, blend, solid := []byte{0, 0, 0, 1, 0, 1, 0, 0, 0, 10}, []byte{32, 0, 0, 8, 3, 0, 0, 8}, []byte{2, 0, 0, 0x40, 0}
		tables["COLR"] = slices.Concat(colors, list, bytes.Repeat(blend, 64), solid)
	})
	g := start(t, map[string]string{"plain.ttf": string(plain), "a.ttf": string(tangled), "a.woff": string(asWOFF(tangled))})
	picture := func(name pack.Asset) []byte {
		return g.picture("\uE900", text.Style{Fonts: fonts(name)}, text.Paint{}).Pix
	}
	for _, name := range fonts("a.ttf", "a.woff") {
		if !bytes.Equal(picture(name), picture("plain.ttf")) {
			t.Errorf("%s has lost its plain layers", name)
		}
	}
}

func TestABloatedBMFontIsReadOrRefusedQuickly(t *testing.T) {
	t.Parallel()
	g := start(t, map[string]string{"my page.png": bmPage(color.RGBA{})})
	if err := g.text.AddFont("a.fnt", []byte(bmText+"note"+strings.Repeat(` a="x`, 40_000))); err != nil {
		t.Error(err)
	}
	manyPages := bmText + strings.Repeat("page id=0 file=\"my page.png\"\n", 256)
	enginetest.Contains(t, g.text.AddFont("a.fnt", []byte(manyPages)), "a font may have 256 pages")
}

func TestEverySpellingOfAFontsNameIsOneFont(t *testing.T) {
	t.Parallel()
	g := start(t, map[string]string{"a.ttf": string(fontFile(t, roboto))})
	want := g.width("[font=a.ttf]AV", text.Style{Markup: true})
	for _, name := range []string{"./a.ttf", "a.ttf#0", "/a.ttf#000"} {
		if got := g.width("[font=a.ttf]A[font="+name+"]V", text.Style{Markup: true}); got != want {
			t.Errorf("%s is not kerned with a.ttf: AV is %g wide, want %g", name, got, want)
		}
	}
}

func TestABMFontIsReadAgainOnceItsPageIsThere(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{"project.jengine": {Data: []byte(`{}`)}, "assets/a.fnt": {Data: []byte(bmText)}}
	g := startWith(t, jengine.WithPackages(text.New()), jengine.WithProject(files))
	style := text.Style{Fonts: fonts("a.fnt")}
	_, err := g.text.Layout("A", &style)
	enginetest.Contains(t, err, "my page.png")
	files["assets/my page.png"] = &fstest.MapFile{Data: []byte(bmPage(color.RGBA{}))}
	if err := g.Reload("my page.png"); err != nil {
		t.Fatal(err)
	}
	if got := g.width("A", style); got != 6 {
		t.Errorf("the A is %g wide", got)
	}
}

func TestANameWithALineEndCannotTurnTheSentenceRound(t *testing.T) {
	t.Parallel()
	g := start(t, nil, worldFonts(t)...)
	for _, name := range []string{"a\n\u202Eb", "a\r\nאב", "\u2067\u2029\u202Eb", "\u2028אב"} {
		content := g.text.Format("hi {name}, 5 left", map[string]any{"name": name})
		layout := g.layout(content, text.Style{})
		lines := layout.Lines()
		last := lines[len(lines)-1]
		if got := fromTheLeft(g.layout(last, text.Style{}), last); len(lines) != 2 || !strings.HasSuffix(got, ", 5 left") {
			t.Errorf("with %+q the last of %d lines stands as %+q", name, len(lines), got)
		}
	}
	content := g.text.Format("{a} to {b} {c}", map[string]any{"a": math.Copysign(0, -1), "b": "١", "c": "٢"})
	if got := fromTheLeft(g.layout(content, text.Style{}), content); got != "0 to ١ ٢" {
		t.Errorf("the numbers stand as %+q", got)
	}
}

func TestAScriptIsToldOfAResultThatIsTooLong(t *testing.T) {
	t.Parallel()
	g := start(t, nil)
	_, err := g.Registry().Call("Text.format", "{a} and the rest", map[string]any{"a": strings.Repeat("x", 1<<18+1)})
	enginetest.Contains(t, err, "the limit of 262144 bytes")
}

// It is not parallel, since it counts all that the process allocates.
func TestLettersOutOfViewAreNotPutInTheAtlas(t *testing.T) {
	g := start(t, nil)
	var content strings.Builder
	for size := 230; size < 250; size++ {
		fmt.Fprintf(&content, "[size=%d]ABCDEGHKMNOQRUVWXYZ[/size]", size)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	picture := g.picture(content.String(), text.Style{Markup: true}, text.Paint{})
	runtime.ReadMemStats(&after)
	if box, used := boundsOf(picture, isInk), (after.TotalAlloc-before.TotalAlloc)>>20; box.Max.X < 600 || used > 40 {
		t.Errorf("it covers %v, and took %d MiB", box, used)
	}
}
