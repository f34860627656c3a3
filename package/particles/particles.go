package particles

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Name is the package's name.
const Name = "jengine-particles"

// System is the package's Go API.
type System struct {
	host       *pack.Host
	renderer   *render.Renderer
	library    *assets.Library
	transforms *transform.System
	emitters   *ecs.Query1[Emitter]
	random     *rand.Rand

	clouds, spare []*cloud
	alive         int
}

// From returns the engine's particle system, or nil if it has none.
func From(h *pack.Host) *System { return pack.Get[*System](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Pooled particles, in bursts and steady flows.",
		Dependencies: []string{transform.Name, assets.Name, render.Name},
	}, install)
}

func install(h *pack.Host) error {
	s := &System{
		host: h, renderer: render.From(h), library: assets.From(h), transforms: transform.From(h),
		emitters: ecs.NewQuery1[Emitter](h.World()), random: h.NewRand(Name),
	}
	check := func(_ ecs.Entity, em *Emitter) error {
		_, err := s.imageOf(&em.Effect)
		return cmp.Or(em.check(), plaindata.NotNegative("rate", em.Rate), checkCount(em.Burst), err)
	}
	pack.Register(h, pack.Component[Emitter]{
		Key: "particles", Doc: "Gives off particles.", Requires: []string{"transform"}, OnChange: check,
		OnAdd: func(e ecs.Entity, em *Emitter) error {
			em.cloud = nil // it may be a copy of another entity's
			return check(e, em)
		},
	})
	h.System("particles", pack.PhaseAnimation, 100, s.update)
	pack.Render.On(h, func(float64) {
		for _, c := range s.clouds {
			c.draw(s.renderer)
		}
	})
	pack.SceneEnter.On(h, func(string) { s.Clear() })
	s.registerCommands()
	pack.Provide(h, s)
	return nil
}

// Burst gives off a number of particles at a point of the world, with no entity.
func (s *System) Burst(at pack.Vec, count int, effect Effect) error {
	img, err := s.imageOf(&effect)
	if err = cmp.Or(effect.check(), checkCount(count), err); err != nil || count == 0 || s.alive == maxParticles {
		return err
	}
	c := s.newCloud()
	c.effect, c.image = effect.withDefaults(), img
	s.emit(c, count, at, 0)
	return nil
}

// Count returns the number of particles alive.
func (s *System) Count() int { return s.alive }

// Clear ends every particle. Emitters go on.
func (s *System) Clear() {
	for _, c := range s.clouds {
		c.particles = c.particles[:0]
	}
	s.alive = 0
}

func (s *System) imageOf(fx *Effect) (*assets.Image, error) {
	if fx.Image == "" {
		return nil, nil
	}
	return s.library.Frame(string(fx.Image), fx.Frame)
}

func (s *System) newCloud() *cloud {
	var c *cloud
	if last := len(s.spare) - 1; last >= 0 {
		c, s.spare = s.spare[last], s.spare[:last]
		*c = cloud{particles: c.particles}
	} else {
		c = &cloud{}
	}
	s.clouds = append(s.clouds, c)
	return c
}

func (s *System) emit(c *cloud, count int, at pack.Vec, turn float64) {
	for range min(count, maxParticles-s.alive) {
		c.emit(s.random, at, turn)
		s.alive++
	}
}

func (s *System) update(dt float64) {
	s.alive = 0
	for _, c := range s.clouds {
		c.advance(dt)
		c.held, s.alive = false, s.alive+len(c.particles)
	}
	for e, row := range s.emitters.All() {
		s.run(e, row.A, dt)
	}
	busy := s.clouds[:0]
	for _, c := range s.clouds {
		if c.held || len(c.particles) > 0 {
			busy = append(busy, c)
		} else {
			s.spare = append(s.spare, c)
		}
	}
	s.clouds = busy
}

func (s *System) run(e ecs.Entity, em *Emitter, dt float64) {
	if em.cloud == nil {
		em.cloud = s.newCloud()
	}
	c := em.cloud
	if c.effect.Image != em.Image || c.effect.Frame != em.Frame || c.imageAt != s.library.Version() {
		c.imageAt = s.library.Version()
		var err error
		if c.image, err = s.imageOf(&em.Effect); err != nil {
			s.host.Report(fmt.Errorf("%s: %w", s.host.Describe(e), err))
		}
	}
	if !em.Paused && em.Rate > 0 {
		em.owed += min(em.Rate*dt, maxParticles)
	}
	due := math.Floor(em.owed + 1e-9)
	count := int(due) + min(max(em.Burst, 0), maxParticles)
	em.owed, em.Burst = em.owed-due, 0

	canvas, shown := s.renderer.CanvasOf(e, false)
	c.effect, c.held, c.z, c.screen = em.withDefaults(), true, canvas.Z, canvas.Fixed()
	c.effect.Additive = em.Additive || canvas.Additive
	c.effect.Color, c.effect.EndColor = c.effect.Color.Fade(canvas.Opacity), c.effect.EndColor.Fade(canvas.Opacity)
	if shown && count > 0 {
		world := s.transforms.World(e)
		s.emit(c, count, world.Drawn(), world.Rotation)
	}
}
