// Package light darkens the world to an ambient colour, and lights it with point and cone lights, which walls can shadow.
// It is opt-in: pass [New] to jengine.WithPackages.
//
//	"ambient": { "color": "#1a1830" }
//	"light": { "radius": 120, "color": "#ffb060", "shadows": true, "flicker": 0.2 }
//
// Each pixel of the world is multiplied by the ambient colour plus the lights that reach it, up to white. So light brings
// out the art's own colours and never goes past them, and it shows nothing while the ambient colour is white, as it is at first.
// The project's setting "light", as in {"ambient": "#202030", "z": 1000}, says what each scene starts with.
//
// What is fixed to the screen is never lit. Nor is what has a Z above the lighting's, which suits a flame or a spell. A camera
// that does not see the layer "light" shows the world unlit, which suits a minimap. Hiding a light's entity turns the light off.
//
// # Shadows
//
// A tile map's solid cells and objects cast shadows, and so do static bodies and rigid colliders that block. A shadow starts at the
// far side of a wall, so the wall itself is lit. Walls that share a whole side count as one. A light that is inside a wall, as a
// torch on one is, shines out of it on every side.
// A side of a wall that takes up less than a degree of a light's view may be missed.
//
// Lighting is a part of the picture: it changes nothing in the game, and a tick does none of its work. Only the lights that a
// camera sees cost anything, each in proportion to the walls in that camera's view. It needs no shader, and shows in screenshots.
package light
