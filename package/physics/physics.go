package physics

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// Name is the package's name.
const Name = "jengine-physics"

// TileLayer is the layer of a tile map's solid cells.
const TileLayer = "tiles"

// defaultGravity pulls down the screen, in pixels a second, each second: Earth's, at 100 pixels to the metre.
const defaultGravity = 980

// Ray is a line to look along. It passes out of whatever it starts inside.
type Ray struct {
	From, To pack.Vec
	Layers   []string   // it hits only these, or any if there are none
	Skip     ecs.Entity // an entity that it never hits
	Areas    bool       // it also hits areas that have no body
}

// Hit is the first thing along a [Ray].
type Hit struct {
	Entity   ecs.Entity `doc:"For a tile, its map."`
	Point    pack.Vec   `doc:"In the world."`
	Normal   pack.Vec   `doc:"Points out of what was hit, with length 1."`
	Distance float64    `doc:"From the ray's start, in pixels."`
}

// Space is what can be asked of the shapes between steps.
type Space interface {
	// Move shifts an entity now. A dynamic body slides along what it meets, and keeps its velocity.
	// The contacts that it makes are reported with the next step's.
	Move(e ecs.Entity, delta pack.Vec)
	// Raycast returns the first thing along a ray. A one-way platform stops only a ray from above.
	Raycast(ray Ray) (Hit, bool)
	// Within returns the entities whose areas overlap a rectangle. An empty rectangle is a point.
	Within(area pack.Rect) []ecs.Entity
}

// World is the package's Go API, and the resource that a stand-in for the package provides.
type World interface {
	Space
	// Gravity returns the acceleration of a falling body, in pixels a second, each second.
	Gravity() pack.Vec
	// SetGravity changes gravity, from the next step on.
	SetGravity(gravity pack.Vec)
	// Contacts returns what the entity touched in the last step.
	Contacts(e ecs.Entity) []Contact
}

// Backend is a simulation of the entities that have an [Area]. So that it can be rewound, it gives its own state to
// [pack.Keep] and drops its caches on [pack.Restored], or else is a [StatefulBackend].
type Backend interface {
	Space
	// Step advances transforms and each [Body]. It appends a contact for each pair that met or is touching,
	// seen from either side. Of a pair that is appended twice, the first counts.
	Step(dt float64, gravity pack.Vec, contacts []Contact) []Contact
}

// Option sets up the package.
type Option func(*options)

// options is what the [Option]s set.
type options struct{ backend func(*pack.Host) Backend }

// WithBackend replaces the simulation. open runs once for each engine.
func WithBackend(open func(h *pack.Host) Backend) Option {
	return func(o *options) { o.backend = open }
}

// From returns the engine's physics, or nil if it has none.
func From(h *pack.Host) World { return pack.Get[World](h) }

// New returns the package.
func New(opts ...Option) pack.Package {
	o := options{backend: newArcade}
	for _, opt := range opts {
		opt(&o)
	}
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Areas, bodies, contacts, raycasts and a character controller.",
		Dependencies: []string{transform.Name},
	}, o.install)
}

// system is the package's [World]. To a backend it adds all that any backend needs: the components, gravity,
// the contact hooks and the script commands.
type system struct {
	Backend
	contactTracker
	host    *pack.Host
	gravity pack.Vec

	refusedArea ecs.Entity // whose area was the last to be added, if that was refused; it only chooses an error's words
}

func (s *system) Gravity() pack.Vec           { return s.gravity }
func (s *system) SetGravity(gravity pack.Vec) { s.gravity = gravity }

func (o options) install(h *pack.Host) error {
	s := &system{host: h, gravity: pack.V(0, defaultGravity), contactTracker: newContactTracker(h)}
	if err := pack.Setting(h, "gravity", &s.gravity); err != nil {
		return err
	}
	pack.Keep(h, "gravity", &s.gravity)
	s.keepContacts()
	s.installAreas()
	s.installBodies()
	characters := s.installCharacters()
	s.Backend = o.backend(h)
	if stateful, ok := s.Backend.(StatefulBackend); ok {
		keepBackendState(h, stateful)
	}
	var contacts []Contact
	pack.AfterFixedUpdate.On(h, func(dt float64) {
		contacts = contacts[:0]
		if source := pack.Get[ObstacleSource](h); source != nil {
			contacts = source.StepObstacles(dt, s.gravity, contacts)
		}
		characters.beforeStep(dt)
		contacts = s.Step(dt, s.gravity, contacts)
		characters.afterStep()
		s.emitContacts(contacts)
	})
	s.installOutlines()
	s.registerCommands()
	pack.Provide[World](h, s)
	return nil
}
