package assets_test

import (
	"fmt"
	"image/color"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// libraryOf returns a library over some files, in an engine that has nothing else.
func libraryOf(t testing.TB, files map[string]string) *assets.Library {
	return assets.From(enginetest.Start(t, jengine.WithCore(assets.New()), enginetest.Assets(files)).Host)
}

func withSprite(t testing.TB, file string) *assets.Library {
	return libraryOf(t, map[string]string{"a.aseprite": file})
}

func wantClip(t *testing.T, l *assets.Library, path, name string, want assets.Clip) {
	t.Helper()
	if got, err := l.Clip(path, name); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s: clip %q is %+v, %v, want %+v", path, name, got, err, want)
	}
}

var walker = aseSprite{width: 3, height: 2}.file(
	aseFrame{
		layerNamed("body"), layerNamed("hat"), chunk(0x2020, dword(1), "a note"),
		tagsChunk(aseTag{name: "walk", to: 1}, aseTag{name: "turn", from: 1, to: 2, direction: 3, repeat: 4}),
		aseCel{}.letters("abc def"), aseCel{layer: 1, x: -1, y: -1}.letters("xx xy"),
	},
	aseFrame{aseCel{}.of(1, word(0)), aseCel{layer: 1, x: 2, y: 1}.of(0, word(2), word(1), rgbaOf("zz"))},
	aseFrame{},
)

func TestAnAsepriteFileHasFramesAndTags(t *testing.T) {
	l := libraryOf(t, map[string]string{"a.ASE": walker, "a.json": `{"frames": "of an export, and not of this file"}`})
	for frame, want := range map[string]string{"": "ybc def", "0": "ybc def", "1": "abc dez", "2": "... ..."} {
		wantFrame(t, l, "a.ASE", frame, want)
	}
	wantClip(t, l, "a.ASE", "walk", assets.Clip{Frames: []string{"0", "1"}, Durations: []float64{0.1, 0.2}})
	wantClip(t, l, "a.ASE", "turn", assets.Clip{Frames: []string{"2", "1"}, Durations: []float64{0.3, 0.2}, PingPong: true, Passes: 4})
}

func TestAStillAsepriteFileIsAPlainImage(t *testing.T) {
	l := withSprite(t, aseSprite{width: 2, height: 1}.file(aseFrame{layerNamed("a"), aseCel{}.letters("ab")}))
	if names, err := l.Frames("a.aseprite"); len(names) != 0 || err != nil {
		t.Errorf("the frames are %v, %v", names, err)
	}
	wantFrame(t, l, "a.aseprite", "0", "ab")
}

var dressed = aseSprite{width: 5, height: 1}.file(aseFrame{
	layerNamed("body"),
	aseLayer{name: "gear", kind: 1, hidden: true}.chunk(),
	aseLayer{name: "hat", level: 1}.chunk(),
	aseLayer{name: "cape", level: 1, hidden: true}.chunk(),
	layerNamed("hat"),
	aseLayer{name: "photo", reference: true}.chunk(),
	aseCel{}.letters("b"), aseCel{layer: 2, x: 1}.letters("g"), aseCel{layer: 3, x: 2}.letters("c"),
	aseCel{layer: 4, x: 3}.letters("h"), aseCel{layer: 5, x: 4}.letters("p"),
})

func TestChoosingLayers(t *testing.T) {
	l := withSprite(t, dressed)
	for choice, want := range map[string]string{
		"": "b..h.", "#": "b..h.", "#body": "b....", "#gear": ".g...", "#cape, body": "b.c..", "#hat": ".g.h.", "#gear/hat": ".g...",
		"#-hat": "b....", "#gear,cape,-hat": "..c..",
	} {
		wantFrame(t, l, "a.aseprite"+choice, "", want)
	}
	_, err := l.Image("a.aseprite#bdoy")
	enginetest.Contains(t, err, "a.aseprite", `unknown layer "bdoy"; did you mean "body"`)
}

func TestASavedSpriteReachesEachChoiceOfLayers(t *testing.T) {
	s := openStudio(t, map[string]string{"a.aseprite": dressed})
	s.Spawn(transform.At(0, 0), render.Sprite{Image: "a.aseprite#body", Origin: render.TopLeft})
	s.wantScreen("b..")
	s.save("a.aseprite", walker)
	s.wantScreen("abc")
}

func TestAsepritePictures(t *testing.T) {
	row := aseSprite{width: 3, height: 1}
	indexed := aseSprite{width: 3, height: 1, bits: 8, clearIndex: 1}
	palette := chunk(0x2019, []dword{3, 0, 2}, zeros(8), word(1), rgbaOf("a"), "named", word(0), rgbaOf("b"), word(0), rgbaOf("c"))
	oldPalette := chunk(0x0004, word(2), []byte{0, 1, 'x', 0, 0}, []byte{1, 1, 'z', 0, 0})
	tilemap := aseLayer{kind: 2}.chunk()
	three := aseFrame{layerNamed("a"), layerNamed("b"), layerNamed("c")}
	for name, c := range map[string]struct{ file, want string }{
		"grey":         {aseSprite{width: 2, height: 1, bits: 16}.file(aseFrame{layerNamed("a"), aseCel{}.pixels(2, 1, 'g', 255, 'h', 0)}), "g."},
		"indexed":      {indexed.file(aseFrame{palette, oldPalette, layerNamed("a"), aseCel{}.pixels(3, 1, 0, 1, 2)}), "a.c"},
		"a background": {indexed.file(aseFrame{palette, aseLayer{background: true}.chunk(), aseCel{}.pixels(3, 1, 0, 1, 9)}), "ab."},
		"old palette":  {indexed.file(aseFrame{oldPalette, layerNamed("a"), aseCel{}.pixels(3, 1, 0, 1, 2)}), "x.z"},
		"six bits":     {indexed.file(aseFrame{chunk(0x0011, word(1), []byte{0, 1, 24, 0, 0}), layerNamed("a"), aseCel{}.pixels(1, 1, 0)}), "a.."},
		"a later palette": {
			indexed.file(aseFrame{palette, layerNamed("a"), aseCel{}.pixels(1, 1, 0)}, aseFrame{chunk(0x2019, []dword{3, 0, 0}, zeros(10), rgbaOf("q"))}), "a..",
		},
		"z-index": {
			row.file(slices.Concat(three, aseFrame{aseCel{z: 1}.letters("aa."), aseCel{layer: 1}.letters("bbb"), aseCel{layer: 2, z: -1}.letters(".cc")})), "aab",
		},
		"z-index below the background": {
			row.file(aseFrame{aseLayer{background: true}.chunk(), layerNamed("b"), aseCel{}.letters("aaa"), aseCel{layer: 1, z: -5}.letters("b")}), "baa",
		},
		"tiles": {
			aseSprite{width: 6, height: 4}.file(aseFrame{
				tilesetChunk(2|4, 2, 2, rgbaOf("....abcd")), tilemap, aseCel{}.tiles(3, 1, 1|flipX, 1|flipY, 1|flipDiagonal, 1|flipDiagonal|flipX, 7),
			}),
			"abbacd cddcab acca.. bddb..",
		},
		"the first tilemaps": {row.file(aseFrame{tilesetChunk(2, 2, 1, rgbaOf("ab")), tilemap, aseCel{}.tiles(3, 0, 0xffffffff, 1)}), "a.b"},
	} {
		t.Run(name, func(t *testing.T) { wantFrame(t, withSprite(t, c.file), "a.aseprite", "", c.want) })
	}
}

func firstPixel(t *testing.T, file string) color.RGBA {
	t.Helper()
	img, err := withSprite(t, file).Image("a.aseprite")
	if err != nil {
		t.Fatal(err)
	}
	return img.Texture.Pixels.RGBAAt(0, 0)
}

func TestBlendModes(t *testing.T) {
	// By the W3C's formulas, for (60, 140, 220) over (200, 100, 50). Whole-number arithmetic may differ from those by one.
	for mode, want := range [][3]int{
		{60, 140, 220}, {47, 55, 43}, {213, 185, 227}, {171, 110, 86}, {60, 100, 50}, {200, 140, 220}, {255, 222, 255}, {21, 0, 17},
		{94, 115, 199}, {177, 106, 96}, {140, 40, 170}, {166, 130, 184}, {64, 139, 214}, {205, 98, 45}, {60, 140, 220}, {200, 100, 50},
		{255, 240, 255}, {140, 0, 0}, {255, 182, 58},
	} {
		got := firstPixel(t, aseSprite{width: 1, height: 1}.file(aseFrame{
			layerNamed("below"), aseLayer{blend: word(mode)}.chunk(),
			aseCel{}.pixels(1, 1, 200, 100, 50, 255), aseCel{layer: 1}.pixels(1, 1, 60, 140, 220, 255),
		}))
		for i, channel := range []uint8{got.R, got.G, got.B} {
			if off := int(channel) - want[i]; off < -1 || off > 1 {
				t.Errorf("mode %d gives %v, want %v", mode, got, want)
			}
		}
	}
}

func TestOpacity(t *testing.T) {
	white := []byte{255, 255, 255, 255}
	grouped := aseFrame{
		aseLayer{kind: 1, fade: 127}.chunk(), aseLayer{level: 1}.chunk(), aseLayer{level: 1}.chunk(),
		aseCel{layer: 1}.pixels(1, 1, white...), aseCel{layer: 2}.pixels(1, 1, white...),
	}
	dot := aseSprite{width: 1, height: 1}
	for want, file := range map[uint8]string{
		64:  dot.file(aseFrame{aseLayer{fade: 127, blend: 1}.chunk(), aseCel{fade: 127}.pixels(1, 1, white...)}),
		128: aseSprite{width: 1, height: 1, composesGroups: true}.file(grouped),
		255: dot.file(grouped), // a group's opacity counts only if the file says so
	} {
		if got := firstPixel(t, file); got != (color.RGBA{R: want, G: want, B: want, A: want}) {
			t.Errorf("got %v, want white at %d", got, want)
		}
	}
}

var sliced = aseSprite{width: 4, height: 3}.file(
	aseFrame{
		layerNamed("a"), aseCel{}.letters("abcd efgh ijkl"),
		sliceChunk("panel", 1, []int32{0, 1, 0, 3, 3, 1, 1, 1, 1}),
		sliceChunk("feet", 2, []int32{0, 1, 1, 2, 2, 0, 2}, []int32{1, 2, 1, 2, 2, 2, 2}),
		sliceChunk("hit", 0, []int32{1, 3, 2, 2, 1}, []int32{2, 0, 0, 0, 0}),
	},
	aseFrame{aseCel{}.letters("mnop qrst uvwx")},
	aseFrame{},
)

func TestSlices(t *testing.T) {
	s := openStudio(t, map[string]string{"a.aseprite": sliced})
	if hit := wantFrame(t, s.library, "a.aseprite", "hit", "x"); hit.Size != pack.V(2, 1) {
		t.Errorf("a slice that reaches off the sprite is %v", hit.Size)
	}
	for frame, want := range map[string]pack.Vec{"": {X: -0.25, Y: 0.5}, "1": {X: 0.5, Y: 0.5}, "feet": {X: -0.5, Y: 0.5}, "panel": {}} {
		if img, err := s.library.Frame("a.aseprite", frame); err != nil || img.Pivot != want {
			t.Errorf("frame %q is %+v, %v, want the pivot %v", frame, img, err, want)
		}
	}
	for frame, want := range map[string]pack.Rect{"": {}, "1": {X: 3, Y: 2, W: 2, H: 1}, "2": {}} {
		if boxes, err := s.library.AsepriteSlices("a.aseprite", frame); err != nil || boxes["hit"] != want || boxes["panel"].W != 3 {
			t.Errorf("frame %q has %v, %v", frame, boxes, err)
		}
	}
	if boxes := s.Call("assets_aseprite_slices", "a.aseprite", "1"); reflect.ValueOf(boxes).Len() != 3 {
		t.Errorf("a script gets %v", boxes)
	}
	if names, _ := s.library.Frames("a.aseprite"); len(names) != 3 {
		t.Errorf("the frames are %v", names)
	}
	s.Spawn(transform.At(0, 0), render.Sprite{Image: "a.aseprite", Frame: "panel", Size: pack.V(5, 4), Origin: render.TopLeft}, render.NineSlice{})
	s.wantScreen("bcccd fgggh fgggh jkkkl")
}

func TestBadAsepriteFiles(t *testing.T) {
	dot := aseSprite{width: 1, height: 1}
	one := func(chunks ...aseChunk) string { return dot.file(append(aseFrame{layerNamed("ink")}, chunks...)) }
	linked := append([]aseFrame{{layerNamed("ink"), aseCel{}.pixels(8192, 8192)}}, slices.Repeat([]aseFrame{{aseCel{}.of(1, word(0))}}, 4)...)
	tall := append([]aseFrame{slices.Repeat(aseFrame{layerNamed("ink")}, 1025)}, make([]aseFrame, 4095)...)
	for want, file := range map[string]string{
		"not an Aseprite file":                    enginetest.Picture("a"),
		"frame 3: it is cut short":                walker[:len(walker)-1],
		"it has no frames":                        dot.file(),
		"24 bits":                                 aseSprite{width: 1, height: 1, bits: 24}.file(nil),
		"from 1 to 8192":                          aseSprite{width: 8193, height: 1}.file(nil),
		"2 frames of 8192 by 8192 are over":       aseSprite{width: 8192, height: 8192}.file(nil, nil),
		"a cel of 65535 by 65535 is over":         one(aseCel{}.pixels(65535, 65535)),
		"its cels are over the limit":             dot.file(linked...),
		"the layers times the frames":             dot.file(tall...),
		"the tilesets are over":                   one(tilesetChunk(2, 1<<31, 16, nil)),
		`layer "ink": it has 4 bytes of pixels`:   one(aseCel{}.pixels(2, 2, 1, 2, 3, 4)),
		`layer "ink": its pixels are damaged`:     one(aseCel{}.of(2, word(1), word(1), "noise")),
		"linked to frame 1, which has no earlier": one(aseCel{}.of(1, word(0))),
		"a cel is on layer 2":                     one(aseCel{layer: 1}.letters("a")),
		"cannot hold a cel of kind 3":             one(aseCel{}.tiles(1, 1)),
		"unknown blend mode 19":                   one(aseLayer{blend: 19}.chunk()),
		"a group that is not there":               one(aseLayer{level: 1}.chunk()),
		"no tileset 0":                            one(aseLayer{kind: 2}.chunk()),
		`"ground", is kept in another file`:       one(tilesetChunk(1, 1, 1, nil), aseLayer{kind: 2}.chunk(), aseCel{layer: 1}.tiles(1, 1)),
		"a chunk of kind 0x2022: it is cut short": one(chunk(0x2022, dword(1<<31), zeros(10))),
		"a chunk of kind 0x2019: it is cut short": one(chunk(0x2019, []dword{1, 0, 1 << 31}, zeros(8))),
	} {
		_, err := withSprite(t, file).Image("a.aseprite")
		enginetest.Contains(t, err, "a.aseprite", want)
	}
}

// checkFuzzed fails unless a file gives frames that can be drawn, or an error that names it.
func checkFuzzed(t *testing.T, l *assets.Library, path string) {
	names, err := l.Frames(path)
	if err != nil && !strings.Contains(err.Error(), path) {
		t.Fatalf("the error does not name the file: %v", err)
	}
	for _, name := range names {
		if img, err := l.Frame(path, name); err != nil || !img.Source.Inset(-1).In(img.Texture.Pixels.Rect) {
			t.Fatalf("frame %q is %+v, %v", name, img, err)
		}
	}
}

var indexedTiles = aseSprite{width: 4, height: 4, bits: 8, composesGroups: true}.file(aseFrame{
	chunk(0x0004, word(1), []byte{1, 1, 9, 9, 9}), tilesetChunk(2|4, 2, 1, []byte{0, 1}),
	aseLayer{kind: 1, blend: 12}.chunk(), aseLayer{kind: 2, level: 1}.chunk(), aseCel{layer: 1}.tiles(1, 1|flipDiagonal),
})

func TestAnyOneWrongByteGivesFramesOrAnError(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	for sample, file := range []string{walker, dressed, sliced, indexedTiles} {
		for i := range len(file) {
			for _, wrong := range []byte{0, file[i] + 1, 0x80, 0xff} {
				files[fmt.Sprintf("%d-%d-%d.ase", sample, i, wrong)] = file[:i] + string([]byte{wrong}) + file[i+1:]
			}
		}
	}
	l := libraryOf(t, files)
	for path := range files {
		checkFuzzed(t, l, path)
	}
}

func FuzzAseprite(f *testing.F) {
	for _, file := range []string{walker, dressed, sliced, indexedTiles} {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) { checkFuzzed(t, withSprite(t, file), "a.aseprite") })
}
