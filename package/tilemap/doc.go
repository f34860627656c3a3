// Package tilemap draws layers of tiles and tells physics which of them block. Only the cells on the screen
// are visited, so a large map costs no more to draw than a small one. It works without render and assets, as on a server.
//
// A [Map] gets its cells in one of four ways: from lists, from text, from Tiled or from LDtk.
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
// destroyed when the map is, or when a script writes new rows or a new file. New rows replace only the layer
// named main, and a new file replaces every layer. A new legend changes the tiles, but not those that the game has
// set, and spawns nothing.
//
// # Tiled
//
// Path names a map from the Tiled editor, in JSON or TMX. It may be orthogonal, isometric, staggered or hexagonal, but not oblique.
// Layers may be CSV, XML or Base64, plain or packed with gzip, zlib or Zstandard, and finite or infinite.
// Tilesets and templates may be in files of their own, in either format, anywhere under the assets folder.
// Flipped, animated and oversized tiles, image collections, image layers, groups, offsets, tints and parallax
// are drawn as in the editor. With EditorLook, so are the background colour (over the map's bounds, or the whole view if it is
// infinite), the render order, and the blend modes add, multiply and screen. The objects of a layer with parallax then get
// the parallax component as they are spawned, which moves their entities but not their walls.
//
// Layers are drawn just behind the entity's Z, each 0.001 above the last. Some custom properties mean
// something to the engine; see [Properties] for reading the others.
//
//   - solid or one_way (bool), on a tile, a layer, a group or an object, makes it block. So do the shapes from the
//     tile collision editor. These block on a tile object too, unless its solid is false.
//   - ghost (bool), on a layer, stops its tiles from blocking.
//   - z (float), on a layer, is its drawing order: use it for a foreground.
//   - prefab (file or string), on an object or its tile, is the prefab that stands there. Prefabs gives one to a whole class.
//   - font (a TTF or OTF file), on a text or its layer, is the text's font.
//
// A layer that is listed in Layers with no tiles adds its Solid, OneWay, Ghost, Hidden and Z to the file's
// layer of that name. Any other is added to the file's layers, or takes the place of the one with its name.
//
// Each object becomes an entity with an [Object], its name, and its class as a tag. The entity is at the
// centre of a rectangle, an ellipse, a text or a tile, and at the object's own position for the other shapes.
// Unless it has a prefab, a tile object gets a sprite, and a text is drawn by package hud with its size, colour, alignment and
// wrapping. With no font it takes the largest size of the built-in one that is near its own and fits. It is not clipped, bold,
// slanted or underlined.
//
// When a layer's Hidden changes, all the entities of its objects follow, but for those that were hidden themselves. Its other
// settings count only as they are spawned, and a prefab is spawned in view even from a hidden layer.
//
// # LDtk
//
// Path names an .ldtk project from version 1.0 on, with its levels in one file or many, and Level one of those. A project that is
// saved as .json needs a Level. Writing Level goes to another, and keeps the settings of the layers.
//
//	"tilemap": { "path": "maps/caves.ldtk", "level": "Entrance", "solid": [1, 3], "one_way": [2],
//	             "prefabs": { "Chest": "prefabs/chest.prefab" }, "layers": [{ "name": "Water", "ghost": true }] }
//
// A level's layers keep their identifiers as names.
//
//   - A cell of an integer layer holds its value, from 1 to 999. Nothing blocks until Solid or OneWay lists it, or its layer is listed
//     as solid. Those lists count in every integer layer, so make the others ghosts. The layer's property "values" has the numbers by name.
//   - A cell of a tile or an auto layer holds its top tile. The first tileset's are numbered from 1000, and each other's from the next
//     free thousand. A tile's enum tags are properties that are true, so Solid and One_way block. Its custom data is the property "data".
//   - Layers are drawn as in the editor, with stacked, faded and offset tiles and parallax, and are cut off at the level's edges. An
//     integer layer with no tileset shows its colours. Rules are not run again: a cell that the game has set loses the tiles that they
//     gave it, and shows its own tile or colour.
//   - The level's colour and image are the layer "__background", which can be hidden as any other.
//   - The map's TileSize, which CellAt and CellCenter use, is the grid of its foremost integer layer. A layer on another grid has its own.
//   - Each entity is spawned at its centre with an [Object]. Its tags are its identifier and its tags in LDtk. It is the prefab that
//     Prefabs or a field named prefab gives, or else it shows its tile. A field named solid or one_way makes it block.
//   - Its name is its iid, by which other entities' fields refer to it, even if its prefab has a name. So find it by its tag.
//   - LDtk's own icons are not drawn, on an entity or in a layer, and nor are the boxes and crosses that stand for entities.
//   - A tileset is cut as the project last saw its image. One that has since become smaller is an error.
//
// A level's entities are spawned anew each time that it is entered. So keep the hero in the scene, and move it to the entity that
// marks the start. To have a chest stay open, note its name in a table of your own. For levels that the hero walks between, load
// the whole world, as below: then nothing is moved or spawned again, and [System.MapAt] says which level the hero is in.
//
// Fields are the [Properties] of an entity or of the level. One that is null is left out, as it is from a list.
//
//	Point      {column, row, x, y}, where x and y lead to the cell's centre from the entity's position as it is spawned
//	EntityRef  {entity, level}, both iids: find the entity by that name, or write the level to Level
//	FilePath   its path under the assets folder
//	Tile       {image, x, y, w, h}
//
// # Worlds
//
// A Tiled .world file, with maps or patterns, or an LDtk project with the Level "*", is a world. It has no cells, and spawns an entity
// with a map for each of its own, in its place. That has the map's file name or the level's identifier for its name, and the tag "level".
// It takes the world's Solid, OneWay, Slopes, EditorLook, Prefabs and Layers as they are then, so each map must have the layers
// that are listed. An LDtk level's depth is added to its Z. In a project of several worlds, put the world first:
// "Caves/*", "Caves/Entrance".
//
// [System.Bounds] covers the whole world, and [System.MapAt] finds the map under a point. To load only what is near, ask
// [System.Levels] and spawn those maps yourself.
//
// # Reloading
//
// When a map's file, level, tileset, template or image is saved while the game is watched, the map shows the new one, and play goes on.
// If the new one is refused, that is reported and the old one stays. Rewinding to before a reload brings the old one back.
//
//   - A tile that the game has set stays, unless that cell has changed in the file or the tile is gone.
//   - So do the layers that the game has added or resized, and the settings that it has changed.
//   - An object that has not changed keeps its entity, wherever that is by now, or stays destroyed. So does one that is persistent.
//   - A changed object's entity is replaced, a new one's is spawned, and a deleted one's is destroyed. These are drawn over the
//     rest of their layer, except for tiles with no name, class or property, which are spawned again to stay in order.
//   - A world follows its file too, and takes in a new map that matches one of its patterns.
//
// # Orientations
//
// A map is orthogonal unless its file, or for lists and text its Orientation, says isometric, staggered or hexagonal.
// TileSize is then the box around a diamond or a hexagon, and the top left of the whole picture is at the entity. An infinite
// map, which has no such corner, keeps the editor's origin. An isometric map with no file is as tall as its tallest
// layer, so its cells move if that changes.
//
//	"tilemap": { "tileset": "hexes.png", "tile_size": [28, 32], "orientation": "hexagonal", "rows": [...], "legend": {...} }
//
// [System.CellAt], [System.CellCenter] and [Map.AppendNeighbors] work alike in all of them. A solid cell blocks as its diamond or
// hexagon, and everything else by its real shape, as with Slopes. A frame of an atlas is as wide as its cell and stands on
// the bottom of it, so blocks may be tall. Objects, with their points, are where the editor shows them.
//
// # Slopes
//
// A collision shape, an object or a cell of a turned map blocks as its upright bounds, unless the map has Slopes. Then it
// blocks by its real shape: a polygon may be concave, an ellipse or a capsule is a polygon of up to 68 sides, and a polyline
// blocks one pixel deep. A polygon whose sides cross, or that has over 2,048 points, is an error. Searches allocate only when
// they first meet a tile, and again after the map is turned or scaled.
//
// A symbol's Points make a slope in a text level, with or without Slopes. With a colour and no picture, the polygon is drawn.
//
//	"/": { "tile": 3, "points": [[0, 1], [1, 0], [1, 1]] }
//
// # Snapshots and saves
//
// A snapshot copies no cells, so it costs the same for any size of map. It rewinds what [System.SetTile],
// [System.SetLayer] and scripts have done, and a layer that was given a new list of Tiles. It does not notice Go code
// that writes to an item of Tiles or Rows, or to an entry of Legend. While a snapshot is held, each later SetTile
// takes 24 bytes.
//
// A save holds every cell, however it was written. Loading one reads the tilesets again and spawns nothing, since the
// level's entities are in the save. A [Symbol]'s Spawn is a function, and is lost.
//
// # Limits
//
// A map has at most 16,777,216 cells in 1,024 layers, and spawns at most 100,000 entities. An infinite layer
// counts the rectangle around its chunks. A Tiled file is at most 16 MiB, nested at most 200 deep. A map uses
// at most 1,024 tilesets of 65,536 tiles each, and 1,048,576 tiles in all. Its layers, objects and collision shapes have at most
// 4,194,304 properties and points; a tile's shapes count again for each of its objects, and a curve counts as 68.
// Packed cells are refused as soon as they outgrow their layer.
//
// An LDtk file is at most 32 MiB, with 256 tilesets and 65,536 levels. A project's own file is read once, and kept.
// A world has at most 1,024 maps, which between them have the limits of one on cells, entities and tiles. They share the tiles of a
// tileset that is not written in a map, and each map counts a cell for each tile's number up to its last.
//
// A map from a file holds its cells twice, to tell the game's changes from the editor's.
//
// Physics visits only the maps and the solid objects that are near a body. With over eight maps it remembers where each
// is, so its searches may see a written position, or Layers that Go code has moved or enlarged, only in the next update
// or step. [System.SolidAt] and [System.AppendSolids] always see them, and look at every map.
package tilemap
