package assets

import (
	"bytes"
	"fmt"
	"image"
	_ "image/gif"  // for image.Decode
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // for image.Decode
)

// maxSide is the largest width or height of an image or a texture, in pixels.
const maxSide = 8192

// readImage decodes an image file. It checks the size in the header first, so that a small file cannot fill memory.
func (r *reader) readImage(path string) (*Image, error) {
	data, err := r.readFile(path)
	if err != nil {
		return nil, err
	}
	header, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: not a PNG, JPEG or GIF image that can be read: %w", path, err)
	}
	if max(header.Width, header.Height) > maxSide {
		return nil, fmt.Errorf("%s: the image is %d by %d, and the limit is %d a side", path, header.Width, header.Height, maxSide)
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return NewImage(decoded), nil
}
