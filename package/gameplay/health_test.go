package gameplay_test

import (
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/gameplay"
)

func TestASecondFatalHitDoesNothing(t *testing.T) {
	g := enginetest.Start(t)
	s := gameplay.From(g.Host)
	deaths := 0
	gameplay.Died.On(g.Host, func(ecs.Entity) { deaths++ })
	e := g.Spawn(gameplay.Health{Destroy: true})
	must(t, s.Hurt(e, 1))
	next := g.Spawn(gameplay.Health{}) // it may take the place of the first
	must(t, s.Hurt(e, 1))
	g.Call("Health.hurt", e, 1)
	if deaths != 1 || g.Call("Health.current", next) != 1.0 {
		t.Errorf("%d died, and the next has %v left", deaths, g.Call("Health.current", next))
	}

	enginetest.Contains(t, s.Hurt(e, -1), "the amount")
	enginetest.Contains(t, s.Hurt(g.Spawn(), 1), `no component "health"`)
	enginetest.Contains(t, s.Hurt(0, 1), "entity 0")
}
