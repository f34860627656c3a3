// Package assets loads images, atlases and grid sheets from the project's files, and holds those that a
// program makes.
//
// An image is PNG, JPEG, GIF or WebP, or a file that Aseprite has saved. It is read when it is first asked for, and
// kept. [Library.Preload] reads images ahead, off the engine's goroutine, and holds back the first scene.
//
// A photo's EXIF rotation is not applied: turn its pixels first, with "magick photo.jpg -auto-orient upright.jpg".
// An animated WebP is refused: convert it with "magick walk.webp walk.gif". Of an animated PNG only the still picture is read.
//
// # Frames
//
// An image gets named frames from a JSON or XML file beside it: "atlases/hero.json" for "atlases/hero.png". Either
// path will do for a sprite, but each is a copy with its own clips and smoothing, so keep to one. A frame goes
// by its name, by its name without a file extension, or by its position in the file, counted from "0".
// Frames may be trimmed and rotated. The file may be:
//
//   - Aseprite's or TexturePacker's JSON, as a hash or an array. The "animations" that are written for PixiJS become clips.
//   - Phaser 3's JSON, with one page or many.
//   - Any page of a multipack for PixiJS. The frames of its "related_multi_packs" follow its own.
//   - Starling's and Sparrow's XML, as Kenney's packs and Adobe Animate have it.
//
// Or it may describe a [Grid], as [Library.Slice] does from Go and Assets.slice from a script:
//
//	{ "version": 1,
//	  "grid": { "width": 16, "height": 16, "spacing": 1 },
//	  "clips": { "run": { "from": 2, "to": 5, "fps": 12 } } }
//
// An animated GIF has frames of its own. The clip "" plays them with the file's delays, as many times as the file says.
// As in browsers, a delay under 0.02 s counts as 0.1 s.
//
// A tile map cuts an animated GIF, or an image with an XML file beside it, on its own grid. To have an XML atlas's frames as
// the tiles, give the path of the XML file. A fault in either is an error only when frames or clips are asked for.
//
// Each frame is copied to a new texture with its edge pixels repeated around it, so a neighbour never bleeds
// in, however the frame is scaled or turned.
//
// # Pivots and borders
//
// A sprite that names no origin has its frame's pivot at the entity's position, and turns and flips about it. An area that takes
// the sprite's shape moves with it. To keep a sprite centred, give it the origin "center". Draw.image and particles pass over
// pivots. The pivot is a JSON frame's "anchor" or "pivot", in fractions of its size, or an XML frame's pivotX and pivotY.
//
// A nine-slice with no borders of its own takes the frame's "scale9Borders" or "borders".
//
// # Aseprite
//
// A sprite's image may be an .aseprite or .ase file, with no export. Its frames are "0", "1" and so on, and the image itself is the
// first. They look as they do in the editor, in any colour mode, with groups, opacities, blend modes, linked cels, z-indexes and
// tilemap layers. Reference layers, the colour profile and the pixel ratio are passed over, and a tileset must be inside the file.
//
// Layers are drawn if they were saved visible. To choose others, name them, or their groups, after a "#":
//
//	hero.aseprite#body,hat      only these, even if they were saved hidden
//	hero.aseprite#arms/left     the layer "left" of the group "arms"
//	hero.aseprite#-shadow       the visible layers, but for this one
//
// In a saved file and in an exported sheet alike:
//
//   - A tag becomes a clip, with its durations, direction and repeats.
//   - A slice can be drawn as a frame of that name, with its pivot and its nine-slice centre. It is cut from the first frame
//     that it shows in. [Library.AsepriteSlices] says where the slices are in each frame.
//   - The frames take their pivots from the slice named "pivot", or else from the only slice that has one. They take borders
//     from the only nine-slice, if that covers the whole sprite.
//
// A sheet that was exported with Ignore Empty, or with one tag, lacks frames that its tags still count. The frames' names tell
// which, so keep Aseprite's own item filename, or end yours with {frame} or with {tag} and {tagframe}. A clip goes past a frame that is
// not there with no pause. With split layers, tags play the first layer. Export one sprite to a sheet.
//
// # Reloading
//
// On [pack.FileSaved], all that was read from the saved file is read again: an image, and an atlas that has it as a page
// or lies beside it. The program's own grid, frames, clips and smoothing are kept. A save that cannot be read, or that one of
// the program's clips no longer fits, is reported, and the old picture stays.
//
// Sprites, running animations, meshes, emitters and widgets follow. An [Image] that Go code holds does not change: ask the library
// again when [Library.Version] has. A package that depends on this one hears FileSaved after the new image is in.
//
// # Limits
//
// A file is at most 64 MiB, and an image 8192 pixels a side. A sheet has at most 65,536 frames, and its clips list at most 1,048,576.
// The frames of a page, a GIF or an Aseprite file cover at most 8192×8192 pixels between them.
//
// An atlas file is at most 8 MiB, and JSON is nested at most 200 deep. A multipack has at most 64 pages, of 2×8192×8192 pixels in all.
//
// In an Aseprite file, the layers times the frames are at most 4,194,304. One cel, the tilesets together and the slices together each
// cover at most 8192×8192 pixels, and the visible cels of all the frames four times that.
//
// The library is not a part of the game's state: a snapshot does not rewind it, and a save holds only images' names.
// So add images, frames and clips in code that also runs before a save is loaded, such as a package's Install or the top
// level of a script, and not in a script's init.
package assets
