package particles

import (
	"slices"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
)

// keep declares the particles. As they go back with the game, a frame that is run again gives off its burst only once.
func (s *System) keep() {
	pack.Keep(s.host, "pools", &s.pools)
	pack.Keep(s.host, "random", s.random)
	pack.Restored.On(s.host, func(struct{}) {
		s.freePools = nil                                                            // some may be in use again
		s.pools = slices.DeleteFunc(s.pools, func(p *pool) bool { return p == nil }) // from a damaged save
		s.alive = 0
		for _, p := range s.pools {
			s.alive += len(p.particles)
			s.reconnect(p)
		}
	})
}

// reconnect gives a pool what a save does not hold: its image, and its emitter's pointer to it.
func (s *System) reconnect(p *pool) {
	p.image, _ = s.imageOf(&p.effect) // one that has gone is drawn as squares, and its emitter reports that
	if em := ecs.Get[Emitter](s.host.World(), p.emitter); em != nil && em.hasPool {
		em.pool = p
	}
}
