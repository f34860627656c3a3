// Package inspector shows a running game in a web page: its picture, its entities with their components and
// bags, the time that each system takes, and the errors it has reported. The page edits fields live, pauses
// and steps the game, runs lines of script, and carries the menus, buttons and panels that packages add through [pack.Editor].
//
// It is opt-in, and for development. Add it to an engine, or run the player with -inspect, and open the
// address that it logs:
//
//	jengine.WithPackages(inspector.New(inspector.WithAddress("127.0.0.1:7070")))
//
// # Editing
//
// Edits change the running game and no file. What you type is stored on Enter or when you leave the field, and Escape
// gives it up. An edit that is refused stays in its field with the reason, and is listed above any other entity that you
// select. A component that cannot be added with its defaults, such as a sprite with no image, opens as a form to fill in.
// "Copy as JSON" gives an entity, without its children, in the form that a scene takes.
//
// The frame numbers on the page are [pack.Host.FramesPlayed], so they stand still in a pause. [pack.Host.Frame],
// which is what panels are given, counts paused frames too.
//
// A replay can be looked at, but not changed: edits, commands, actions, pausing, stepping and going back are refused. No
// recording holds them either, so the first in a run that is being recorded logs a warning.
//
// # The console
//
// A game that has a script backend gets the tab Console. A line runs between two frames, as [pack.Host.Evaluate] runs it, and
// the console lists what it printed and logged, and its value or its error. Variables last from line to line. Enter runs a line,
// or waits for more if it is incomplete, and Shift+Enter adds one. The arrow keys recall the last 100 entries, which the browser
// keeps for the page's address. Escape stops a line or gives it up. The game waits while one runs, and a replay refuses it.
//
// # Going back in time
//
// While the page is open, the last ten seconds of play are kept in the debug package's history. Drag the time bar to
// pause the game at any of them; the arrow keys then move it by a frame. Resuming or stepping goes on from there, and
// forgets what came after. Only what [pack.Host.Snapshot] holds goes back. A frame that cannot be captured is skipped, and
// the bar says why.
//
// # Who can reach it
//
// The inspector listens only on loopback. It refuses a request from another machine, for a host name other
// than localhost, or from a page of another origin, even when it is mounted on a server of your own. It has no
// password: any program on the machine can read the game, call its commands and run scripts in it. Leave it out of a release.
//
// # Panels
//
// A panel's HTML runs in a sandboxed frame, with no access to the network or to the page around it.
// Its scripts get one global:
//
//	await jengine.call("game_time")           // any command or query, by its flat name
//	jengine.onUpdate(({ selected, frame, paused }) => { ... })   // four times a second
//
// # Limits
//
// The list shows 1000 entities and the selected one; its filter searches them all. A value of more than 2000 parts is not shown.
// A request is at most 1 MiB. It is answered between frames, and fails if none runs for 5 seconds.
// The console shows 64 KiB of what a line prints.
// The picture is drawn in software on the engine's goroutine: switch it off when you measure frames.
package inspector
