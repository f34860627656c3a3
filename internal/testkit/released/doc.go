// Package released tests that what users stored with a released engine still opens, and means what it meant.
// It has no code but its tests.
//
// Each folder of testdata is a set of fixtures, made by the release that it is named for. The set v0.1.0 is from
// commit 6880d9e. A set never changes, and a test pins its SHA-256: when a test here fails, mend the engine.
//
//	sources/formats    a project file, scenes, prefabs, data tables and a grid sheet
//	sources/packages   packages with their package.toml, and projects that list them
//	sources/GAME       a small game for each recording
//	recordings         a recording of each game
//	saves              a folder of storage saves
//	realm.json         a save of the realm in sources/vale
//	resolved           the project sources/packages/grove, after jengine package resolve
//
// From v0.2.0 on, a set also has:
//
//	whole-saves        games that package snapshot saved in mid-play
//	versioned-saves    saves of sources/diary, with a game's version: Lua's number keys, bindings, and one for Go alone
//	resolved-plugins   sources/packages/meadow once it is resolved, whose package has scripts.plugins
//
// The sources are written as a user would write them, and the release wrote the rest. The resolver's side of
// package.toml and .resolved.json is tested in cmd/jengine/released_test.go.
//
// # The recordings
//
// Each has a player's input and uneven frame times.
//
//	heap      many colliding bodies with drag, whose result depends on the order in which they are stored
//	hills     a character on a tile map, with a camera and a follower that lag behind it
//	tweens    every easing, timers and a pause
//	lua, js   the math library, ^ and **, random numbers and wait
//	road      scaler: hills, traffic, gears and a fork
//	vale      realm: talk, battles, a save and a load
//	chat      net: WebSocket messages and HTTP responses
//
// From v0.2.0 on:
//
//	yard      rigid: every kind of joint, a chain, tiles and a sensor
//	warren    swarm: a flow field, a path and a door; two gamepads and two fingers
//	shop      ui and text: widgets by keyboard, mouse, touch and gamepad; a theme and translations
//	fair      packages in Lua and JavaScript, light, sound, a Tiled map, and the components that no other game has
//	tour      scaler's autopilot, with no input
//	orchard   a scene in Go, in orchard_test.go, with pack.Keep and a transition
//	street    online, in whole ticks: a client's recording, its room's, and the desync of a rollback match in tug.match
//
// A recording hashes components and bags, so the games copy other state, such as the camera's place, into bags.
// What is only drawn or heard, such as where particles are, is not compared.
//
// The recordings of v0.1.0 are promised to match only on the kind of processor that made them: amd64 with FMA, built
// with GOAMD64=v1. On any other, the test plays their input, checks what happened, and then reports a skip.
// Those of later sets must match on every processor.
//
// A match hashes the engine's private state, so the hashes in tug.match are compared only while pack.Version is that
// of its set. Later releases must still play it, with its wrong guesses, to the same end.
//
// # The whole saves
//
// A save holds the private fields of components and kept variables under their Go names, so a rename needs a json tag
// with the old one. The test loads each save strictly, saves again to see that every stored value is still there, and
// plays the rest of the recording's input to the same outcome. Another test fails for a component or a kept variable
// that is in no save of the newest set, unless notYetSaved lists it. Package window is not linked here, so it is left out.
//
// # Adding a set
//
// On the commit that is being released:
//
//  1. Copy the newest set's sources to a scratch folder. Add files for new formats and versions, with tests of their
//     values, and games for new features, each with an entry in games_test.go and in wholeSaves. Each states the
//     first version that has it. Leave the existing games and values as they are, since every set is held to the same checks.
//  2. Run go test ./internal/testkit/released -run TestRecord -record v0.3.0 -sources FOLDER. It needs git.
//     It writes testdata/v0.3.0, refuses if that exists, and prints the set's hash.
//  3. Add the hash to pins in pin_test.go. The tests then run on the new set as well as on the old ones.
package released
