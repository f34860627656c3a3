package solver

import (
	"cmp"
	"slices"

	"github.com/jengine-go/jengine/package/rigid/internal/geom"
)

// Kind says what moves a body.
type Kind uint8

// The kinds of body.
const (
	Static    Kind = iota // nothing
	Kinematic             // its velocity alone
	Dynamic               // forces, contacts and joints
)

// Key names a shape, whenever and in whatever order it was made. No two shapes of a world may share one.
type Key struct{ Owner, Part uint64 }

func (k Key) compare(other Key) int {
	if k.Owner != other.Owner {
		return cmp.Compare(k.Owner, other.Owner)
	}
	return cmp.Compare(k.Part, other.Part)
}

// Shape is a convex part of a body.
type Shape struct {
	Key Key
	// Name is what its contacts are reported under. Unless it is a sensor, it is its body's id, if that has one.
	Name     uint64
	Friction float64
	Bounce   float64
	Density  float64 // mass to the square pixel
	Sensor   bool    // it notices other shapes, and blocks none
	OneWay   bool    // it blocks only what comes from above
	Tag      uint8   // for the caller
	Layer    string
	Ignore   []string  // the layers that it does not meet
	Local    geom.Hull // in the body's own space
}

// Placed is a shape on a body in a world.
type Placed struct {
	body   *Body
	bounds geom.Box
	Hull   geom.Hull // in the world
	proxy
	Shape
}

// Body returns the body that the shape is a part of.
func (p *Placed) Body() *Body { return p.body }

// Body is a set of shapes that move as one. The caller sets the exported fields before a step, and reads them after it.
type Body struct {
	// Most stages of a step read only these first fields, which share a cache line.
	island
	jointLinks
	motion int32 // in World.motions
	kind   Kind
	// inTheWay says that a fast kinematic body may reach it in this step, so it is swept however slow it is.
	inTheWay bool

	Asleep        bool
	Bullet        bool // it is swept against dynamic bodies too
	Dropping      bool // one-way shapes let it through
	FixedRotation bool
	// Moved says whether the last step moved it. If so, its origin is now at End, and it has turned by Turned.
	Moved bool
	// Failed says that the last step gave it no finite place, and so stopped it where it was.
	Failed bool
	Rest   float64 // seconds for which it has hardly moved

	thickness float64 // of its thinnest solid shape, from the middle to the side
	coreReach float64 // reach, without what is round and so stays put as it turns

	center      Vec // of mass, in the world
	localCenter Vec
	turn        geom.Turn
	angle       float64
	reach       float64 // from the centre of mass to its farthest point

	Velocity     Vec // of its centre of mass
	Spin         float64
	End          Vec
	Turned       float64
	origin       Vec
	Force        Vec
	Torque       float64
	GravityScale float64
	Drag         float64 // the rate at which it loses velocity, in each second
	SpinDrag     float64

	mass, inertia float64
	shapes        []Placed
	shapesStamp   geom.Stamp
	stamp         geom.Stamp // of its shapes and, unless it is dynamic, its place
	id            uint64
	index         int // in World.bodies
}

// AddBody returns a new static body with no shapes. Its id, unless that is 0, must be its own.
func (w *World) AddBody(id uint64) *Body {
	b := &Body{id: id, index: len(w.bodies), turn: geom.TurnOf(0)}
	w.bodies = append(w.bodies, b)
	if id != 0 {
		w.byID[id] = b
	}
	return b
}

// RemoveBody takes a body and its shapes out.
func (w *World) RemoveBody(b *Body) {
	for i := range b.shapes {
		w.removeProxy(&b.shapes[i])
	}
	last := w.bodies[len(w.bodies)-1]
	w.bodies[b.index], last.index = last, b.index
	w.bodies = slices.Delete(w.bodies, len(w.bodies)-1, len(w.bodies))
	delete(w.byID, b.id)
}

// Build gives a body its kind and its shapes, in place of any that it had. A mass of 0 is worked out from their densities.
// The stamp must differ whenever the rest does: bodies that sleep against this one wake when it changes.
func (w *World) Build(b *Body, kind Kind, mass float64, shapes []Shape, stamp geom.Stamp) {
	for i := range b.shapes {
		w.removeProxy(&b.shapes[i])
	}
	b.kind, b.shapesStamp = kind, stamp
	b.Velocity, b.Spin = Vec{}, 0 // a body that has become static is given none, and must not keep what it had
	b.shapes = make([]Placed, len(shapes))
	corners := 0
	for _, shape := range shapes {
		corners += len(shape.Local.Points)
	}
	memory := make([]Vec, 2*corners) // in one piece, which is quicker to go through
	for i, shape := range shapes {
		count := len(shape.Local.Points)
		b.shapes[i] = Placed{Shape: shape, body: b, Hull: geom.Hull{Points: memory[:0:count], Normals: memory[count : count : 2*count]}}
		memory = memory[2*count:]
	}
	b.weigh(mass)
	w.placeShapes(b)
}

// weigh works out the mass, its centre, the inertia about that, and how large the body is.
func (b *Body) weigh(mass float64) {
	var sum geom.Moments
	b.thickness, b.reach, b.coreReach = MaxPlace, 0, 0
	for i := range b.shapes {
		if s := &b.shapes[i]; !s.Sensor && !s.Local.Edge && b.kind == Dynamic {
			sum.Add(s.Local.Moments(), Vec{}, s.Density)
		}
	}
	b.localCenter = sum.First.Scale(inverse(sum.Area))
	b.mass = cmp.Or(mass, sum.Area, 1)
	b.inertia = (sum.Second - sum.First.Dot(b.localCenter)) * b.mass * inverse(sum.Area)
	for i := range b.shapes {
		hull := &b.shapes[i].Local
		b.thickness = min(b.thickness, hull.Thickness())
		b.coreReach = max(b.coreReach, hull.CoreReach(b.localCenter))
		b.reach = max(b.reach, hull.CoreReach(b.localCenter)+hull.Radius)
	}
}

// Place puts a body's origin at a point, turned by an angle. It costs nothing if the body is there already.
func (w *World) Place(b *Body, origin Vec, angle float64) {
	if origin == b.origin && angle == b.angle {
		return
	}
	if angle != b.angle {
		b.angle, b.turn = angle, geom.TurnOf(angle)
	}
	b.origin = origin
	w.placeShapes(b)
}

func (w *World) placeShapes(b *Body) {
	b.center = b.ToWorld(b.localCenter)
	b.stamp = b.shapesStamp
	if b.kind != Dynamic {
		b.stamp = b.stamp.Vec(b.origin).Number(b.angle)
	}
	for i := range b.shapes {
		s := &b.shapes[i]
		s.Hull.Place(&s.Local, b.turn, b.origin)
		s.bounds = s.Hull.Bounds()
		w.placeProxy(s)
	}
}

// Kind returns what moves the body.
func (b *Body) Kind() Kind { return b.kind }

// Shapes returns the body's shapes, to read.
func (b *Body) Shapes() []Placed { return b.shapes }

// ID returns the id that the body was added with.
func (b *Body) ID() uint64 { return b.id }

// Origin returns where the body was last placed.
func (b *Body) Origin() Vec { return b.origin }

// Angle returns how the body was turned when it was last placed.
func (b *Body) Angle() float64 { return b.angle }

// Center returns the centre of mass, in the world.
func (b *Body) Center() Vec { return b.center }

// ToWorld takes a point from the body's own space to the world.
func (b *Body) ToWorld(local Vec) Vec { return b.turn.Apply(local).Add(b.origin) }

// ToLocal takes a point from the world to the body's own space.
func (b *Body) ToLocal(point Vec) Vec { return b.turn.Undo(point.Sub(b.origin)) }

// DirectionToLocal takes a direction from the world to the body's own space.
func (b *Body) DirectionToLocal(direction Vec) Vec { return b.turn.Undo(direction) }

// VelocityAt returns the velocity of the body at a point of the world.
func (b *Body) VelocityAt(point Vec) Vec {
	return b.Velocity.Add(geom.Perp(point.Sub(b.center)).Scale(b.Spin))
}

// Mass returns the mass, or 0 for a body that is not dynamic.
func (b *Body) Mass() float64 {
	if b.kind != Dynamic {
		return 0
	}
	return b.mass
}

// InverseMass returns how much velocity an impulse of 1 gives the body, and how much spin one about its centre does.
func (b *Body) InverseMass() (linear, angular float64) {
	if b.kind != Dynamic {
		return 0, 0
	}
	if b.FixedRotation {
		return 1 / b.mass, 0
	}
	return 1 / b.mass, inverse(b.inertia)
}

// isMoving reports whether the step must move the body.
func (b *Body) isMoving() bool {
	if b.kind == Kinematic {
		return b.Velocity != Vec{} || b.Spin != 0
	}
	return b.kind == Dynamic && !b.Asleep
}
