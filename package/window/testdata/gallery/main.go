// Gallery shows each way of drawing in a scene, and prints how much of the window's picture differs from the software's.
package main

import (
	"bytes"
	"embed"
	"flag"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/window"
)

//go:embed assets
var project embed.FS

// framesToSettle is enough for a scene to be entered, and for the picture to take a new shape.
const framesToSettle = 4

func main() {
	folder := flag.String("out", "", "a folder to write both pictures of each scene to")
	flags := jengine.ParseFlags()
	tour := pack.Func(func(h *pack.Host) error { return startTour(h, *folder) })
	flags.Main(jengine.WithProject(project), jengine.WithSize(320, 180), jengine.WithStartScene("blends"),
		jengine.WithPackages(window.New(window.WithTitle("Gallery")), light.New(), pack.Func(addArt), tour))
}

// startTour goes through the scenes, and quits after the last.
func startTour(h *pack.Host, folder string) error {
	scenes, err := fs.Glob(h.Assets(), "scenes/*.scene")
	r, frames := render.From(h), 0
	window.Drawn.On(h, func(screen *ebiten.Image) {
		frames++
		state := h.Transition()
		irisIsWide := state.Covered > 0 && state.Covered < 0.6 && !state.Opening
		if frames < framesToSettle || irisIsWide || len(scenes) == 0 {
			return
		}
		name := strings.TrimSuffix(path.Base(scenes[0]), ".scene")
		compare(h, name, screen, folder)
		frames, scenes = 0, scenes[1:]
		if len(scenes) == 0 {
			fmt.Println("the end")
			h.Quit()
			return
		}
		h.Report(h.Go(scenes[0]))
	})
	pack.SceneEnter.On(h, func(name string) {
		ebiten.SetWindowSize(810, 380) // neither a whole multiple of the game's size, nor its shape
		r.FillWindow = strings.Contains(name, "fill")
		r.Resolution = render.GameResolution
		for _, resolution := range []render.Resolution{render.HUDResolution, render.WindowResolution} {
			if strings.Contains(name, string(resolution)) {
				r.Resolution = resolution
			}
		}
	})
	return err
}

// compare prints the share of pixels in which any channel differs by more than 2.
func compare(h *pack.Host, name string, screen *ebiten.Image, folder string) {
	card, software := image.NewRGBA(screen.Bounds()), render.From(h).WindowScreenshot()
	screen.ReadPixels(card.Pix)
	if card.Rect != software.Rect {
		h.Report(fmt.Errorf("%s: the window is %v, and the screenshot %v", name, card.Rect, software.Rect))
		return
	}
	differing, colors := 0, map[[4]uint8]bool{}
	for at := 0; at < len(card.Pix); at += 4 {
		colors[[4]uint8(card.Pix[at:])] = true
		for i := at; i < at+4; i++ {
			if max(card.Pix[i], software.Pix[i])-min(card.Pix[i], software.Pix[i]) > 2 {
				differing++
				break
			}
		}
	}
	fmt.Printf("scene %s width %d colours %d differing %f\n", name, card.Rect.Dx(), len(colors), float64(4*differing)/float64(len(card.Pix)))
	if folder != "" {
		h.Report(writePNG(filepath.Join(folder, name+".window.png"), card))
		h.Report(writePNG(filepath.Join(folder, name+".software.png"), software))
	}
}

func writePNG(name string, picture image.Image) error {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return os.WriteFile(name, file.Bytes(), 0o666)
}
