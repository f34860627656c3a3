package pack

import (
	"log/slog"
	"math/rand/v2"
	"reflect"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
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
	output     *scriptOutput
	clock      *clock
	syncTest   *syncTest
	reporter   *reporter
	listeners  *listeners
	kept       *kept
	posted     *mailbox
	loads      *loads
	async      *asyncCalls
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

	versionSetting string

	packages  []Meta
	resources map[reflect.Type]resource

	installing         bool
	registrationErrors []error // made while installing

	framesRun     int
	cleanupsAdded int

	warnedOfConsole bool // that a recording will lack its lines

	quit            bool // whatever runs the frames should stop
	closeAfterFrame bool
	closed          bool
}

// newEngine makes the parts, and connects them.
func newEngine(config Config) *engine {
	// What is wrong with a hook is among the registry's errors.
	conversions := &codec.Codec{}
	_ = conversions.AddHooks(config.DecodeHooks)

	e := &engine{
		world:      ecs.NewWorld(),
		registry:   script.NewRegistryWith(script.WithDecodeHooks(config.DecodeHooks...)),
		dice:       newDice(config.Seed, ""),
		kept:       &kept{},
		log:        &logTail{},
		output:     &scriptOutput{to: config.Output},
		clock:      newClock(),
		posted:     &mailbox{},
		async:      newAsyncCalls(),
		resources:  map[reflect.Type]resource{},
		installing: true,
	}
	config.Logger = slog.New(tailHandler{config.Logger.Handler(), e.log})
	e.config = config
	e.rand = rand.New(e.dice)

	e.syncTest = &syncTest{logger: config.Logger}
	e.reporter = newReporter(config.Logger, e.world, e.syncTest, func(err error) { emitHook(e.listeners, Failed, 0, err) })
	e.listeners = newListeners(e.world, e.reporter)
	e.loads = newLoads(e.reporter)
	e.settings = newSettings(config.Settings, config.LocateSetting, conversions, config.Logger)
	e.tables = newTables(config.Assets)
	e.entities = newEntities(e.world)
	e.components = newComponents(e.entities, conversions, config.Logger)
	e.bags = newBags(e.world, e.entities, conversions, config.Logger)
	e.builder = newBuilder(e.world, e.reporter, e.listeners, e.entities, e.components, e.bags)
	e.prefabs = newPrefabs(config.Assets, e.components, e.bags)
	e.scenes = newScenes(e.world, config, e.clock, e.reporter, e.listeners, e.entities, e.builder, e.prefabs)
	e.programs = newPrograms(config.Assets, config.Logger)
	e.scripts = newScripts(e.world, config.Logger, e.reporter, e.listeners, e.entities, e.programs)

	// What happens when an entity is destroyed, in order. Its components' OnRemove callbacks follow.
	e.world.OnDestroy(func(dying ecs.Entity) { emitHook(e.listeners, ObjectDestroy, dying, dying) })
	e.world.OnDestroy(e.scripts.endForGood)
	e.world.OnDestroy(e.entities.destroyChildren)
	e.world.OnDestroy(e.listeners.endEntityScope)
	e.world.OnDestroy(e.scripts.removePluginComponents)
	e.world.OnDestroy(e.entities.unlist)
	return e
}

// packageHandle returns the handle that a package is given to install itself with.
func (e *engine) packageHandle(name string) *Host {
	return &Host{engine: e, owner: owner{e.listeners.engineScope(), "package " + name}, pkg: name}
}
