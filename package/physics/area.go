package physics

import (
	"errors"
	"fmt"
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// minHalf keeps a shape that is scaled to nothing from slipping between two tiles.
const minHalf = 0.005

// Area is an entity's shape: a box, a circle, or with both Size and Radius a box with round corners.
// With neither, it is the shape that the entity draws. An entity never touches its own parent.
type Area struct {
	Size   pack.Vec `doc:"Of a box. With no size and no radius, the area is the shape that the entity draws."`
	Radius float64  `doc:"Of a circle, or of a box's corners."`
	Offset pack.Vec `doc:"From the entity's position to the middle of the shape."`
	Layer  string   `doc:"Any name, for other areas to ignore and for rays to pick."`
	Ignore []string `doc:"Layers that it neither hits nor notices. A tile map's is \"tiles\"."`

	slot int32 // where the backend last put it
}

// AddTo makes the component a [pack.Part].
func (a Area) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, a) }

// shape places the area in the world. It fails if the area has no size and the entity draws nothing.
func (a *Area) shape(looks pack.Looks, e ecs.Entity, at *transform.Transform) (shape, bool) {
	size, radius, offset := a.Size, a.Radius, a.Offset
	if size == (pack.Vec{}) {
		size = pack.V(2*radius, 2*radius)
	}
	if size == (pack.Vec{}) {
		if looks == nil {
			return shape{}, false
		}
		drawn, ok := looks.ShapeOf(e)
		if !ok {
			return shape{}, false
		}
		if size, offset = drawn.Bounds.Size(), offset.Add(drawn.Bounds.Center()); drawn.Round {
			radius = math.Abs(size.X) + math.Abs(size.Y)
		}
	}
	half, scale := abs(size.Mul(at.Scale)).Scale(0.5), abs(at.Scale)
	half = pack.V(max(half.X, minHalf), max(half.Y, minHalf))
	return shape{at.Apply(offset), half, min(max(radius, 0)*max(scale.X, scale.Y), half.X, half.Y)}, true
}

func (s *system) checkArea(e ecs.Entity, a *Area) error {
	if !(a.Size.X >= 0 && a.Size.Y >= 0 && a.Radius >= 0) {
		return fmt.Errorf("the size %v and the radius %g must be 0 or more", a.Size, a.Radius)
	}
	if _, ok := a.shape(pack.Get[pack.Looks](s.host), e, &transform.Transform{}); !ok {
		return errors.New("the entity draws nothing to take a shape from: give it an area with a size or a radius")
	}
	return nil
}

func (s *system) installAreas() {
	pack.Register(s.host, pack.Component[Area]{
		Key: "area", Doc: "A box or a circle that notices contacts.", Requires: []string{"transform"},
		OnAdd: s.checkArea, OnChange: s.checkArea,
	})
}
