// Realmart paints the art of the two role-playing examples from sheet.txt, into the folder that it is run in.
//
//	realmart [-autumn]
package main

import (
	"bytes"
	_ "embed"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log"
	"math"
	"os"
	"path/filepath"
	"strings"
)

//go:embed sheet.txt
var sheetText string

// columns is the number of tiles in a row of tiles.png.
const columns = 16

func main() {
	autumn := flag.Bool("autumn", false, "use the autumn colours")
	flag.Parse()
	if err := write("assets/atlases", *autumn); err != nil {
		log.Fatal(err)
	}
}

// write saves the tiles, their atlas and the two lighting images in a folder.
func write(folder string, autumn bool) error {
	s, err := parse(sheetText)
	if err != nil {
		return err
	}
	s.addShores()
	palette := s.summer
	if autumn {
		palette = s.autumn
	}
	tiles, atlas := layOut(s.frames, palette)
	images := map[string]image.Image{"tiles.png": tiles, "night.png": night(), "glow.png": glow()}
	for name, img := range images {
		var file bytes.Buffer
		if err := png.Encode(&file, img); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), file.Bytes(), 0o644); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(folder, "tiles.json"), []byte(atlas), 0o644)
}

// layOut paints the frames in rows on one image. It also returns the JSON atlas that says where each is.
func layOut(frames []frame, palette map[byte]color.NRGBA) (image.Image, string) {
	rows := (len(frames) + columns - 1) / columns
	out := image.NewNRGBA(image.Rect(0, 0, columns*tileSize, rows*tileSize))
	var entries []string
	for i, f := range frames {
		left, top := i%columns*tileSize, i/columns*tileSize
		for _, layer := range f.layers {
			for y, row := range layer {
				for x, letter := range row {
					pixel := image.Rect(left+x, top+y, left+x+1, top+y+1)
					draw.Draw(out, pixel, image.NewUniform(palette[letter]), image.Point{}, draw.Over)
				}
			}
		}
		entries = append(entries, fmt.Sprintf(`  %q: { "frame": { "x": %d, "y": %d, "w": %d, "h": %[4]d } }`, f.name, left, top, tileSize))
	}
	return out, "{ \"frames\": {\n" + strings.Join(entries, ",\n") + "\n}, \"meta\": { \"image\": \"tiles.png\" } }\n"
}

// radialFade makes a white image whose alpha goes, in bands, from nearAlpha to farAlpha between two distances from the middle.
func radialFade(width, height int, near, far, nearAlpha, farAlpha float64) image.Image {
	const bands = 8
	out := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			dx, dy := 2*x+1-width, 2*y+1-height // in half pixels, from the image's middle to the pixel's
			distance := math.Sqrt(float64(dx*dx+dy*dy)) / 2
			share := min(max((distance-near)/(far-near), 0), 1)
			alpha := nearAlpha + (farAlpha-nearAlpha)*math.Round(share*bands)/bands
			out.SetNRGBA(x, y, color.NRGBA{R: 255, G: 255, B: 255, A: uint8(alpha)})
		}
	}
	return out
}

// night is the darkness, with a nearly clear hole for the party's light. Drawn at twice its size, it covers the screen
// wherever the hole is.
func night() image.Image { return radialFade(640, 360, 18, 84, 31, 255) }

// glow is a spot of light that fades out toward its edge.
func glow() image.Image { return radialFade(64, 64, 2, 32, 248, 0) }
