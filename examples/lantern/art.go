package main

import (
	"github.com/jengine-go/jengine/examples/internal/textart"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
)

// Colours that the code uses as well as the art.
const (
	ink    = 0x15101f
	cream  = 0xfff3dc
	gold   = 0xffd04a
	ember  = 0xff7a2e
	violet = 0x9a6cf0
	slate  = 0x4a4666
	mint   = 0x8dffd9
)

// cloaks gives each keeper's light, middle and dark colour. The art is drawn in the first keeper's.
func cloaks() [2][3]uint32 {
	return [2][3]uint32{{0xff8a70, 0xe0434a, 0x962845}, {0x8fe8ff, 0x35a7e0, 0x27589e}}
}

// cloakPalette swaps the art's cloak for that of a seat.
func cloakPalette(seat int) render.Palette {
	var swap render.Palette
	for i, hex := range cloaks()[seat] {
		swap.From = append(swap.From, pack.RGB(cloaks()[0][i]))
		swap.To = append(swap.To, pack.RGB(hex))
	}
	return swap
}

// loadArt makes an image of each file in assets/art, and the image "tiles".
func loadArt(h *pack.Host) error {
	assets.From(h).Add("tiles", paintTiles())
	cloak := cloaks()[0]
	return textart.Load(h, textart.Palette{
		'k': ink, 'i': 0x211a33, 'w': cream, 'y': gold, 'Y': 0xffa232, 'o': ember, 'r': 0xf04a5e, 'R': 0xa62844,
		'p': cloak[0], 'c': cloak[1], 'C': cloak[2], 'f': 0xffd2a8, 'F': 0xd99a78,
		'N': 0xd9a05e, 'n': 0x9c6538, 'b': 0x5e3a2e, 'm': 0x6fa85a, 'M': 0x3f6f4a,
		'l': 0xdcd8e4, 's': 0xaeabc2, 'S': 0x7b7898, 'd': slate,
		'V': 0xd9c2ff, 'v': violet, 'u': 0x4b2c94, 'e': mint,
	})
}

// The drawing order, from the back to the front. The project's "light" setting lights all up to 100.
const (
	zFloor = iota
	zStains
	zLitter
	zStanding // keepers, shades and furniture, which are sorted by Y
	zUnlit    = 101
)

// standing shows the first frame of a clip from assets/art, standing on the entity's position.
func standing(art pack.Asset, clip string) render.Sprite {
	return render.Sprite{Image: art, Frame: clip + "0", Origin: render.Bottom}
}
