// Package storage keeps saves between runs: settings, best times, whole games.
//
//	err := storage.Save(h, "best", Best{Seconds: 41.5})
//	found, err := storage.Load(h, "best", &best)
//
// Scripts share the same saves: Storage.save("best", { seconds = 41.5 }) and Storage.load("best", default).
//
// # Where saves go
//
// Each is a file in jengine/<game> under [os.UserConfigDir], or in a browser an entry in localStorage. The game is the
// name in project.jengine, or else that of the program's file, never the window's title. So two nameless programs
// called "game" share their saves, and one that is renamed no longer finds its own: before a release, name the project
// or choose a [Folder]. A save is written beside the old one, flushed and then renamed, so a crash leaves the old or
// the new one whole. On Windows, saving and deleting wait up to two seconds for a virus scanner to let go of the file.
//
// A program in a browser has no file name, so jengine web gives it one: see the guide to shipping.
//
// Under go test, saves are kept in memory unless [Use] says otherwise. Every game takes -saves FOLDER, and
// -saves memory. A replay gets its saves from the recording, and writes none.
//
// Saves are never rewound. A frame that the sync test runs again writes nothing, and gets the answers of its first run.
// While [pack.Host.Resuming], saving and deleting do nothing, so a scene that saves as it starts does not do so on a load.
//
// # When a patch adds or removes something
//
// [Load] is strict: a saved field that the type lacks is an error, a field that the save lacks keeps its value, and a
// map is replaced whole. [LoadWith] can pass over a field that the game has dropped, and keep the entries that it has
// added to a default map:
//
//	found, err := storage.LoadWith(h, "settings", &settings, storage.LoadOptions{IgnoreUnknown: true, MergeMaps: true})
//
// In a script that is Storage.load("settings", defaults, { merge_maps = true }). Scripts always get every saved field.
//
// # Versions and migrations
//
// When a patch renames something or changes its meaning, raise the game's version with [Store.SetVersion], and give
// [Store.SetMigration] a function for the step. Do both before the first load or save. Saves that were made with no
// version are of version 1. Loading runs each step from the save's version to the game's, in order, and the stored save
// stays as it is until the game saves again. One version and one chain serve every key.
//
//	Storage.set_version(2)
//	Storage.set_migration(1, function(key, data)
//	  if key == "hero" then
//	    data.coins = data.gold * 10
//	    data.gold = nil
//	  end
//	  return data
//	end)
//
// A migration from Go or from a script's module lasts as long as the engine. One from an entity's script comes before
// those, but ends with that script, so a game with several scenes sets them in a module.
//
// Loading is refused for a save from a newer version ([ErrNewerGame]) or in a newer engine's format, for a gap in the chain,
// and when a migration fails, panics or returns nothing. [Save] then refuses that key too, until it loads or is deleted, so
// that a game which goes on with its defaults cannot write them over the player's progress. A game that has set a version
// reads the old save before each write, and so keeps a newer one even if it never tried to load it.
//
// # Format and limits
//
// Go fields go by their json tag, or their name in snake_case. Only exported fields are saved, and a struct that has only
// unexported ones is refused. A key is any text of 1 to 64 bytes. A save is at most 16 MiB and nests at most 200 deep.
// What JSON would change is refused: NaN, infinities, functions and text that is not UTF-8.
//
// Go can save any int64 or uint64 exactly, and maps whose keys are structs or arrays. Such a key is stored as its JSON
// text. It may have no pointers or unexported state, and is always read strictly. A script cannot hold those keys or an
// integer past 2^53, so its load or migration of such a save is an error that names the field.
//
// Keys that a Lua script wrote as numbers are text in the data, and are listed beside it under "number_keys", so that Lua gets
// them back as numbers. Go and JavaScript see text. A save made before they were listed has only text.
//
// A save is the JSON object {"version": 1, "data": ...}. If the game's version is past 1, or only Go can load the save, it
// is {"version": 2, "game_version": 3, "go_only": true, "data": ...}, with go_only left out when false. There, a number in
// plain digits that fits 64 bits is exact.
package storage
