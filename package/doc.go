// Package pack is the contract that every jengine package is written against, and the host that runs them.
// The built-in packages use nothing that yours cannot.
//
//   - Write a package: [New], [Func], [Meta].
//   - Add to the engine: [Register] for components, [Host.System], [Host.Commands], [Provide], [RegisterBag].
//   - Listen: the hooks from [Init] to [FrameEnd], your own through [NewHook], and [Host.After] and [Host.Every].
//   - Make entities: [Host.Spawn], [Host.SpawnPrefab], and parts such as [With], [Name], [Tags] and [OnUpdate].
//   - Find them: [Host.Find], [Host.Tagged], [Host.Children], [Ref].
//   - Scenes: [Host.AddScene], [Host.Go], [GoWith].
//   - Files: [Host.ReadFile], [ReadJSON], [Rows], [Host.Load]. For errors with a line and a hint: script/plaindata.
//   - Add names after a release: [Host.GivingWay].
//   - Rewind: [Keep], [Host.Snapshot], [Host.Restore], [Host.Tick], [Host.StartSyncTest]. Save: [SaveGame].
//   - Test: [NewHost], then [Host.Step] or [Host.RunPhase].
//
// # Who owns a listener
//
// A *[Host] is a handle on the engine that also says who is asking. The one given to a package's Install
// belongs to the engine; the one given to a scene function belongs to that scene; [Host.For] gives one
// that belongs to an entity. Listeners, timers, systems and cleanups end with the owner of the handle that
// they were made through, and their panics are reported under its name.
package pack
