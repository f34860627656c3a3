package physics

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// role is a [Kind], or the lack of a body.
type role uint8

const (
	absent role = iota // removed since it was read, or with no shape
	sensor
	static
	kinematic
	dynamic
)

// item is the backend's copy of one entity.
type item struct {
	shape
	role                       role
	oneWay, passable, dropping bool
	character, shoving         bool
	filtered                   bool // it ignores some layers
	jammed                     uint8
	entity, parent, floor      ecs.Entity

	origin                      pack.Vec // the centre that its transform stands for
	velocity                    pack.Vec
	lightness, bounce, friction float64 // lightness is 1/mass
	pull, drag                  float64
}

// layers is the part of an item that is seldom read.
type layers struct {
	own     string
	ignored []string
}

// arcade is the built-in backend. Bodies move one at a time, each swept against the rest as they stand.
// It calls no listener, so nothing changes under it.
type arcade struct {
	host       *pack.Host
	transforms *transform.System
	areas      *ecs.Store[Area]
	bodies     *ecs.Store[Body]
	characters *ecs.Store[Character]
	all        *ecs.Query2[Area, transform.Transform]
	looks      pack.Looks
	tiles      pack.SolidGrid

	items  []item
	layers []layers
	grid   grid
	fresh  bool         // the items have been read in this update
	added  []ecs.Entity // since then

	up        pack.Vec
	settle    pack.Vec // what gravity adds to a velocity in a step
	contacts  []Contact
	faults    []error
	shoved    []int32 // the items that a Move has to write back
	platforms []int32
	children  []ecs.Entity
	neighbours
}

func newArcade(h *pack.Host) Backend {
	w := h.World()
	a := &arcade{
		host: h, transforms: transform.From(h), up: pack.V(0, -1), all: ecs.NewQuery2[Area, transform.Transform](w),
		areas: ecs.StoreOf[Area](w), bodies: ecs.StoreOf[Body](w), characters: ecs.StoreOf[Character](w),
	}
	for _, hook := range []pack.Hook[float64]{pack.FrameStart, pack.BeforeFixedUpdate, pack.BeforeUpdate, pack.AfterUpdate, pack.FrameEnd} {
		hook.On(h, func(float64) { a.fresh = false })
	}
	changed := func(e ecs.Entity) {
		if a.fresh || w.Depth() > 0 { // in a loop over entities, a query does not show the new ones
			a.added = append(a.added, e)
		}
	}
	a.areas.OnAdd(changed)
	a.bodies.OnAdd(changed)
	a.bodies.OnRemove(changed)
	a.areas.OnRemove(func(e ecs.Entity) {
		if i, ok := a.slotOf(e); ok {
			a.items[i].role = absent
		}
	})
	return a
}

func (a *arcade) slotOf(e ecs.Entity) (int32, bool) {
	area := a.areas.Get(e)
	if area == nil || int(area.slot) >= len(a.items) || a.items[area.slot].entity != e {
		return 0, false
	}
	return area.slot, true
}

// readAll copies every area, and files them.
func (a *arcade) readAll() {
	a.looks, a.tiles = pack.Get[pack.Looks](a.host), pack.Get[pack.SolidGrid](a.host)
	a.items, a.layers, a.fresh = a.items[:0], a.layers[:0], true
	exponents := 0
	for e, row := range a.all.All() {
		it := a.read(a.grow(row.A), e, row.A, row.B)
		_, exponent := math.Frexp(max(it.half.X, it.half.Y))
		exponents += exponent
	}
	// The geometric mean, which a few huge walls do not sway.
	size := math.Exp2(float64(exponents+3) / float64(len(a.items)+1))
	a.grid.fill(len(a.items), size, func(i int) bounds { return a.items[i].bounds() })
}

func (a *arcade) grow(area *Area) int32 {
	area.slot = int32(len(a.items))
	a.items, a.layers = append(a.items, item{}), append(a.layers, layers{})
	return area.slot
}

func (a *arcade) read(i int32, e ecs.Entity, area *Area, at *transform.Transform) *item {
	it := &a.items[i]
	*it = item{entity: e, parent: a.host.Parent(e), filtered: len(area.Ignore) > 0}
	a.layers[i] = layers{area.Layer, area.Ignore}
	if it.parent != 0 {
		world := a.transforms.World(e)
		at = &world
	}
	s, ok := area.shape(a.looks, e, at)
	if !ok {
		return it
	}
	if !finite(s.center) || !finite(s.half) || math.IsNaN(s.radius) {
		a.complain(e, "position or size")
		return it
	}
	it.shape, it.origin, it.role = s, s.center, sensor
	b := a.bodies.Get(e)
	if b == nil {
		return it
	}
	it.oneWay, it.passable, it.dropping, it.floor = b.OneWay, b.Passable, b.Drop, b.Floor
	it.bounce, it.friction, it.velocity, it.jammed = b.Bounce, b.Friction, b.Velocity, b.jammed
	switch b.Kind {
	case Static:
		it.role, it.velocity = static, pack.Vec{}
	case Kinematic:
		it.role = kinematic
	default:
		it.role, it.lightness, it.character = dynamic, 1/cmp.Or(b.Mass, 1), a.characters.Get(e) != nil
		it.pull, it.drag = b.pull(), b.Drag
	}
	return it
}

func (a *arcade) complain(e ecs.Entity, what string) {
	a.faults = append(a.faults, fmt.Errorf("%s: its %s is not a finite number", a.host.Describe(e), what))
}

// report waits until the work is done, because an error has listeners.
func (a *arcade) report() {
	faults := a.faults
	a.faults = nil
	for _, err := range faults {
		a.host.Report(err)
	}
}

// reread copies one entity as it is now, and returns its slot.
func (a *arcade) reread(e ecs.Entity) (int32, bool) {
	area, at := a.areas.Get(e), a.transforms.Of(e)
	if area == nil || at == nil {
		return 0, false
	}
	i, known := a.slotOf(e)
	if !known {
		i = a.grow(area)
	}
	a.grid.put(i, a.read(i, e, area, at).bounds())
	return i, true
}

// refresh makes the items good enough for a question between steps.
func (a *arcade) refresh() {
	if !a.fresh || len(a.items)+len(a.added) > len(a.grid.buckets) {
		a.readAll()
	}
	for _, e := range a.added {
		a.reread(e)
	}
	a.added = a.added[:0]
}

// write moves an item's transform to where the item is.
func (a *arcade) write(it *item) {
	moved := it.center.Sub(it.origin)
	if moved == (pack.Vec{}) {
		return
	}
	it.origin = it.center
	if it.parent != 0 {
		a.transforms.SetWorldPosition(it.entity, a.transforms.World(it.entity).Position.Add(moved))
	} else if t := a.transforms.Of(it.entity); t != nil {
		t.Position = t.Position.Add(moved)
	}
}

// notices reports whether two items can touch. j is a tile if it is negative.
func (a *arcade) notices(i, j int32) bool {
	it := &a.items[i]
	if j < 0 {
		return !it.filtered || !slices.Contains(a.layers[i].ignored, TileLayer)
	}
	other := &a.items[j]
	return i != j && other.role != absent && it.parent != other.entity && other.parent != it.entity &&
		(!it.filtered || !slices.Contains(a.layers[i].ignored, a.layers[j].own)) &&
		(!other.filtered || !slices.Contains(a.layers[j].ignored, a.layers[i].own))
}

// blocks reports whether two items that notice each other cannot overlap.
func blocks(it, other *item) bool {
	if it.role <= sensor || other.role <= sensor || it.role != dynamic && other.role != dynamic {
		return false
	}
	return (it.role != dynamic || !other.passable) && (other.role != dynamic || !it.passable)
}
