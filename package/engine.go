package pack

import (
	"log/slog"
	"math/rand/v2"
	"reflect"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/script"
)

// engine is what all the handles of one game share. It is made of parts. Each part is a type that alone touches its
// own fields, and that holds the parts which it needs, all of which stand above it in this list. [Host] delegates to them.
type engine struct {
	config   Config
	world    *ecs.World
	registry *script.Registry
	dice     *rand.PCG
	rand     *rand.Rand // draws from dice

	log        *logTail
	clock      *clock
	syncTest   *syncTest
	reporter   *reporter
	listeners  *listeners
	kept       *kept
	posted     *mailbox
	loads      *loads
	settings   *settings
	tables     *tables
	entities   *entities
	components *components
	bags       *bags
	builder    *builder
	prefabs    *prefabs
	scenes     *scenes
	programs   *programs
	scripts    *scripts

	packages  []Meta
	resources map[reflect.Type]resource

	installing         bool
	registrationErrors []error // made while installing

	framesRun     int
	cleanupsAdded int

	quit            bool // whatever runs the frames should stop
	closeAfterFrame bool
	closed          bool
}

// newEngine makes the parts, and connects them.
func newEngine(config Config) *engine {
	e := &engine{
		world:      ecs.NewWorld(),
		registry:   script.NewRegistry(),
		dice:       newDice(config.Seed, ""),
		kept:       &kept{},
		log:        &logTail{},
		clock:      newClock(),
		posted:     &mailbox{},
		resources:  map[reflect.Type]resource{},
		installing: true,
	}
	config.Logger = slog.New(tailHandler{config.Logger.Handler(), e.log})
	e.config = config
	e.rand = rand.New(e.dice)

	e.syncTest = &syncTest{logger: config.Logger}
	e.reporter = newReporter(config.Logger, e.world, e.syncTest, func(err error) { Failed.emit(e.listeners, err) })
	e.listeners = newListeners(e.world, e.reporter)
	e.loads = newLoads(e.reporter)
	e.settings = newSettings(config.Settings, config.LocateSetting, config.Logger)
	e.tables = newTables(config.Assets)
	e.entities = newEntities(e.world)
	e.components = newComponents(e.entities, config.Logger)
	e.bags = newBags(e.world, e.entities, config.Logger)
	e.builder = newBuilder(e.world, e.reporter, e.listeners, e.entities, e.components, e.bags)
	e.prefabs = newPrefabs(config.Assets, e.components, e.bags)
	e.scenes = newScenes(e.world, config.Assets, e.reporter, e.listeners, e.entities, e.builder, e.prefabs)
	e.programs = newPrograms(config.Assets, config.Logger)
	e.scripts = newScripts(e.world, config.Logger, e.reporter, e.entities, e.programs)

	// What happens when an entity is destroyed, in order. Its components' OnRemove callbacks follow.
	e.world.OnDestroy(func(dying ecs.Entity) { ObjectDestroy.emitTo(e.listeners, dying, dying) })
	e.world.OnDestroy(e.scripts.end)
	e.world.OnDestroy(e.entities.destroyChildren)
	e.world.OnDestroy(e.listeners.endEntityScope)
	e.world.OnDestroy(e.entities.unlist)
	return e
}

// packageHandle returns the handle that a package is given to install itself with.
func (e *engine) packageHandle(name string) *Host {
	return &Host{engine: e, owner: owner{e.listeners.engineScope(), "package " + name}, pkg: name}
}
