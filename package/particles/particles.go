package particles

import (
	"cmp"
	"fmt"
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

// updatePriority places particles in PhaseAnimation, after the sprites' animations.
const updatePriority = 100

// System is the package's Go API.
type System struct {
	host       *pack.Host
	renderer   *render.Renderer
	library    *assets.Library
	transforms *transform.System
	random     *rand.Rand

	updateEmitters func(dt float64) // in an order that does not depend on storage, since they share random numbers

	pools     []*pool // in use, oldest first
	freePools []*pool // empty, and kept for their memory
	alive     int     // particles, in all the pools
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
		random: h.NewRand(Name),
	}
	emitters := ecs.NewQuery1[Emitter](h.World())
	s.updateEmitters = pack.InOrder(h, emitters.All(), func(e ecs.Entity, row ecs.Row1[Emitter], dt float64) { s.updateEmitter(e, row.A, dt) })
	check := func(_ ecs.Entity, em *Emitter) error {
		_, imageErr := s.imageOf(&em.Effect)
		return cmp.Or(em.check(), plaindata.NotNegative("rate", em.Rate), checkCount(em.Burst), imageErr)
	}
	pack.Register(h, pack.Component[Emitter]{
		Key: "particles", Doc: "Gives off particles.", Requires: []string{"transform"}, CheckChange: check,
		OnAdd: func(e ecs.Entity, em *Emitter) error {
			em.dropPool() // it may be a copy of another entity's
			return check(e, em)
		},
	})
	h.System("particles", pack.PhaseAnimation, updatePriority, s.update)
	pack.Render.On(h, func(float64) {
		for _, p := range s.pools {
			p.draw(s.renderer, h.World())
		}
	})
	pack.SceneEnter.On(h, func(string) { s.Clear() })
	s.keep()
	s.registerCommands()
	pack.Provide(h, s)
	return nil
}

// Burst gives off a number of particles at a point of the world, with no entity.
func (s *System) Burst(at pack.Vec, count int, effect Effect) error {
	img, imageErr := s.imageOf(&effect)
	if err := cmp.Or(effect.check(), checkCount(count), imageErr); err != nil {
		return err
	}
	if count == 0 || s.alive >= maxParticles {
		return nil
	}
	p := s.newPool()
	p.effect = effect.withDefaults()
	p.image = img
	s.emit(p, count, at, 0)
	return nil
}

// Count returns the number of particles alive.
func (s *System) Count() int { return s.alive }

// Clear ends every particle. Emitters go on.
func (s *System) Clear() {
	for _, p := range s.pools {
		p.particles = p.particles[:0]
	}
	s.alive = 0
}

// imageOf returns an effect's image, or nil if it draws plain squares.
func (s *System) imageOf(effect *Effect) (*assets.Image, error) {
	if effect.Image == "" {
		return nil, nil
	}
	return s.library.Frame(string(effect.Image), effect.Frame)
}

// newPool puts an empty pool into use. It takes a free one if it can, to save allocating.
func (s *System) newPool() *pool {
	var p *pool
	if last := len(s.freePools) - 1; last >= 0 {
		p = s.freePools[last]
		s.freePools = s.freePools[:last]
		*p = pool{particles: p.particles}
	} else {
		p = &pool{}
	}
	s.pools = append(s.pools, p)
	return p
}

// emit adds count particles to a pool, or as many as maxParticles leaves room for.
func (s *System) emit(p *pool, count int, at pack.Vec, rotation float64) {
	for range min(count, maxParticles-s.alive) {
		p.emit(s.random, at, rotation)
		s.alive++
	}
}

// update moves the particles, and then lets the emitters add new ones.
func (s *System) update(dt float64) {
	s.alive = 0
	for _, p := range s.pools {
		p.advance(dt)
		p.emitter = 0
		s.alive += len(p.particles)
	}
	s.updateEmitters(dt)
	s.freeUnusedPools()
}

// freeUnusedPools sets aside the pools that have neither particles nor an emitter.
func (s *System) freeUnusedPools() {
	inUse := s.pools[:0]
	for _, p := range s.pools {
		if p.emitter != 0 || len(p.particles) > 0 {
			inUse = append(inUse, p)
		} else {
			s.freePools = append(s.freePools, p)
		}
	}
	s.pools = inUse
}

// updateEmitter copies an emitter's effect and its entity's style to its pool, and gives off the particles that are due.
func (s *System) updateEmitter(e ecs.Entity, em *Emitter, dt float64) {
	if em.pool == nil {
		em.pool = s.newPool()
		em.hasPool = true
	}
	p := em.pool
	p.emitter = e
	s.refreshImage(e, em)
	count := em.takeDue(dt)

	canvas, shown := s.renderer.CanvasOf(e, false)
	p.z = canvas.Z
	p.onScreen = canvas.Fixed()
	p.layer = canvas.Layer()
	p.effect = em.withDefaults()
	p.effect.Additive = em.Additive || canvas.Additive
	p.effect.Color = p.effect.Color.Fade(canvas.Opacity)
	p.effect.EndColor = p.effect.EndColor.Fade(canvas.Opacity)
	if shown && count > 0 {
		world := s.transforms.World(e)
		s.emit(p, count, world.Drawn(), world.Rotation)
	}
}

// refreshImage looks up an emitter's image again, if it names another than in the last update or the library has changed.
func (s *System) refreshImage(e ecs.Entity, em *Emitter) {
	p := em.pool
	sameName := p.effect.Image == em.Image && p.effect.Frame == em.Frame
	if sameName && p.imageVersion == s.library.Version() {
		return
	}
	p.imageVersion = s.library.Version()
	img, err := s.imageOf(&em.Effect)
	p.image = img
	if err != nil {
		s.host.Report(fmt.Errorf("%s: %w", s.host.Describe(e), err))
	}
}
