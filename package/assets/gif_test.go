package assets_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"slices"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/assets"
)

// gifPatch is a frame of one row of letters, in which a dot is clear.
type gifPatch struct {
	x        int
	letters  string
	disposal byte
	delay    int
}

func gifFile(width, height, loopCount int, patches ...gifPatch) string {
	animation := gif.GIF{Config: image.Config{Width: width, Height: height}, LoopCount: loopCount}
	for _, p := range patches {
		frame := image.NewPaletted(image.Rect(p.x, 0, p.x+len(p.letters), 1), color.Palette{color.RGBA{}})
		for i, letter := range []byte(p.letters) {
			if letter != '.' {
				frame.Pix[i] = uint8(len(frame.Palette))
				frame.Palette = append(frame.Palette, color.RGBA{R: letter, A: 255})
			}
		}
		animation.Image = append(animation.Image, frame)
		animation.Delay = append(animation.Delay, p.delay)
		animation.Disposal = append(animation.Disposal, p.disposal)
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &animation); err != nil {
		panic(err)
	}
	return file.String()
}

var animatedGIF = gifFile(4, 1, 0,
	gifPatch{x: 1, letters: "abc", disposal: gif.DisposalNone, delay: 5},
	gifPatch{letters: "d.e", disposal: gif.DisposalPrevious, delay: 1},
	gifPatch{x: 2, letters: "f", disposal: gif.DisposalBackground, delay: 200},
	gifPatch{letters: "g"},
)

func TestAnOptimisedGIFKeepsItsSizeAndPlace(t *testing.T) {
	l := libraryOf(t, map[string]string{"a.gif": gifFile(4, 2, 0, gifPatch{x: 1, letters: "ab"})})
	wantFrame(t, l, "a.gif", "", ".ab. ....")
	if names, err := l.Frames("a.gif"); len(names) != 0 || err != nil {
		t.Errorf("a still GIF has the frames %v, %v", names, err)
	}
}

func TestAnAnimatedGIFIsAClip(t *testing.T) {
	l := libraryOf(t, map[string]string{"a.gif": animatedGIF})
	for frame, want := range map[string]string{"": ".abc", "0": ".abc", "1": "daec", "2": ".afc", "3": "ga.c"} {
		wantFrame(t, l, "a.gif", frame, want)
	}
	wantClip(t, l, "a.gif", "", assets.Clip{Frames: []string{"0", "1", "2", "3"}, Durations: []float64{0.05, 0.1, 2, 0.1}})
	for loopCount, passes := range map[int]int{-1: 1, 2: 3} {
		l := libraryOf(t, map[string]string{"a.gif": gifFile(1, 1, loopCount, gifPatch{letters: "a"}, gifPatch{letters: "b"})})
		wantClip(t, l, "a.gif", "", assets.Clip{Frames: []string{"0", "1"}, Durations: []float64{0.1, 0.1}, Passes: passes})
	}
}

func TestAnAtlasBesideAGIFIsItsOwnUnlessThereIsAPNG(t *testing.T) {
	files := map[string]string{"a.gif": animatedGIF, "a.json": `{"grid": {"width": 2, "height": 1}}`}
	wantFrame(t, libraryOf(t, files), "a.gif", "1", "bc")
	files["a.png"] = lettered
	wantFrame(t, libraryOf(t, files), "a.gif", "1", "daec")
}

func TestBadGIFs(t *testing.T) {
	for want, file := range map[string]string{
		"300 frames of 512 by 512 are over the limit": gifFile(512, 512, 0, slices.Repeat([]gifPatch{{letters: "a"}}, 300)...),
		"gif: ": animatedGIF[:len(animatedGIF)-4],
	} {
		l := libraryOf(t, map[string]string{"a.gif": file})
		_, err := l.Frames("a.gif")
		enginetest.Contains(t, err, "a.gif", want)
		if _, err := l.Image("a.gif"); err != nil {
			t.Errorf("its first frame gives %v", err)
		}
	}
}

func TestImagesThatCannotBeDecodedSayWhatToDo(t *testing.T) {
	const endChunkBytes = 12
	for want, file := range map[string]string{
		"the file is cut off":           lettered[:len(lettered)-endChunkBytes],
		"save it again":                 strings.Replace(lettered, "IEND", "IENX", 1),
		"0 by 0, and so has no pixels":  "GIF89a\x00\x00\x00\x00\x00\x00\x00;",
		"convert an animated WebP to a": strings.Replace(lossyClearWebP, "VP8 ", "ANMF", 1),
	} {
		_, err := libraryOf(t, map[string]string{"a.png": file}).Image("a.png")
		enginetest.Contains(t, err, "a.png", want)
	}
}

func FuzzImage(f *testing.F) {
	f.Add(animatedGIF)
	f.Add(losslessWebP)
	f.Add(lossyWebP)
	f.Fuzz(func(t *testing.T, file string) {
		checkFuzzed(t, libraryOf(t, map[string]string{"a.gif": file}), "a.gif")
	})
}
