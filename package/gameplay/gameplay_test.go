package gameplay_test

import (
	"math"
	"slices"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestHealthHonoursGraceAndDiesOnce(t *testing.T) {
	g := enginetest.Start(t)
	s, e := gameplay.From(g.Host), g.Spawn(gameplay.Health{Max: 3, Grace: 0.5})
	var left []float64
	deaths := 0
	gameplay.Hurt.OnEntity(g.Host, e, func(c gameplay.HealthChange) { left = append(left, c.Left) })
	gameplay.Healed.OnEntity(g.Host, e, func(c gameplay.HealthChange) { left = append(left, c.Left) })
	gameplay.Died.On(g.Host, func(ecs.Entity) { deaths++ })
	for range 31 {
		must(t, s.Hurt(e, 1))
		g.Frames(1)
	}
	must(t, s.Heal(e, 10))
	for range 2 {
		g.Frames(30)
		must(t, s.Hurt(e, 10))
	}
	if !slices.Equal(left, []float64{2, 1, 3, 0}) || deaths != 1 {
		t.Errorf("hit points went %v, with %d deaths", left, deaths)
	}
	enginetest.Contains(t, s.Hurt(e, -1), "0 or more")
	enginetest.Contains(t, s.Hurt(g.Spawn(pack.Name("Rock")), 1), "Rock", `"health"`)
	enginetest.Contains(t, g.SetField(e, "health", "current", 9.0), "from 0 to max")

	frail := g.Spawn(gameplay.Health{Destroy: true})
	if must(t, s.Hurt(frail, 1)); g.World().Alive(frail) {
		t.Error("the entity outlived its death")
	}
}

func TestMachineRunsItsStatesInOrder(t *testing.T) {
	g := enginetest.Start(t)
	s := gameplay.From(g.Host)
	var log []string
	state := func(name string) pack.Part {
		return gameplay.OnState{
			Name:   name,
			Enter:  func(ecs.Entity) { log = append(log, "+"+name) },
			Update: func(ecs.Entity, float64) { log = append(log, name) },
			Leave:  func(ecs.Entity) { log = append(log, "-"+name) },
		}
	}
	e := g.Spawn(gameplay.Machine{State: "idle", Transitions: map[string][]string{"idle": {"chase"}, "chase": {"dead"}}}, state("idle"), state("chase"))
	g.Frames(1)
	enginetest.Contains(t, s.SetState(e, "dead"), `"dead" may not follow "idle"`)
	enginetest.Contains(t, s.SetState(e, "chse"), "unknown state", "chase")
	must(t, g.SetField(e, "machine", "state", "chase"))
	must(t, s.SetState(e, "chase"))
	g.Frames(2)
	if want := []string{"+idle", "idle", "-idle", "+chase", "chase", "chase"}; !slices.Equal(log, want) {
		t.Errorf("got %v, want %v", log, want)
	}
	if got := s.TimeInState(e); math.Abs(got-2*pack.FixedStep) > 1e-9 {
		t.Errorf("time in state is %v", got)
	}
}

func TestStatesThatEnterEachOtherAreStopped(t *testing.T) {
	g := enginetest.Start(t)
	pass := func(from, to string) pack.Part {
		return gameplay.OnState{Name: from, Enter: func(e ecs.Entity) { g.Report(gameplay.From(g.Host).SetState(e, to)) }}
	}
	g.Spawn(gameplay.Machine{State: "a"}, pass("a", "b"), pass("b", "a"))
	g.Frames(1)
	g.WantError("more than 32 deep")
}

func TestLifespanFadesThenDestroys(t *testing.T) {
	g := enginetest.Start(t)
	e := g.Spawn(render.Style{Opacity: 0.8}, gameplay.Lifespan{Seconds: 1, Fade: 0.5})
	g.Frames(45)
	if got := render.From(g.Host).Opacity(e); math.Abs(got-0.4) > 1e-9 {
		t.Errorf("half way through the fade the opacity is %v", got)
	}
	g.Frames(14)
	alive := g.World().Alive(e)
	if g.Frames(1); !alive || g.World().Alive(e) {
		t.Error("it did not last exactly 60 frames")
	}
}

func TestOffscreenLetsThingsFlyIn(t *testing.T) {
	for _, c := range []struct {
		core []pack.Package
		part pack.Part
		want []float64
	}{
		{jengine.Core(), render.Circle{Radius: 20}, []float64{-20, 670}},
		{[]pack.Package{transform.New(), gameplay.New()}, nil, []float64{0, 650}},
	} {
		g := enginetest.Start(t, jengine.WithCore(c.core...))
		move := transform.From(g.Host)
		e := g.Spawn(transform.At(-100, 50), c.part, gameplay.Offscreen{Destroy: true},
			pack.OnUpdate(func(e ecs.Entity, _ float64) { move.Move(e, pack.V(10, 0)) }))
		var at []float64
		note := func(e ecs.Entity) { at = append(at, move.Of(e).Position.X) }
		gameplay.EnteredScreen.On(g.Host, note)
		gameplay.LeftScreen.On(g.Host, note)
		if g.Frames(100); !slices.Equal(at, c.want) || g.World().Alive(e) {
			t.Errorf("it crossed the edges at %v, want %v and then its end", at, c.want)
		}
	}
}
