package transform

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// withTransform calls use with the entity's transform. If there is none, it returns an error that says why.
func (s *System) withTransform(e ecs.Entity, use func(*Transform)) error {
	t := s.transforms.Get(e)
	if t == nil {
		_, err := pack.Need[Transform](s.host, e)
		return err
	}
	use(t)
	return nil
}

// position is a part that moves an entity's transform, and keeps the rest of it. It adds one if there is none.
type position pack.Vec

func (p position) AddTo(h *pack.Host, e ecs.Entity) {
	if own := ecs.Get[Transform](h.World(), e); own != nil {
		own.Position = pack.Vec(p)
		return
	}
	At(p.X, p.Y).AddTo(h, e)
}

// SpawnAt makes the entity in a prefab file at a position, which it has before any of its callbacks run.
func (s *System) SpawnAt(prefab string, at pack.Vec) (ecs.Entity, error) {
	return s.host.SpawnPrefab(prefab, position(at))
}

func (s *System) registerCommands() {
	script.Query3(s.host.Commands().GivingWay().Namespace("Transform", "transform_"), "spawn_at(prefab, x, y)",
		"Makes the entity in a prefab file, at a position.",
		func(prefab string, x, y float64) (ecs.Entity, error) { return s.SpawnAt(prefab, pack.V(x, y)) })
	p := s.host.Commands().Namespace("Transform", "transform_")
	script.Query1(p, "x(e)", "The entity's own x.", func(e ecs.Entity) (x float64, err error) {
		err = s.withTransform(e, func(t *Transform) { x = t.Position.X })
		return x, err
	})
	script.Query1(p, "y(e)", "The entity's own y.", func(e ecs.Entity) (y float64, err error) {
		err = s.withTransform(e, func(t *Transform) { y = t.Position.Y })
		return y, err
	})
	script.Query1(p, "world_position(e)", "The entity's position with its ancestors' transforms applied.",
		func(e ecs.Entity) (pack.Vec, error) { return s.World(e).Position, s.host.Check(e) })
	script.Command3(p, "set_position(e, x, y)", "Puts the entity at a point of its parent's space.", func(e ecs.Entity, x, y float64) error {
		return s.withTransform(e, func(t *Transform) {
			t.Position = pack.V(x, y)
			s.Snap(e)
		})
	})
	script.Command3(p, "move(e, dx, dy)", "Shifts the entity, or asks its controller to.", func(e ecs.Entity, dx, dy float64) error {
		return s.withTransform(e, func(*Transform) { s.Move(e, pack.V(dx, dy)) })
	})
	script.Command2(p, "set_rotation(e, degrees)", "Sets the rotation, clockwise.", func(e ecs.Entity, degrees float64) error {
		return s.withTransform(e, func(t *Transform) { t.Rotation = degrees })
	})
	script.Command3(p, "set_scale(e, x, y)", "Sets the scale.", func(e ecs.Entity, x, y float64) error {
		return s.withTransform(e, func(t *Transform) { t.Scale = pack.V(x, y) })
	})
}
