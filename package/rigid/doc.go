// Package rigid simulates bodies that tumble, stack and are joined. It is opt-in: list {"name": "jengine-rigid"} in the project's
// packages, and in a Go main pass [New] to jengine.WithPackages. docs/physics.md is the guide.
//
//   - [Body] has an entity fall, turn and be pushed. [Collider] is its shape and what it is made of.
//   - [Joint], on an entity of its own, links two bodies. [Broke] says when one gives way.
//   - Contacts come through physics's Enter, Stay and Exit, with a point and an impulse.
//   - [System], from [From], has impulses, forces, and searches with a ray or a [Shape].
//
// It steps after each fixed update, just before physics does, and under physics's gravity. Bodies are drawn between their
// last two steps. Units are pixels, seconds and degrees. A mass of 1 is 1,000 square pixels at density 1, so a box of 32
// pixels weighs about as much as an arcade body. A force is a mass times pixels a second, each second, and a torque is a
// force times pixels.
//
// # The method
//
// The solver is a soft step. Each step has four substeps, or the project's "rigid_substeps" from 1 to 64. A substep applies
// the last one's impulses, solves contacts and joints once as stiff damped springs, moves the bodies, and solves once more
// without the springs. Shapes get a contact from 2 pixels apart. A body that moves over a quarter of its width in a step is
// swept, and so is one in the way of a kinematic body that does. Bodies that touch or are joined fall asleep together, after half
// a second under 2 pixels a second.
//
// # Moving things
//
// Set a body's Velocity and Spin, or push it. Writing a position or a rotation teleports it. A kinematic body whose position
// is written, as by a tween, still pushes and carries, if it goes at most 32 pixels and 45 degrees in a step.
//
// Searches look positions up once in each update and fixed step. They see at once what has been spawned or destroyed, and a
// collider that a script has changed. A position that is written may show only in the next.
//
// # Snapshots and saves
//
// Both keep all that bodies, joints and contacts are in the middle of, and the game goes on with the same bits.
// Go code that writes to a tile map in place, and not through tilemap's calls, is not noticed.
package rigid
