package court

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

const (
	steepest = 62.0  // degrees from upright, off the paddle's very end
	speedUp  = 1.015 // at each return
	topSpeed = 460.0
	substeps = 4 // so that the fastest ball moves under half its width at a time
)

func (c *court) step(dt float64) {
	var paddle pack.Rect
	for _, row := range c.paddles.All() {
		at, half := &row.B.Position, row.C.Size.X/2
		at.X = min(max(at.X+row.A.Steer*row.A.Speed*dt, left+half), right-half)
		paddle = pack.RectAround(*at, row.C.Size)
	}
	for e, row := range c.balls.All() {
		at, velocity, radius := &row.B.Position, &row.A.Velocity, row.C.Radius
		if *velocity == (pack.Vec{}) {
			*at = pack.V(paddle.Center().X, paddle.Y-radius)
			continue
		}
		bricks := c.host.Tagged("brick")
		for range substeps {
			// One axis at a time, so that it is plain which way to bounce.
			c.slide(at, &at.X, &velocity.X, dt/substeps, radius, bricks)
			c.slide(at, &at.Y, &velocity.Y, dt/substeps, radius, bricks)
			if velocity.Y > 0 && at.Y < paddle.Max().Y && square(*at, radius).Overlaps(paddle) {
				off := (at.X - paddle.Center().X) / (paddle.W/2 + radius)
				*velocity = pack.V(0, -min(velocity.Len()*speedUp, topSpeed)).Rotate(off * steepest)
				c.Events.Raise(c.host, Event{Kind: "paddle"})
			}
		}
		if at.Y-radius > bottom {
			*velocity, *at = pack.Vec{}, pack.V(paddle.Center().X, paddle.Y-radius)
			c.transforms.Snap(e)
			c.Events.Raise(c.host, Event{Kind: "lost"})
		}
	}
}

func square(center pack.Vec, radius float64) pack.Rect {
	return pack.RectAround(center, pack.V(2*radius, 2*radius))
}

// slide moves the ball along one axis, or turns it back if that would put it inside something.
func (c *court) slide(at *pack.Vec, along, speed *float64, dt, radius float64, bricks []ecs.Entity) {
	from := *along
	*along += *speed * dt
	if hit, blocked := c.obstacle(square(*at, radius), bricks); blocked {
		*along, *speed = from, -*speed
		c.Events.Raise(c.host, hit)
	}
}

func (c *court) obstacle(ball pack.Rect, bricks []ecs.Entity) (Event, bool) {
	if ball.X < left || ball.Max().X > right || ball.Y < top {
		return Event{Kind: "wall"}, true
	}
	for _, e := range bricks {
		if shape := ecs.Get[render.Rect](c.host.World(), e); shape != nil && ball.Overlaps(pack.RectAround(c.transforms.World(e).Position, shape.Size)) {
			return Event{Kind: "brick", Brick: e}, true
		}
	}
	return Event{}, false
}
