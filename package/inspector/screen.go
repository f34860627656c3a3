package inspector

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// pick returns the entity drawn at a point of the screen, or zero.
func (in *Inspector) pick(at pack.Vec) (ecs.Entity, error) {
	if renderer := render.From(in.host); renderer != nil {
		return renderer.Pick(at), nil
	}
	return 0, nil
}

// outline returns the corners of an entity's shape on the screen, or nil if it has none.
func (in *Inspector) outline(e ecs.Entity) []pack.Vec {
	h := in.host
	renderer, transforms := render.From(h), transform.From(h)
	if renderer == nil || transforms == nil {
		return nil
	}
	shape, ok := renderer.ShapeOf(e)
	if !ok {
		return nil
	}
	fixed := false
	for above := e; above != 0; above = h.Parent(above) {
		if style := ecs.Get[render.Style](h.World(), above); style != nil && style.Fixed {
			fixed = true
		}
	}
	world, low, high := transforms.World(e), shape.Bounds.Min(), shape.Bounds.Max()
	corners := []pack.Vec{low, pack.V(high.X, low.Y), high, pack.V(low.X, high.Y)}
	for i := range corners {
		if corners[i] = world.Apply(corners[i]); !fixed {
			corners[i] = renderer.View.ToScreen(corners[i])
		}
		if finite(corners[i].X+corners[i].Y) == nil {
			return nil
		}
	}
	return corners
}
