package assets

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
)

// minGIFDelay is the shortest delay that browsers keep to, in hundredths of a second. A shorter one means the default.
const minGIFDelay = 2

// readGIFFrames returns the frames of an animated GIF as they are shown, or nil for a still one.
func (r *reader) readGIFFrames(name string) (*sheet, error) {
	data, err := r.readFile(name)
	if err != nil {
		return nil, err
	}
	count := countGIFFrames(data)
	if count < 2 {
		return nil, nil
	}
	s, err := gifSheet(data, count)
	return s, inFile(name, err)
}

func gifSheet(data []byte, count int) (*sheet, error) {
	header, err := gif.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := checkFrameCount(count); err != nil {
		return nil, err
	}
	size := image.Pt(header.Width, header.Height)
	if areaOf(size)*int64(count) > maxPixels {
		return nil, fmt.Errorf("its %d frames of %d by %d are over the limit of %d pixels between them", count, size.X, size.Y, maxPixels)
	}
	animation, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return nil, withAdvice(err, "gif")
	}
	s := newSheet()
	if err := s.addCuts(playGIF(animation, size)); err != nil {
		return nil, err
	}
	whole := Clip{To: len(s.frames) - 1}
	if animation.LoopCount != 0 { // it counts the repeats, and is -1 for none
		whole.Passes = max(animation.LoopCount, 0) + 1
	}
	if err := s.addClipFromFile("", whole); err != nil {
		return nil, err
	}
	return s, nil
}

// playGIF returns the whole picture at each frame. The file holds only what changes from one to the next.
func playGIF(animation *gif.GIF, size image.Point) []cut {
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	cuts := make([]cut, len(animation.Image))
	for i, patch := range animation.Image {
		picture := NewImage(canvas)
		draw.Draw(picture.Texture.Pixels, patch.Rect, patch, patch.Rect.Min, draw.Over)
		cuts[i] = cutOf(picture, defaultSeconds)
		if delay := animation.Delay[i]; delay >= minGIFDelay {
			cuts[i].seconds = float64(delay) / 100
		}
		switch animation.Disposal[i] {
		case gif.DisposalPrevious: // the canvas is still as it was
		case gif.DisposalBackground: // which is clear, as it is in browsers
			draw.Draw(canvas, patch.Rect, image.Transparent, image.Point{}, draw.Src)
		default:
			copy(canvas.Pix, picture.Texture.Pixels.Pix)
		}
	}
	return cuts
}

// countGIFFrames steps over a file's blocks without unpacking them. The decoder has no limit of its own, and a frame that takes
// megabytes can be a few kilobytes of the file.
func countGIFFrames(data []byte) (count int) {
	const (
		extensionBlock = 0x21
		imageBlock     = 0x2c
		screenFlags    = 10 // where they are in the file
		headerSize     = 13
		imageFlags     = 9 // where they are in their block
	)
	byteAt := func(i int) int {
		if i >= len(data) {
			return 0
		}
		return int(data[i])
	}
	paletteSize := func(flags int) int {
		if flags&0x80 == 0 {
			return 0
		}
		return 3 * (2 << (flags & 7))
	}
	if !bytes.HasPrefix(data, []byte("GIF8")) {
		return 0
	}
	at := headerSize + paletteSize(byteAt(screenFlags))
	for {
		switch byteAt(at) {
		case extensionBlock:
			at += 2 // past its label
		case imageBlock:
			count++
			at += imageFlags + 1 + paletteSize(byteAt(at+imageFlags)) + 1 // past the size of its codes
		default:
			return count
		}
		for byteAt(at) != 0 { // the block's data is in pieces, each of which starts with its length
			at += 1 + byteAt(at)
		}
		at++
	}
}
