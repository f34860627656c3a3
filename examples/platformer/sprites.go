package main

import (
	"github.com/jengine-go/jengine/examples/internal/textart"
	pack "github.com/jengine-go/jengine/package"
)

// loadSprites makes each file in assets/art an image of that name, in these colours.
func loadSprites(h *pack.Host) error {
	return textart.Load(h, textart.Palette{
		'k': 0x2b1b2e, 'w': 0xfff3dc, 'o': 0xf58a33, 'O': 0xc9581f, 't': 0x2fc4b2, 'c': 0xb5e6f5,
		'b': 0x5e3a2e, 'n': 0xa66b3c, 'N': 0xd9a05e, 'y': 0xffd23f, 'Y': 0xe0921e, 'r': 0xe8434f, 'R': 0xa62844,
		's': 0xc0c6d9, 'S': 0x6f7594, 'v': 0xb85ce0, 'V': 0xe8b0ff, 'u': 0x7d3aad,
	})
}
