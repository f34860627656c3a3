package realm

import (
	"maps"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script"
)

// EventKind says what happened.
type EventKind string

// The kinds of event. The package comment lists the fields of each.
const (
	EventTravel     EventKind = "travel"
	EventLocked     EventKind = "locked"
	EventFound      EventKind = "found"
	EventHour       EventKind = "hour"
	EventRested     EventKind = "rested"
	EventWaited     EventKind = "waited"
	EventReply      EventKind = "reply"
	EventHeard      EventKind = "heard"
	EventFlag       EventKind = "flag"
	EventVirtue     EventKind = "virtue"
	EventGold       EventKind = "gold"
	EventCustom     EventKind = "event" // raised by the effect event:name
	EventJoined     EventKind = "joined"
	EventLeft       EventKind = "left"
	EventPartyFull  EventKind = "party_full"
	EventLevel      EventKind = "level"
	EventHealed     EventKind = "healed"
	EventHurt       EventKind = "hurt"
	EventOver       EventKind = "over" // the whole party is down
	EventBattle     EventKind = "battle"
	EventHit        EventKind = "hit"
	EventDown       EventKind = "down"
	EventBattleOver EventKind = "battle_over"
	EventSpoils     EventKind = "spoils"
)

// Outcome is how a battle ended.
type Outcome string

// The outcomes.
const (
	OutcomeWon  Outcome = "won"
	OutcomeLost Outcome = "lost"
	OutcomeFled Outcome = "fled"
	OutcomeDraw Outcome = "draw"
)

// Event is something that has happened. Its Kind says which other fields are filled: the package comment lists them.
type Event struct {
	Kind EventKind

	Who, Target, Foe, Name  string
	Word, Text              string
	Known                   bool
	Map                     string
	X, Y                    int
	Flag, Virtue            string
	Outcome                 Outcome
	Delta, Value            int
	Damage, Gold, XP, Level int
	Day, Hour               int
	Hours, Minutes          int
}

// eventFields is what scripts see of each kind. A listed field is there even when it is 0 or false.
var eventFields = map[EventKind]string{
	EventTravel: "map name x y", EventLocked: "map x y text", EventFound: "flag name",
	EventHour: "day hour", EventRested: "hours", EventWaited: "minutes",
	EventReply: "who name word text known", EventHeard: "word",
	EventFlag: "name value", EventVirtue: "virtue delta value", EventGold: "delta value", EventCustom: "name",
	EventJoined: "who name", EventLeft: "who name", EventPartyFull: "who name", EventLevel: "who name level",
	EventHealed: "", EventHurt: "damage", EventOver: "",
	EventBattle: "foe name", EventHit: "who target damage", EventDown: "who name", EventBattleOver: "foe outcome", EventSpoils: "gold xp",
}

// MarshalData gives scripts only the fields of the event's kind.
func (e Event) MarshalData() (any, error) {
	type plain Event // which lacks this method, so that Encode does not call it again
	data, err := script.Encode(plain(e))
	fields, _ := data.(map[string]any)
	shown := append(strings.Fields(eventFields[e.Kind]), "kind")
	maps.DeleteFunc(fields, func(key string, _ any) bool { return !slices.Contains(shown, key) })
	return fields, err
}
