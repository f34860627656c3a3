package physics_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// playBalls drops a heap of balls and characters, some of which expire and are replaced. It returns every event and
// final position. With styled set, entities gain a style as they go, which moves them in storage.
func playBalls(t *testing.T, styled bool) (history []string) {
	g := enginetest.Start(t)
	h, w := g.Host, g.World()
	note := func(event any) { history = append(history, fmt.Sprint(event)) }
	physics.Enter.On(h, func(c physics.Contact) { note(c) })
	physics.Landed.On(h, func(l physics.Landing) { note(l) })
	h.Spawn(transform.At(0, 100), box(2000, 20), physics.Body{Kind: physics.Static})
	for i := range 4 {
		h.Spawn(transform.At(float64(500+50*i), 0), box(10, 10), physics.Character{})
	}
	dice, styleDice := rand.New(rand.NewPCG(1, 1)), rand.New(rand.NewPCG(2, 2))
	for range 90 {
		for w.Len() < 40 {
			life := gameplay.Lifespan{Seconds: 0.5 * float64(1+dice.IntN(3))}
			h.Spawn(transform.At(80*dice.Float64(), 80*dice.Float64()), physics.Area{Radius: 6}, physics.Body{Bounce: 0.8}, life)
		}
		if styled {
			ecs.Set(w, w.Entities()[styleDice.IntN(w.Len())], render.Style{})
		}
		g.Frames(1)
	}
	for _, e := range w.Entities() {
		note(transform.From(h).Of(e).Position)
	}
	return history
}

func TestAStyleChangesNoCollision(t *testing.T) {
	t.Parallel()
	plain, styled := playBalls(t, false), playBalls(t, true)
	if len(plain) < 200 || !slices.Equal(plain, styled) {
		t.Errorf("the plain run of %d events differs from the styled run of %d", len(plain), len(styled))
	}
}

func TestTheOrderOfTileMapsChangesNoContact(t *testing.T) {
	t.Parallel()
	floorOf := func(reversed bool) ecs.Entity {
		g := start(t)
		for _, level := range []ecs.Entity{g.Spawn(), g.Spawn()} {
			g.tiles = append(g.tiles, pack.Solid{Bounds: pack.Rect{X: -50, Y: 10, W: 100, H: 10}, Entity: level})
		}
		if reversed {
			slices.Reverse(g.tiles)
		}
		crate := g.put(0, 0, box(10, 10), physics.Body{})
		g.Frames(30)
		return g.body(crate).Floor
	}
	if first, second := floorOf(false), floorOf(true); first == 0 || first != second {
		t.Errorf("the crate stands on %d, and with the maps reversed on %d", first, second)
	}
}
