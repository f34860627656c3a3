// Package replay records a run of a game to a small file, and plays it again exactly.
//
// A game that ends in jengine.Main has it already:
//
//	game -record bug.replay                           play, and record
//	game -replay bug.replay                           watch it in the window
//	game -replay bug.replay -headless                 check it at full speed
//	game -replay bug.replay -record new.replay        play its input on a changed game, and record that
//
// In a test, use jengine.Replay. A program with a loop of its own adds the package that [Record] or [Play] returns.
//
// # What is recorded
//
// The seed, each frame's length, the input, and what came through [pack.Host.Outside]: network arrivals and loaded
// saves. So a recording holds all that the player typed and loaded. A replay ignores live input, opens no connection
// and writes no save.
//
// The state is hashed after every frame, in parts: each registered component, each bag, the entities with their names,
// tags and parents, the clock and scene, and what the game gives to [pack.Keep] or [Watch]. A replay stops at the first
// frame that differs, with a [Mismatch] that names the parts. To bound the cost, a state of n values is hashed only in
// every (1 + n/4000)th frame, and at least in every 300th; a Mismatch then gives the span.
//
// Scripts' own variables, and which script an entity runs, are not hashed, so a game can be checked against its port
// to another language. Nor are a component's fields that have their type's zero value, so adding a field breaks no
// recording.
//
// A replay cannot repeat what bypasses the engine: the wall clock, global random numbers, the order of a Go map, or a
// change made through [pack.Host.Post], by a reload or by a load that ends after the first scene starts. Nor can it
// repeat the wall clock's stopping a script. A recording notes where that happened, and a later mismatch says so, as it
// does if it happened in the replay.
//
// A recording counts frames as [pack.Host.FramesRun] does, so a game that rewinds itself is recorded like any other.
// The sync test can be on while recording, replaying or both: a frame's second run is left out.
//
// # Other machines, and rules
//
// A recording plays on amd64, arm64 and WebAssembly alike, if the game's own Go keeps to the advice of package portable.
//
// It states the [pack.Rules] that it was made under, and plays under them. A file of version 1 has [pack.RulesPlatform]:
// it matches only on a machine like the one that made it, and its hashes count a zero field whose written form is not
// zero, such as a Color or an array. -replay with -record makes a new recording under the newest rules.
//
// # Format
//
// A file is the line "jengine replay 2", where 2 is the version, and then a gzip stream. That is flushed every 30
// frames and whenever a button goes down, so the file of a game that crashed or hung replays as far as it goes.
//
// In the stream a count is an unsigned varint, a float is 8 bytes, little-endian, and a text is a count and its bytes.
// It starts with the rules (which version 1 lacks) and the seed, as varints, and the game's name. Then come records,
// each a letter and its fields:
//
//	t  the frame's seconds, a float
//	i  a count of input events: kind, button, id (a signed varint), value, x, y, text
//	o  outside data: the channel, how many calls on it came before in this frame, a count of texts
//	h  a count of parts whose hash has changed: name, 4 bytes; all zero for a part that is gone
//	b  the wall clock stopped a script: the error's text
//	n  the next frame begins
//
// The stream is at most 256 MiB unpacked, about ten hours of play, and a frame's counts add up to at most 2^20.
package replay
