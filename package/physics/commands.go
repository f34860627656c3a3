package physics

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// rayOptions is the rest of a [Ray], as a script gives it.
type rayOptions struct {
	Layers []string   `doc:"Hits only these, or any if there are none."`
	Skip   ecs.Entity `doc:"Never hits this one."`
	Areas  bool       `doc:"Also hits areas that have no body."`
}

func (s *system) registerCommands() {
	group := s.host.Commands().Namespace("Physics", "physics_")
	script.Command2(group, "set_gravity(x, y)", "Sets gravity, in pixels a second, each second.", func(x, y float64) error {
		s.gravity = pack.V(x, y)
		return nil
	})
	script.Query0(group, "gravity()", "Gravity, in pixels a second, each second.",
		func() (pack.Vec, error) { return s.gravity, nil })
	script.Query5(group, "raycast(x1, y1, x2, y2, options?)",
		"The first thing from one point to another, if any.",
		func(x1, y1, x2, y2 float64, o rayOptions) (*Hit, error) {
			ray := Ray{From: pack.V(x1, y1), To: pack.V(x2, y2), Layers: o.Layers, Skip: o.Skip, Areas: o.Areas}
			if hit, ok := s.Raycast(ray); ok {
				return &hit, nil
			}
			return nil, nil
		})
	script.Query4(group, "within(x, y, w?, h?)", "The entities whose areas overlap a rectangle, or a point.",
		func(x, y, w, h float64) ([]ecs.Entity, error) {
			return s.Within(pack.Rect{X: x, Y: y, W: w, H: h}), nil
		})
	s.registerBodyCommands(group)
	s.registerContactCommands(group)
	s.registerCharacterCommands(s.host.Commands().Namespace("Character", "character_"))
}

func (s *system) registerBodyCommands(group *script.Group) {
	h := s.host
	script.Command3(group, "set_velocity(e, x?, y?)", "Sets a body's velocity. An axis that is left out keeps its value.",
		func(e ecs.Entity, x, y *float64) error {
			return withComponent(h, e, func(b *Body) {
				if x != nil {
					b.Velocity.X = *x
				}
				if y != nil {
					b.Velocity.Y = *y
				}
			})
		})
	script.Query1(group, "velocity(e)", "A body's velocity, in pixels a second.", func(e ecs.Entity) (v pack.Vec, err error) {
		err = withComponent(h, e, func(b *Body) { v = b.Velocity })
		return v, err
	})
	script.Command3(group, "push(e, x, y)", "Changes a body's velocity by an impulse, divided by its mass.",
		func(e ecs.Entity, x, y float64) error {
			return withComponent(h, e, func(b *Body) { b.Push(pack.V(x, y)) })
		})
	script.Command1(group, "drop(e)", "Lets a body fall through the one-way platform under it.", func(e ecs.Entity) error {
		return withComponent(h, e, func(b *Body) { b.Drop = true })
	})
	script.Query1(group, "on_floor(e)", "Whether a body is standing on something.", func(e ecs.Entity) (on bool, err error) {
		err = withComponent(h, e, func(b *Body) { on = b.OnFloor })
		return on, err
	})
}

func (s *system) registerContactCommands(group *script.Group) {
	h := s.host
	script.Query1(group, "contacts(e)", "What an entity touched in the last step.",
		func(e ecs.Entity) ([]Contact, error) { return s.Contacts(e), nil })
	listenTo := func(hook pack.Hook[Contact]) func(ecs.Entity, script.Func, string) error {
		return func(e ecs.Entity, fn script.Func, tag string) error {
			owner, call := h.Callback(fn)
			listener := contactListener{hook: hook, tag: tag, fn: func(c Contact) { call(c.Other, c) }}
			listener.listen(owner, e)
			return h.Check(e)
		}
	}
	script.Command3(group, "on_enter(e, fn, tag?)", "Calls fn(other, contact) when the entity meets another, or one with a tag.",
		listenTo(Enter))
	script.Command3(group, "on_stay(e, fn, tag?)", "Calls fn(other, contact) in each later step of a contact.",
		listenTo(Stay))
	script.Command3(group, "on_exit(e, fn, tag?)", "Calls fn(other, contact) when a contact ends. The other may no longer exist.",
		listenTo(Exit))
}

func (s *system) registerCharacterCommands(group *script.Group) {
	h := s.host
	script.Command3(group, "steer(e, x, y?)", "Steers a character, each axis from -1 to 1, until it is steered again.",
		func(e ecs.Entity, x, y float64) error {
			return withComponent(h, e, func(c *Character) { c.Steer = pack.V(x, y) })
		})
	script.Command1(group, "jump(e)", "Asks for a jump, as the button goes down.",
		func(e ecs.Entity) error { return withComponent(h, e, (*Character).Jump) })
	script.Command1(group, "release_jump(e)", "Cuts a jump short, as the button comes up.",
		func(e ecs.Entity) error { return withComponent(h, e, (*Character).ReleaseJump) })
	script.Command2(group, "on_jump(e, fn)", "Calls fn(e) each time the character jumps.", func(e ecs.Entity, fn script.Func) error {
		owner, call := h.Callback(fn)
		return withComponent(h, e, func(*Character) { Jumped.OnEntity(owner, e, func(ecs.Entity) { call(e) }) })
	})
	script.Command2(group, "on_land(e, fn)", "Calls fn(e, speed) each time the character lands.", func(e ecs.Entity, fn script.Func) error {
		owner, call := h.Callback(fn)
		return withComponent(h, e, func(*Character) { Landed.OnEntity(owner, e, func(l Landing) { call(e, l.Speed) }) })
	})
}
