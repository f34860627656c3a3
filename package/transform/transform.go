// Package transform gives entities a position, a rotation, a scale and a drawing order.
//
// A child's transform counts from its parent's. [System.World] works that out when it is asked,
// so it is never stale, in any phase or in a pause.
//
//   - Place an entity: [At], [Transform], and [System.Of] to change it later.
//   - Move it: [System.Move], which a [Mover] can take over, and [System.SetWorldPosition].
//   - Trail another: [Follow], or [System.Approach] for any point.
//   - Draw it smoothly between fixed steps: [Interpolate], and [System.ShiftDrawn] to adjust that.
//
// Snapshots and saves keep all of this, except that a save cannot hold the Handle of a [Mover].
package transform

import (
	"cmp"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// Name is the package's name.
const Name = "jengine-transform"

// Rearranged is emitted after positions have been written, so that the next raycast or search sees them. A package that remembers
// where things are, as physics, rigid and swarm do, then looks again.
// Otherwise it looks only once in each update and fixed step.
var Rearranged = pack.NewHook[struct{}]("transform.Rearranged")

// Transform places an entity, relative to its parent if it has one.
type Transform struct {
	Position pack.Vec
	Rotation float64  `doc:"Degrees, clockwise."`
	Scale    pack.Vec `doc:"Negative values flip."`
	Z        float64  `doc:"Higher is drawn later. It adds to the parent's."`

	drawOffset pack.Vec // from Position to where it is drawn; Interpolate and a rigid Follow set it
	order      uint32   // see Order
	drawTurn   float32  // degrees from Rotation to how it is drawn; Interpolate sets it
}

// At returns a transform at a position.
func At(x, y float64) Transform { return Transform{Position: pack.V(x, y), Scale: pack.V(1, 1)} }

// WithZ returns the transform with a drawing order.
func (t Transform) WithZ(z float64) Transform {
	t.Z = z
	return t
}

// AddTo makes the component a [pack.Part]. A zero Scale is taken as 1.
func (t Transform) AddTo(h *pack.Host, e ecs.Entity) {
	t.Scale = cmp.Or(t.Scale, pack.V(1, 1))
	t.drawOffset, t.drawTurn = pack.Vec{}, 0
	if old := ecs.Get[Transform](h.World(), e); old != nil {
		t.order = old.order
	}
	ecs.Set(h.World(), e, t)
}

// Apply takes a point from the entity's own space to its parent's.
func (t *Transform) Apply(p pack.Vec) pack.Vec {
	return p.Mul(t.Scale).Rotate(t.Rotation).Add(t.Position)
}

// toLocal takes a direction from the parent's space to the entity's own. ok is false if the entity's scale is zero
// on either axis, because that cannot be inverted.
func (t *Transform) toLocal(direction pack.Vec) (local pack.Vec, ok bool) {
	local = direction.Rotate(-t.Rotation).Mul(pack.V(1/t.Scale.X, 1/t.Scale.Y))
	return local, t.Scale.X != 0 && t.Scale.Y != 0
}

// Drawn returns where the entity is drawn: its Position, unless it has [Interpolate] or rigidly follows one that has.
func (t *Transform) Drawn() pack.Vec { return t.Position.Add(t.drawOffset) }

// DrawnRotation returns how the entity is turned when it is drawn: by its Rotation, unless [Interpolate] smooths that.
func (t *Transform) DrawnRotation() float64 { return t.Rotation + float64(t.drawTurn) }

// Order grows with each transform that is added. Of two entities with one Z, the later is drawn on top.
func (t *Transform) Order() uint32 { return t.order }

// withParent returns t with its parent's transform applied, so that it counts from the parent's own parent.
func (t Transform) withParent(parent *Transform) Transform {
	t.Position = parent.Apply(t.Position)
	t.drawOffset = t.drawOffset.Mul(parent.Scale).Rotate(parent.Rotation).Add(parent.drawOffset)
	if parent.drawTurn != 0 { // it is drawn swung about the parent
		arm := t.Drawn().Sub(parent.Drawn())
		t.drawOffset = t.drawOffset.Add(arm.Rotate(float64(parent.drawTurn)).Sub(arm))
	}
	if parent.Scale.X*parent.Scale.Y < 0 { // a mirrored parent reverses the direction of rotation
		t.Rotation, t.drawTurn = -t.Rotation, -t.drawTurn
	}
	t.Rotation += parent.Rotation
	t.drawTurn += parent.drawTurn
	t.Scale = t.Scale.Mul(parent.Scale)
	t.Z += parent.Z
	return t
}

// System is the package's Go API.
type System struct {
	host       *pack.Host
	transforms *ecs.Store[Transform]
	movers     *ecs.Store[Mover]
	follows    *ecs.Store[Follow]
	followPass uint64 // counts the times that followers were moved; never rewound, so each pass is new to them all
}

// From returns the engine's transform system, or nil if it has none.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Position, rotation, scale, hierarchy and following.",
	}, install)
}

func install(h *pack.Host) error {
	s := &System{host: h, movers: ecs.StoreOf[Mover](h.World())}
	s.transforms = pack.Register(h, pack.Component[Transform]{
		Key: "transform", Doc: "Places the entity, relative to its parent.", Default: At(0, 0),
	})
	pack.KeepComponent[Mover](h, "mover")
	var added uint32
	pack.Keep(h, "added", &added)
	s.transforms.OnAdd(func(e ecs.Entity) {
		added++
		t := s.transforms.Get(e)
		// The transform may be a copy of another entity's, so its private fields start afresh.
		t.order = added
		t.drawOffset, t.drawTurn = pack.Vec{}, 0
	})
	pack.Orphaned.On(h, s.keepWorldTransform)
	s.installFollow()
	s.installInterpolate()
	s.registerCommands()
	pack.Provide(h, s)
	return nil
}

// keepWorldTransform folds the ancestors' transforms into the entity's own just before it loses its parent, so that
// it stays where it is. An entity with no transform gets one only if its ancestors had an effect.
func (s *System) keepWorldTransform(e ecs.Entity) {
	if world := s.World(e); s.Of(e) != nil || world != At(0, 0) {
		s.transforms.Set(e, world)
		s.Snap(e)
	}
}

// Of returns the entity's own transform, to read or change, or nil if it has none. The pointer is good until the next
// spawn, destroy, add or remove. To replace it whole use [pack.Host.Add], which keeps its [Transform.Order].
func (s *System) Of(e ecs.Entity) *Transform { return s.transforms.Get(e) }

// World returns the entity's transform with its ancestors' applied. An entity that has none counts as being
// at its parent's origin. Under a parent that is scaled unevenly, a rotated child is not sheared.
func (s *System) World(e ecs.Entity) Transform {
	world := At(0, 0)
	if own := s.transforms.Get(e); own != nil {
		world = *own
	}
	for above := s.host.Parent(e); above != 0; above = s.host.Parent(above) {
		if parent := s.transforms.Get(above); parent != nil {
			world = world.withParent(parent)
		}
	}
	return world
}

// SetWorldPosition puts the entity at a point of the world, whatever its parent.
// It does nothing to an entity that has no transform, or is under one that is scaled to nothing.
func (s *System) SetWorldPosition(e ecs.Entity, p pack.Vec) {
	own := s.transforms.Get(e)
	if own == nil {
		return
	}
	parent := s.host.Parent(e)
	if parent == 0 {
		own.Position = p
		return
	}
	parentWorld := s.World(parent)
	if local, ok := parentWorld.toLocal(p.Sub(parentWorld.Position)); ok {
		own.Position = local
	}
}
