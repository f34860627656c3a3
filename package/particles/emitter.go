package particles

import (
	"cmp"
	"fmt"
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

// maxParticles is the most that are alive at once, over all effects. It bounds a frame's time and memory.
const maxParticles = 100_000

// Effect describes particles: how they start, move and look.
type Effect struct {
	Life     float64  `doc:"Seconds. Zero is taken as 1."`
	Speed    float64  `doc:"Pixels a second, at the start."`
	Angle    float64  `doc:"The direction, in degrees clockwise from the right: -90 is up."`
	Spread   float64  `doc:"The width of the fan around the angle, in degrees. Zero is taken as 360."`
	Area     pack.Vec `doc:"The size of the rectangle that they start in."`
	Variance float64  `doc:"From 0 to 1: the share by which life, speed, size and spin may fall short."`

	Gravity pack.Vec `doc:"Pixels a second, each second."`
	Drag    float64  `doc:"How fast speed is lost: 1 leaves about a third after a second."`
	Spin    float64  `doc:"Degrees a second, either way, from a random start."`

	Image    pack.Asset `doc:"Empty for plain squares."`
	Frame    string
	Size     float64    `doc:"The width. Zero for the image's own, or 4."`
	Grow     float64    `doc:"The share of its size that each gains over its life: -1 shrinks it to nothing."`
	Color    pack.Color `doc:"At the start. Zero is taken as white. Transparent black is #0000."`
	EndColor pack.Color `doc:"At the end. Zero fades the first colour out."`
	Additive bool       `doc:"Adds light instead of covering."`
	Z        float64    `doc:"The drawing order. It adds to an emitter's."`
}

func (effect Effect) withDefaults() Effect {
	effect.Life = cmp.Or(effect.Life, 1)
	effect.Spread = cmp.Or(effect.Spread, 360)
	effect.Color = cmp.Or(effect.Color, pack.RGB(0xffffff))
	effect.EndColor = cmp.Or(effect.EndColor, effect.Color.Fade(0))
	return effect
}

func (effect *Effect) check() error {
	if !(effect.Variance >= 0 && effect.Variance <= 1) {
		return fmt.Errorf("the variance is %g, and must be from 0 to 1", effect.Variance)
	}
	return cmp.Or(
		plaindata.NotNegative("life", effect.Life),
		plaindata.NotNegative("size", effect.Size),
		plaindata.NotNegative("drag", effect.Drag),
	)
}

func checkCount(count int) error {
	if count < 0 || count > maxParticles {
		return fmt.Errorf("the count is %d, and must be from 0 to %d", count, maxParticles)
	}
	return nil
}

// Emitter gives off particles from its entity's position, turned by its rotation. They then move in the
// world on their own, and outlive the entity. An emitter whose style hides it gives off none.
type Emitter struct {
	Effect
	Rate   float64 `doc:"Particles a second."`
	Burst  int     `doc:"Particles to give off at once, in the next update. It then goes back to 0."`
	Paused bool    `doc:"Stops the steady flow. Bursts still happen."`

	pending float64 // the fraction of a particle that is carried over to the next update
	hasPool bool    // tells a loaded emitter to look for its pool
	pool    *pool   `keep:"-"` // nil until its first update
}

// AddTo makes the component a [pack.Part].
func (em Emitter) AddTo(h *pack.Host, e ecs.Entity) {
	em.pending = 0
	em.dropPool()
	ecs.Set(h.World(), e, em)
}

func (em *Emitter) dropPool() {
	em.hasPool = false
	em.pool = nil
}

// takeDue returns how many particles to give off in an update of dt seconds, and uses up the burst.
func (em *Emitter) takeDue(dt float64) int {
	if !em.Paused && em.Rate > 0 {
		em.pending += min(em.Rate*dt, maxParticles)
	}
	steady := math.Floor(em.pending + tolerance)
	em.pending -= steady
	burst := min(max(em.Burst, 0), maxParticles)
	em.Burst = 0
	return int(steady) + burst
}
