package main

import (
	"github.com/jengine-go/jengine/examples/internal/textart"
	pack "github.com/jengine-go/jengine/package"
)

// Colours that the code uses as well as the art.
const (
	cream = 0xfff3dc
	gold  = 0xffd866
)

// loadArt makes an image of each file in assets/art.
func loadArt(h *pack.Host) error {
	return textart.Load(h, textart.Palette{
		'k': 0x1a1226, 'w': cream, 'y': gold, 'o': 0xf0913a, 'r': 0xe8505b, 'R': 0xa32e48, 'g': 0x6cc36a, 'f': 0xffd2a8,
		'N': 0xd9a05e, 'n': 0x9c6538, 'b': 0x5e3a2e, 'B': 0x3a2620, 'c': 0x9fdcf0, 'C': 0x3f7fb8,
	})
}
