// Package physics moves bodies, stops them at walls and says what touches what.
//
//   - [Area] gives an entity a shape. Alone it blocks nothing and only notices contacts.
//   - [Body] makes the shape solid: static, kinematic or dynamic.
//   - [Character] steers a body, with coyote time and jump buffering, over slopes and steps.
//   - [Enter], [Stay] and [Exit] report contacts. [OnEnter] is the short way to hear one entity's.
//   - [World], from [From], has gravity, raycasts and searches.
//
// It steps after each fixed update, and bodies are drawn between their last two steps. Units are pixels and
// seconds. Gravity starts as (0, 980), or as the project's "gravity" setting. The solid cells of a tile map are
// walls, on the layer [TileLayer]. The package needs neither render nor tilemap.
//
// # Moving things
//
// Set a body's Velocity, or call the transform's Move, which slides a dynamic body along what it meets. Both are
// swept, so nothing passes through a wall or misses an area at any speed. Writing a position teleports, and a
// dynamic body that lands in a wall leaves it by the nearest side. An area with no body is never swept, so give
// a fast bullet a dynamic or kinematic one.
//
// A dynamic body that is put inside another slides out. Six or more in one place, as from a spawner, jump at once to
// free places nearby, on their side of any wall. So does one that has failed to slide out for five steps.
//
// A kinematic body is a moving platform: nothing stops it, and it pushes and carries dynamic bodies. One whose
// position is written, as by a tween, does so too, if it goes at most 32 pixels in a step. What it carries or
// pushes is drawn moving with it, although their positions follow only in the next step.
//
// To write a controller, give the entity a transform.Mover of your own and call [World.Move] from it.
//
// # Slopes
//
// A slope is an [Area] with Points or with the shape of a drawn polygon, a tile whose symbol has Points, or a Tiled shape in a
// map that has Slopes. A polygon follows its entity's scale and rotation, so four points make a tilted plank. A turn is not swept:
// it shoves out what it covers.
//
// A plain body slides down a slope, unless its Friction is at least the slope's rise over its run. A [Character] stands
// still on one, keeps its speed across the screen, and keeps its feet over crests, with a Velocity that stays level.
// A slope that is steeper than its MaxSlope is a wall, which it slides down. It walks up and down ledges as high as its
// StepHeight. With none set, that is 2 pixels beside a polygon, since those seldom meet exactly, and otherwise nothing.
//
// Among boxes and circles alone, a character with neither set slides as any body does, and its floors are up to 45 degrees.
//
// A one-way polygon blocks with its sides that face up, and are no steeper than 80 degrees.
//
// # Limits
//
// This is arcade physics: no hit turns a body, and there are no joints. Package rigid has those, and puts its bodies
// among these as an [ObstacleSource]. Boxes stay upright: the log warns of a rotated one, once for plain areas and once for each
// kind of body. A body goes at most a million pixels a second. Bodies move one after another, so two that cross each other's
// paths within one step may miss. They move in the order of ecs.World.Entities, whatever other components they have.
//
// A step's cost grows with the number of areas and of contacts. Areas that ignore each other's layers may overlap in
// any number, and tile maps that are far from a body cost it nothing. Every body is swept and never overlaps another,
// so a dense crowd costs about ten times what package swarm's agents do, which only nudge each other apart.
//
// Raycasts, searches and moves look positions up once in each update and fixed step. They see what physics has
// moved, children included, and what has been spawned, removed or destroyed, at once and from any callback. A position
// that is written may show only in the next.
//
// # Snapshots and saves
//
// Both keep gravity, all that a body or a character is in the middle of, and what is touching what: a contact that had
// begun goes on with [Stay], and is not entered again. A save holds no listener, and a body's own Mover gives way to
// the package's unless the scene's function sets it again.
//
// An area that takes its drawn shape reads it from the entity's components and images, so it is the same in a tick that
// draws nothing.
//
// # Replacing it
//
// [WithBackend] swaps the simulation and keeps the components, events, controller and script commands.
// To replace it all, leave this package out and install one with its [Name] that provides a [World].
package physics
