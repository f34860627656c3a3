package particles

import (
	"cmp"
	"math"
	"math/rand/v2"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
)

type particle struct {
	at, velocity   pack.Vec
	age, life      float64
	size           float64
	rotation, spin float64
}

// cloud is the living particles of one emitter or burst. An empty one is used again, with its memory.
type cloud struct {
	effect    Effect
	image     *assets.Image
	imageAt   int // the library's version when image was looked up
	z         float64
	screen    bool
	held      bool // an emitter has added to it, or kept it, in this update
	particles []particle
}

// emit adds a particle at a point, with the effect turned by some degrees.
func (c *cloud) emit(random *rand.Rand, at pack.Vec, turn float64) {
	fx := &c.effect
	centred := func() float64 { return random.Float64() - 0.5 }
	share := func() float64 { return 1 - fx.Variance*random.Float64() }
	size := 4.0
	if c.image != nil {
		size = c.image.Size.X
	}
	p := particle{
		at:       at.Add(pack.V(centred(), centred()).Mul(fx.Area).Rotate(turn)),
		velocity: pack.V(fx.Speed*share(), 0).Rotate(turn + fx.Angle + fx.Spread*centred()),
		life:     fx.Life * share(),
		size:     cmp.Or(fx.Size, size) * share(),
	}
	if fx.Spin != 0 {
		p.rotation, p.spin = 360*random.Float64(), math.Copysign(fx.Spin*share(), centred())
	}
	c.particles = append(c.particles, p)
}

// advance moves the particles and drops the dead. The rest keep their order, so none jumps in front.
func (c *cloud) advance(dt float64) {
	kept, pull := math.Exp(-c.effect.Drag*dt), c.effect.Gravity.Scale(dt)
	living := c.particles[:0]
	for _, p := range c.particles {
		if p.age += dt; p.age+1e-9 < p.life {
			velocity := p.velocity.Scale(kept).Add(pull)
			p.at, p.velocity = p.at.Add(p.velocity.Add(velocity).Scale(dt/2)), velocity
			p.rotation += p.spin * dt
			living = append(living, p)
		}
	}
	c.particles = living
}

func (c *cloud) draw(r *render.Renderer) {
	fx := &c.effect
	canvas := r.World(c.z + fx.Z)
	if c.screen {
		canvas = r.Screen(c.z + fx.Z)
	}
	canvas.Additive = fx.Additive
	shape := pack.V(1, 1)
	if c.image != nil {
		shape.Y = c.image.Size.Y / c.image.Size.X
	}
	for i := range c.particles {
		p := &c.particles[i]
		t := p.age / p.life
		if color, size := fx.Color.Lerp(fx.EndColor, t), p.size*(1+fx.Grow*t); color.A > 0 && size > 0 {
			canvas.Quad(render.Quad{Image: c.image, Area: pack.RectAround(p.at, shape.Scale(size)), Color: color, Rotation: p.rotation})
		}
	}
}
