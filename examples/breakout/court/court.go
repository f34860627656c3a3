// Package court is breakout's paddle and ball, written as any jengine package is. It moves them and says what
// they hit. What a hit is worth is left to the rules.
package court

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script"
)

// The inner edges of the walls, in pixels. There is no wall at the bottom: a ball that passes it is lost.
const (
	left   = 104.0
	right  = 536.0
	top    = 16.0
	bottom = 368.0
)

// Paddle slides its entity's rectangle between the walls.
type Paddle struct {
	Speed float64 `doc:"Pixels a second."`
	Steer float64 `doc:"From -1, left, to 1."`
}

// Ball bounces its entity's circle off the walls, the paddle and all that is tagged "brick".
// With no velocity it rides on the paddle.
type Ball struct {
	Velocity pack.Vec
}

// Event is something that the ball did: "wall", "paddle", "brick" or "lost".
type Event struct {
	Kind  string
	Brick ecs.Entity `json:"brick,omitempty"`
}

// state is what scripts read, as the bag "Court".
type state struct {
	Events pack.Events[Event]
}

// court is the package's state in one engine.
type court struct {
	state
	host       *pack.Host
	transforms *transform.System
	paddles    *ecs.Query3[Paddle, transform.Transform, render.Rect]
	balls      *ecs.Query3[Ball, transform.Transform, render.Circle]
}

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: "court", Version: "1.0.0", Description: "A paddle and a ball.",
		Dependencies: []string{transform.Name, render.Name},
	}, install)
}

// install adds the components, the bag, the fixed step and the script commands to one engine.
func install(h *pack.Host) error {
	c := &court{
		host:       h,
		transforms: transform.From(h),
		paddles:    ecs.NewQuery3[Paddle, transform.Transform, render.Rect](h.World()),
		balls:      ecs.NewQuery3[Ball, transform.Transform, render.Circle](h.World()),
	}
	pack.Register(h, pack.Component[Paddle]{Key: "paddle", Default: Paddle{Speed: 380}, Requires: []string{"rect"}})
	balls := pack.Register(h, pack.Component[Ball]{Key: "ball", Requires: []string{"circle"}})
	pack.RegisterBag(h, pack.Bag[state]{Name: "Court", Read: func(e ecs.Entity) *state {
		if balls.Get(e) == nil {
			return nil // only a ball has the bag
		}
		return &c.state
	}})
	pack.Keep(h, "state", &c.state) // it is in no component, so a rewind would not know of it otherwise
	pack.AfterFixedUpdate.On(h, c.step)

	// These share the prefix "court_", so scripts call them as Court.steer and Court.serve.
	commands := h.Commands()
	script.Command2(commands, "court_steer(paddle, way)", "Steers a paddle, from -1 to 1.", c.steer)
	script.Command2(commands, "court_serve(ball, speed)", "Sends a ball upward. A speed of 0 puts it back on the paddle.", c.serve)
	return nil
}

// steer sets the direction in which a paddle moves, until it is steered again.
func (c *court) steer(e ecs.Entity, direction float64) error {
	paddle, err := pack.Need[Paddle](c.host, e)
	if err != nil {
		return err
	}
	paddle.Steer = min(max(direction, -1), 1)
	return nil
}

// serve sends a ball up and to the right, at a random angle of 20 to 35 degrees from straight up.
func (c *court) serve(e ecs.Entity, speed float64) error {
	ball, err := pack.Need[Ball](c.host, e)
	if err != nil {
		return err
	}
	angle := 20 + 15*c.host.Rand().Float64()
	ball.Velocity = pack.V(0, -speed).Rotate(angle)
	return nil
}
