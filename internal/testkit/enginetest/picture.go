package enginetest

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
)

// Picture returns a PNG file with a pixel for each letter, whose red is the letter's code.
func Picture(rows ...string) string {
	img := image.NewRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x := range row {
			img.SetRGBA(x, y, color.RGBA{R: row[x], A: 255})
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, img) // a buffer takes any write
	return file.String()
}
