package text_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
)

// tablesOf returns the 16-byte entries of a TTF's directory.
func tablesOf(ttf []byte) [][]byte {
	return slices.Collect(slices.Chunk(ttf[12:][:16*binary.BigEndian.Uint16(ttf[4:])], 16))
}

func asCollection(files ...[]byte) []byte {
	out := binary.BigEndian.AppendUint32([]byte("ttcf\x00\x01\x00\x00"), uint32(len(files)))
	out = append(out, make([]byte, 4*len(files))...)
	for i, file := range files {
		base := uint32(len(out))
		binary.BigEndian.PutUint32(out[12+4*i:], base)
		out = append(out, file...)
		for _, entry := range tablesOf(out[base:]) {
			binary.BigEndian.PutUint32(entry[8:], base+binary.BigEndian.Uint32(entry[8:]))
		}
	}
	return out
}

func asWOFF(ttf []byte) []byte {
	entries := tablesOf(ttf)
	out := make([]byte, 44+20*len(entries))
	copy(out, "wOFF\x00\x01\x00\x00")
	copy(out[12:14], ttf[4:6])
	for i, entry := range entries {
		table := ttf[binary.BigEndian.Uint32(entry[8:]):][:binary.BigEndian.Uint32(entry[12:])]
		var packed bytes.Buffer
		writer := zlib.NewWriter(&packed)
		_, _ = writer.Write(table)
		_ = writer.Close()
		stored := table
		if packed.Len() < len(table) {
			stored = packed.Bytes()
		}
		for j, number := range []int{int(binary.BigEndian.Uint32(entry)), len(out), len(stored), len(table)} {
			binary.BigEndian.PutUint32(out[44+20*i+4*j:], uint32(number))
		}
		out = append(out, stored...)
	}
	return out
}

func TestEveryContainerGivesTheSameLetters(t *testing.T) {
	t.Parallel()
	g := start(t, map[string]string{
		"a.ttf": string(gomono.TTF), "a.woff": string(asWOFF(gomono.TTF)), "misnamed.otf": string(gomono.TTF),
		"a.ttc": string(asCollection(goregular.TTF, gomono.TTF)),
	})
	picture := func(name pack.Asset) []byte {
		return g.picture("mill", text.Style{Fonts: fonts(name)}, text.Paint{}).Pix
	}
	for _, name := range fonts("a.woff", "a.ttc#1", "misnamed.otf", `.\a.ttf`) {
		if !bytes.Equal(picture(name), picture("a.ttf")) {
			t.Errorf("%s differs", name)
		}
	}
	if !bytes.Equal(picture("a.ttc"), picture(text.DefaultFont)) || bytes.Equal(picture("a.ttc"), picture("a.ttf")) {
		t.Error("a collection does not give its first font")
	}
	_, err := g.text.Layout("a", &text.Style{Fonts: fonts("a.ttc#2")})
	enginetest.Contains(t, err, "a.ttc#2", "the file has 2 fonts")
}

func TestAnOTFAndColourGlyphsAreDrawn(t *testing.T) {
	t.Parallel()
	g := start(t, map[string]string{
		"cff.otf":    string(moduleFile(t, "golang.org/x/image", "font/testdata/CFFTest.otf")),
		"layers.ttf": string(fontFile(t, "text/v2/testdata/chromacheck-colr.ttf")),
		"cbdt.ttf":   string(fontFile(t, "text/v2/testdata/chromacheck-cbdt.ttf")),
		"sbix.ttf":   string(fontFile(t, "text/v2/testdata/chromacheck-sbix.ttf")),
	})
	style := text.Style{Fonts: fonts("cff.otf"), Size: 40}
	if box := boundsOf(g.picture("中", style, text.Paint{}), isInk); box.Dy() < 20 || len(g.layout("中", style).Missing()) > 0 {
		t.Errorf("the OTF's character covers %v", box)
	}
	// Each of these fonts has one red square, which a blue text must not tint.
	for name, character := range map[pack.Asset]string{"layers.ttf": "\uE900", "sbix.ttf": "\uE901", "cbdt.ttf": "\uE903"} {
		picture := g.picture(character, text.Style{Fonts: fonts(name), Size: 40}, text.Paint{Color: pack.RGB(0x0000ff)})
		if box := boundsOf(picture, func(c color.RGBA) bool { return c.R > 50 && c.B == 0 }); box.Dx() < 20 {
			t.Errorf("%s covers %v", name, box)
		}
	}
}

func TestEachCharacterTakesTheFirstFontThatHasIt(t *testing.T) {
	t.Parallel()
	g := startWith(t, jengine.WithPackages(text.New()), jengine.WithProject(fstest.MapFS{
		"project.jengine":   {Data: []byte(`{"settings": {"text": {"fonts": ["arabic.ttf"], "size": 20}}}`)},
		"assets/arabic.ttf": {Data: fontFile(t, arabic)}, "assets/jp.ttf": {Data: fontFile(t, japanese)}, "assets/mono.ttf": {Data: gomono.TTF},
	}))
	style := text.Style{Fonts: fonts("mono.ttf", "jp.ttf")}
	want := g.width("i", text.Style{Fonts: fonts("mono.ttf"), Size: 20}) + 20 + g.width("ب", text.Style{})
	if l := g.layout("i日ب", style); !near(l.Size().X, want) || len(l.Missing()) > 0 {
		t.Errorf("it is %g wide, want %g; it lacks %q", l.Size().X, want, l.Missing())
	}
	if got := g.layout("a日本日\u200D\t\x01e\u0301", text.Style{}).Missing(); string(got) != "日本" {
		t.Errorf("without the Japanese font it lacks %q", got)
	}
}

func TestASavedFontIsReadAgain(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{"project.jengine": {Data: []byte(`{}`)}, "assets/a.ttf": {Data: goregular.TTF}}
	g := startWith(t, jengine.WithPackages(text.New()), jengine.WithProject(files))
	style := text.Style{Fonts: fonts("a.ttf")}
	before := g.width("iii", style)
	files["assets/a.ttf"].Data = gomono.TTF
	if err := g.Reload("a.ttf"); err != nil || g.width("iii", style) < 2*before {
		t.Errorf("the width went from %g to %g: %v", before, g.width("iii", style), err)
	}
}

func TestAFileThatIsNoFontNamesTheCause(t *testing.T) {
	t.Parallel()
	bomb := asWOFF(gomono.TTF)
	binary.BigEndian.PutUint32(bomb[44+12:], 1<<31)
	g := start(t, nil)
	for file, want := range map[string]string{
		"": "empty", string(gomono.TTF[:9]): "cut short", string(gomono.TTF[:90_000]): "cut short", string(bomb): "the limit is 64",
		"wOF2....": "WOFF 2", "BMF\x03...": "export it as text or XML", "<!DOCTYPE html>": `starts with "<!DOCTYPE html>"`,
		"version https://git-lfs.github.com/spec/v1": "git lfs pull", "ttcf\x00\x01\x00\x00\xff\xff\xff\xff": "cut short",
	} {
		enginetest.Contains(t, g.text.AddFont("title", []byte(file)), "font title: ", want)
	}
}

// useFont lays out and draws with a font, if it can be read. An error is a fine result, and a panic is not.
func (g *game) useFont(file []byte) (usable bool) {
	if g.text.AddFont("font", file) != nil {
		return false
	}
	layout, err := g.text.Layout("AV fi سلام عليكم e\u0301 \uE900\uE901\uE903", &text.Style{Fonts: fonts("font"), Wrap: 60})
	if err != nil {
		return false
	}
	g.Frames(1)
	canvas := render.From(g.Host).Screen(0)
	g.text.Draw(&canvas, layout, pack.Vec{}, text.Paint{Outline: pack.RGB(1)})
	g.Errors()
	return true
}

func TestDamagedFontsNeverPanic(t *testing.T) {
	t.Parallel()
	g := start(t, nil)
	random := rand.New(rand.NewPCG(3, 4))
	usable := 0
	for _, name := range []string{roboto, arabic} {
		whole := fontFile(t, name)
		for range 5 {
			for _, entry := range tablesOf(whole) {
				file := slices.Clone(whole)
				table := file[binary.BigEndian.Uint32(entry[8:]):][:binary.BigEndian.Uint32(entry[12:])]
				for range 1 + len(table)/300 {
					table[random.IntN(len(table))] = byte(random.Uint32())
				}
				if g.useFont(file) {
					usable++
				}
			}
		}
	}
	if usable < 50 {
		t.Errorf("only %d were good enough to reach the shaper", usable)
	}
}

func FuzzFont(f *testing.F) {
	for _, name := range []string{"colr", "cbdt", "sbix"} {
		file := fontFile(f, "text/v2/testdata/chromacheck-"+name+".ttf")
		f.Add(file)
		f.Add(asWOFF(file))
		f.Add(asCollection(file))
	}
	f.Add(moduleFile(f, "golang.org/x/image", "font/testdata/CFFTest.otf"))
	f.Add([]byte(bmText))
	f.Add([]byte(bmXML))
	g := start(f, map[string]string{"my page.png": bmPage(color.RGBA{})})
	f.Fuzz(func(_ *testing.T, file []byte) { g.useFont(file) })
}

const bmText = `info face="Two words" size=-8 padding=0,0,0,0
common lineHeight=10 base=8 scaleW=16 scaleH=8 pages=1 packed=0
page id=0 file="my page.png"
chars count=3
char id=65   x=0 y=0 width=4 height=6 xoffset=1 yoffset=2 xadvance=6 page=0 chnl=15 letter="A"
char id=86   x=4 y=0 width=2 height=3 xoffset=0 yoffset=5 xadvance=5 page=0 chnl=15 letter="""
char id=46   x=4 y=0 width=1 height=1 xoffset=0 yoffset=7 xadvance=2 page=0 chnl=15
kerning first=65 second=86 amount=-2
`

const bmXML = `<?xml version="1.0" encoding="windows-1252"?>
<font><info face="Two words" size="8"/><common lineHeight="10" base="8"/>
<pages><page id="0" file="my page.png"/></pages>
<chars><char id="65" x="0" y="0" width="4" height="6" xoffset="1" yoffset="2" xadvance="6" page="0" letter="&"/>
<char id="86" x="4" y="0" width="2" height="3" xoffset="0" yoffset="5" xadvance="5.0"/></chars>
<kernings><kerning first="65" second="86" amount="-2"/></kernings></font>`

// bmPage returns a page that is white but for a hole in the A, which shows its background.
func bmPage(background color.RGBA) string {
	page := image.NewRGBA(image.Rect(0, 0, 16, 8))
	copy(page.Pix, bytes.Repeat([]byte{255}, len(page.Pix)))
	page.SetRGBA(1, 1, background)
	var file bytes.Buffer
	_ = png.Encode(&file, page)
	return file.String()
}

func TestABMFontInTextOrXML(t *testing.T) {
	t.Parallel()
	g := start(t, map[string]string{
		"f/my page.png": bmPage(color.RGBA{}), "f/text.fnt": bmText, "f/xml.fnt": bmXML,
		"f/windows.fnt":     "\uFEFF" + strings.ReplaceAll(bmText, "\n", "\r\n"),
		"black/my page.png": bmPage(color.RGBA{A: 255}), "black/text.fnt": bmText,
	})
	for _, name := range fonts("f/text.fnt", "f/xml.fnt", "f/windows.fnt", "black/text.fnt") {
		style := text.Style{Fonts: fonts(name)}
		if size := g.layout("AV", style).Size(); size != pack.V(9, 10) {
			t.Errorf("%s: AV is %v", name, size)
		}
		style.Size = 16
		picture := g.picture("AV", style, text.Paint{Outline: pack.RGB(0xff0000), OutlineWidth: 2})
		white := boundsOf(picture, func(c color.RGBA) bool { return c.G > 0 })
		if white != image.Rect(22, 24, 32, 36) || boundsOf(picture, isRed) != white.Inset(-2) || !isRed(picture.RGBAAt(24, 26)) {
			t.Errorf("%s: at twice the size AV covers %v, and its hole is %v", name, white, picture.RGBAAt(24, 26))
		}
	}
	g.wantLines("AAAAA", text.Style{Fonts: fonts("f/text.fnt"), Wrap: 20, MaxLines: 1}, "AA...")
}

func TestABadBMFontNamesItsLine(t *testing.T) {
	t.Parallel()
	g := start(t, map[string]string{"my page.png": bmPage(color.RGBA{})})
	for _, c := range [][3]string{
		{"x=4 y=0 width=2", "x=15 y=0 width=2", "line 6: the character's box (15,0)-(17,3) is outside its page"},
		{"xadvance=6", "xadvance=six", `line 5: char: want a number for xadvance, got "six"`},
		{"my page", "your page", "line 3: your page.png"},
		{"page=0", "page=1", "line 5: there is no page 1"},
		{"packed=0", "packed=1", "line 2: a font that is packed"},
		{"lineHeight=10", "lineHeight=0", "lineHeight above 0"},
	} {
		enginetest.Contains(t, g.text.AddFont("a.fnt", []byte(strings.Replace(bmText, c[0], c[1], 1))), "a.fnt", c[2])
	}
}
