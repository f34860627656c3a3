// Package rollback plays a game that was written for one sofa online. docs/rollback.md is the guide.
//
// When net/online joins a room whose mode is "rollback", this package makes a second engine of the same game: the match. Every peer's
// match starts in the room's scene with the room's seed, and is given nothing but each seat's actions, as those of one of input's
// players. So all play the same game. Input that has not arrived is guessed, and a wrong guess is rewound and run again.
//
// The player's own engine goes on as it was, and is drawn over the match. That is where their menus, saves and camera belong.
//
//   - Link it: [New], with jengine-net and jengine-online.
//   - Join with no lobby: [JoinScene].
//   - From the player's engine: [System.Stats], [On], [System.Match], [System.UseOwnCamera].
//   - Trade promptness against rewinds: [System.SetInputDelay], [System.SetWindow].
//   - In the match: [System.InMatch], [System.Player].
//   - When peers differ: [Desynced], [Replay], [ReplayInput], [WithRecordings].
//
// # The recording of a desync
//
// It is JSON in gzip, of version 1. Setup has the scene, the seed, the room's options, its actions and its players' data. Ops is all
// that the peer did to its match: a number from 0 runs the next tick with that entry of Moves, -1 saves, -2 draws, -3 confirms the
// oldest open tick, and -4 less a tick goes back to before that one. Hashes has one for each confirmed tick.
package rollback
