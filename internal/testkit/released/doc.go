// Package released tests that what users stored with a released engine still opens, and means what it meant.
// It has no code but its tests.
//
// Each folder of testdata is a set of fixtures, made by the release that it is named for. The set v0.1.0 is from
// commit 6880d9e. A set never changes, and a test pins its SHA-256: when a test here fails, mend the engine.
//
//	sources/formats    a project file, scenes, prefabs, data tables and a grid sheet
//	sources/packages   two packages with their package.toml, and a project that lists them
//	sources/GAME       a small game for each recording
//	recordings         a recording of each game
//	saves              a folder of storage saves
//	realm.json         a save of the realm in sources/vale
//	resolved           the project of sources/packages, after jengine package resolve
//
// The sources are written as a user would write them, and the release wrote the rest. The resolver's side of
// package.toml and .resolved.json is tested in cmd/jengine/released_test.go.
//
// # The recordings
//
// Each has keys, the mouse and uneven frame times.
//
//	heap      many colliding bodies with drag, whose result depends on the order in which they are stored
//	hills     a character on a tile map, with a camera and a follower that lag behind it
//	tweens    every easing, timers and a pause
//	lua, js   the math library, ^ and **, random numbers and wait
//	road      scaler: hills, traffic, gears and a fork
//	vale      realm: talk, battles, a save and a load
//	chat      net: WebSocket messages and HTTP responses
//
// A recording hashes components and bags, so the games copy other state, such as the camera's place, into bags.
// What is only drawn or heard, such as where particles are, is not compared.
//
// The recordings of v0.1.0 are promised to match only on the kind of processor that made them: amd64 with FMA, built
// with GOAMD64=v1. On any other, the test plays their input, checks what happened, and then reports a skip.
//
// # Adding a set
//
// On the commit that is being released:
//
//  1. Copy the newest set's sources to a scratch folder. Add files for new formats and versions, with tests of their
//     values, and games for new features, each with an entry in games_test.go. Leave the existing games and
//     values as they are, since every set is held to the same checks.
//  2. Run go test ./internal/testkit/released -run TestRecord -record v0.2.0 -sources FOLDER. It needs git.
//     It writes testdata/v0.2.0, refuses if that exists, and prints the set's hash.
//  3. Add the hash to pins in pin_test.go. The tests then run on the new set as well as on the old ones.
package released
