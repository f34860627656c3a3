package gameplay

import (
	"cmp"
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Health counts an entity's hit points. Change them with [System.Hurt] and [System.Heal], so that the hooks run.
type Health struct {
	Max     float64
	Current float64 `doc:"From 0 to max. An entity that is given 0 starts full."`
	Grace   float64 `doc:"Seconds after a hit in which more hits do nothing."`
	Destroy bool    `doc:"Destroys the entity when it dies."`

	invulnerableUntil float64 // the game time at which the grace after the last hit ends
}

// AddTo makes the component a [pack.Part]. A zero Max is taken as 1.
func (c Health) AddTo(h *pack.Host, e ecs.Entity) {
	c.Max = cmp.Or(c.Max, 1)
	c.Current = cmp.Or(c.Current, c.Max)
	ecs.Set(h.World(), e, c)
}

// HealthChange is a hit or a healing.
type HealthChange struct {
	Entity ecs.Entity
	Amount float64 // what was really lost or gained, above 0
	Left   float64
}

// These hooks are aimed at the entity, so [pack.Hook.OnEntity] hears just one's.
var (
	// Hurt follows each hit that counts, the fatal one too.
	Hurt = pack.NewHook[HealthChange]("gameplay.Hurt")
	// Healed follows each healing that adds something.
	Healed = pack.NewHook[HealthChange]("gameplay.Healed")
	// Died follows the fatal Hurt, unless one of its listeners healed the entity.
	Died = pack.NewHook[ecs.Entity]("gameplay.Died")
)

// Hurt takes hit points away. It does nothing to an entity that is dead, destroyed or [System.Invulnerable].
func (s *System) Hurt(e ecs.Entity, amount float64) error {
	h := s.host
	if e != 0 && !h.World().Alive(e) { // as when two bullets land in one frame
		return plaindata.NotNegative("the amount", amount)
	}
	health, err := s.healthToChange(e, amount)
	if err != nil {
		return err
	}
	lost := min(amount, health.Current)
	if lost <= 0 || s.Invulnerable(e) {
		return nil
	}
	health.Current -= lost
	health.invulnerableUntil = h.Time() + health.Grace
	// A listener may heal the entity or move its component in memory, so the pointer is not used after an emit.
	fatal := health.Current <= 0
	destroyOnDeath := health.Destroy
	Hurt.EmitTo(h, e, HealthChange{Entity: e, Amount: lost, Left: health.Current})
	if !fatal || !s.isDead(e) {
		return nil
	}
	Died.EmitTo(h, e, e)
	if destroyOnDeath && s.isDead(e) {
		h.Destroy(e)
	}
	return nil
}

// healthToChange checks the arguments of a hit or a healing, and returns the entity's Health.
func (s *System) healthToChange(e ecs.Entity, amount float64) (*Health, error) {
	health, err := pack.Need[Health](s.host, e)
	if err != nil {
		return nil, err
	}
	return health, plaindata.NotNegative("the amount", amount)
}

func (s *System) isDead(e ecs.Entity) bool {
	c := ecs.Get[Health](s.host.World(), e)
	return c != nil && c.Current <= 0
}

// Heal adds hit points, up to the most that the entity can have. It revives the dead, but fails for the destroyed.
func (s *System) Heal(e ecs.Entity, amount float64) error {
	health, err := s.healthToChange(e, amount)
	if err != nil {
		return err
	}
	if after := min(health.Current+amount, health.Max); after > health.Current {
		gained := after - health.Current
		health.Current = after
		Healed.EmitTo(s.host, e, HealthChange{Entity: e, Amount: gained, Left: after})
	}
	return nil
}

// Invulnerable reports whether the entity is in its grace time after a hit.
func (s *System) Invulnerable(e ecs.Entity) bool {
	c := ecs.Get[Health](s.host.World(), e)
	return c != nil && s.host.Time()+timeTolerance < c.invulnerableUntil
}

func checkHealth(_ ecs.Entity, c *Health) error {
	if !(c.Max > 0) {
		return fmt.Errorf("max must be above 0, not %g", c.Max)
	}
	if !(c.Current >= 0 && c.Current <= c.Max) {
		return fmt.Errorf("current is %g, and must be from 0 to max, which is %g", c.Current, c.Max)
	}
	return plaindata.NotNegative("grace", c.Grace)
}

func (s *System) installHealth() {
	h := s.host
	pack.Register(h, pack.Component[Health]{
		Key: "health", Doc: "Hit points.", Default: Health{Max: 1}, CheckChange: checkHealth,
		OnAdd: func(e ecs.Entity, c *Health) error {
			c.Current = cmp.Or(c.Current, c.Max)
			return checkHealth(e, c)
		},
	})
	s.registerHealthCommands()
}

func (s *System) registerHealthCommands() {
	h := s.host
	p := h.Commands().Namespace("Health", "health_")
	script.Command2(p, "hurt(e, amount)", "Takes hit points away, unless the entity is dead, destroyed or invulnerable.", s.Hurt)
	script.Command2(p, "heal(e, amount)", "Adds hit points, up to the maximum.", s.Heal)
	script.Query1(p, "current(e)", "The hit points left.", func(e ecs.Entity) (float64, error) {
		c, err := pack.Need[Health](h, e)
		if err != nil {
			return 0, err
		}
		return c.Current, nil
	})
	script.Query1(p, "invulnerable(e)", "Whether the entity is in its grace time after a hit.",
		func(e ecs.Entity) (bool, error) { return s.Invulnerable(e), nil })
	changeArgs := func(c HealthChange) []any { return []any{c.Amount, c.Left} }
	script.Command2(p, "on_hurt(e, fn)", "Calls fn(amount, left) after each hit.", listenCommand[Health](h, Hurt, changeArgs))
	script.Command2(p, "on_heal(e, fn)", "Calls fn(amount, left) after each healing.", listenCommand[Health](h, Healed, changeArgs))
	script.Command2(p, "on_death(e, fn)", "Calls fn(e) when the hit points run out.", listenCommand[Health](h, Died, entityArgs))
}
