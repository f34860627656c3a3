package rigid

import (
	"errors"
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/rigid/internal/geom"
	"github.com/jengine-go/jengine/package/rigid/internal/solver"
	"github.com/jengine-go/jengine/package/transform"
)

// source says what a shape of the solver's stands for. The numbers are in saved games.
type source uint8

const (
	fromCollider source = iota
	fromArcade          // a static or kinematic body of physics's
	fromTiles
)

var errBadTransform = errors.New("its position, rotation or scale is not a number, or is absurdly large")

// mirror keeps the solver's bodies like the entities. It is only a cache: it compares a hash of each entity's components with
// the one that its body was built from, so it needs no word of a write from Go, of a rewind or of a load.
type mirror struct {
	entries []entry // by ecs.Entity.Index
	round   uint64  // counts the times that all entities were read
	stale   bool    // the next query must read them all
	changed []ecs.Entity
	used    bool // the game has had one of the package's components, or has made a query

	withBodies    *ecs.Query2[Body, transform.Transform]
	withColliders *ecs.Query1[Collider]
	withArcade    *ecs.Query1[physics.Body]
	arcadeBodies  *ecs.Store[physics.Body]

	parts    []part // of the body that is being read
	path     placement
	children []ecs.Entity
}

// entry is an entity that has a body in the solver.
type entry struct {
	entity ecs.Entity
	body   *solver.Body
	stamp  geom.Stamp
	round  uint64
	source source
}

// part is a collider of the body that is being read.
type part struct {
	entity ecs.Entity
	Collider
}

func (s *System) installMirror() {
	h, w := s.host, s.host.World()
	s.withBodies = ecs.NewQuery2[Body, transform.Transform](w)
	s.withColliders = ecs.NewQuery1[Collider](w, ecs.Without[Body]())
	s.withArcade = ecs.NewQuery1[physics.Body](w)
	s.arcadeBodies = ecs.StoreOf[physics.Body](w)
	noteArcade := func(e ecs.Entity) { s.changed = append(s.changed, e) }
	s.arcadeBodies.OnAdd(noteArcade)
	s.arcadeBodies.OnRemove(noteArcade)
	s.markStale()
	for _, hook := range []pack.Hook[float64]{pack.FrameStart, pack.BeforeFixedUpdate, pack.BeforeUpdate, pack.FrameEnd} {
		hook.On(h, func(float64) { s.markStale() })
	}
	pack.Restored.On(h, func(struct{}) { s.markStale() })
	transform.Rearranged.On(h, func(struct{}) { s.markStale() })
}

// isUsed reports whether the game has any use for the package. Until it has, its arcade bodies and maps cost nothing here.
func (s *System) isUsed() bool {
	s.used = s.used || s.withBodies.Len()+s.withColliders.Len()+s.withJoints.Len() > 0
	return s.used
}

func (s *System) markStale() {
	s.stale, s.changed = true, s.changed[:0]
}

// noteChanged has the next query read an entity again, with the body that it is or was a part of.
func (s *System) noteChanged(e ecs.Entity) {
	s.used = true
	s.changed = append(s.changed, e)
	if above := s.bodyOver(s.host.Parent(e)); above != 0 {
		s.changed = append(s.changed, above)
	}
}

// bodyOver returns the nearest of an entity and its ancestors that has a Body, or 0.
func (s *System) bodyOver(e ecs.Entity) ecs.Entity {
	for e != 0 && !s.bodies.Has(e) {
		e = s.host.Parent(e)
	}
	return e
}

// refresh brings the solver's bodies up to date for a query.
func (s *System) refresh() {
	s.used = true
	if s.stale {
		s.readAll()
	}
	for _, e := range s.changed { // which may be inside a loop over entities, and so not in any query yet
		s.readFamily(e)
	}
	s.changed = s.changed[:0]
}

// readFamily reads an entity, and those under it whose colliders it may have gained or lost.
func (s *System) readFamily(e ecs.Entity) {
	s.read(e)
	for _, child := range s.host.Children(e) {
		if !s.bodies.Has(child) {
			s.readFamily(child)
		}
	}
}

// readAll reads every entity that may have a body, and drops the bodies of all others.
func (s *System) readAll() {
	s.round++
	s.stale = false
	for e := range s.withBodies.All() {
		s.read(e)
	}
	for e := range s.withColliders.All() {
		s.read(e)
	}
	for e, row := range s.withArcade.All() {
		if blocksRigid(row.A) {
			s.read(e)
		}
	}
	for i := range s.entries {
		if old := &s.entries[i]; old.round != s.round {
			s.drop(old)
		}
	}
}

func blocksRigid(b *physics.Body) bool {
	return b != nil && !b.Passable && (b.Kind == physics.Static || b.Kind == physics.Kinematic)
}

func (s *System) drop(old *entry) {
	if old.body != nil {
		s.world.RemoveBody(old.body)
		*old = entry{}
	}
}

// entryOf returns an entity's entry, or nil.
func (s *System) entryOf(e ecs.Entity) *entry {
	if place := e.Index(); e != 0 && place < len(s.entries) && s.entries[place].entity == e {
		return &s.entries[place]
	}
	return nil
}

// placedBody returns an entity's body in the solver, or nil.
func (s *System) placedBody(e ecs.Entity) *solver.Body {
	if known := s.entryOf(e); known != nil {
		return known.body
	}
	return nil
}

// recipe is what a body is built from, besides its parts.
type recipe struct {
	source source
	kind   solver.Kind
	mass   float64
	at     transform.Transform // in the world
}

// read makes, rebuilds, places or drops one entity's body. It changes no component.
func (s *System) read(e ecs.Entity) {
	r := recipe{at: s.transforms.World(e)}
	if !s.findParts(e, &r) || !isPlace(&r.at) {
		if old := s.entryOf(e); old != nil {
			s.drop(old)
		}
		return
	}
	stamp := geom.Stamp(0).Word(uint64(r.kind)).Word(uint64(r.source)).Number(r.mass).Vec(r.at.Scale)
	for i := range s.parts {
		p := &s.parts[i]
		stamp = p.stamp(stamp.Word(uint64(p.entity)))
		for _, step := range s.pathUp(p.entity, e) {
			stamp = stamp.Vec(step.Position).Number(step.Rotation).Vec(step.Scale)
		}
	}
	known := s.entryOf(e)
	isNew := known == nil
	if isNew {
		known = s.addEntry(e)
	}
	s.world.Place(known.body, r.at.Position, r.at.Rotation*radiansPerDegree)
	if isNew || known.stamp != stamp {
		s.world.Build(known.body, r.kind, r.mass, s.shapesOf(e, &r), stamp)
	}
	known.stamp, known.round, known.source = stamp, s.round, r.source
	body := s.bodies.Get(e)
	known.body.FixedRotation = body != nil && body.FixedRotation
}

func isPlace(at *transform.Transform) bool {
	return isWithin(at.Position, maxPlace) && math.Abs(at.Rotation) <= maxPlace && isWithin(at.Scale, maxFactor)
}

func (s *System) addEntry(e ecs.Entity) *entry {
	place := e.Index()
	if missing := place + 1 - len(s.entries); missing > 0 {
		s.entries = append(s.entries, make([]entry, missing)...)
	}
	s.drop(&s.entries[place]) // a destroyed entity's
	s.entries[place] = entry{entity: e, body: s.world.AddBody(uint64(e))}
	return &s.entries[place]
}

// findParts fills in a recipe and s.parts, and reports whether the entity is a body at all.
func (s *System) findParts(e ecs.Entity, r *recipe) bool {
	s.parts = s.parts[:0]
	if s.transforms.Of(e) == nil {
		return false
	}
	if body := s.bodies.Get(e); body != nil {
		r.kind, r.mass = body.solverKind(), body.Mass
		s.addPartsUnder(e)
		if len(s.parts) == 0 {
			s.addPart(e, &Collider{Density: 1, Friction: defaultFriction})
		}
		return true
	}
	if collider := s.colliders.Get(e); collider != nil {
		s.addPart(e, collider)
		return s.bodyOver(e) == 0
	}
	return s.addArcadePart(e, r)
}

// addPartsUnder adds the colliders of an entity, and of its descendants down to the next body.
func (s *System) addPartsUnder(e ecs.Entity) {
	if collider := s.colliders.Get(e); collider != nil {
		s.addPart(e, collider)
	}
	start := len(s.children)
	s.children = s.host.AppendChildren(s.children, e)
	for i, end := start, len(s.children); i < end; i++ {
		if child := s.children[i]; !s.bodies.Has(child) {
			s.addPartsUnder(child)
		}
	}
	s.children = s.children[:start]
}

func (s *System) addPart(e ecs.Entity, c *Collider) {
	s.parts = append(s.parts, part{entity: e, Collider: *c})
	last := len(s.parts) - 1
	s.parts[last].takeDrawnShape(s.host, e)
	if !s.parts[last].hasShape() {
		s.parts = s.parts[:last]
	}
}

// addArcadePart adds the area of an arcade body that blocks, as a collider. Its friction of 0 is taken as none given.
func (s *System) addArcadePart(e ecs.Entity, r *recipe) bool {
	body, area := s.arcadeBodies.Get(e), ecs.Get[physics.Area](s.host.World(), e)
	if !blocksRigid(body) || area == nil {
		return false
	}
	r.source = fromArcade
	if body.Kind == physics.Kinematic {
		r.kind = solver.Kinematic
	}
	c := Collider{
		Points: area.Points, Offset: area.Offset, Layer: area.Layer, Ignore: area.Ignore, OneWay: body.OneWay,
		Density: 1, Friction: defaultFriction, Bounce: min(body.Bounce, maxBounce),
	}
	if body.Friction > 0 {
		c.Friction = min(body.Friction, maxFactor)
	}
	if area.Radius > 0 {
		c.Radius = geom.Clamp(area.Radius, minLength, maxLength)
	}
	if len(area.Points) == 0 && area.Size != (pack.Vec{}) {
		c.Size = pack.V(geom.Clamp(area.Size.X, minLength, maxLength), geom.Clamp(area.Size.Y, minLength, maxLength))
	}
	s.addPart(e, &c)
	if len(s.parts) > 0 && len(s.parts[0].Points) == 0 { // an arcade box stays upright, and only its offset turns
		r.at.Position, r.at.Rotation = r.at.Apply(s.parts[0].Offset), 0
		s.parts[0].Offset = pack.Vec{}
	}
	return true
}

// pathUp returns the transforms from an entity up to an ancestor, without the ancestor's. It is good until the next call.
func (s *System) pathUp(e, ancestor ecs.Entity) placement {
	s.path = s.path[:0]
	for ; e != ancestor; e = s.host.Parent(e) {
		if own := s.transforms.Of(e); own != nil {
			s.path = append(s.path, *own)
		}
	}
	return s.path
}

// shapesOf cuts s.parts into shapes. A collider that Go has spoilt since it was added is reported and left out.
func (s *System) shapesOf(e ecs.Entity, r *recipe) []solver.Shape {
	var shapes []solver.Shape
	for i := range s.parts {
		p, err := &s.parts[i], errDynamicChain
		if !p.Chain || r.kind != solver.Dynamic {
			place := append(s.pathUp(p.entity, e), transform.Transform{Scale: r.at.Scale})
			shapes, err = p.appendShapes(shapes, p.entity, e, place, r.source)
		}
		if err != nil && r.source == fromCollider {
			s.queueError(p.entity, "collider", err)
		}
	}
	return shapes
}
