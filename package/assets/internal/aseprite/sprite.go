// Package aseprite reads the files that Aseprite saves, and draws their frames as the editor shows them.
//
// It follows docs/ase-file-specs.md of Aseprite's repository. Colour profiles, the pixel ratio and user data are passed over.
package aseprite

import (
	"image"
	"image/color"
)

const (
	// maxSide is the largest width or height of a sprite.
	maxSide = 8192
	// maxPixels bounds each of these: all the frames together, all the tilesets together, and one cel.
	maxPixels = maxSide * maxSide
	// maxCells bounds the timeline, which is the layers times the frames.
	maxCells = 1 << 22
	// maxPixelsDrawn bounds the work of drawing. A few bytes can link a large cel into every frame.
	maxPixelsDrawn = 4 * maxPixels
)

// Sprite is the contents of a file.
type Sprite struct {
	Size   image.Point
	Frames []Frame
	Tags   []Tag
	Slices []Slice

	bytesPerPixel  int   // 1 for indexed colour, 2 for grey, or 4
	clearIndex     uint8 // the palette's entry that is see-through, except on the background
	composesGroups bool  // a group is drawn by itself first, and has an opacity and a blend mode of its own
	root           layer // the group that holds all the rest
	layers         []*layer
}

// Frame is one picture of the animation.
type Frame struct {
	Milliseconds int

	cels    map[*layer]*cel
	palette *palette
}

// Tag names a run of frames.
type Tag struct {
	Name     string
	From, To int
	Reverse  bool
	PingPong bool
	Repeat   int // zero for no end
}

// Slice names a rectangle of the sprite, which may move from frame to frame.
type Slice struct {
	Name string
	Keys []SliceKey
}

// SliceKey is what a slice is from one frame on.
type SliceKey struct {
	Frame  int
	Bounds image.Rectangle // empty while the slice is hidden
	Center image.Rectangle // of a nine-slice, from the top left of Bounds; otherwise empty
	Pivot  *image.Point    // from the top left of Bounds, or nil
}

// palette is the colours that an indexed pixel can name.
type palette [256]color.NRGBA

// layer is a row of the timeline, or a group of rows.
type layer struct {
	name         string
	index        int // among all the layers, from the bottom
	isVisible    bool
	isBackground bool
	isReference  bool // a picture to trace over, which is never exported
	isGroup      bool
	blend        blendMode
	opacity      uint8
	tileset      *tileset // nil unless it is a tilemap

	parent   *layer
	children []*layer
}

// cel is what one layer has in one frame.
type cel struct {
	position image.Point
	opacity  uint8
	zIndex   int // moves it up by this many layers

	size         image.Point // in pixels, or in tiles on a tilemap
	data         []byte      // a part of the file
	isCompressed bool
	tileBits     tileBits // on a tilemap
}

// tileBits says what the bits of a tilemap's cell mean.
type tileBits struct{ ID, FlipX, FlipY, FlipDiagonal uint32 }

// tileset is the tiles of tilemap layers.
type tileset struct {
	name       string
	tileSize   image.Point
	count      int
	pixels     []byte // the tiles, one below the other
	isExternal bool   // the pixels are in another file
	emptyTile  uint32 // the cell that stands for no tile
}

// areaOf counts in 64 bits, since two sides from a file can overflow an int of 32.
func areaOf(size image.Point) int64 { return int64(size.X) * int64(size.Y) }
