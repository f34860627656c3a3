package tilemap

// Tile is a tile's number, with its flips in the high bits as Tiled stores them. Tiles count from 1, row by
// row of the tileset, and 0 is an empty cell.
type Tile uint32

// The flips, to be added to a tile's number. The diagonal one, which swaps x and y, is applied first,
// so FlipDiagonal|FlipX is a quarter turn clockwise.
const (
	FlipX        Tile = 1 << 31
	FlipY        Tile = 1 << 30
	FlipDiagonal Tile = 1 << 29

	firstSymbolTile Tile = 1 << 27 // a legend's symbol with no tile number gets this plus its character's code
	flagsMask            = FlipX | FlipY | FlipDiagonal | HexTurn120
)

// The clockwise turns of a tile in a hexagonal map, which follow [FlipX] and [FlipY]. Other maps ignore HexTurn120.
const (
	HexTurn60       = FlipDiagonal
	HexTurn120 Tile = 1 << 28
)

// ID returns the tile's number without its flags.
func (t Tile) ID() Tile { return t &^ flagsMask }
