// Package particles draws sparks, smoke and dust: a steady flow from an [Emitter], or one [System.Burst].
//
// Particles are not entities. They live in pools that are used again, so a running effect allocates nothing.
// They have random numbers of their own, so they never change the game's dice. They stand still in a pause,
// and go when the scene does. At most 100,000 are alive at once: past that, new ones are not made.
// Snapshots and saves hold every living particle, at 72 bytes each in memory.
//
// An emitter's particles have its entity's style, and are inside the same clips, masks and shaders. Those that outlive it keep
// its layer and opacity, and still add if they did.
//
//	"particles": { "rate": 40, "speed": 60, "angle": -90, "spread": 30, "color": "#ffb703" }
package particles
