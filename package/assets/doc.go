// Package assets loads images, atlases and grid sheets from the project's files, and holds those that a
// program makes.
//
// An image is PNG, JPEG or GIF, of at most 8192 pixels a side. It is read when it is first asked for, and
// kept. [Library.Preload] reads images ahead, off the engine's goroutine, and holds back the first scene.
//
// # Frames
//
// An image gets named frames from a JSON file beside it: "atlases/hero.json" for "atlases/hero.png". Either
// path will do for a sprite, but each is a copy with its own clips and smoothing, so keep to one. A frame goes
// by its name, by its name without a file extension, or by its position in the file, counted from "0".
//
// The file may come from Aseprite or TexturePacker, as a hash or an array, with trimmed and rotated frames.
// Aseprite's tags become clips, with their durations, directions and repeats, and so do the "animations"
// that TexturePacker writes for PixiJS. Tags go by position, so a tool that sorts a hash's keys breaks them.
// An atlas has one image: export a multipack as a file for each page.
//
// Or it may describe a [Grid], as [Library.Slice] does from Go and Assets.slice from a script:
//
//	{ "version": 1,
//	  "grid": { "width": 16, "height": 16, "spacing": 1 },
//	  "clips": { "run": { "from": 2, "to": 5, "fps": 12 } } }
//
// Each frame is copied to a new texture with its edge pixels repeated around it, so a neighbour never bleeds
// in, however the frame is scaled or turned.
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
// An atlas file is at most 8 MiB, nested at most 200 deep. A sheet has at most 65,536 frames, which cover at
// most 8192×8192 pixels between them, and its tags list at most 1,048,576 frames.
//
// The library is not a part of the game's state: a snapshot does not rewind it, and a save holds only images' names.
// So add images, frames and clips in code that also runs before a save is loaded, such as a package's Install or the top
// level of a script, and not in a script's init.
package assets
