package realm

import (
	"maps"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/codec"
)

// Event is something that has happened. Its Kind says which other fields are filled: the package comment lists them.
type Event struct {
	Kind string

	Who, Target, Foe, Name  string
	Word, Text              string
	Known                   bool
	Map                     string
	X, Y                    int
	Flag, Virtue, Outcome   string
	Delta, Value            int
	Damage, Gold, XP, Level int
	Day, Hour               int
	Hours, Minutes          int
}

// eventFields is what scripts see of each kind. A listed field is there even when it is 0 or false.
var eventFields = map[string]string{
	"travel": "map name x y", "locked": "map x y text", "found": "flag name",
	"hour": "day hour", "rested": "hours", "waited": "minutes",
	"reply": "who name word text known", "heard": "word",
	"flag": "name value", "virtue": "virtue delta value", "gold": "delta value", "event": "name",
	"joined": "who name", "left": "who name", "party_full": "who name", "level": "who name level",
	"healed": "", "hurt": "damage", "over": "",
	"battle": "foe name", "hit": "who target damage", "down": "who name", "battle_over": "foe outcome", "spoils": "gold xp",
}

// MarshalData gives scripts only the fields of the event's kind.
func (e Event) MarshalData() (any, error) {
	type plain Event
	data, err := codec.Encode(plain(e))
	fields, _ := data.(map[string]any)
	shown := append(strings.Fields(eventFields[e.Kind]), "kind")
	maps.DeleteFunc(fields, func(key string, _ any) bool { return !slices.Contains(shown, key) })
	return fields, err
}

// Listen calls fn with each event, in order, once the action that raised it is complete. fn may act on the game.
func (g *Game) Listen(fn func(Event)) { g.listeners = append(g.listeners, fn) }

func (g *Game) raise(e Event) {
	if len(g.listeners) > 0 {
		g.queue = append(g.queue, e)
	}
}

// begin starts an action. Write `defer g.begin().finish()` before changing anything.
func (g *Game) begin() *Game {
	g.depth++
	return g
}

func (g *Game) finish() {
	g.revision++
	if g.settled != nil {
		g.settled()
	}
	if g.depth > 1 {
		g.depth--
		return
	}
	// Deferred, so that the game outlives a listener's panic.
	defer func() { g.depth, g.queue = 0, g.queue[:0] }()
	for i := 0; i < len(g.queue); i++ { //nolint:intrange // a listener's own actions add to the queue
		for _, listen := range g.listeners {
			listen(g.queue[i])
		}
	}
}
