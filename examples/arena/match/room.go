package match

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

const maxNameLength = 10

// enter is a room's scene. All its state is in entities, and those with server.Replicated appear in the clients.
func enter(h *pack.Host, fill int) error {
	room := server.From(h)
	h.Spawn(pack.Name("Round"), pack.With(Round{Field: field(), TicksLeft: roundTicks}), server.Replicated{Keys: []string{"round"}})
	for _, pillar := range pillars() {
		h.Spawn(pack.Tags("pillar"), transform.At(pillar.X, pillar.Y), server.Replicated{})
	}
	server.Joined.On(h, func(seat int) {
		if len(h.Tagged("ship")) >= fill {
			h.Destroy(shipOwnedBy(h, 0)) // a bot gives way, if there is one
		}
		player, _ := room.Player(seat)
		name, _ := player.Data.(string) // a client can send any data
		spawnShip(h, seat, cleanName(name))
	})
	server.Left.On(h, func(seat int) { h.Destroy(shipOwnedBy(h, seat)) })
	server.Draining.On(h, func(struct{}) { room.Finish("the server has stopped") })
	pack.FixedUpdate.On(h, func(dt float64) {
		for len(h.Tagged("ship")) < fill {
			spawnShip(h, 0, "")
		}
		play(h, dt)
	})
	return nil
}

// spawnShip adds a ship of the first unused colour, after which it is named if it has no name. That of seat 0 is a bot.
func spawnShip(h *pack.Host, seat int, name string) {
	color := 0
	for slices.ContainsFunc(h.Tagged("ship"), func(e ecs.Entity) bool { return shipOf(h, e).Color == color }) {
		color++
	}
	name = cmp.Or(name, [maxShips]string{"Cyan", "Rose", "Lime", "Violet", "Ember", "Azure", "Pearl", "Mint"}[color])
	h.Spawn(pack.Tags("ship"), freeSpot(h), pack.With(Motion{}),
		pack.With(Ship{Name: name, Color: color, Facing: pack.V(1, 0), Charge: fullCharge}),
		server.Replicated{
			Keys:      []string{"transform.position", "ship"},
			Owner:     seat,
			OwnerKeys: []string{"motion"}, // only a prediction needs the velocity
			Prefab:    "prefabs/ship.prefab",
		})
}

// seatOf returns the seat that a ship belongs to, which is 0 for a bot.
func seatOf(h *pack.Host, e ecs.Entity) int { return ecs.Get[server.Replicated](h.World(), e).Owner }

// shipOwnedBy returns the oldest ship of a seat, or zero.
func shipOwnedBy(h *pack.Host, seat int) ecs.Entity {
	for _, e := range h.Tagged("ship") {
		if seatOf(h, e) == seat {
			return e
		}
	}
	return 0
}

// cleanName drops what cannot be printed and the spaces at either end, and cuts the rest to maxNameLength.
func cleanName(name string) string {
	printable := slices.DeleteFunc([]rune(name), func(r rune) bool { return !unicode.IsPrint(r) })
	letters := []rune(strings.TrimSpace(string(printable)))
	return strings.TrimSpace(string(letters[:min(len(letters), maxNameLength)]))
}
