package scaffold

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
)

// gemArt has a character for each pixel: a dot for a clear one, or the number of its colour in the palette.
const gemArt = `
..11111..
.1223221.
122333221
111111111
.1222221.
..12221..
...121...
....1....`

// gemPNG returns the PNG that an asset package starts with.
func gemPNG() []byte {
	rows := strings.Fields(gemArt)
	palette := color.Palette{
		color.Transparent,
		color.RGBA{R: 0x1b, G: 0x7f, B: 0x6b, A: 0xff},
		color.RGBA{R: 0x4f, G: 0xd6, B: 0xb0, A: 0xff},
		color.RGBA{R: 0xd4, G: 0xff, B: 0xf0, A: 0xff},
	}
	picture := image.NewPaletted(image.Rect(0, 0, len(rows[0]), len(rows)), palette)
	for y, row := range rows {
		for x := range row {
			picture.SetColorIndex(x, y, uint8(strings.IndexByte(".123", row[x])))
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // writing to memory cannot fail
	return file.Bytes()
}
