// Package audio plays sounds and music, from files or synthesised.
//
//	mixer := audio.From(h)
//	mixer.Play("sounds/coin.wav", audio.Pitch(1.2))
//	mixer.PlayMusic("sounds/theme.ogg", audio.FadeIn(2))
//	engine := mixer.Beep(audio.Tone{Wave: audio.Saw, Freq: 80}, audio.Loop())
//	engine.SetPitch(1 + speed/100)
//
// In a script a voice is a number:
//
//	local engine = Audio.beep({ wave = "saw", freq = 80, loop = true, volume = 0.5 })
//	Audio.set_pitch(engine, 1 + speed / 100)
//
// # Voices
//
// Each sound that plays is a [Voice]. A looping effect is held while the game is paused, and stops when the scene
// ends. Other effects ring out, and music plays on through both. The "sound" component plays for as long as its
// entity lives. At most 64 voices play at once: one more stops the oldest effect, a looping one only if all loop.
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
// A file is known by its content: WAV (8, 16, 24 or 32-bit integers, or 32 or 64-bit floats), Ogg Vorbis or MP3, mono
// or stereo, at 1 to 384 kHz. It is decoded whole when first played, and kept at two bytes a sample; the limit is
// 2^26 samples, which is 11 minutes of stereo at 48 kHz. Decoding a long piece takes longer than a frame, so give it to
// [Mixer.Preload]. MP3 adds silence at both ends: use Ogg or WAV for a loop with no gap.
//
// A damaged file is an error. The decoders are not proof against one that is made to stall them, so do not play
// files that strangers send.
package audio
