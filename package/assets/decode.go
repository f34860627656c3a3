package assets

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif"  // for image.Decode
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // for image.Decode
	"io"

	_ "golang.org/x/image/webp" // for image.Decode
)

const (
	// maxSide is the largest width or height of an image or a texture, in pixels.
	maxSide = 8192
	// maxPixels is the most that the frames of an animation, or of one page of an atlas, may cover between them.
	maxPixels = maxSide * maxSide
)

// readImage decodes an image file. It checks the size in the header first, so that a small file cannot fill memory.
func (r *reader) readImage(path string) (*Image, error) {
	data, err := r.readFile(path)
	if err != nil {
		return nil, err
	}
	header, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: not a PNG, JPEG, GIF or WebP image that can be read: %w", path, err)
	}
	if min(header.Width, header.Height) < 1 {
		return nil, fmt.Errorf("%s: the image is %d by %d, and so has no pixels", path, header.Width, header.Height)
	}
	if max(header.Width, header.Height) > maxSide {
		return nil, fmt.Errorf("%s: the image is %d by %d, and the limit is %d a side", path, header.Width, header.Height, maxSide)
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, inFile(path, withAdvice(err, format))
	}
	if format == "webp" {
		decoded = withVideoRange(decoded)
	}
	// A GIF's first frame may cover only a part of the picture, and its bounds then say which.
	pixels := image.NewRGBA(image.Rect(0, 0, header.Width, header.Height))
	draw.Draw(pixels, decoded.Bounds(), decoded, decoded.Bounds().Min, draw.Src)
	return imageOf(pixels), nil
}

// withAdvice says what a decoder's error means, and what to do. Go's decoders refuse some flaws that browsers pass over,
// so the picture may well look whole to the one who brought it.
func withAdvice(err error, format string) error {
	const saveAgain = "if an image editor opens it, save it again from there"
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the file is cut off (%w): %s", err, saveAgain)
	case format == "webp":
		return fmt.Errorf("the file is damaged or animated (%w): convert an animated WebP to a GIF", err)
	default:
		return fmt.Errorf("the file is damaged, or of a rare kind (%w): %s", err, saveAgain)
	}
}

// withVideoRange gives a lossy WebP its true colours. Its brightness goes from 16 to 235, as in video, and package image takes
// that as going from 0 to 255, as in a JPEG: black would be dark grey.
func withVideoRange(decoded image.Image) image.Image {
	switch planes := decoded.(type) {
	case *image.YCbCr:
		return videoToRGB(planes, func(int, int) uint8 { return 0xff })
	case *image.NYCbCrA:
		return videoToRGB(&planes.YCbCr, func(x, y int) uint8 { return planes.A[planes.AOffset(x, y)] })
	default:
		return decoded
	}
}

// videoToRGB converts by ITU-R BT.601. The factors are in 256ths.
func videoToRGB(planes *image.YCbCr, alphaAt func(x, y int) uint8) image.Image {
	channel := func(scaled int) uint8 { return uint8(min(max((scaled+128)>>8, 0), 0xff)) }
	rgb := image.NewNRGBA(planes.Rect)
	for y := rgb.Rect.Min.Y; y < rgb.Rect.Max.Y; y++ {
		for x := rgb.Rect.Min.X; x < rgb.Rect.Max.X; x++ {
			c := planes.YCbCrAt(x, y)
			luma, blue, red := 298*(int(c.Y)-16), int(c.Cb)-128, int(c.Cr)-128
			rgb.SetNRGBA(x, y, color.NRGBA{
				R: channel(luma + 409*red), G: channel(luma - 100*blue - 208*red), B: channel(luma + 516*blue), A: alphaAt(x, y),
			})
		}
	}
	return rgb
}
