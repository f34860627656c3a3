package particles

import (
	"cmp"
	"math"
	"math/rand/v2"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/package/render"
)

const (
	// squareSize is the width, in pixels, of a particle that has neither an image nor a size.
	squareSize = 4.0

	// tolerance absorbs rounding in sums over frames, so that no particle is born or dies a frame late.
	tolerance = 1e-9
)

// particle is one spark or puff. What it shares with the others of its effect is in their pool.
type particle struct {
	position, velocity pack.Vec
	age, life          float64 // in seconds
	size               float64 // its width at birth
	rotation, spin     float64 // in degrees, and degrees a second
}

// pool is the living particles of one emitter or burst. An empty one is used again, with its memory.
type pool struct {
	effect       Effect
	image        *assets.Image `keep:"-"` // nil for plain squares
	imageVersion int           `keep:"-"` // the library's version when image was looked up
	z            float64       // the emitter's drawing order
	onScreen     bool          // drawn on the screen, and not in the world
	layer        string        // the emitter's, for when that has gone
	emitter      ecs.Entity    // that has used it in this update, so that it stays even if it is empty; or zero
	particles    []particle
}

// emit adds a particle at a point, with the effect turned by some degrees.
func (p *pool) emit(random *rand.Rand, at pack.Vec, rotation float64) {
	effect := &p.effect
	// Each call of these two draws a random number, so the order of the calls decides what a seed looks like.
	jitter := func() float64 { return float64(random.Float64()) - 0.5 }                  // from -0.5 to 0.5
	variation := func() float64 { return 1 - float64(effect.Variance*random.Float64()) } // from 1 - Variance to 1
	naturalSize := squareSize
	if p.image != nil {
		naturalSize = p.image.Size.X
	}
	offset := pack.V(jitter(), jitter()).Mul(effect.Area).Rotate(rotation)
	speed := effect.Speed * variation()
	direction := rotation + effect.Angle + float64(effect.Spread*jitter())
	born := particle{position: at.Add(offset), velocity: pack.V(speed, 0).Rotate(direction)}
	born.life = effect.Life * variation()
	born.size = cmp.Or(effect.Size, naturalSize) * variation()
	if effect.Spin != 0 {
		born.rotation = 360 * random.Float64()
		spin := effect.Spin * variation()
		born.spin = math.Copysign(spin, jitter())
	}
	p.particles = append(p.particles, born)
}

// advance moves the particles and drops the dead. The rest keep their order, so none jumps in front.
func (p *pool) advance(dt float64) {
	dragFactor := portable.Exp(-p.effect.Drag * dt)
	gravityStep := p.effect.Gravity.Scale(dt)
	living := p.particles[:0]
	for _, one := range p.particles {
		one.age += dt
		if one.age+tolerance < one.life {
			velocity := one.velocity.Scale(dragFactor).Add(gravityStep)
			// Moving by the mean of the old and new velocities gives the same arc at any frame rate.
			one.position = one.position.Add(one.velocity.Add(velocity).Scale(dt / 2))
			one.velocity = velocity
			one.rotation += float64(one.spin * dt)
			living = append(living, one)
		}
	}
	p.particles = living
}

// draw draws each particle with the colour and size that it has at its age.
func (p *pool) draw(renderer *render.Renderer, world *ecs.World) {
	effect := &p.effect
	canvas := renderer.World(p.z + effect.Z)
	if p.onScreen {
		canvas = renderer.Screen(p.z + effect.Z)
	}
	canvas.Additive = effect.Additive
	if world.Alive(p.emitter) {
		canvas.Inherit(p.emitter)
	} else {
		canvas.SetLayer(p.layer)
	}
	proportions := pack.V(1, 1) // the size of a particle that is one pixel wide
	if p.image != nil {
		proportions.Y = p.image.Size.Y / p.image.Size.X
	}
	for i := range p.particles {
		one := &p.particles[i]
		progress := one.age / one.life
		color := effect.Color.Lerp(effect.EndColor, progress)
		size := one.size * (1 + float64(effect.Grow*progress))
		if color.A > 0 && size > 0 {
			area := pack.RectAround(one.position, proportions.Scale(size))
			canvas.Quad(render.Quad{Image: p.image, Area: area, Color: color, Rotation: one.rotation})
		}
	}
}
