// Package snapshot rewinds the whole game, and saves it to resume in another process. It is opt-in: list {"name": "jengine-snapshot"}
// in the project's packages, and in a Go main pass [New] to jengine.WithPackages. docs/rewind.md is the guide.
//
//	if Input.pressed("f5") then Snapshot.save("quick") end
//	if Input.pressed("f9") then Snapshot.load("quick") end
//
//	state.checkpoint = Snapshot.take()
//	Snapshot.restore(state.checkpoint)
//
// Each takes effect as the frame ends. Go has the same calls on [System]. Storage itself is never rewound, so it is the
// place for what should outlast a rewind, such as a count of deaths. A snapshot lasts until the process ends or a save is
// loaded, so a checkpoint that must outlast those is a save.
//
// # In memory
//
// A snapshot holds every entity and component, the clock, the dice, the scene, listeners, timers and tweens, each script's
// variables, and the Go variables that were given to [pack.Keep]. Restoring one spawns and destroys nothing, and the
// same input then gives the same game. A game can hold 4,096 at once. Run it with -synctest to find what it has not declared.
//
// What a script holds and a snapshot cannot, such as a pending wait, is refused with its file and line. A timer does the
// same job and can be captured. Connections are not rewound.
//
// # On disk
//
// A save holds the entities with their ids, names, tags and parents; components and bags; the clock, the dice and the
// scene's name and arguments; kept variables; and each script's state table. It holds no function, so no listener, no timer and
// no callback of a tween. A component's type must be known to [pack.Register] or [pack.KeepComponent]. Loading goes like this:
//
//  1. The save is checked. One that is damaged, is of a newer format or does not fit the game is refused, and
//     is then not saved over until it loads or is deleted.
//  2. The running scene ends as it would for a switch, and persistent entities end too.
//  3. The saved entities are put in the world. None is spawned, so there is no [pack.ObjectAdd].
//  4. If the scene is written in Go, its function runs again. Then each component's OnAdd runs.
//  5. The components are filled from the save once more, and so are the kept variables.
//  6. Each script's top level runs, with its state back, and then its on_reload. Its init does not.
//  7. [pack.Restored] is emitted.
//
// If step 4 or 5 fails, the running game is put back from a snapshot. Only if that could not be taken is the game left partly
// loaded, and the error then says so. Listeners run in the order in which those steps add them, and a plain query may visit
// the loaded entities in another order than before: use a system with [pack.InOrder] where the order decides a result.
//
// # Saving and leaving
//
// A save is of the whole frame, so it holds a switch of scene that was asked for in it. To go back to the title, wait for [Saved],
// which also keeps the player in the game if the save fails:
//
//	Snapshot.on_saved(function(key) if key == "suspended" then Scene.go("title") end end)
//	if Input.pressed("escape") then Snapshot.save("suspended") end
//
// [SaveFailed] tells of a save that was not written, and [LoadFailed] of one that was refused.
// A save holds an open menu but not its listeners, so destroy a pause menu first, and open one when the game is paused and has none.
//
// # What a Go scene must do
//
// In step 4 [pack.Host.Resuming] is true, and spawning is an error. So a scene's function:
//
//   - gives [pack.Keep] every variable that its closures change, and those that hold its entities;
//   - adds its listeners and timers whether or not it is resuming. A timer starts again from zero, so keep a deadline that
//     matters in a variable;
//   - spawns only if it is not resuming;
//   - reads its kept variables only in those listeners, since they are filled after it returns. Its closures must go through
//     the kept variable: a slice, a map or a pointer inside it is replaced.
//
// A listener that belongs to one entity, as [pack.OnUpdate] makes, comes back only if it is added in a component's OnAdd,
// or by the scene's function when it resumes. In the same way, a script adds its listeners at its top level or in on_reload,
// and spawns in neither.
//
// # Saves and patches
//
// A save goes through storage, so it has the game's version number and its migrations, which are given the key and the
// data below. A field that the save lacks keeps its default. The option ignore_unknown passes over fields, components and
// kept variables that the game has dropped, and merge_maps keeps the entries that it has added to default maps. A package of
// jengine's that saves nothing, such as the window, need not be in the game that loads.
//
// # Format
//
//	{"format": 1, "scene": {"name": "play"}, "clock": {...}, "dice": "...", "next_ids": [...], "order": {...},
//	 "kept": {"scene play: score": 12},
//	 "entities": [{"id": 1, "name": "hero", "tags": [...], "children": [...], "components": {...}, "bags": {...}, "state": {...}}]}
//
// A kept variable goes by its owner and its name. A Go field goes by its json tag or its name in snake_case, private or not,
// and one tagged `keep:"memory"` is rewound but not saved. A struct that several pointers share has an "$id", and the others
// are {"$ref": id}. An integer past 2^53, NaN and the infinities are text. A map whose keys are neither text nor integers is a
// list of pairs. An interface may hold plain data or a number of any type.
//
// In a script's state, records and lists are plain. What JSON cannot hold, such as a table with number keys, a Map or a cycle,
// takes a form whose keys start with "$". A function, a metatable or a class instance there cannot be saved, and the error
// names the path to it.
//
// Storage's limits apply: 16 MiB, and 200 levels.
package snapshot
