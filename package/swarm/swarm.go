package swarm

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/swarm/route"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

// Name is the package's name.
const Name = "jengine-swarm"

// System is the package's Go API. Where a method takes a grid, that is an entity with a tile map or a [NavGrid], or zero for
// the scene's.
type System struct {
	host       *pack.Host
	transforms *transform.System
	agents     *roster[Agent]
	terrains   *terrains
	fields     *fields
	finder     *finder
	pathCells  []route.Cell // kept between searches only to reuse its memory
}

// From returns the engine's swarm system, or nil if it has none.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Shortest paths, flow fields, and agents by the thousand.",
		Dependencies: []string{transform.Name}, Optional: []string{tilemap.Name, physics.Name},
	}, install)
}

func install(h *pack.Host) error {
	s := &System{host: h, transforms: transform.From(h)}
	s.terrains = installTerrains(h)
	warnings := installWarnings(s)
	s.fields = installFields(h, s.terrains, warnings.noteChanged)
	s.agents = installAgents(h, warnings.noteChanged)
	s.finder = installFinder(h, s.agents)
	stepper := newStepper(s)
	// Physics steps after this hook, so a body moves at once at the velocity that its agent gives it.
	pack.FixedUpdate.On(h, stepper.step)
	pack.DebugDraw.On(h, s.drawOverlay)
	s.registerCommands()
	pack.Provide(h, s)
	return nil
}
