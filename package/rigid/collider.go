package rigid

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/optin"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/polygon"
	"github.com/jengine-go/jengine/package/rigid/internal/geom"
	"github.com/jengine-go/jengine/package/rigid/internal/solver"
	"github.com/jengine-go/jengine/package/transform"
)

const (
	// defaultFriction is about wood's. Tiles have it too.
	defaultFriction = 0.6
	// maxBounce allows for a pinball's bumpers.
	maxBounce = 10
	// areaPerMass is how many square pixels have a mass of 1 at density 1.
	areaPerMass = 1000
	// maxCorners bounds each convex part of a polygon. A contact costs the product of two parts' corners.
	maxCorners = 12
	// maxChainPoints bounds a chain, all of whose points are read in each step to see whether they have changed.
	maxChainPoints = 100_000
	// minScale is the scale below which a collider is taken as gone.
	minScale = 1e-3
)

// Collider is a shape, and what it is made of. It turns and scales with its entity. It is a part of the [Body] of its entity
// or of the nearest ancestor that has one, and with none it is static.
//
//   - Size makes a box, and with Radius one with round corners. A Radius of half its shorter side makes a capsule.
//   - Radius alone makes a circle.
//   - Points make a polygon, which may be concave, and which Radius grows all round. Two points and a Radius make a capsule.
//   - Points with Chain make a line that blocks from one side only, and on whose joins nothing catches.
//   - With none of these, it is the shape that the entity draws. A sprite or a mesh counts as its bounds, and an arc as its circle.
//
// A literal that gives no Friction is ice. [Box], [Circle] and [Polygon] give the friction that files get.
type Collider struct {
	Size   pack.Vec   `doc:"Of a box. With no size, radius or points, the collider is the shape that the entity draws."`
	Radius float64    `doc:"Of a circle, or of the corners of a box or a polygon."`
	Points []pack.Vec `doc:"A polygon's corners in order, either way round; or a capsule's two ends; or a chain's points."`
	Chain  bool       `doc:"The points are a line that blocks from above where it runs to the right. End on the first to close it."`
	Offset pack.Vec   `doc:"From the entity's position to the shape's."`

	Density  float64  `doc:"Its mass for each 1,000 square pixels."` // 0 is taken as 1
	Friction float64  `doc:"0 is ice and 1 is rubber. Two mix as the root of their product."`
	Bounce   float64  `doc:"The share of its speed that a hit gives back. The higher of the two counts."`
	Sensor   bool     `doc:"Notices other colliders, blocks none and has no mass. Its contacts are its own entity's."`
	OneWay   bool     `doc:"Blocks only what lands on it from above."`
	Layer    string   `doc:"Any name, for other colliders to ignore and for rays to pick."`
	Ignore   []string `doc:"Layers that it neither hits nor notices. A tile map's is \"tiles\"."`

	isDrawnPolygon bool `keep:"-"` // set only in a copy, by takeDrawnShape
}

// Box returns a rectangular collider with the friction that files get, 0.6.
func Box(width, height float64) Collider {
	return Collider{Size: pack.V(width, height), Density: 1, Friction: defaultFriction}
}

// Circle returns a round collider with a friction of 0.6.
func Circle(radius float64) Collider {
	return Collider{Radius: radius, Density: 1, Friction: defaultFriction}
}

// Polygon returns a collider of some corners, with a friction of 0.6.
func Polygon(points ...pack.Vec) Collider {
	return Collider{Points: points, Density: 1, Friction: defaultFriction}
}

// AddTo makes the component a [pack.Part]. A zero Density is taken as 1.
func (c Collider) AddTo(h *pack.Host, e ecs.Entity) {
	c.Density = cmp.Or(c.Density, 1)
	optin.Set[System](h, e, c)
}

func (c *Collider) hasShape() bool {
	return c.Size != pack.Vec{} || c.Radius != 0 || len(c.Points) > 0 || c.Chain
}

// takeDrawnShape gives a collider that has no shape the one that an entity draws, if it draws one.
func (c *Collider) takeDrawnShape(h *pack.Host, e ecs.Entity) {
	if c.hasShape() {
		return
	}
	looks := pack.Get[pack.Looks](h)
	if looks == nil {
		return
	}
	drawn, ok := looks.ShapeOf(e)
	if !ok {
		return
	}
	if drawn.Polygon != nil {
		c.Points, c.isDrawnPolygon = *drawn.Polygon, true
		return
	}
	c.Size = pack.V(max(math.Abs(drawn.Bounds.W), minLength), max(math.Abs(drawn.Bounds.H), minLength))
	c.Offset = c.Offset.Add(drawn.Bounds.Center())
	if drawn.Round {
		c.Radius = min(c.Size.X, c.Size.Y) / 2
	}
}

// stamp mixes in all of the collider.
func (c *Collider) stamp(s geom.Stamp) geom.Stamp {
	s = s.Vec(c.Size).Number(c.Radius).Vec(c.Offset).Number(c.Density).Number(c.Friction).Number(c.Bounce)
	for _, point := range c.Points {
		s = s.Vec(point)
	}
	for _, layer := range c.Ignore {
		s = s.Text(layer)
	}
	return s.Flag(c.Chain).Flag(c.Sensor).Flag(c.OneWay).Text(c.Layer)
}

// checkNumbers returns an error for the first field that is out of range.
func (c *Collider) checkNumbers() error {
	var check checker
	if c.Size != (pack.Vec{}) {
		check.number("size", c.Size.X, minLength, maxLength)
		check.number("size", c.Size.Y, minLength, maxLength)
	}
	check.optional("radius", c.Radius, minLength/2, maxLength)
	check.vector("offset", c.Offset, maxLength)
	check.number("density", c.Density, 1/maxFactor, maxFactor)
	check.number("friction", c.Friction, 0, maxFactor)
	check.number("bounce", c.Bounce, 0, maxBounce)
	for _, point := range c.Points {
		check.vector("points", point, maxLength)
	}
	switch {
	case len(c.Points) > 0 && c.Size != pack.Vec{}:
		check.refuse("size", errors.New("a collider has a size or points, and not both"))
	case c.Chain && c.Radius != 0:
		check.refuse("radius", errors.New("a chain has none"))
	}
	return check.err
}

// placement takes a collider's points from its entity's space to its body's, through each transform in turn.
type placement []transform.Transform

func (p placement) apply(point pack.Vec) pack.Vec {
	for i := range p {
		point = p[i].Apply(point)
	}
	return point
}

// scale returns how much the placement stretches each axis, and whether it mirrors.
func (p placement) scale() (scale pack.Vec, mirrored bool) {
	origin := p.apply(pack.Vec{})
	x, y := p.apply(pack.V(1, 0)).Sub(origin), p.apply(pack.V(0, 1)).Sub(origin)
	return pack.V(x.Len(), y.Len()), x.Cross(y) < 0
}

// hulls returns the collider's convex parts. One that is scaled to nothing has none.
func (c *Collider) hulls(place placement) ([]geom.Hull, error) {
	if err := c.checkNumbers(); err != nil {
		return nil, err
	}
	scale, mirrored := place.scale()
	if !isWithin(scale, maxFactor) || !isWithin(place.apply(c.Offset), maxPlace) {
		return nil, errBadTransform
	}
	if min(scale.X, scale.Y) < minScale {
		return nil, nil
	}
	radius := c.Radius * max(scale.X, scale.Y)
	placed := func(points []pack.Vec) []pack.Vec {
		moved := make([]pack.Vec, len(points))
		for i, point := range points {
			moved[i] = place.apply(point.Add(c.Offset))
		}
		if mirrored {
			slices.Reverse(moved)
		}
		return moved
	}
	if len(c.Points) == 0 && !c.Chain {
		half := cmp.Or(c.Size.Scale(0.5), pack.V(c.Radius, c.Radius)).Mul(scale)
		box := geom.NewBox(half, radius)
		for i, corner := range box.Points { // its corners are scaled already
			box.Points[i] = pack.V(corner.X/scale.X, corner.Y/scale.Y)
		}
		return []geom.Hull{geom.NewHull(box.Radius, placed(box.Points)...)}, nil
	}
	parts, err := c.cutPoints()
	if err != nil && c.isDrawnPolygon {
		return nil, fmt.Errorf("it needs a size, a radius or points, since it cannot take the shape that is drawn: %w", err)
	}
	if err != nil {
		return nil, fmt.Errorf("points: %w", err)
	}
	if c.Chain {
		return chainEdges(placed(parts[0])), nil
	}
	hulls := make([]geom.Hull, len(parts))
	for i, part := range parts {
		hulls[i] = geom.NewHull(radius, placed(part)...)
	}
	return hulls, nil
}

// cutPoints returns the points as convex parts, or for a chain as one list with no repeats.
func (c *Collider) cutPoints() ([][]pack.Vec, error) {
	points := slices.CompactFunc(slices.Clone(c.Points), func(a, b pack.Vec) bool { return a.Distance(b) < minLength/100 })
	switch {
	case c.Chain && (len(points) < 2 || len(points) > maxChainPoints):
		return nil, fmt.Errorf("a chain needs from 2 to %d different points, not %d", maxChainPoints, len(points))
	case c.Chain || len(points) == 2 && c.Radius > 0:
		return [][]pack.Vec{points}, nil
	case len(points) == 2:
		return nil, errors.New("two points need a radius, to make a capsule, or chain, to make a line")
	}
	parts, err := polygon.ConvexParts(points, maxCorners)
	area := 0.0
	for _, part := range parts {
		hull := geom.NewHull(c.Radius, part...)
		area += hull.Moments().Area
	}
	if err == nil && area < minLength*minLength {
		return nil, fmt.Errorf("the polygon is too small or too thin: it covers %.2g square pixels", area)
	}
	return parts, err
}

// chainEdges returns the links of a chain, which is closed if it ends where it starts.
func chainEdges(points []pack.Vec) []geom.Hull {
	last := len(points) - 1
	beforeFirst, afterLast := points[1], points[last-1]
	if points[0] == points[last] {
		beforeFirst, afterLast = afterLast, beforeFirst
	}
	padded := slices.Concat([]pack.Vec{beforeFirst}, points, []pack.Vec{afterLast})
	edges := make([]geom.Hull, last)
	for i := range edges {
		edges[i] = geom.NewEdge(padded[i], padded[i+1], padded[i+2], padded[i+3])
	}
	return edges
}

// appendShapes appends the solver's shapes for the collider of an entity, which is a part of a body.
func (c *Collider) appendShapes(into []solver.Shape, e, body ecs.Entity, place placement, from source) ([]solver.Shape, error) {
	hulls, err := c.hulls(place)
	shape := solver.Shape{
		Name: uint64(body), Density: c.Density / areaPerMass, Friction: c.Friction, Bounce: c.Bounce,
		Sensor: c.Sensor, OneWay: c.OneWay, Layer: c.Layer, Ignore: slices.Clone(c.Ignore), Tag: uint8(from),
	}
	if c.Sensor {
		shape.Name = uint64(e)
	}
	for i, hull := range hulls {
		shape.Key, shape.Local = solver.Key{Owner: uint64(e), Part: uint64(i)}, hull
		into = append(into, shape)
	}
	return into, err
}

var errDynamicChain = errors.New("chain: a chain has no inside, so it cannot be on a dynamic body: use a polygon")

func (s *System) installColliders() {
	check := func(e ecs.Entity, c *Collider) error {
		tried := *c
		tried.takeDrawnShape(s.host, e)
		if !tried.hasShape() {
			return errors.New("the entity draws nothing to take a shape from: give the collider a size, a radius or points")
		}
		if body := s.bodies.Get(s.bodyOver(e)); c.Chain && body != nil && body.solverKind() == solver.Dynamic {
			return errDynamicChain
		}
		_, err := tried.hulls(nil)
		return err
	}
	note := func(e ecs.Entity, _ *Collider) { s.noteChanged(e) }
	s.colliders = pack.Register(s.host, pack.Component[Collider]{
		Key: "collider", Doc: "A shape of a rigid body, or with none a static one.", Requires: []string{"transform"},
		Default: Collider{Density: 1, Friction: defaultFriction}, CheckChange: check, OnRemove: note,
		OnAdd: func(e ecs.Entity, c *Collider) error {
			note(e, c)
			return check(e, c)
		},
		OnChange: func(e ecs.Entity, c *Collider) error {
			note(e, c)
			return nil
		},
	})
}
