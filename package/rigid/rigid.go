package rigid

import (
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/rigid/internal/solver"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Name is the package's name.
const Name = "jengine-rigid"

const (
	defaultSubsteps = 4
	maxSubsteps     = 64
)

// System is the package's Go API.
type System struct {
	host       *pack.Host
	transforms *transform.System
	bodies     *ecs.Store[Body]
	colliders  *ecs.Store[Collider]
	joints     *ecs.Store[Joint]

	world   *solver.World
	ground  *solver.Body // what a joint with one body holds it to
	terrain *terrain
	down    pack.Vec // the direction of gravity in this step
	mirror

	withJoints  *ecs.Query1[Joint]
	readJoints  func(dt float64)
	jointOwners []ecs.Entity // one for each of world.Joints
	ended       []Break      // joints that are over, in this step
	nested      []nestedBody
	errors      []error // wait to be reported, since a listener for them may change any entity
	queryMemory
}

// From returns the engine's rigid bodies, or nil if it has none.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Rigid bodies that tumble and stack, and the joints between them.",
		Dependencies: []string{transform.Name, physics.Name}, Optional: []string{tilemap.Name},
	}, install)
}

func install(h *pack.Host) error {
	substeps := defaultSubsteps
	if err := pack.Setting(h, "rigid_substeps", &substeps); err != nil {
		return err
	}
	if substeps < 1 || substeps > maxSubsteps {
		return plaindata.At("settings", plaindata.At("rigid_substeps", fmt.Errorf("it must be from 1 to %d, not %d", maxSubsteps, substeps)))
	}
	s := &System{host: h, transforms: transform.From(h), world: solver.NewWorld(substeps)}
	s.ground = s.world.AddBody(0)
	s.terrain = newTerrain(h, s.world)
	pack.Keep(h, "contacts", &s.world.Contacts) // all other state is in the components
	s.installBodies()
	s.installColliders()
	s.installJoints()
	s.installMirror()
	s.registerCommands()
	pack.DebugDraw.On(h, s.drawOverlay)
	pack.Provide[physics.ObstacleSource](h, obstacles{s})
	pack.Provide(h, s)
	return nil
}

// queueError has an error about an entity's component reported when the step or the query is over.
func (s *System) queueError(e ecs.Entity, key string, err error) {
	s.errors = append(s.errors, fmt.Errorf("%s: component %q: %w", s.host.Describe(e), key, err))
}

func (s *System) reportErrors() {
	errors := s.errors
	s.errors = nil
	for _, err := range errors {
		s.host.Report(err)
	}
}
