package solver

const (
	// sleepSpeed is the speed of its fastest point, in pixels a second, under which a body is at rest.
	sleepSpeed = 2
	// sleepTime is for how many seconds all of an island must be at rest to fall asleep.
	sleepTime = 0.5
)

// island is a body's place in a set of dynamic bodies that contacts and joints link, and that sleep and wake together.
// The sets are found afresh in each step, by union-find.
type island struct {
	parent    *Body // nil for the body that stands for the set
	disturbed bool  // something that is not in the set has stirred this body
	restless  bool  // some body of the set is awake, or has not rested long enough
}

func (b *Body) root() *Body {
	for b.parent != nil {
		if b.parent.parent != nil { // halve the path for the next search
			b.parent = b.parent.parent
		}
		b = b.parent
	}
	return b
}

func unite(a, b *Body) {
	if a.kind != Dynamic || b.kind != Dynamic {
		return
	}
	rootA, rootB := a.root(), b.root()
	if rootA != rootB {
		rootB.parent = rootA
	}
}

// disturbBy takes note of a contact that is not an old one between two bodies at rest.
func (b *Body) disturbBy(other *Body) {
	if b.Asleep || other.kind == Kinematic && other.isMoving() {
		b.disturbed = true
	}
}

// Wake has a body move again, for at least as long as it takes to fall asleep. Its island follows in the next step.
func (b *Body) Wake() { b.Asleep, b.Rest = false, 0 }

// wakeIslands finds the islands, and wakes all of each that has a body awake.
func (w *World) wakeIslands() {
	for _, b := range w.bodies {
		if b.disturbed {
			b.Wake()
		}
		b.island = island{}
	}
	for i := range w.touches {
		if !w.Contacts[i].Sensor {
			unite(w.touches[i].a.body, w.touches[i].b.body)
		}
	}
	for i := range w.Joints {
		unite(w.Joints[i].A, w.Joints[i].B)
	}
	for _, b := range w.bodies {
		if !b.Asleep {
			b.root().restless = true
		}
	}
	for _, b := range w.bodies {
		b.Asleep = b.Asleep && !b.root().restless
	}
}

// sleepIslands stops each island whose bodies have all been at rest for long enough.
func (w *World) sleepIslands() {
	for _, b := range w.moving {
		b.restless = false
	}
	for _, b := range w.moving {
		if b.Rest < sleepTime || b.kind != Dynamic {
			b.root().restless = true
		}
	}
	for _, b := range w.moving {
		if !b.root().restless {
			b.Asleep, b.Velocity, b.Spin = true, Vec{}, 0
		}
	}
}
