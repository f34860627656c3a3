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

const columns = 16

func main() {
	autumn := flag.Bool("autumn", false, "use the autumn colours")
	flag.Parse()
	if err := write("assets/atlases", *autumn); err != nil {
		log.Fatal(err)
	}
}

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
	tiles, atlas := paint(s.frames, palette)
	for name, picture := range map[string]image.Image{"tiles.png": tiles, "night.png": night(), "glow.png": glow()} {
		var file bytes.Buffer
		if err := png.Encode(&file, picture); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), file.Bytes(), 0o644); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(folder, "tiles.json"), []byte(atlas), 0o644)
}

// paint lays the frames out in rows, and returns their atlas too.
func paint(frames []frame, palette map[byte]color.NRGBA) (image.Image, string) {
	out := image.NewNRGBA(image.Rect(0, 0, columns*side, (len(frames)+columns-1)/columns*side))
	var entries []string
	for i, f := range frames {
		left, top := i%columns*side, i/columns*side
		for _, layer := range f.layers {
			for y, row := range layer {
				for x, letter := range row {
					draw.Draw(out, image.Rect(left+x, top+y, left+x+1, top+y+1), image.NewUniform(palette[letter]), image.Point{}, draw.Over)
				}
			}
		}
		entries = append(entries, fmt.Sprintf(`  %q: { "frame": { "x": %d, "y": %d, "w": %d, "h": %[4]d } }`, f.name, left, top, side))
	}
	return out, "{ \"frames\": {\n" + strings.Join(entries, ",\n") + "\n}, \"meta\": { \"image\": \"tiles.png\" } }\n"
}

// rings is white, with an opacity that steps from inner to outer between two distances from the middle.
func rings(width, height int, near, far, inner, outer float64) image.Image {
	out := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			dx, dy := 2*x+1-width, 2*y+1-height
			share := min(max((math.Sqrt(float64(dx*dx+dy*dy))/2-near)/(far-near), 0), 1)
			const bands = 8
			out.SetNRGBA(x, y, color.NRGBA{255, 255, 255, uint8(inner + (outer-inner)*math.Round(share*bands)/bands)})
		}
	}
	return out
}

// night has a clear hole for the party's light. At twice its size it covers the screen from any point of it.
func night() image.Image { return rings(640, 360, 18, 84, 31, 255) }

func glow() image.Image { return rings(64, 64, 2, 32, 248, 0) }
