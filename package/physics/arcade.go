package physics

import (
	"cmp"
	"fmt"
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/package/transform"
)

// arcade is the built-in backend. It copies each entity that has an area into a collider, works on the copies, and
// writes the results back to the components. Bodies move one at a time, each swept against the rest as they stand.
// It calls no listener while it works, so no component changes under it.
type arcade struct {
	host       *pack.Host
	transforms *transform.System
	areas      *ecs.Store[Area]
	bodies     *ecs.Store[Body]
	characters *ecs.Store[Character]
	readAreas  func(float64) // calls readArea for each, in an order that does not depend on storage
	rules      pack.Rules
	looks      pack.Looks      // nil with no renderer
	tiles      pack.SolidGrid  // nil with no tile maps
	tileIndex  pack.SolidIndex // tiles again, if that has to be told of maps that move; else nil
	obstacles  ObstacleSource  // nil if no package has any

	// An entity's slot is its index in colliders, in filters and in the broad phase.
	colliders   []collider
	filters     []layerFilter
	hulls       hullPool // of the colliders that are polygons
	broad       broadPhase
	upToDate    bool         // the colliders have been read in this update or fixed step
	changed     []ecs.Entity // those that have gained an area or a body, or lost a body, since then
	addedInLoop []ecs.Entity // those that gained an area inside a loop over entities, which may still be running
	stepping    bool         // a step is running, in which no component can be removed
	search      searchCache

	sizeExponents int  // the sum of the binary exponents of the colliders' sizes, in readAll
	anyIgnores    bool // some collider ignores a layer, in readAll
	placeBudget   int  // how many more places may be looked at for piled bodies, until the next readAll

	up               pack.Vec  // a unit vector against gravity
	gravityPerStep   pack.Vec  // what gravity adds to a velocity in a step
	contacts         []Contact // found since the last step ended
	pendingErrors    []error
	warnedOfRotation [dynamic + 1]bool // for each role; it is not rewound, so no warning is given twice

	// These lists are kept between calls only to reuse their memory.
	moved      []int32       // the slots that a Move has to write back
	pile       []int32       // the slots of the bodies that are in one place
	pushes     []plannedPush // the plans of a chain of pushes, each after that of the one behind it
	flood      floodFill
	kinematics []int32      // the slots of the kinematic bodies, in a step
	children   []ecs.Entity // the entities that have a parent, in a step
}

// defaultUp is the way up when there is no gravity: toward the top of the screen.
func defaultUp() pack.Vec { return pack.V(0, -1) }

func newArcade(h *pack.Host) Backend {
	w := h.World()
	a := &arcade{
		host:       h,
		transforms: transform.From(h),
		up:         defaultUp(),
		areas:      ecs.StoreOf[Area](w),
		bodies:     ecs.StoreOf[Body](w),
		characters: ecs.StoreOf[Character](w),
	}
	a.readAreas = pack.InOrder(h, ecs.NewQuery2[Area, transform.Transform](w).All(), a.readArea)
	// Game code may write any position, so the copies go out of date as each part of the frame begins.
	for _, hook := range []pack.Hook[float64]{pack.FrameStart, pack.BeforeFixedUpdate, pack.BeforeUpdate, pack.AfterUpdate, pack.FrameEnd} {
		hook.On(h, func(float64) { a.upToDate = false })
	}
	transform.Rearranged.On(h, func(struct{}) { a.upToDate = false })
	a.keep()
	markChanged := func(e ecs.Entity) {
		if a.upToDate { // copies that are out of date will all be read again anyway
			a.changed = append(a.changed, e)
		}
	}
	a.areas.OnAdd(func(e ecs.Entity) {
		markChanged(e)
		if w.Depth() > 0 {
			a.addedInLoop = append(a.addedInLoop, e)
		}
	})
	a.areas.OnReplace(markChanged)
	a.bodies.OnAdd(markChanged)
	a.bodies.OnRemove(markChanged)
	a.areas.OnRemove(func(e ecs.Entity) {
		if slot, ok := a.slotOf(e); ok {
			a.colliders[slot].role = absent
		}
	})
	pack.FrameEnd.On(h, func(float64) { a.addedInLoop = a.addedInLoop[:0] })
	installRiders(a)
	return a
}

// keep declares what a step leaves for the moves that follow it, and what those leave for the next step.
// The colliders are only copies of components, so after a restore they are read again.
func (a *arcade) keep() {
	pack.Keep(a.host, "up", &a.up)
	pack.Keep(a.host, "gravity_per_step", &a.gravityPerStep)
	pack.Keep(a.host, "unreported_contacts", &a.contacts)
	pack.Restored.On(a.host, func(struct{}) {
		a.upToDate = false
		a.changed = a.changed[:0]
		a.addedInLoop = a.addedInLoop[:0]
	})
}

// slotOf returns the index of the entity's collider, or false if it has none yet.
func (a *arcade) slotOf(e ecs.Entity) (int32, bool) {
	area := a.areas.Get(e)
	if area == nil || int(area.slot) >= len(a.colliders) || a.colliders[area.slot].entity != e {
		return 0, false
	}
	return area.slot, true
}

// refresh brings the colliders up to date, reading as little as it can.
func (a *arcade) refresh() {
	gridIsFull := len(a.colliders)+len(a.changed) > len(a.broad.common.buckets)
	if !a.upToDate || gridIsFull {
		a.readAll()
	}
	for _, e := range a.changed {
		a.reread(e)
	}
	a.changed = a.changed[:0]
}

// readAll makes a new collider for every area, and rebuilds the grid.
func (a *arcade) readAll() {
	a.rules = a.host.Rules()
	a.looks = pack.Get[pack.Looks](a.host)
	a.findTiles()
	a.obstacles = pack.Get[ObstacleSource](a.host)
	a.hulls.reset()
	a.colliders = a.colliders[:0]
	a.filters = a.filters[:0]
	a.upToDate = true
	a.sizeExponents = 0
	a.anyIgnores = false
	a.readAreas(0)
	a.readAddedInLoop()
	a.placeBudget = basePlaceBudget + placeBudgetPerCollider*len(a.colliders)
	// The typical size is roughly the geometric mean, which a few huge walls do not sway. One imaginary collider of
	// 8 pixels is counted in, so that an empty world has a size too.
	const imaginaryExponent = 3
	typicalSize := portable.Exp2(float64(a.sizeExponents+imaginaryExponent) / float64(len(a.colliders)+1))
	// Crowds change the order in which neighbours are found, which older recordings depend on.
	a.broad.rebuild(a.colliders, a.filters, typicalSize, a.anyIgnores && a.rules != pack.RulesPlatform)
}

// findTiles picks where the tiles come from. Older recordings depend on the order in which the plain grid gives them.
func (a *arcade) findTiles() {
	a.tiles = pack.Get[pack.SolidGrid](a.host)
	a.tileIndex = nil
	if index := pack.Get[pack.SolidIndex](a.host); index != nil && a.rules != pack.RulesPlatform {
		a.tiles = index
		a.tileIndex = index
		index.AllMayHaveMoved()
	}
}

// readArea makes the next collider of readAll.
func (a *arcade) readArea(e ecs.Entity, row ecs.Row2[Area, transform.Transform], _ float64) {
	// Until the outermost loop over entities ends, a query still shows the areas that were removed in it.
	if a.areas.Get(e) == row.A {
		a.addCollider(e, row.A, row.B)
	}
}

// readAddedInLoop makes the colliders that readArea has missed, since a query shows no area that its loop has added.
func (a *arcade) readAddedInLoop() {
	if a.host.World().Depth() == 0 {
		a.addedInLoop = a.addedInLoop[:0]
	}
	for _, e := range a.addedInLoop {
		area := a.areas.Get(e)
		at := a.transforms.Of(e)
		if _, known := a.slotOf(e); !known && area != nil && at != nil {
			a.addCollider(e, area, at)
		}
	}
}

func (a *arcade) addCollider(e ecs.Entity, area *Area, at *transform.Transform) {
	c := a.read(a.addSlot(area), e, area, at)
	_, exponent := math.Frexp(max(c.half.X, c.half.Y))
	a.sizeExponents += exponent
	a.anyIgnores = a.anyIgnores || c.ignoresLayers
}

// reread copies one entity as it is now, and returns its slot. It returns false if the entity has no area or transform.
func (a *arcade) reread(e ecs.Entity) (int32, bool) {
	area := a.areas.Get(e)
	at := a.transforms.Of(e)
	if area == nil || at == nil {
		return 0, false
	}
	slot, known := a.slotOf(e)
	if !known {
		slot = a.addSlot(area)
	}
	before := a.filters[slot]
	a.read(slot, e, area, at)
	if filter := &a.filters[slot]; filter.equals(&before) {
		filter.crowd = before.crowd
	}
	a.noteMoved(slot)
	return slot, true
}

// noteMoved tells the broad phase where a collider is now.
func (a *arcade) noteMoved(slot int32) { a.broad.update(slot, a.filters, a.colliders[slot].bounds()) }

// rereadCarried brings up to date what has gone along with an entity: its tile map, and all that is below it.
func (a *arcade) rereadCarried(e ecs.Entity) {
	if a.tileIndex != nil {
		a.tileIndex.Moved(e)
	}
	for _, child := range a.host.Children(e) {
		a.reread(child)
		a.rereadCarried(child)
	}
}

// findCandidates returns the slots of the colliders that may be in an area, as [broadPhase.find] does. The result is
// good until the next search.
func (a *arcade) findCandidates(searcher int32, area bounds) []int32 {
	s := &a.search
	s.candidates = a.broad.find(s.candidates[:0], area, a.filters, searcher)
	if !a.stepping {
		for _, slot := range s.candidates {
			a.dropRemoved(slot)
		}
	}
	return s.candidates
}

// dropRemoved takes from a collider what its entity no longer has. It is not enough to hear of each removal, because a
// component can still be read while the game's callbacks hear of it too, and a search in one of those copies it again.
func (a *arcade) dropRemoved(slot int32) {
	c := &a.colliders[slot]
	current, known := a.slotOf(c.entity)
	switch {
	case !a.areas.Has(c.entity) || known && current != slot:
		c.role = absent
	case c.role.isBody() && !a.bodies.Has(c.entity):
		c.role = sensor
		c.oneWay = false
	}
}

// addSlot appends an empty collider for an area, and returns its index.
func (a *arcade) addSlot(area *Area) int32 {
	area.slot = int32(len(a.colliders))
	a.colliders = append(a.colliders, collider{})
	a.filters = append(a.filters, layerFilter{})
	return area.slot
}

// read fills a slot from an entity's components. The collider is left absent if the entity has no usable shape.
func (a *arcade) read(slot int32, e ecs.Entity, area *Area, at *transform.Transform) *collider {
	c := &a.colliders[slot]
	*c = collider{entity: e, parent: a.host.Parent(e), ignoresLayers: len(area.Ignore) > 0, spreadTried: c.spreadTried, walking: c.walking}
	a.filters[slot] = layerFilter{own: area.Layer, ignored: area.Ignore}
	if c.parent != 0 {
		world := a.transforms.World(e)
		at = &world
	}
	placed, ok := area.worldShape(a.looks, e, at, &a.hulls)
	if !ok { // Go code may have written its points in place, or the polygon that is drawn may have changed
		if err := area.checkPolygon(a.looks, e); err != nil {
			a.pendingErrors = append(a.pendingErrors, fmt.Errorf("%s: area: %w", a.host.Describe(e), err))
			return c
		}
	}
	if !finite(placed.center) || !finite(placed.half) || math.IsNaN(placed.radius) {
		a.queueNotFinite(e, "position or size")
		return c
	}
	if !ok {
		return c
	}
	c.shape = placed
	c.syncedCenter = placed.center
	c.role = sensor
	if body := a.bodies.Get(e); body != nil {
		a.readBody(c, body)
	}
	if at.Rotation != 0 && !a.warnedOfRotation[c.role] {
		a.warnOfRotation(c, at.Rotation)
	}
	return c
}

func (a *arcade) readBody(c *collider, body *Body) {
	c.oneWay = body.OneWay
	c.passable = body.Passable
	c.dropping = body.Drop
	c.floor = body.Floor
	c.onObstacle = body.onObstacle
	c.bounce = body.Bounce
	c.friction = body.Friction
	c.velocity = body.Velocity
	c.blockedSteps = body.blockedSteps
	c.jammedSteps = body.jammedSteps
	switch body.Kind {
	case Static:
		c.role = static
		c.velocity = pack.Vec{}
	case Kinematic:
		c.role = kinematic
	default:
		c.role = dynamic
		c.inverseMass = 1 / cmp.Or(body.Mass, 1)
		c.character = a.characters.Get(c.entity) != nil
		c.gravityScale = body.effectiveGravityScale()
		c.drag = body.Drag
	}
}

// warnOfRotation logs a box that is drawn turned, while it still collides upright. It is no error, because a spinning coin
// or an aimed arrow is often meant to. It names the first of each role, so that such a coin does not hide a tilted plank.
func (a *arcade) warnOfRotation(c *collider, degrees float64) {
	isSquare := c.half.X == c.half.Y
	looksUpright := math.Mod(degrees, 180) == 0 || isSquare && (math.Mod(degrees, 90) == 0 || c.radius == c.half.X)
	if c.hull != nil || looksUpright {
		return
	}
	a.warnedOfRotation[c.role] = true
	a.host.Logger().Warn(fmt.Sprintf("%s is rotated, but its area is a box, which ignores rotation and stays upright: "+
		"give the area points, which turn with it", a.host.Describe(c.entity)))
}

// writePosition moves a collider's transform by as much as the collider has moved.
func (a *arcade) writePosition(c *collider) {
	delta := c.center.Sub(c.syncedCenter)
	if delta == (pack.Vec{}) {
		return
	}
	c.syncedCenter = c.center
	if c.parent != 0 {
		a.transforms.SetWorldPosition(c.entity, a.transforms.World(c.entity).Position.Add(delta))
		return
	}
	if at := a.transforms.Of(c.entity); at != nil {
		at.Position = at.Position.Add(delta)
	}
}

// queueNotFinite keeps an error about a NaN or an infinity, for reportErrors.
func (a *arcade) queueNotFinite(e ecs.Entity, what string) {
	a.pendingErrors = append(a.pendingErrors, fmt.Errorf("%s: its %s is not a finite number", a.host.Describe(e), what))
}

// reportErrors passes on the queued errors. Call it only when the work is done: reporting runs the game's listeners,
// which may change the world.
func (a *arcade) reportErrors() {
	pending := a.pendingErrors
	a.pendingErrors = nil
	for _, err := range pending {
		a.host.Report(err)
	}
}
