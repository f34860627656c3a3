// Package server hosts a game's rooms, and shows each client the entities that it may see. docs/online.md is the guide, and
// docs/online-servers.md covers running one.
//
// A room is an engine with no window that runs in ticks, on a goroutine of its own. Its scene's Go or scripts are the rules.
//
//   - Host rooms: [Start], [Kind], [WithRoom], then [Listen] and [Server.Serve], or [Server.ServeHTTP] in a mux of your own.
//   - Guard them: [WithAuth], [WithOrigins], [WithLimits].
//   - Run them: [Server.Shutdown], [WithRecordings], [WithCluster].
//   - Test them with no socket: [WithManualClock], [Server.Step], [Server.Dial], and net.WithBadLine.
//   - In a room, hear players: [Joined], [Left], [On], [System.Input], [System.AsSeenBy].
//   - In a room, answer them: [Replicated], [AddRule], [System.Send], [System.Broadcast], [System.Kick], [System.Finish].
//
// A room's script needs little more than this:
//
//	function init(e)
//	  Room.on_join(function(seat)
//	    Entity.spawn({ name = "Ship", components = { transform = {}, replicated = { owner = seat } } })
//	  end)
//	  Room.on("chat", function(seat, text) Room.broadcast("chat", text) end, "")
//	end
//
// An error in a function that is given to Room.on, or to a call for a seat such as Room.on_join, is reported and does not stop its
// script. A snapshot that a room restores leaves its seats as they really are. So does a change of scene: the new one gets no
// [Joined] for the players who are there, and finds them with [System.Seats].
package server
