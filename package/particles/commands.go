package particles

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

func (s *System) registerCommands() {
	p := s.host.Commands().Namespace("Particles", "particles_")
	script.Command4(p, "burst(x, y, count, effect?)", "Gives off particles at a point of the world.",
		func(x, y float64, count int, effect Effect) error { return s.Burst(pack.V(x, y), count, effect) })
	script.Command2(p, "emit(e, count)", "Has the entity's emitter give off more particles, in this frame's update.",
		func(e ecs.Entity, count int) error {
			emitter, err := pack.Need[Emitter](s.host, e)
			if err != nil {
				return err
			}
			if err := checkCount(count); err != nil {
				return err
			}
			emitter.Burst = min(emitter.Burst+count, maxParticles)
			return nil
		})
	script.Command0(p, "clear()", "Ends every particle.", func() error {
		s.Clear()
		return nil
	})
	script.Query0(p, "count()", "The number of particles alive.", func() (int, error) { return s.Count(), nil })
}
