package physics

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// ObstacleSource is the resource through which another simulation, such as package rigid, puts its bodies in the way of this one's.
// A game has no need of it. An engine has at most one:
//
//	pack.Provide[physics.ObstacleSource](h, source)
//
// Dynamic bodies are blocked by its obstacles, stand on them, ride them and push them. Areas notice them, with the usual
// contacts, and rays hit them. Only StepObstacles may change an entity or call a game's listener. A source that is also a
// [pack.StaticBodies] has its outlines given out with this package's.
type ObstacleSource interface {
	// StepObstacles moves the obstacles, in each fixed step just before this package's bodies move. It appends the contacts
	// among them as a [Backend] does, and they are reported with the rest.
	StepObstacles(dt float64, gravity pack.Vec, contacts []Contact) []Contact
	// AppendObstacles appends the obstacles that may overlap or touch an area, in an order that is the same after a rewind.
	// Their Points need last only until the next call.
	AppendObstacles(into []Obstacle, area pack.Rect) []Obstacle
	// PushObstacle gives an obstacle an impulse at a point of the world: of a hit, or of one step of a body's weight.
	// That is in pixels a second times the unit of [Body.Mass]. It is called only in a step, and only if Mass is above 0.
	PushObstacle(obstacle Obstacle, point, impulse pack.Vec)
}

// Obstacle is one convex shape of a body that another package moves.
type Obstacle struct {
	Entity ecs.Entity // several obstacles may share one
	// Points are up to 16 corners in the world, either way round. Radius grows the shape all round, so one point makes
	// a circle and two make a capsule.
	Points []pack.Vec
	Radius float64

	Layer            string   // as in Area
	Ignore           []string // as in Area
	OneWay           bool     // as in Body
	Bounce, Friction float64  // as in Body

	Center   pack.Vec // of its body's mass, in the world
	Velocity pack.Vec // of Center, in pixels a second
	Spin     float64  // about Center, in degrees a second, clockwise
	Mass     float64  // of its body, in the unit of Body.Mass; 0 if nothing can push it
	Inertia  float64  // about Center, in that unit times square pixels; 0 if nothing can turn it
}

const radiansPerDegree = math.Pi / 180

// velocityAt returns the velocity of the obstacle's surface at a point.
func (o *Obstacle) velocityAt(point pack.Vec) pack.Vec {
	return o.Velocity.Add(turnedRight(point.Sub(o.Center)).Scale(o.Spin * radiansPerDegree))
}

// inverseMassAt returns the speed that a unit of impulse, in some direction, gives the obstacle's surface at a point.
func (o *Obstacle) inverseMassAt(point, direction pack.Vec) float64 {
	if o.Mass <= 0 {
		return 0
	}
	if o.Inertia <= 0 {
		return 1 / o.Mass
	}
	lever := point.Sub(o.Center).Cross(direction)
	return 1/o.Mass + lever*lever/o.Inertia
}

// isFinite reports whether the obstacle's motion and size are numbers.
func (o *Obstacle) isFinite() bool {
	return finite(o.Center.Add(o.Velocity)) && finite(pack.V(o.Spin+o.Radius+o.Bounce+o.Friction, o.Mass+o.Inertia))
}
