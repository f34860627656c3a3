package pack

// Pen draws thin lines over the game, between points of the world.
type Pen func(from, to Vec, color Color)

// DebugDraw lends a [Pen] to packages that have something to show, such as colliders, and do not import render.
// The debug package emits it once a frame while [DebugInspect] is on. The pen is good only during the emit.
var DebugDraw = NewHook[Pen]("DebugDraw")
