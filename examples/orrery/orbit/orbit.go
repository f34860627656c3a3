// Package orbit moves entities in circles around their parents.
//
// Give an entity the component "orbit". Scripts turn it round with Orbit.reverse, and Go hears of each
// finished circle through [Lapped].
package orbit

import (
	"errors"
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script"
)

// Name is the package's name.
const Name = "orbit"

// Orbit keeps an entity on a circle around its parent.
type Orbit struct {
	Radius float64
	Speed  float64 `doc:"Degrees a second, clockwise."`
	Angle  float64 `doc:"Where it is now, in degrees from the right."`
}

// Status is what scripts can read of an orbit.
type Status struct {
	Laps int `doc:"How often it has passed angle 0."`
}

// Lapped carries an entity that has just passed angle 0.
var Lapped = pack.NewHook[ecs.Entity]("orbit.Lapped")

// System is the package's Go API.
type System struct {
	host     *pack.Host
	orbiting *ecs.Query3[Orbit, Status, transform.Transform]
}

// From returns the engine's orbits, or nil if it has none.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name:         Name,
		Version:      "1.0.0",
		Description:  "Moves entities in circles.",
		Engine:       "0.1.0",
		Dependencies: []string{transform.Name},
	}, install)
}

// install adds the package to one engine: its Go API, component, system, script calls and editor controls.
func install(h *pack.Host) error {
	s := &System{host: h, orbiting: ecs.NewQuery3[Orbit, Status, transform.Transform](h.World())}
	pack.Provide(h, s)

	pack.Register(h, pack.Component[Orbit]{
		Key:      "orbit",
		Doc:      "Keeps the entity on a circle around its parent.",
		Default:  Orbit{Radius: 50, Speed: 45},
		Requires: []string{"transform"},
		OnAdd: func(e ecs.Entity, o *Orbit) error {
			if o.Radius < 0 {
				return errors.New("the radius cannot be negative")
			}
			ecs.Set(h.World(), e, Status{})
			return nil
		},
		OnRemove: func(e ecs.Entity, _ *Orbit) { ecs.Remove[Status](h.World(), e) },
	})
	h.System("circle", pack.PhasePhysics, 0, s.move)

	commands := h.Commands().Namespace("Orbit", "orbit_")
	script.Command1(commands, "reverse(e)", "Sends an entity the other way round.", s.Reverse)
	pack.RegisterBag(h, pack.Bag[Status]{Name: "Orbit", Doc: "How far an entity has come."})

	s.extendEditor(h.Editor())
	return nil
}

// move advances every orbit by dt seconds, and counts a lap for each that passes angle 0.
func (s *System) move(dt float64) {
	for e, row := range s.orbiting.All() {
		orbit, status, position := row.A, row.B, &row.C.Position
		orbit.Angle += orbit.Speed * dt
		turns := math.Floor(orbit.Angle / 360)
		orbit.Angle -= 360 * turns
		*position = pack.V(orbit.Radius, 0).Rotate(orbit.Angle)
		if turns != 0 {
			status.Laps++
			Lapped.EmitTo(s.host, e, e)
		}
	}
}

// Reverse sends an entity the other way round.
func (s *System) Reverse(e ecs.Entity) error {
	orbit, err := pack.Need[Orbit](s.host, e)
	if err != nil {
		return err
	}
	orbit.Speed = -orbit.Speed
	return nil
}
