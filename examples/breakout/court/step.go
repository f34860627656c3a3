package court

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

const (
	maxBounceAngle = 62.0  // degrees from straight up, for a ball that hits the very end of the paddle
	speedUp        = 1.015 // multiplies the ball's speed each time that the paddle hits it
	topSpeed       = 460.0 // pixels a second
	substeps       = 4     // so that the fastest ball moves under half its width at a time, and passes through nothing
)

// step moves the paddle, and then each ball, by one fixed step.
func (c *court) step(dt float64) {
	paddle := c.movePaddle(dt)
	for e, row := range c.balls.All() {
		ball := movingBall{position: &row.B.Position, velocity: &row.A.Velocity, radius: row.C.Radius}
		if *ball.velocity == (pack.Vec{}) {
			ball.restOn(paddle)
			continue
		}
		c.moveBall(ball, paddle, dt)
		if ball.position.Y-ball.radius > bottom {
			*ball.velocity = pack.Vec{}
			ball.restOn(paddle)
			c.transforms.Snap(e) // or it would be drawn sliding back to the paddle
			c.Events.Raise(c.host, Event{Kind: "lost"})
		}
	}
}

// movePaddle slides the paddle between the walls, and returns where it ends up.
func (c *court) movePaddle(dt float64) (bounds pack.Rect) {
	for _, row := range c.paddles.All() {
		paddle, position, size := row.A, &row.B.Position, row.C.Size
		halfWidth := size.X / 2
		position.X += paddle.Steer * paddle.Speed * dt
		position.X = min(max(position.X, left+halfWidth), right-halfWidth)
		bounds = pack.RectAround(*position, size)
	}
	return bounds
}

// movingBall points into the components of one ball, for the length of a step.
type movingBall struct {
	position, velocity *pack.Vec
	radius             float64
}

// bounds returns the square around the ball, which stands in for it in collisions.
func (b movingBall) bounds() pack.Rect {
	return pack.RectAround(*b.position, pack.V(2*b.radius, 2*b.radius))
}

// restOn puts the ball on top of the paddle, in the middle.
func (b movingBall) restOn(paddle pack.Rect) {
	*b.position = pack.V(paddle.Center().X, paddle.Y-b.radius)
}

// moveBall moves a ball that is in play, and bounces it off the walls, the bricks and the paddle.
func (c *court) moveBall(ball movingBall, paddle pack.Rect, dt float64) {
	bricks := c.host.Tagged("brick")
	for range substeps {
		// One axis at a time, so that it is plain which way to bounce.
		c.moveOnAxis(ball, &ball.position.X, &ball.velocity.X, dt/substeps, bricks)
		c.moveOnAxis(ball, &ball.position.Y, &ball.velocity.Y, dt/substeps, bricks)

		falling := ball.velocity.Y > 0
		pastPaddle := ball.position.Y >= paddle.Max().Y
		if falling && !pastPaddle && ball.bounds().Overlaps(paddle) {
			ball.bounceOff(paddle)
			c.Events.Raise(c.host, Event{Kind: "paddle"})
		}
	}
}

// bounceOff sends the ball back up, a little faster. The player aims it by where on the paddle it lands.
func (b movingBall) bounceOff(paddle pack.Rect) {
	offCenter := (b.position.X - paddle.Center().X) / (paddle.W/2 + b.radius) // from -1 to 1
	speed := min(b.velocity.Len()*speedUp, topSpeed)
	*b.velocity = pack.V(0, -speed).Rotate(offCenter * maxBounceAngle)
}

// moveOnAxis moves the ball along one axis, or turns it back if that would put it inside something.
// coordinate and speed point to that axis of the ball's position and velocity.
func (c *court) moveOnAxis(ball movingBall, coordinate, speed *float64, dt float64, bricks []ecs.Entity) {
	before := *coordinate
	*coordinate += *speed * dt
	if hit, blocked := c.findHit(ball.bounds(), bricks); blocked {
		*coordinate = before
		*speed = -*speed
		c.Events.Raise(c.host, hit)
	}
}

// findHit returns the event for the wall or the first brick that a ball overlaps, and false if there is none.
func (c *court) findHit(ball pack.Rect, bricks []ecs.Entity) (Event, bool) {
	if ball.X < left || ball.Max().X > right || ball.Y < top {
		return Event{Kind: "wall"}, true
	}
	for _, brick := range bricks {
		shape := ecs.Get[render.Rect](c.host.World(), brick)
		if shape == nil {
			continue
		}
		center := c.transforms.World(brick).Position
		if ball.Overlaps(pack.RectAround(center, shape.Size)) {
			return Event{Kind: "brick", Brick: brick}, true
		}
	}
	return Event{}, false
}
