package main

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// The drawing order, from the back to the front.
const (
	zSky = iota - 10
	zClouds
	zPeaks
	zHills
	zWoods
	zTrees
	zWater
	zGround
	zProps
	zEnemies
	zHero
	zSparks
)

// parts bundles several parts, so that a function can return them as one argument for Spawn.
type parts []pack.Part

// AddTo makes the bundle a [pack.Part].
func (all parts) AddTo(h *pack.Host, e ecs.Entity) {
	for _, part := range all {
		part.AddTo(h, e)
	}
}

// kept is a part that declares a variable for as long as its entity lives, so that rewinding puts it back.
type kept[T any] struct {
	name     string
	variable *T
}

func keep[T any](name string, variable *T) pack.Part { return kept[T]{name: name, variable: variable} }

// AddTo makes the declaration a [pack.Part].
func (k kept[T]) AddTo(h *pack.Host, e ecs.Entity) { pack.Keep(h.For(e), k.name, k.variable) }

// animatedSprite plays a clip of an image from assets/art. The entity's position is the middle of its bottom edge.
func animatedSprite(feet pack.Vec, z float64, image pack.Asset, clip string) pack.Part {
	return parts{
		transform.At(feet.X, feet.Y).WithZ(z),
		render.Sprite{Image: image, Frame: clip + "0", Origin: render.Bottom},
		render.Animation{Clip: clip},
	}
}

// standingBox is a collision box whose bottom edge is centred on its entity's position, to match animatedSprite.
func standingBox(width, height float64) physics.Area {
	return physics.Area{Size: pack.V(width, height), Offset: pack.V(0, -height/2)}
}
