package physics

import (
	"errors"
	"fmt"
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/polygon"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/plaindata"
)

// minHalfSize, in pixels, keeps a shape that is scaled to nothing from slipping between two tiles.
const minHalfSize = 0.005

// minScale keeps a polygon that is scaled to nothing a polygon.
const minScale = 1e-3

// Area is an entity's shape: a box, a circle, or with both Size and Radius a box with round corners.
// With Points it is that polygon, and with none of these the shape that the entity draws. A drawn polygon must then be
// one that Points allows. A sprite or a mesh counts as its bounds, and an arc as its circle.
// An entity never touches its own parent.
type Area struct {
	Size   pack.Vec   `doc:"Of a box. With no size, radius or points, the area is the shape that the entity draws."`
	Radius float64    `doc:"Of a circle, or of a box's corners."`
	Points []pack.Vec `doc:"The 3 to 16 corners of a convex polygon, which turns with the entity. Size is then unused, and radius grows it."`
	Offset pack.Vec   `doc:"From the entity's position to the middle of the shape."`
	Layer  string     `doc:"Any name, for other areas to ignore and for rays to pick."`
	Ignore []string   `doc:"Layers that it neither hits nor notices. A tile map's is \"tiles\"."`

	slot int32 `keep:"-"` // the index of its collider in the built-in backend
}

// AddTo makes the component a [pack.Part].
func (a Area) AddTo(h *pack.Host, e ecs.Entity) { ecs.Set(h.World(), e, a) }

// worldShape places the area in the world, and takes any hull from a pool. It returns false if the area has no size and
// the entity draws nothing, or if its points are bad.
func (a *Area) worldShape(looks pack.Looks, e ecs.Entity, at *transform.Transform, hulls *hullPool) (shape, bool) {
	if len(a.Points) > 0 {
		return a.worldPolygon(a.Points, *at, hulls)
	}
	size, radius, offset := a.Size, a.Radius, a.Offset
	if size == (pack.Vec{}) { // a circle
		size = pack.V(2*radius, 2*radius)
	}
	if size == (pack.Vec{}) { // no radius either, so take the shape that is drawn
		if looks == nil {
			return shape{}, false
		}
		drawn, ok := looks.ShapeOf(e)
		if !ok {
			return shape{}, false
		}
		if drawn.Polygon != nil {
			return a.worldPolygon(*drawn.Polygon, *at, hulls)
		}
		size = drawn.Bounds.Size()
		offset = offset.Add(drawn.Bounds.Center())
		if drawn.Round {
			radius = math.Abs(size.X) + math.Abs(size.Y) // more than fits: it is cut down below
		}
	}
	half := abs(size.Mul(at.Scale)).Scale(0.5)
	half = pack.V(max(half.X, minHalfSize), max(half.Y, minHalfSize))
	scale := abs(at.Scale)
	radius = min(max(radius, 0)*max(scale.X, scale.Y), half.X, half.Y)
	return shape{center: at.Apply(offset), half: half, radius: radius}, true
}

func (a *Area) worldPolygon(points []pack.Vec, at transform.Transform, hulls *hullPool) (shape, bool) {
	scale := pack.V(max(math.Abs(at.Scale.X), minScale), max(math.Abs(at.Scale.Y), minScale))
	at.Scale = pack.V(math.Copysign(scale.X, at.Scale.X), math.Copysign(scale.Y, at.Scale.Y))
	radius := max(a.Radius, 0) * max(scale.X, scale.Y)
	placed, ok := hulls.polygon(points, radius, func(point pack.Vec) pack.Vec { return at.Apply(point.Add(a.Offset)) })
	return placed, ok && placed.hull != nil && len(placed.hull.sides) >= 3
}

// checkPoints returns an error that says why some points are not those of a convex polygon.
func checkPoints(points []pack.Vec) error {
	if len(points) > maxPoints {
		return fmt.Errorf("the polygon has %d points, and the limit is %d", len(points), maxPoints)
	}
	if _, ok := (&Area{}).worldPolygon(points, transform.At(0, 0), &hullPool{}); ok {
		return nil
	}
	parts, err := polygon.ConvexParts(points, maxPoints)
	switch {
	case err != nil:
		return err
	case len(parts) == 1:
		return errors.New("the polygon of its points is too thin or too small")
	}
	return fmt.Errorf("the polygon is not convex: give each of these parts of it to an entity of its own: %v", parts)
}

// checkPolygon returns an error if the area is a polygon, its own or the one that its entity draws, and cannot be that one.
func (a *Area) checkPolygon(looks pack.Looks, e ecs.Entity) error {
	if len(a.Points) > 0 {
		return plaindata.At("points", checkPoints(a.Points))
	}
	if looks == nil || a.Size != (pack.Vec{}) || a.Radius != 0 {
		return nil
	}
	drawn, _ := looks.ShapeOf(e)
	if drawn.Polygon == nil {
		return nil
	}
	if err := checkPoints(*drawn.Polygon); err != nil {
		return fmt.Errorf("the entity needs an area with a size, a radius or points, since it cannot take the shape that is drawn: %w", err)
	}
	return nil
}

func (s *system) checkArea(e ecs.Entity, a *Area) error {
	valid := a.Size.X >= 0 && a.Size.Y >= 0 && a.Radius >= 0 // false for a NaN too
	if !valid {
		return fmt.Errorf("the size %v and the radius %g must be 0 or more", a.Size, a.Radius)
	}
	looks, origin := pack.Get[pack.Looks](s.host), transform.At(0, 0)
	if err := a.checkPolygon(looks, e); err != nil {
		return err
	}
	if _, ok := a.worldShape(looks, e, &origin, &hullPool{}); !ok {
		return errors.New("the entity draws nothing to take a shape from: give it an area with a size or a radius")
	}
	return nil
}

func (s *system) installAreas() {
	pack.Register(s.host, pack.Component[Area]{
		Key: "area", Doc: "A box, a circle or a convex polygon that notices contacts.", Requires: []string{"transform"},
		CheckChange: s.checkArea,
		OnAdd: func(e ecs.Entity, a *Area) error {
			s.refusedArea = 0
			err := s.checkArea(e, a)
			if err != nil {
				s.refusedArea = e
			}
			return err
		},
	})
}
