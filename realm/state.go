package realm

import (
	"maps"
	"slices"
)

// State is a copy of all that a game shows. Scripts read it as the bag RealmState.
type State struct {
	Day, Hour, Minute int
	Daylight          float64 `doc:"From 0 at night to 1 by day."`
	Map               string
	X, Y              int
	Steps             int
	Party             []Member `doc:"The leader is first."`
	Over              bool     `doc:"The whole party is down, and can do nothing until it rests or is healed."`
	Gold              int
	Flags             map[string]int `doc:"Those that are not 0."`
	Virtues           []Virtue
	VirtueMax         int
	Heard             []string `doc:"In lower case, oldest first."`
	Marks             []Mark   `doc:"The items and guarded squares still on this map."`
	Paused            bool
	Talking           *Conversation `doc:"Absent when there is none."`
	Battle            *Battle       `doc:"Absent when there is none."`
}

// Member is someone in the party.
type Member struct {
	ID, Name               string
	GID                    int
	HP, MaxHP              int
	Level                  int
	XP                     int `doc:"Earned since the last level."`
	NextXP                 int `doc:"What the next level costs, or 0 if there is none."`
	Attack, Defense, Reach int
}

// Virtue is one of the config table's virtues.
type Virtue struct {
	Name  string
	Value int
}

// MarkKind says what a [Mark] is.
type MarkKind string

// The kinds of mark.
const (
	MarkItem  MarkKind = "item"
	MarkFight MarkKind = "fight" // a guarded square
)

// Enum lists the kinds, for typings and editors.
func (MarkKind) Enum() []string { return []string{string(MarkItem), string(MarkFight)} }

// Mark is an item or a guard on the map.
type Mark struct {
	Kind MarkKind
	X, Y int
	Flag string
	Name string `doc:"The item's, or the foe's."`
	GID  int    `doc:"The foe's. 0 for an item."`
}

// Conversation is who is being talked to.
type Conversation struct {
	ID, Name string
	GID      int
	Awake    bool
	Topics   []string `doc:"What the conversation offers."`
	All      []string `doc:"Every word that they know."`
	Last     string   `doc:"The last reply."`
}

// Battle is a fight under way.
type Battle struct {
	Foe      string
	Fighters []Fighter `doc:"In order of initiative."`
	Round    int
	Turn     string   `doc:"The id of the fighter whose turn it is."`
	Moves    int      `doc:"The steps left in this turn."`
	CanAct   bool     `doc:"It is the player's turn."`
	CanFlee  bool     `doc:"It is the player's turn, and the fighter is on the edge."`
	Nearest  string   `doc:"The id of the enemy that this fighter can strike soonest."`
	InReach  []string `doc:"The ids of the enemies that it can strike now."`
	Ground   []string `doc:"Nine rows of eleven characters: # for an obstacle, and . for open ground."`
	Terrain  string   `doc:"The map's character where the fight began."`
}

// Person is someone on the party's map.
type Person struct {
	ID, Name string
	GID      int
	X, Y     int
	Awake    bool
}

// Map is the map that the party is on. Scripts read it as the bag RealmMap.
type Map struct {
	ID, Name      string
	Width, Height int
	Rows          []string
}

// State returns the game as it stands.
func (g *Game) State() State {
	s := State{
		Day: g.clock.day(), Hour: g.clock.hour(), Minute: g.clock.minute(), Daylight: g.clock.daylight(),
		Map: g.at.area.id, X: g.at.x, Y: g.at.y, Steps: g.steps, Over: g.partyDown(), Gold: g.gold, Flags: maps.Clone(g.flags),
		VirtueMax: g.world.config.virtueMax, Heard: append([]string{}, g.heard...), Marks: g.marks(), Paused: g.paused,
	}
	for _, m := range g.party {
		s.Party = append(s.Party, Member{
			ID: m.id, Name: m.Name, GID: m.GID, HP: m.hp, MaxHP: m.maxHP(), Level: m.level, XP: m.xp, NextXP: g.nextLevelCost(&m),
			Attack: m.attack(), Defense: m.defense(), Reach: m.Reach,
		})
	}
	for i, name := range g.world.config.virtues {
		s.Virtues = append(s.Virtues, Virtue{Name: name, Value: g.virtues[i]})
	}
	if p := g.talking; p != nil {
		s.Talking = &Conversation{
			ID: p.id, Name: p.name, GID: p.gid, Awake: !p.entryAt(g.clock).asleep,
			Topics: g.topics(), All: slices.Clone(p.words), Last: g.lastReply,
		}
	}
	if g.battle != nil {
		s.Battle = g.battle.toState(g.checkPartyTurn() == nil)
	}
	return s
}

// marks lists the items that are not yet found and the guards that are not yet beaten, on the party's map.
func (g *Game) marks() (marks []Mark) {
	for _, it := range g.at.area.items {
		if g.flags[it.flag] == 0 {
			marks = append(marks, Mark{Kind: MarkItem, X: it.at.x, Y: it.at.y, Flag: it.flag, Name: it.name})
		}
	}
	for _, guard := range g.at.area.guards {
		if g.flags[guard.flag] == 0 {
			marks = append(marks, Mark{Kind: MarkFight, X: guard.at.x, Y: guard.at.y, Flag: guard.flag, Name: guard.foe.Name, GID: guard.foe.GID})
		}
	}
	return marks
}

// toState returns the public copy of a battle. canAct says whether it is the player's turn.
func (b *battle) toState(canAct bool) *Battle {
	f := b.current()
	nearest, _ := b.nearestEnemy()
	shown := &Battle{
		Foe: b.foe.id, Fighters: slices.Clone(b.fighters), Round: b.round, Turn: f.ID, Moves: b.movesLeft, CanAct: canAct,
		CanFlee: canAct && onEdge(f.at()), Nearest: nearest.ID, Ground: b.walls.rows(), Terrain: string(b.terrain),
	}
	for i := range b.fighters {
		if t := &b.fighters[i]; f.opposes(t) && b.canStrike(f.at(), f.Reach, t) {
			shown.InReach = append(shown.InReach, t.ID)
		}
	}
	return shown
}

// People returns everyone on the party's map, in their table's order.
func (g *Game) People() (people []Person) {
	for _, p := range g.at.area.people {
		if entry := g.entryIfPresent(p); entry != nil {
			people = append(people, Person{ID: p.id, Name: p.name, GID: p.gid, X: entry.x, Y: entry.y, Awake: !entry.asleep})
		}
	}
	return people
}

// Map returns the map that the party is on.
func (g *Game) Map() Map {
	a := g.at.area
	return Map{ID: a.id, Name: a.name, Width: a.width, Height: a.height, Rows: slices.Clone(a.rows)}
}
