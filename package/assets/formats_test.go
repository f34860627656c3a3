package assets_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

func TestASpriteStandsOnItsPivot(t *testing.T) {
	const centred = ".... .ab. .ef. ...."
	oldRules := jengine.WithPackages(pack.Func(func(h *pack.Host) error {
		pack.Provide(h, pack.RulesPlatform)
		return nil
	}))
	for _, c := range []struct {
		field  string
		sprite render.Sprite
		opts   []jengine.Option
		want   string
	}{
		{field: `"pivot": {"x": 0, "y": 1}`, want: "..ab ..ef .... ...."},
		{field: `"anchor": {"x": 1, "y": 0}`, want: ".... .... ab.. ef.."},
		{field: `"pivot": {"x": 0, "y": 1}`, sprite: render.Sprite{FlipX: true, FlipY: true}, want: ".... .... fe.. ba.."},
		{field: `"pivot": {"x": 0.5, "y": 1}`, sprite: render.Sprite{Size: pack.V(4, 2)}, want: "aabb eeff .... ...."},
		{field: `"pivot": {"x": 0, "y": 1}`, sprite: render.Sprite{Origin: render.Center}, want: centred},
		{field: `"pivot": {"x": 0, "y": 1}`, opts: []jengine.Option{oldRules}, want: centred},
		{field: `"anchor": "feet"`, want: centred},
	} {
		s := openStudio(t, map[string]string{"x.png": lettered, "x.json": `{"frames": [{"frame": {"w": 2, "h": 2}, ` + c.field + `}]}`}, c.opts...)
		c.sprite.Image, c.sprite.Frame = "x.png", "0"
		s.Spawn(transform.At(2, 2), c.sprite)
		s.wantScreen(c.want)
	}
}

func TestTexturePackersBorders(t *testing.T) {
	for _, field := range []string{`"scale9Borders": {"x": 1, "y": 0, "w": 1, "h": 2}`, `"borders": {"left": 1, "top": 0, "right": 2, "bottom": 1}`} {
		_, l := withAtlas(t, `{"frames": [{"frame": {"w": 4, "h": 3}, `+field+`}]}`)
		if img, err := l.Frame("art/x.png", "0"); err != nil || img.Borders != (assets.Borders{Left: 1, Right: 2, Bottom: 1}) {
			t.Errorf("%s gives %+v, %v", field, img, err)
		}
	}
}

const starling = `<?xml version="1.0" encoding="UTF-16"?>
<!-- made by hand -->
<TextureAtlas imagePath="renamed.png">
  <SubTexture name="dot.png" x="3" y="2" width="1.0" height="1"/>
  <SubTexture name="run0000" x="1" y="0" width="2" height="3" rotated="true" frameX="-1" frameY="-2" frameWidth="4" frameHeight="4" pivotX="1" pivotY="4"/>
  <SubTexture name="run0001" x="0" y="0" width="0" height="0" frameWidth="2" frameHeight="4"/>
</TextureAtlas>`

func TestAnXMLAtlas(t *testing.T) {
	l := libraryOf(t, map[string]string{"x.png": lettered, "x.xml": "\xef\xbb\xbf" + starling, "x.json": `{"tilewidth": 1}`})
	for _, path := range []string{"x.png", "x.xml"} {
		dot, first, blank := wantFrame(t, l, path, "dot", "l"), wantFrame(t, l, path, "run0000", "cgk bfj"), wantFrame(t, l, path, "2", "")
		if dot.Pivot != (pack.Vec{}) || first.Pivot != pack.V(-0.25, 0.5) || blank.Pivot != pack.V(0, 0.5) {
			t.Errorf("the pivots are %v, %v and %v", dot.Pivot, first.Pivot, blank.Pivot)
		}
		if first.Size != pack.V(4, 4) || first.Offset != pack.V(1, 2) {
			t.Errorf("the trimmed frame is %+v", first)
		}
	}
}

func TestOtherXMLBesideAnImageIsPassedOver(t *testing.T) {
	for _, text := range []string{`<font><info/></font>`, `no XML <`, ``, `<TextureAtlas><sprite n="a"/></TextureAtlas>`} {
		l := libraryOf(t, map[string]string{"x.png": lettered, "x.xml": text})
		if names, err := l.Frames("x.png"); len(names) != 0 || err != nil {
			t.Errorf("%s gives %v, %v", text, names, err)
		}
		_, err := l.Frames("x.xml")
		enginetest.Contains(t, err, "x.xml: this is no atlas")
	}
}

func TestAMissingFrameTellsWhyTheFileBesideIsNoAtlas(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"x.xml", `<TextureAtlas><sprite n="a"/></TextureAtlas>`, `export it as "Sparrow / Starling"`},
		{"x.xml", "\n<TextureAtlas imagePath=x.png>", "line 2: unquoted"},
		{"x.json", `{"sprites": []}`, `it has no "frames"`},
	} {
		l := libraryOf(t, map[string]string{"x.png": lettered, c.file: c.text})
		_, err := l.Frame("x.png", "a")
		enginetest.Contains(t, err, c.file, c.want)
		_, err = l.Clip("x.png", "")
		enginetest.Contains(t, err, c.file, c.want)
	}
}

func TestBadOptionalFramesDoNotSpoilThePlainImage(t *testing.T) {
	files := map[string]string{
		"x.png": lettered, "x.xml": `<TextureAtlas><SubTexture name="a" width="9" height="9"/></TextureAtlas>`,
		"cut.gif": animatedGIF[:len(animatedGIF)-4],
	}
	for path, cause := range map[string]string{"x.png": "not inside the image", "cut.gif": "save it again"} {
		s := openStudio(t, files)
		s.library.Preload(path)
		if err := errors.Join(s.WaitForLoads(t.Context()), s.library.SetSmooth(path, true)); err != nil {
			t.Errorf("%s: %v", path, err)
		}
		if tiles, err := s.library.Tiles(path); tiles != nil || err != nil {
			t.Errorf("%s has the tiles %v, %v", path, tiles, err)
		}
		_, err := s.library.Frame(path, "0")
		enginetest.Contains(t, err, cause)
		_, err = s.library.Clip(path, "run")
		enginetest.Contains(t, err, cause)
	}
}

func TestATileMapKeepsItsGridBesideAnXMLAtlasAndInAGIF(t *testing.T) {
	legend := map[string]tilemap.Symbol{"1": {Tile: 1}, "2": {Tile: 2}}
	for tileset, want := range map[string]string{"x.png": "ab", "a.gif": ".a", "x.xml": "lk"} {
		s := openStudio(t, map[string]string{
			"x.png": lettered, "a.gif": animatedGIF,
			"x.xml": `<TextureAtlas><SubTexture x="3" y="2" width="1" height="1"/><SubTexture x="2" y="2" width="1" height="1"/></TextureAtlas>`,
		})
		s.Spawn(transform.At(0, 0), tilemap.Map{Tileset: pack.Asset(tileset), TileSize: pack.V(1, 1), Rows: []string{"12"}, Legend: legend})
		s.wantScreen(want)
	}
}

func TestAFrameWithNoPixelsIsClearWhateverItsLook(t *testing.T) {
	red := pack.RGB(0xff0000)
	for _, look := range []pack.Part{
		render.Outline{Width: 1, Color: red}, render.Palette{From: []pack.Color{red}, To: []pack.Color{red}},
		render.Style{Flash: red}, render.NineSlice{Left: 1, Top: 1}, render.Tiled{},
	} {
		s := openStudio(t, map[string]string{"x.png": lettered, "x.xml": starling})
		s.Spawn(transform.At(0, 0), render.Sprite{Image: "x.xml", Frame: "run0001", Size: pack.V(4, 4), Origin: render.TopLeft}, look)
		s.wantScreen(".... .... .... ....")
	}
}

func TestBadXMLAtlases(t *testing.T) {
	for body, want := range map[string]string{
		`<SubTexture name="a" x="3" width="2" height="1"/>`:           `x.xml:2: frame "a": 2 by 1 at (3, 0) is not inside the image`,
		`<SubTexture name="a" width="-1" height="1"/>`:                "not inside the image",
		`<SubTexture name="a" width="wide" height="1"/>`:              `x.xml:2: frame "a": width is "wide"`,
		`<SubTexture width="1" height="1" pivotX="NaN"/>`:             `pivotX is "NaN"`,
		`<SubTexture name="a" w="1" h="1"/>`:                          "needs a width and a height",
		"\n<SubTexture name=a/>":                                      "x.xml:3: unquoted",
		strings.Repeat(`<SubTexture width="1" height="1"/>`, 1<<16+1): "the limit is 65536",
		strings.Repeat(" ", 8<<20):                                    "limit of 8 MiB",
	} {
		_, err := libraryOf(t, map[string]string{"x.png": lettered, "x.xml": "<TextureAtlas>\n" + body + "</TextureAtlas>"}).Frames("x.png")
		enginetest.Contains(t, err, "x.xml", want)
	}
}

func FuzzXMLAtlas(f *testing.F) {
	f.Add(starling)
	f.Fuzz(func(t *testing.T, atlas string) {
		checkFuzzed(t, libraryOf(t, map[string]string{"x.png": lettered, "x.xml": atlas}), "x.xml")
	})
}

func phaserPage(image, frame string) string {
	return fmt.Sprintf(`{"image": %q, "frames": [{"filename": %q, "frame": {"w": 2, "h": 1}}]}`, image, frame)
}

func phaser(pages ...string) string { return `{"textures": [` + strings.Join(pages, ",") + `]}` }

func TestPhasersAtlases(t *testing.T) {
	s := openStudio(t, map[string]string{
		"art/x.png": lettered, "art/x-1.png": enginetest.Picture("yz"), "art/x.json": phaser(phaserPage("x.png", "one"), phaserPage("x-1.png", "two")),
		"only.png": lettered, "only.json": phaser(phaserPage("renamed.png", "one")),
	})
	for _, path := range []string{"art/x.png", "art/x.json"} {
		wantFrame(t, s.library, path, "", "abcd efgh ijkl")
		wantFrame(t, s.library, path, "one", "ab")
		wantFrame(t, s.library, path, "two", "yz")
	}
	wantFrame(t, s.library, "only.json", "one", "ab")

	s.save("art/x.json", phaser(phaserPage("x.png", "one"), phaserPage("x-2.png", "two")))
	if errs := s.Errors(); len(errs) == 0 || !strings.Contains(errs[0].Error(), "textures.1: art/x-2.png") {
		t.Errorf("a missing page gives %v", errs)
	}
	s.save("art/x-2.png", enginetest.Picture("pq"))
	wantFrame(t, s.library, "art/x.png", "two", "pq")

	_, l := withAtlas(t, phaser(slices.Repeat([]string{phaserPage("x.png", "a")}, 65)...))
	_, err := l.Frames("art/x.json")
	enginetest.Contains(t, err, "art/x.json", "more than 64 pages")
}

func TestAMultipackForPixiJS(t *testing.T) {
	l := libraryOf(t, map[string]string{
		"art/x-0.png": lettered, "art/second.png": enginetest.Picture("yz"),
		"art/x-0.json": `{"frames": {"one": {"frame": {"w": 1, "h": 1}}}, "animations": {"both": ["two", "one"]},
			"meta": {"related_multi_packs": ["x-1.json", "x-0.json", "x-2.json"]}}`,
		"art/x-1.json": `{"frames": {"two": {"frame": {"w": 2, "h": 1}}}, "meta": {"image": "second.png", "related_multi_packs": ["x-0.json"]}}`,
	})
	for _, path := range []string{"art/x-0.png", "art/x-0.json", "art/x-1.json"} {
		wantFrame(t, l, path, "one", "a")
		wantFrame(t, l, path, "two", "yz")
		wantClip(t, l, path, "both", assets.Clip{Frames: []string{"two", "one"}, Durations: []float64{0.1, 0.1}})
	}
	wantFrame(t, l, "art/x-1.json", "0", "yz")
	_, err := l.Frame("art/x-0.json", "three")
	enginetest.Contains(t, err, "art/x-2.json, which does not exist")
}
