package physics_test

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
)

// asText prints the fields of a contact that arcade bodies set, so that a new field changes no hash.
func asText(c physics.Contact) string {
	return fmt.Sprintf("{%v %v %v %v %v %v}", c.Entity, c.Other, c.Normal, c.Speed, c.Solid, c.Tile)
}

// jumble plays a box of all that has no polygon, and returns a hash of every position, contact and ray on the way.
func jumble(t *testing.T, seed uint64, gravity float64) uint64 {
	g, random, hash := start(t), rand.New(rand.NewPCG(seed, 9)), fnv.New64a()
	pack.Provide(g.Host, pack.RulesPortable)
	g.SetGravity(pack.V(0, gravity))
	g.lay(0, 240, 16, 16, 1, false)
	g.lay(-16, 0, 16, 1, 16, false)
	g.lay(64, 160, 16, 4, 1, true)
	g.put(264, 100, box(16, 300), physics.Body{Kind: physics.Static})
	g.put(128, -8, box(300, 16), physics.Body{Kind: physics.Static})
	g.put(200, 220, physics.Area{Radius: 20}, physics.Body{Kind: physics.Static})
	g.put(30, 120, box(40, 6), physics.Body{Kind: physics.Kinematic, Velocity: pack.V(40, -10)})
	var all []ecs.Entity
	for i := range 260 {
		area := physics.Area{Size: pack.V(10, 10), Radius: float64(i%3) * 2.5}
		if i%5 == 0 {
			area.Layer, area.Ignore = "ghost", []string{"ghost"}
		}
		body := physics.Body{Bounce: float64(i%4) / 4, Friction: float64(i%2) / 2, Passable: i%31 == 0, OneWay: i%37 == 0}
		body.Velocity = pack.V(float64(random.IntN(400)), 0).Rotate(float64(45 * random.IntN(8)))
		parts := []pack.Part{area, body}
		switch i % 10 {
		case 3:
			parts = append(parts, physics.Character{Steer: pack.V(float64(i%3-1), 1), TopDown: gravity == 0})
		case 7:
			parts = parts[:1]
		}
		all = append(all, g.put(float64(8+4*random.IntN(60)), float64(8+4*random.IntN(50)), parts...))
	}
	for _, hook := range []pack.Hook[physics.Contact]{physics.Enter, physics.Stay, physics.Exit} {
		for _, e := range all[:20] {
			hook.OnEntity(g.Host, e, func(c physics.Contact) { _, _ = fmt.Fprint(hash, asText(c)) })
		}
	}
	for frame := range 90 {
		g.Frames(1)
		g.Move(all[10*(frame%20)+3], pack.V(9, 0).Rotate(float64(40*frame)))
		hit, _ := g.Raycast(physics.Ray{From: pack.V(128, 100), To: pack.V(128, 100).Add(pack.V(300, 0).Rotate(float64(7 * frame)))})
		_, _ = fmt.Fprint(hash, hit)
		for _, e := range all[frame%10*26:][:26] {
			var contacts []string
			for _, c := range g.Contacts(e) {
				contacts = append(contacts, asText(c))
			}
			_, _ = fmt.Fprint(hash, g.at(e), contacts)
			if b := g.body(e); b != nil {
				_, _ = fmt.Fprint(hash, b.Velocity, b.OnFloor, b.OnWall, b.OnCeiling, b.Floor)
			}
		}
	}
	return hash.Sum64()
}

// Recordings that were made under RulesPortable hold these results.
func TestBoxesAndCirclesGiveTheBitsThatRecordingsHold(t *testing.T) {
	for i, want := range []uint64{0x59604f3e784547ee, 0x2a9fb059ee444a2, 0xd70ab5309d796f89, 0x2f3a43432d87df45} {
		if got := jumble(t, uint64(i), float64(i%2)*980); got != want {
			t.Errorf("jumble %d has the hash %#x, want %#x", i, got, want)
		}
	}
}
