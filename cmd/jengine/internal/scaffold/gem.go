package scaffold

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
)

const gemArt = `
..11111..
.1223221.
122333221
111111111
.1222221.
..12221..
...121...
....1....`

// gem returns the PNG that an asset package starts with.
func gem() []byte {
	rows := strings.Fields(gemArt)
	picture := image.NewPaletted(image.Rect(0, 0, len(rows[0]), len(rows)), color.Palette{
		color.Transparent, color.RGBA{0x1b, 0x7f, 0x6b, 0xff}, color.RGBA{0x4f, 0xd6, 0xb0, 0xff}, color.RGBA{0xd4, 0xff, 0xf0, 0xff},
	})
	for y, row := range rows {
		for x := range row {
			picture.SetColorIndex(x, y, uint8(strings.IndexByte(".123", row[x])))
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // writing to memory cannot fail
	return file.Bytes()
}
