package main

import (
	"github.com/jengine-go/jengine/examples/internal/textart"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
)

// Colours that the code uses as well as the art.
const (
	ink    = 0x140c1c
	cream  = 0xfff6e0
	gold   = 0xffd75e
	ember  = 0xe8642c
	blood  = 0xe8404f
	violet = 0xb195ff
	ice    = 0x9af4ff
	sky    = 0x3fb0ec
	acid   = 0xcaf55e
	slate  = 0x3c3e5a
)

// The drawing order, from the back to the front. The project's "light" setting lights all up to 100.
const (
	zStains = 1 + iota
	zLitter
	zStanding // sorted by Y
	zGlowing  = 101
	zShots    = 102
	zNumbers  = 103
	zHero     = 104 // so that the player never loses her
)

// loadArt makes an image of each file in assets/art, and a tileset with the name of each floor.
func loadArt(h *pack.Host) error {
	for _, f := range floors {
		assets.From(h).Add(f.name, assets.NewImage(f.paintTiles()))
	}
	return textart.Load(h, textart.Palette{
		'k': ink, 'w': cream, 'y': gold, 'Y': 0xf5a02e, 'o': ember, 'r': blood, 'R': 0x96233f,
		'p': 0xff9ac4, 'P': 0xd6509e, 'm': 0x862d7e, 'M': 0x4a1b58, 'v': violet, 'u': 0x6450c8,
		'c': ice, 'C': sky, 'B': 0x2a58ac, 'g': acid, 'G': 0x62be4c, 'h': 0x2e724b,
		'f': 0xffd2a6, 'F': 0xd8906a, 'n': 0xb87e44, 'N': 0x7a4c2e, 'b': 0x482a20,
		'l': 0xdcdfea, 's': 0xa0a5bb, 'S': 0x696e8a, 'd': slate,
	})
}

// frames returns the frames of a clip from assets/art.
func (g *game) frames(art, clipName string) (frames []*assets.Image) {
	library := assets.From(g.Host)
	clip, err := library.Clip(art, clipName)
	g.Report(err)
	for _, name := range clip.Frames {
		frame, err := library.Frame(art, name)
		g.Report(err)
		frames = append(frames, frame)
	}
	return frames
}

// frame returns the frame that a clip is at, at ten a second.
func (g *game) frame(art, clip string) *assets.Image {
	frames := g.frames(art, clip)
	return frames[int(10*g.now)%len(frames)]
}
