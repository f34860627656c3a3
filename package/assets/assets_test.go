package assets_test

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

func encoded(width int, encode func(io.Writer, image.Image) error) string {
	var file bytes.Buffer
	_ = encode(&file, image.NewGray(image.Rect(0, 0, width, 2)))
	return file.String()
}

func TestImages(t *testing.T) {
	good := enginetest.Picture("abc", "def")
	g := enginetest.Start(t, enginetest.Assets(map[string]string{
		"a.png":    good,
		"a.jpg":    encoded(3, func(w io.Writer, img image.Image) error { return jpeg.Encode(w, img, nil) }),
		"a.gif":    encoded(3, func(w io.Writer, img image.Image) error { return gif.Encode(w, img, nil) }),
		"wide.png": enginetest.Picture(strings.Repeat("a", 8193)), "cut.png": good[:len(good)-20], "text.png": "hello",
	}))
	l := assets.From(g.Host)
	for _, path := range []string{"a.png", "a.jpg", "a.gif"} {
		first, err := l.Image(path)
		if again, _ := l.Image("./" + path); err != nil || first.Size != pack.V(3, 2) || again != first {
			t.Errorf("%s: %+v, %v", path, first, err)
		}
	}
	for path, want := range map[string]string{
		"wide.png": "the limit is 8192", "cut.png": "png", "text.png": "not a PNG", "lost.png": "does not exist", "../a.png": "out of the project",
	} {
		_, err := l.Image(path)
		enginetest.Contains(t, err, path, want)
	}
	whole, _ := l.Image("a.png")
	if part := whole.Sub(image.Rect(1, 0, 3, 2)).Sub(image.Rect(1, 1, 9, 9)); letters(part.Texture.Pixels, part.Source) != "f" {
		t.Errorf("a part of a part is %v", part.Source)
	}
}

func TestUnknownFrames(t *testing.T) {
	_, l := withAtlas(t, texturePacker)
	for frame, want := range map[string]string{"dto.png": `did you mean "dot.png"`, "2": "from 0 to 1", "-1": "from 0 to 1"} {
		_, err := l.Frame("art/x.png", frame)
		enginetest.Contains(t, err, "art/x.png", want)
	}
	_, l = withAtlas(t, `{"type": "tileset", "tilewidth": 2, "grid": {"width": 1}}`)
	_, err := l.Frame("art/x.png", "0")
	enginetest.Contains(t, err, "no atlas beside it")
}

func TestAddedFramesNeedNoImageAndKeepAnAtlas(t *testing.T) {
	g, l := withAtlas(t, texturePacker)
	dot := wantFrame(t, l, "art/x.json", "dot", "l")
	l.AddFrame("made", "one", dot)
	l.AddFrame("art/x.png", "more", dot)
	wantFrame(t, l, "made", "one", "l")
	if got := g.Call("assets_frames", "art/x.png"); fmt.Sprint(got) != "[turned.png dot.png more]" {
		t.Errorf("the frames are %v", got)
	}
}

func TestBadClips(t *testing.T) {
	_, l := withAtlas(t, aseprite)
	for want, clip := range map[string]assets.Clip{
		"from frame 2 to 1":       {From: 2, To: 1},
		"fps is -1":               {FPS: -1},
		"passes is -1":            {Passes: -1},
		"1 durations for 2":       {To: 1, Durations: []float64{1}},
		"a duration is 0 seconds": {Durations: []float64{0}},
	} {
		enginetest.Contains(t, l.AddClip("art/x.png", "bad", clip), "art/x.png", `clip "bad"`, want)
	}
}

func TestPreloadReadsAtlasesAndStopsTheGameOnABadOne(t *testing.T) {
	for atlas, want := range map[string]string{aseprite: "", `{"frames": 1}`: "x.json:1:2"} {
		eng, err := jengine.New(enginetest.Assets(map[string]string{"x.png": enginetest.Picture("abc"), "x.json": atlas}))
		if err != nil {
			t.Fatal(err)
		}
		defer eng.Close()
		l := assets.From(eng.Host())
		l.Preload("x.png")
		err = eng.Host().WaitForLoads(t.Context())
		if want != "" {
			enginetest.Contains(t, err, want)
		} else if names, _ := l.Frames("x.png"); err != nil || !slices.Equal(names, []string{"z 10.ase", "z 9.ase", "a.ase"}) {
			t.Errorf("the frames are %v, %v", names, err)
		}
	}
}

func TestAnImageThatIsReplacedLosesItsFrames(t *testing.T) {
	l := assets.From(enginetest.Start(t).Host)
	l.Add("hero", assets.NewImage(image.NewRGBA(image.Rect(0, 0, 4, 2))))
	if err := l.Slice("hero", assets.Grid{Width: 2, Height: 2}); err != nil {
		t.Fatal(err)
	}
	l.Add("hero", assets.NewImage(image.NewRGBA(image.Rect(0, 0, 8, 8))))
	_, err := l.Frame("hero", "0")
	enginetest.Contains(t, err, "has not been sliced")
}

func TestPreloadPassesOverAnImageThatWasAdded(t *testing.T) {
	g := enginetest.Start(t)
	made := assets.NewImage(image.NewRGBA(image.Rect(0, 0, 4, 2)))
	assets.From(g.Host).Add("made", made)
	g.Call("assets_preload", "made")
	if err := g.WaitForLoads(t.Context()); err != nil {
		t.Fatal(err)
	}
	g.Frames(1)
	if got, err := assets.From(g.Host).Image("made"); got != made {
		t.Errorf("got %v, %v", got, err)
	}
}
