// Package ecs stores entities and their components. It needs nothing else from jengine.
//
// A component is any Go type. Entities with the same set of component types share a table with one
// plain slice for each type, so a query runs at the speed of a loop over slices.
//
//   - Make and end entities: [World.Spawn], [NewSpawner2], [Spawner2.Batch], [World.Copy], [World.Destroy].
//   - Reach one entity: [Get], [Set], [Has], [Remove], or a kept [Store] where speed matters. By reflection: [AnyStore].
//   - Add or remove several components in one move: [Spawner2.AddTo], [Spawner2.RemoveFrom].
//   - Loop over many: [NewQuery2], [Query2.All], [Query2.Chunks], [Parallel2], [With], [Without].
//   - Fetch a component that some lack: [Optional], [AllOptional2].
//   - Change all that filters match: [SetAll], [RemoveAll], [World.DestroyAll].
//   - React to changes: [Store.OnAdd], [Store.OnReplace], [Store.OnRemove], [World.OnDestroy]. Ask later: [NewTracker].
//   - Start again, or give memory back: [World.Reset], [World.Shrink].
//   - Go back in time: [World.Snapshot], [World.Restore]. Load a save: [World.Recreate].
//
// Queries take up to eight types, and spawners up to twelve. What few programs need is a function, and not a method,
// since a game links every exported method of each query type that it has.
//
// # Changes inside a loop
//
// Spawning, destroying, adding and removing are safe inside a query loop. They show at once to
// everything that takes an entity (Get, Has, Alive), and observers run at once. Queries see them
// when the outermost loop ends, except that a destroyed entity is skipped from that moment. A loop
// therefore visits each entity at most once.
//
// # Pointers
//
// A pointer to a component is good until the next spawn, destroy, add or remove. Inside a loop it is
// good until the outermost loop ends. Keep the [Entity] for longer.
//
// A World belongs to one goroutine. [Parallel2] lends its chunks to others until it returns.
package ecs

//go:generate go run ../cmd/internal/arity -max 8 query.tmpl
//go:generate go run ../cmd/internal/arity -max 12 spawner.tmpl
