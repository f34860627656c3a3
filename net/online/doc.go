// Package online joins a room of net/server, on the desktop and in a browser, and shows its entities. docs/online.md is the guide.
//
//   - Link it: [New], with jengine-net.
//   - Join and leave: [System.Join], [System.Leave], [System.Status], [StatusChanged], [System.Cause], and [List] for a lobby.
//   - Talk to the room: [System.Send], [On]. The project's actions are sent by themselves, with [System.SetAim].
//   - Find its entities: by their names and tags, or [Appeared], [Replica], [System.Owns] and [System.Entity].
//   - Have the player's own answer at once: [Predict], [System.ShownAt].
//
// A script needs little more than this:
//
//	function init(e)
//	  Online.join("ws://127.0.0.1:2567", "duel")
//	  Online.on("won", function(data) print(data.name) end)
//	end
//
// # The room's entities
//
// They are ordinary entities, written as each frame starts. The picture trails the room by about a tenth of a second, so that
// numbers with a precision can be interpolated. The transform is written in every frame, and any other field only when it
// changes. Components that move things, such as a body, belong in the room alone, or on an entity that the client predicts.
//
// # Losing the connection
//
// A connection that ends, or is silent for four seconds, is made again for as long as the server holds the seat. The entities stay
// meanwhile, and no message is lost in either direction. A browser stops a hidden tab's frames, so a player who looks away for
// longer than the server's limits Idle and Hold together comes back to "failed".
//
// # Recordings, snapshots and saves
//
// A recording replays with no server, and holds the seat's token. A snapshot or a save does not rewind the room: after one is
// restored the client is still where it was, and shows the room as that is now. If it has made a connection since, it reconnects.
package online
