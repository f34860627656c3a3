package particles

import (
	"cmp"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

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
	Color    pack.Color `doc:"At the start. Zero is taken as white."`
	EndColor pack.Color `doc:"At the end. Zero fades the first colour out."`
	Additive bool       `doc:"Adds light instead of covering."`
	Z        float64    `doc:"The drawing order. It adds to an emitter's."`
}

func (fx Effect) withDefaults() Effect {
	fx.Life, fx.Spread, fx.Color = cmp.Or(fx.Life, 1), cmp.Or(fx.Spread, 360), cmp.Or(fx.Color, pack.RGB(0xffffff))
	fx.EndColor = cmp.Or(fx.EndColor, fx.Color.Fade(0))
	return fx
}

func (fx *Effect) check() error {
	if !(fx.Variance >= 0 && fx.Variance <= 1) {
		return fmt.Errorf("the variance is %g, and must be from 0 to 1", fx.Variance)
	}
	return cmp.Or(plaindata.NotNegative("life", fx.Life), plaindata.NotNegative("size", fx.Size), plaindata.NotNegative("drag", fx.Drag))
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

	owed  float64 // the fraction of a particle that is due
	cloud *cloud
}

// AddTo makes the component a [pack.Part].
func (em Emitter) AddTo(h *pack.Host, e ecs.Entity) {
	em.owed, em.cloud = 0, nil
	ecs.Set(h.World(), e, em)
}
