package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"slices"
	"strings"
)

// atlas is a game's frames, by name.
type atlas map[string]*canvas

// write saves the frames as one picture, path.png, and says where each is in path.json.
func (a atlas) write(path string) error {
	page, index := a.layOut()
	var encoded bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	if err := encoder.Encode(&encoded, page); err != nil {
		return err
	}
	pageErr := os.WriteFile(path+".png", encoded.Bytes(), 0o644)
	indexErr := os.WriteFile(path+".json", []byte(index), 0o644)
	return errors.Join(pageErr, indexErr)
}

// layOut puts the frames in rows on one page, tallest first, and lists their places as JSON.
func (a atlas) layOut() (page image.Image, index string) {
	const width, maxHeight = 1280, 4096 // pixels
	names := slices.SortedFunc(maps.Keys(a), func(first, second string) int {
		return cmp.Or(cmp.Compare(a[second].height, a[first].height), cmp.Compare(first, second))
	})
	pixels := image.NewNRGBA(image.Rect(0, 0, width, maxHeight))
	var next image.Point // where the next frame goes
	var bottom int       // of all the frames so far
	var entries []string
	for _, name := range names {
		frame := a[name]
		size := frame.Rect.Size()
		if next.X+size.X > width {
			next = image.Pt(0, bottom)
		}
		draw.Draw(pixels, frame.Rect.Add(next), frame, image.Point{}, draw.Src)
		entries = append(entries, fmt.Sprintf(`  %q: {"frame": {"x": %d, "y": %d, "w": %d, "h": %d}}`, name, next.X, next.Y, size.X, size.Y))
		next.X += size.X
		bottom = max(bottom, next.Y+size.Y)
	}
	index = "{\"frames\": {\n" + strings.Join(entries, ",\n") + "\n}}\n"
	return pixels.SubImage(image.Rect(0, 0, width, bottom)), index
}
