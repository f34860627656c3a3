package physics_test

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/transform"
)

// plain is a physics with nothing in it but level ground at y = 100.
type plain struct {
	physics.World
	contacts []physics.Contact
}

func (plain) Raycast(r physics.Ray) (physics.Hit, bool) {
	return physics.Hit{Point: pack.V(r.From.X, 100), Distance: 100 - r.From.Y}, r.To.Y >= 100
}

func (p *plain) Step(_ float64, _ pack.Vec, contacts []physics.Contact) []physics.Contact {
	return append(contacts, p.contacts...)
}

// planter depends on physics: it drops what is tagged "seed" to the ground.
func planter() pack.Package {
	return pack.New(pack.Meta{Name: "planter", Dependencies: []string{physics.Name, transform.Name}}, func(h *pack.Host) error {
		world, transforms := physics.From(h), transform.From(h)
		pack.Update.On(h, func(float64) {
			for _, e := range h.Tagged("seed") {
				at := transforms.Of(e)
				if hit, ok := world.Raycast(physics.Ray{From: at.Position, To: at.Position.Add(pack.V(0, 500))}); ok {
					at.Position = hit.Point
				}
			}
		})
		return nil
	})
}

func TestADependantWorksOnAStandIn(t *testing.T) {
	standIn := pack.New(pack.Meta{Name: physics.Name}, func(h *pack.Host) error {
		pack.Provide[physics.World](h, plain{})
		return nil
	})
	replaced := &game{t: t, Game: enginetest.Start(t, jengine.WithoutCore(physics.Name), jengine.WithPackages(planter(), standIn))}
	builtIn := &game{t: t, Game: enginetest.Start(t, jengine.WithPackages(planter()))}
	builtIn.put(0, 110, box(500, 20), physics.Body{Kind: physics.Static})
	for _, g := range []*game{replaced, builtIn} {
		seed := g.put(30, 0, pack.Tags("seed"))
		g.Frames(1)
		g.near("the seed", g.at(seed), 30, 100)
	}
	_, err := jengine.New(jengine.WithoutCore(physics.Name), jengine.WithPackages(planter()))
	enginetest.Contains(t, err, "planter", physics.Name)
}

func TestAnotherBackendKeepsEventsAndCommands(t *testing.T) {
	backend := &plain{}
	g := &game{t: t, Game: enginetest.Start(t, jengine.WithCore(transform.New(), physics.New(physics.WithBackend(func(*pack.Host) physics.Backend { return backend }))))}
	all := []ecs.Entity{g.Spawn(), g.Spawn()}
	log := diary(g, all[1], "")
	backend.contacts = []physics.Contact{{Entity: all[0], Other: all[1]}, {Entity: all[1], Other: all[0]}}
	g.Frames(2)
	backend.contacts = nil
	g.Frames(2)
	hit, _ := g.Call("physics_raycast", 0, 40, 0, 200).(map[string]any)
	if log.String() != "EsX" || hit["distance"] != 60.0 {
		t.Errorf("it heard %q, and the ray gave %v", log, hit)
	}
}
