package assets_test

import (
	"image/color"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

// Go cannot write WebP, so these pictures of 2 by 2 went through cwebp, with -lossless or -q 100.
const (
	losslessWebP   = "\x52\x49\x46\x46\x26\x00\x00\x00\x57\x45\x42\x50\x56\x50\x38\x4c\x1a\x00\x00\x00\x2f\x01\x40\x00\x10\x1f\x10\x02\x81\x14\x1e\xea\x31\xff\x91\x03\x94\x04\x08\x80\xa2\x8c\x44\xf4\x3f\x18"                                                                                                                                 // "ab .c"
	lossyWebP      = "\x52\x49\x46\x46\x44\x00\x00\x00\x57\x45\x42\x50\x56\x50\x38\x20\x38\x00\x00\x00\x50\x02\x00\x9d\x01\x2a\x02\x00\x02\x00\x00\x00\x00\x25\xa0\x02\x74\xba\x01\xf8\x01\xfa\x01\xfc\x00\x07\x90\x00\xfe\xfe\xeb\xbc\xbf\xfc\xd0\x5e\x12\x5b\xaf\xff\xcd\x06\xff\xfe\xd7\xb1\x2a\xdb\x76\x24\xff\xf6\xb4\x80\x00\x00"         // (250, 20, 10)
	lossyClearWebP = "\x52\x49\x46\x46\x46\x00\x00\x00\x57\x45\x42\x50\x56\x50\x38\x58\x0a\x00\x00\x00\x10\x00\x00\x00\x01\x00\x00\x01\x00\x00\x41\x4c\x50\x48\x05\x00\x00\x00\x00\x80\x80\x80\x80\x00\x56\x50\x38\x20\x1a\x00\x00\x00\x30\x01\x00\x9d\x01\x2a\x02\x00\x02\x00\x00\x00\x00\x25\xa4\x00\x03\x70\x00\xfe\xff\xde\xdc\xf0\x00\x00" // white, with an alpha of 128
)

func TestWebP(t *testing.T) {
	l := libraryOf(t, map[string]string{"a.webp": losslessWebP, "red.webp": lossyWebP, "mist.webp": lossyClearWebP, "cut.webp": lossyWebP[:34]})
	wantFrame(t, l, "a.webp", "", "ab .c")
	for path, want := range map[string]color.RGBA{"red.webp": {R: 250, G: 20, B: 10, A: 255}, "mist.webp": {R: 128, G: 128, B: 128, A: 128}} {
		img, err := l.Image(path)
		if err != nil {
			t.Fatal(err)
		}
		for i, channel := range []uint8{want.R, want.G, want.B, want.A} {
			if off := int(img.Texture.Pixels.Pix[i]) - int(channel); off < -2 || off > 2 {
				t.Errorf("%s is %v, want %v", path, img.Texture.Pixels.RGBAAt(0, 0), want)
			}
		}
	}
	_, err := l.Image("cut.webp")
	enginetest.Contains(t, err, "cut.webp", "EOF")
}
