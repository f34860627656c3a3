package pack

import (
	"errors"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
)

const (
	maxSpawnDepth   = 64 // of spawns made by the callbacks of other spawns
	maxListedErrors = 20 // for one scene or prefab; the rest are only counted
)

// builder makes entities and adds components in two stages. First everything of one build is put in the world, with no
// callback. Then the callbacks run, so that none sees an entity half made, or misses one that is made with it.
// Its methods for replacing a component are in builder_replace.go, those for blueprints in blueprint.go, and those for
// reloads in prefabs_reload.go, prefabs_follow.go and builder_retry.go.
type builder struct {
	world      *ecs.World
	reporter   *reporter
	listeners  *listeners
	entities   *entities
	components *components
	bags       *bags

	current  *build // the one that is in its first stage, or nil
	depth    int    // of builds begun by the callbacks of other builds
	resuming bool   // a save is being loaded

	forReloads
}

// build is one call of Spawn or Add, or the entering of one scene file.
type build struct {
	made     []ecs.Entity
	locators map[ecs.Entity]locator // for those that came from a file
	added    []addedComponent
	replaced []replacedComponent
	leftOff  []leftOff
	errs     []error

	allOrNothing bool // an error destroys all that was made
}

// locator starts an error with the file and line of an entity.
type locator func(error) error

type addedComponent struct {
	entity    ecs.Entity
	component *componentType
}

func newBuilder(world *ecs.World, r *reporter, ls *listeners, es *entities, cs *components, bs *bags) *builder {
	return &builder{world: world, reporter: r, listeners: ls, entities: es, components: cs, bags: bs}
}

// spawn makes the entity of a blueprint, and lets addParts add to it. On an error nothing of it is left.
func (b *builder) spawn(plan *blueprint, addParts func(ecs.Entity)) (ecs.Entity, error) {
	if b.resuming {
		return 0, errors.New("nothing can be spawned while a save is loaded, since it has the entities: check Host.Resuming first")
	}
	var e ecs.Entity
	err := b.run(func() {
		b.current.allOrNothing = true
		e = b.instantiate(plan, 0)
		addParts(e)
	})
	if err != nil {
		return 0, err
	}
	return e, nil
}

// resume is the build of a save. between runs after its first stage, and before any callback. Nothing is announced.
func (b *builder) resume(assemble, between func()) error {
	b.forReloads = forReloads{} // the save's entities may have the same ids
	b.resuming = true
	defer func() { b.resuming = false }()
	return b.run(func() {
		assemble()
		job := b.current
		b.current = nil
		defer func() { b.current = job }()
		between()
	})
}

func (b *builder) isResuming() bool { return b.resuming }

// run is one build: assemble is its first stage.
func (b *builder) run(assemble func()) error {
	refuseInParallel(b.world)
	if b.depth >= maxSpawnDepth {
		return fmt.Errorf("entities spawn each other more than %d deep", maxSpawnDepth)
	}
	outer := b.current
	b.depth++
	defer func() {
		b.current = outer
		b.depth--
	}()

	job := &build{}
	b.current = job
	b.fail(b.reporter.catch(func() error {
		assemble()
		return nil
	}))
	b.current = nil

	b.runOnAdd(job)
	if len(job.errs) > 0 {
		b.undo(job)
	}
	if !b.resuming {
		b.announce(job)
	}
	return job.err()
}

func (b *builder) runOnAdd(job *build) {
	for _, added := range job.added {
		err := b.components.finishAdding(added.entity, added.component)
		if err == nil {
			continue
		}
		job.leftOff = append(job.leftOff, leftOff{entity: added.entity, component: added.component, reason: err.Error()})
		locate := job.locators[added.entity]
		if locate != nil && len(job.errs) < maxListedErrors { // finding a line is slow, so only for those that are shown
			err = locate(err)
		}
		job.errs = append(job.errs, err)
	}
}

// undo takes back what it can of a build that has errors, before anyone hears of its entities.
func (b *builder) undo(job *build) {
	putBack(job.replaced)
	if job.allOrNothing {
		for _, e := range job.made {
			b.world.Destroy(e)
		}
	}
}

func (b *builder) announce(job *build) {
	for _, e := range job.made {
		if b.world.Alive(e) {
			emitHook(b.listeners, ObjectAdd, e, e)
		}
	}
	for _, added := range job.added {
		if added.component.afterSpawn != nil {
			added.component.afterSpawn(added.entity)
		}
	}
}

// newEntity makes an empty entity as a part of the current build. locate may be nil.
func (b *builder) newEntity(locate locator) ecs.Entity {
	e := b.world.Spawn()
	job := b.current
	if job == nil { // a Part's AddTo was called directly
		return e
	}
	job.made = append(job.made, e)
	if locate != nil {
		if job.locators == nil {
			job.locators = map[ecs.Entity]locator{}
		}
		job.locators[e] = locate
	}
	return e
}

// noteAdded schedules the OnAdd of a component that has just been put on an entity.
func (b *builder) noteAdded(e ecs.Entity, t *componentType) {
	t.awaitingAdd[e] = true
	note := func() { b.current.added = append(b.current.added, addedComponent{e, t}) }
	if b.current != nil {
		note()
		return
	}
	// It was set straight on the world, so it is a build of its own.
	b.reporter.report(b.run(note))
}

// fail makes an error the current build's, or reports it if there is none. A nil error is ignored.
func (b *builder) fail(err error) {
	if err != nil && b.current != nil {
		b.current.errs = append(b.current.errs, err)
	} else {
		b.reporter.report(err)
	}
}

func (b *builder) isBuilding() bool { return b.depth > 0 }

// atDepth runs fn as if that many builds were under way. At maxSpawnDepth it can spawn nothing.
func (b *builder) atDepth(depth int, fn func()) {
	before := b.depth
	defer func() { b.depth = before }()
	b.depth = depth
	fn()
}

func (job *build) err() error {
	if more := len(job.errs) - maxListedErrors; more > 0 {
		return errors.Join(append(job.errs[:maxListedErrors], fmt.Errorf("and %d more", more))...)
	}
	return errors.Join(job.errs...)
}
