// Package audio plays sounds and music, from files or synthesised.
//
//	mixer := audio.From(h)
//	mixer.Play("sounds/coin.wav", audio.Pitch(1.2))
//	mixer.PlayMusic("sounds/theme.ogg", audio.FadeIn(2), audio.LoopBetween(8, 72))
//	mixer.Play("sounds/fire.ogg", audio.Loop(), audio.Follow(torch))
//	engine := mixer.Beep(audio.Tone{Wave: audio.Saw, Freq: 80}, audio.Loop())
//	engine.SetPitch(1 + speed/100)
//
// In a script a voice is a number:
//
//	local engine = Audio.beep({ wave = "saw", freq = 80, loop = true, volume = 0.5 })
//	Audio.set_pitch(engine, 1 + speed / 100)
//	Audio.play("sounds/boom.wav", { at = { x = 900, y = 200 }, far = 1200 })
//
// # Voices
//
// Each sound that plays is a [Voice]. A looping effect is held while the game is paused, and stops when the scene
// ends. Other effects ring out, and music plays on through both. The "sound" component plays for as long as its
// entity lives. At most 64 voices play at once: one more stops the oldest effect, a looping one only if all loop.
//
// # Music
//
// Music is streamed from its file, so it starts at once, and takes under about 7 MB however long it is. To crossfade, start the
// next piece with [FadeIn]. A piece loops with no gap: all of it, or after an intro the part that [LoopBetween] gives.
// The first play of an MP3 or an Ogg reads through the file for its length. With more than about ten minutes of music that can
// take longer than a frame, so give such a piece to [Mixer.Preload].
//
// An MP3's encoder adds some silence at both ends. A voice that loops leaves that out, and counts its playhead and its loop's
// points as in the sound that was encoded. [Sound.Duration], and a voice that plays once, include it. This needs the note
// that LAME and FFmpeg put in the file, for which LAME has no room at a low constant bitrate: use a variable one there.
//
// # Places
//
// A sound that is given [At] or [Follow], or a "sound" component that is positional, is panned to its side of the
// listener, and fades with its distance: see [Falloff]. The listener is the middle of the main camera's view, unless some
// entity has the "listener" component. Left and right are the screen's, and a voice's own pan is added. A voice that is too
// far away to hear plays on, and counts among the 64.
//
// # The playhead
//
// A voice's position, and its end, follow the frames' real seconds and never the sound device. So they are the same
// with a device, with none, and in a replay, and game rules may depend on them. Time scale does not affect them.
// If a long frame leaves the device's music more than 0.2 s from the playhead, the music jumps back into step.
//
// The window package plays [Mixer.Output]. With no window or no sound device the game goes on in silence.
// A program with its own Ebitengine loop gives Output to an audio player of its own.
//
// # Snapshots and saves
//
// Voices are a part of the game's state, so their ids and playheads go back with a snapshot, and are in a save. The device
// follows: a sound that has yet to start in the restored game falls silent, and music and loops that were playing are heard
// again. Any other sound is never heard twice, and nor is a frame that is run again. The three volumes are rewound but not
// saved, as they are the player's.
//
// A save finds its sounds again by name, so add or define them in code that also runs before a load, and not in a
// script's init. A [Voice] in a Go variable does not outlast the process: use a "sound" component or [Mixer.Music].
//
// # Files
//
// A file is known by its content, and is mono or stereo. ID3 and APE tags and zero bytes around it are passed over.
//
//   - WAV, at 1 to 384 kHz: 8, 16, 24 or 32-bit integers, or 32 or 64-bit floats.
//   - Ogg Vorbis, at 1 to 384 kHz. A skeleton or a video beside it is passed over. A chain of up to 256 streams plays as one
//     sound, if they have one sample rate. A packet, such as that of the comments, holds at most 16 MiB.
//   - MP3, at 16 to 48 kHz, with up to 1 MiB of other data between its frames. The decoder is inexact in the highest band
//     of a sudden sound in joint stereo, which is LAME's default and which "lame -m s" avoids, and in intensity stereo.
//
// Opus, FLAC, AAC and MP2 are refused by name. So is an MP3 under 16 kHz, in free format, or in intensity stereo under 32 kHz,
// which some old encoders chose. Convert such a file:
//
//	ffmpeg -i FILE -vn -c:a libvorbis new.ogg
//
// An effect of up to 30 seconds is decoded whole when it is first played, and kept at two bytes a sample. That can take longer
// than a frame, so give it to [Mixer.Preload]. A longer one is streamed, and each of its voices decodes for itself.
// A file holds at most 256 MiB and 2^30 samples in a channel, which is six hours at 48 kHz. [Decode] takes 2^26 in all.
//
// The files' fs.FS is read from the device's goroutine too. It need not seek, but a jump in a file of over 6 MiB then reads
// all that comes before.
//
// A damaged file is an error. Damage in the middle of a stream is reported when the device comes to it, and is silent.
// The decoders are not proof against a file that is made to stall them, so do not play those that strangers send.
//
// # Reloading
//
// When [pack.Host.Reload] is told of a file that has been played, it is read again. Its music and loops go on from their
// playheads in the new sound. A bad save is reported, and the old sound goes on; only a file of over 6 MiB, which is played
// straight from the disk, cannot outlast being written over.
package audio
