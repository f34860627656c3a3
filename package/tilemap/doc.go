// Package tilemap draws layers of tiles and tells physics which of them block. Only the cells on the screen
// are visited, so a large map costs no more to draw than a small one. It works without render and assets, as on a server.
//
// A [Map] gets its cells in one of three ways.
//
// # Lists
//
// Each [Layer] has a name, a width and a list of [Tile] numbers. [System.SetLayer] replaces a whole layer in
// one write, and [System.SetTile] one cell. Columns and rows count from 0.
//
// # Text
//
// Rows are a level as text, and Legend says what each character is: a tile, an entity, or both. A space or a
// full stop that is not in the legend is an empty cell; any other such character is an error.
//
//	"tilemap": {
//	  "tileset": "tiles.png",
//	  "rows": ["..c..", "##=##"],
//	  "legend": { "#": { "tile": 1, "solid": true }, "=": { "tile": 2, "one_way": true },
//	              "c": { "entity": "prefabs/coin.prefab" } } }
//
// What a level spawns has no parent, so it moves in the world's coordinates. Unless it is persistent, it is
// destroyed when the map is, or when a script writes new rows or a new file.
package tilemap
