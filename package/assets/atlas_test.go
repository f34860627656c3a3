package assets_test

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

func letters(pixels *image.RGBA, area image.Rectangle) string {
	var text []byte
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			pixel := pixels.RGBAAt(x, y)
			if pixel.A == 0 {
				pixel.R = '.'
			}
			text = append(text, pixel.R)
		}
		text = append(text, ' ')
	}
	return strings.TrimSpace(string(text))
}

var lettered = enginetest.Picture("abcd", "efgh", "ijkl")

func withAtlas(t testing.TB, atlas string) (*enginetest.Game, *assets.Library) {
	g := enginetest.Start(t, enginetest.Assets(map[string]string{"art/x.png": lettered, "art/x.json": atlas}))
	return g, assets.From(g.Host)
}

func wantFrame(t *testing.T, l *assets.Library, path, frame, want string) *assets.Image {
	t.Helper()
	img, err := l.Frame(path, frame)
	if err != nil {
		t.Fatal(err)
	}
	if got := letters(img.Texture.Pixels, img.Source); got != want {
		t.Errorf("frame %q of %s is %q, want %q", frame, path, got, want)
	}
	return img
}

const aseprite = `{"frames": {
  "z 10.ase": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 50},
  "z 9.ase":  {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}, "duration": 200},
  "a.ase":    {"frame": {"x": 2, "y": 0, "w": 1, "h": 1}, "duration": 1000}},
 "meta": {"app": "any", "image": "C:\\Art\\x.png", "frameTags": [
  {"name": "walk", "from": 0, "to": 1, "direction": "forward", "color": "#000000ff"},
  {"name": "", "from": 1, "to": 1},
  {"name": "back", "from": 1, "to": 2, "direction": "pingpong_reverse", "repeat": "3"}]}}`

func TestAHashKeepsTheFilesOrderForTags(t *testing.T) {
	_, l := withAtlas(t, aseprite)
	for _, path := range []string{"art/x.png", "art/x.json", `.\art\x.json`} {
		for name, want := range map[string]assets.Clip{
			"walk": {Frames: []string{"z 10.ase", "z 9.ase"}, Durations: []float64{0.05, 0.2}},
			"back": {Frames: []string{"a.ase", "z 9.ase"}, Durations: []float64{1, 0.2}, PingPong: true, Passes: 3},
			"":     {Frames: []string{"z 10.ase", "z 9.ase", "a.ase"}, Durations: []float64{0.05, 0.2, 1}},
		} {
			if got, err := l.Clip(path, name); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: clip %q is %+v, %v", path, name, got, err)
			}
		}
		wantFrame(t, l, path, "z 9.ase", "b")
		wantFrame(t, l, path, "z 9", "b")
		wantFrame(t, l, path, "2", "c")
		wantFrame(t, l, path, "", "abcd efgh ijkl")
	}
}

const texturePacker = `{"frames": [
  {"filename": "turned.png", "frame": {"x": 1, "y": 0, "w": 3, "h": 2}, "rotated": true, "trimmed": true,
   "spriteSourceSize": {"x": 1, "y": 2, "w": 3, "h": 2}, "sourceSize": {"w": 4, "h": 4}, "pivot": {"x": 0.5, "y": 0.5}},
  {"filename": "dot.png", "frame": {"x": 3, "y": 2, "w": 1, "h": 1}}],
 "animations": {"spin": ["dot.png", "turned.png"]}}`

func TestARotatedTrimmedFrameIsDrawnUprightInItsPlace(t *testing.T) {
	g, l := withAtlas(t, texturePacker)
	r := render.From(g.Host)
	r.Background = pack.RGB('.' << 16)
	g.Spawn(transform.At(0, 0), render.Sprite{Image: "art/x.png", Frame: "turned", Origin: render.TopLeft})
	g.Frames(1)
	if got := letters(r.Screenshot(), image.Rect(0, 0, 4, 4)); got != ".... .... .cgk .bfj" {
		t.Errorf("drawn as %q", got)
	}
	if clip, err := l.Clip("art/x.json", "spin"); err != nil || !slices.Equal(clip.Frames, []string{"dot.png", "turned.png"}) {
		t.Errorf("the clip is %+v, %v", clip, err)
	}
}

func TestFramesWithOneNameStayApart(t *testing.T) {
	_, l := withAtlas(t, `{"frames": [{"filename": "x", "frame": {"w": 1, "h": 1}}, {"filename": "x", "frame": {"x": 1, "w": 1, "h": 1}}]}`)
	clip, err := l.Clip("art/x.png", "")
	if err != nil {
		t.Fatal(err)
	}
	wantFrame(t, l, "art/x.png", clip.Frames[0], "a")
	wantFrame(t, l, "art/x.png", clip.Frames[1], "b")
}

func TestNoFrameBleeds(t *testing.T) {
	for name, atlas := range map[string]string{
		"atlas": `{"frames": [{"frame": {"x": 1, "y": 1, "w": 1, "h": 1}}, {"frame": {"w": 4, "h": 1}}]}`,
		"grid":  `{"grid": {"width": 1, "height": 1, "margin": 1}}`,
	} {
		g, _ := withAtlas(t, atlas)
		g.Call("assets_set_smooth", "art/x.png", true)
		r := render.From(g.Host)
		r.Background = pack.RGB('f' << 16)
		g.Spawn(transform.Transform{Position: pack.V(20.3, 20.7), Rotation: 17, Scale: pack.V(21.5, 21.5)}, render.Sprite{Image: "art/x.png", Frame: "0"})
		g.Frames(1)
		if runs := r.List().Runs; len(runs) != 1 || !runs[0].Texture.Smooth {
			t.Fatalf("%s: the frame is not drawn smooth", name)
		}
		if stray := strings.Trim(letters(r.Screenshot(), image.Rect(0, 0, 40, 40)), "f "); stray != "" {
			t.Errorf("%s: other colours show: %s", name, stray)
		}
	}
}

func TestAGridFile(t *testing.T) {
	g, l := withAtlas(t, `{"version": 1, "grid": {"width": 1, "height": 1, "spacing": 1}, "clips": {"low": {"from": 2, "to": 3, "fps": 4}}}`)
	for i, want := range []string{"a", "c", "i", "k"} {
		wantFrame(t, l, "art/x.json", fmt.Sprint(i), want)
	}
	if clip, err := l.Clip("art/x.png", "low"); err != nil || !reflect.DeepEqual(clip, assets.Clip{Frames: []string{"2", "3"}, Durations: []float64{0.25, 0.25}}) {
		t.Errorf("the clip is %+v, %v", clip, err)
	}
	g.Call("assets_slice", "art/x.png", map[string]any{"width": 2, "height": 3})
	wantFrame(t, l, "art/x.png", "1", "cd gh kl")
}

func TestBadAtlasesNameThePlaceAndTheCause(t *testing.T) {
	const one = `{"frames": [{"frame": {"w": 1, "h": 1}}], `
	for atlas, want := range map[string]string{
		`{"frames": `:           "art/x.json:",
		`{"frames": 3}`:         "a list or a map",
		`{"frames": []}`:        "there are none",
		`[]`:                    "no atlas",
		`{"textures": []}`:      "textures: there are none",
		`{"frames": {"a": {}}}`: `no "frame"`,
		"{\"frames\": {\n\"a\": {\"frame\": {\"w\": \"1\"}}}}":        "art/x.json:2:17",
		`{"frames": [{"frame": {"x": 3, "w": 2, "h": 1}}]}`:           "not inside the image, which is 4 by 3",
		`{"frames": [{"frame": {"w": 4, "h": 1}, "rotated": true}]}`:  "1 by 4",
		`{"frames": [{"frame": {"w": 1, "h": 1}, "duration": -1}]}`:   "negative",
		`{"frames": [{"frame": {"w": 1, "h": 1}, "sourceSize": {}}]}`: "at least 1 by 1",
		one + `"meta": {"frameTags": [{"name": "run", "to": 1}]}}`:    `tag "run": it goes from frame 0 to 1`,
		one + `"meta": {"frameTags": [{"direction": "sideways"}]}}`:   "sideways",
		one + `"animations": {"run": ["lost"]}}`:                      `unknown frame "lost"`,
		`{"version": 2, "grid": {}, "new": 1}`:                        "version 2",
		`{"grid": {"width": 0, "height": 1}}`:                         "from 1 to 8192",
		`{"grid": {"width": 9, "height": 1}}`:                         "no cell of 9 by 1 fits",
		`{"grid": {"widht": 1}}`:                                      `did you mean "width"`,
		`{"frames": [` + strings.Repeat("0,", 1<<16) + `0]}`:          "the limit is 65536",
		`{"frames": []` + strings.Repeat(" ", 8<<20) + `}`:            "limit of 8 MiB",
		`{"frames": ` + strings.Repeat("[", 300):                      "nested more than",
	} {
		_, l := withAtlas(t, atlas)
		_, err := l.Frame("art/x.json", "0")
		enginetest.Contains(t, err, "art/x.json", want)
	}
}

func TestOverlappingFramesCannotFillTheMemory(t *testing.T) {
	var frames []string
	for i := range 500 {
		frames = append(frames, fmt.Sprintf(`{"frame": {"w": %d, "h": 512}}`, 512-i%300), fmt.Sprintf(`{"frame": {"w": 512, "h": %d}}`, 512-i%300))
	}
	g := enginetest.Start(t, enginetest.Assets(map[string]string{"big.json": `{"frames": [` + strings.Join(frames, ",") + `]}`}))
	assets.From(g.Host).Add("big.png", assets.NewImage(image.NewRGBA(image.Rect(0, 0, 512, 512))))
	_, err := assets.From(g.Host).Frame("big.png", "0")
	enginetest.Contains(t, err, "big.json", "the limit is 67108864")
}

func FuzzAtlas(f *testing.F) {
	f.Add(aseprite)
	f.Add(texturePacker)
	f.Add(paddedExport)
	f.Add(exported("h #b 0.ase,h (x) #b 2.ase", "a 0 1,b 2 4"))
	f.Add(phaser(phaserPage("x.png", "one"), phaserPage("x.png", "two")))
	f.Add(`{"grid": {"width": 2, "height": 1}, "clips": {"a": {"to": 2}}}`)
	f.Fuzz(func(t *testing.T, atlas string) {
		checkFuzzed(t, libraryOf(t, map[string]string{"x.png": lettered, "x.json": atlas}), "x.json")
	})
}
