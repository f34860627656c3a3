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

// write saves the tiles and their atlas in a folder.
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
	var file bytes.Buffer
	if err := png.Encode(&file, tiles); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, "tiles.png"), file.Bytes(), 0o644); err != nil {
		return err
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
