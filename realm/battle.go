package realm

import (
	"cmp"
	"slices"
	"strconv"
)

// stalemate is how many rounds with no blow end a battle as a draw.
const stalemate = 30

type battle struct {
	foe      *foe
	terrain  rune
	walls    field
	fighters []Fighter // in order of initiative
	turn     int
	moves    int // left in this turn
	round    int
	lastBlow int // the round of it

	guard   *guard // if the fight is for a square
	arrival arrival
}

// Fighter is someone on the battlefield.
type Fighter struct {
	ID                 string `doc:"A party member's id, or a foe's with a number, as in wolf#2."`
	Name               string
	GID                int
	Party              bool `doc:"False for a foe."`
	X, Y               int
	HP                 int `doc:"0 for one who is down, and no longer in the way."`
	MaxHP              int
	Attack, Defense    int
	Reach, Move, Speed int
	Guarding           bool
}

func (f *Fighter) at() point { return point{f.X, f.Y} }

func (f *Fighter) opposes(other *Fighter) bool { return other.HP > 0 && other.Party != f.Party }

func (b *build) fighter(id string, at point) Fighter {
	return Fighter{
		ID: id, Name: b.Name, GID: b.GID, X: at.x, Y: at.y, HP: b.HP, MaxHP: b.HP,
		Attack: b.Attack, Defense: b.Defense, Reach: b.Reach, Move: b.Move, Speed: b.Speed,
	}
}

func (g *Game) startBattle(enemy *foe) {
	ground := g.at.area.tile(g.at.point)
	b := &battle{foe: enemy, terrain: ground.glyph, round: 1, fighters: make([]Fighter, 0, len(g.party)+enemy.count)}
	for _, m := range g.party {
		if m.hp > 0 {
			f := m.fighter(m.id, post(len(b.fighters)))
			f.Party = true
			b.fighters = append(b.fighters, f)
		}
	}
	for i := range enemy.count {
		b.fighters = append(b.fighters, enemy.fighter(enemy.id+"#"+strconv.Itoa(i+1), point{fieldWidth - 1 - post(i).x, post(i).y}))
	}
	slices.SortStableFunc(b.fighters, func(a, b Fighter) int { return cmp.Compare(b.Speed, a.Speed) })
	g.hangUp()
	g.battle, b.moves = b, b.fighters[0].Move
	g.refreshFighters()
	g.scatter(b, ground.clutter)
	g.raise(Event{Kind: EventBattle, Foe: enemy.id, Name: enemy.Name})
}

// refreshFighters copies to the field what levels and effects have done to the party.
func (g *Game) refreshFighters() {
	for i := range g.battle.fighters {
		if f := &g.battle.fighters[i]; f.Party {
			m := g.member(f.ID)
			f.HP, f.MaxHP, f.Attack, f.Defense = m.hp, m.maxHP(), m.attack(), m.defense()
		}
	}
}

func (b *battle) current() *Fighter { return &b.fighters[b.turn] }

// blocked returns the walls and everyone standing, but for one.
func (b *battle) blocked(except *Fighter) field {
	f := b.walls
	for i := range b.fighters {
		if other := &b.fighters[i]; other != except && other.HP > 0 {
			f[other.Y][other.X] = true
		}
	}
	return f
}

func (b *battle) canStrike(from point, reach int, target *Fighter) bool {
	return from.distance(target.at()) <= reach && b.walls.sees(from, target.at())
}

func (b *battle) step(to point) {
	f := b.current()
	f.X, f.Y, b.moves = to.x, to.y, b.moves-1
}

// strike ends the turn, and perhaps the battle.
func (g *Game) strike(target *Fighter) {
	b, f := g.battle, g.battle.current()
	damage := f.Attack + g.roll(3) - target.Defense
	if target.Guarding {
		damage /= 2
	}
	damage = max(damage, 1)
	target.HP, b.lastBlow = max(target.HP-damage, 0), b.round
	if target.Party {
		g.member(target.ID).hp = target.HP
	}
	g.raise(Event{Kind: EventHit, Who: f.ID, Target: target.ID, Damage: damage})
	if target.HP == 0 {
		g.raise(Event{Kind: EventDown, Who: target.ID, Name: target.Name})
	}
	switch {
	case slices.ContainsFunc(b.fighters, func(other Fighter) bool { return f.opposes(&other) }):
		g.nextTurn()
	case f.Party:
		g.win()
	default:
		g.withdraw(OutcomeLost)
		g.raise(Event{Kind: EventOver})
	}
}

func (g *Game) nextTurn() {
	b := g.battle
	for more := true; more; more = b.current().HP == 0 {
		if b.turn++; b.turn == len(b.fighters) {
			b.turn, b.round = 0, b.round+1
		}
	}
	b.current().Guarding, b.moves = false, b.current().Move
	if b.round-b.lastBlow > stalemate {
		g.withdraw(OutcomeDraw)
	}
}

func (g *Game) endBattle(outcome Outcome) *battle {
	b := g.battle
	g.battle = nil
	g.raise(Event{Kind: EventBattleOver, Foe: b.foe.id, Outcome: outcome})
	return b
}

func (g *Game) win() {
	b := g.endBattle(OutcomeWon)
	g.raise(Event{Kind: EventSpoils, Gold: g.addGold(b.foe.gold), XP: b.foe.xp})
	g.gainXP(b.foe.xp)
	if b.guard != nil {
		g.setFlag(b.guard.flag, 1)
		g.pickUp()
	}
	here := g.at
	if g.apply(b.foe.onWin); g.battle == nil && g.at == here {
		g.goThrough(b.arrival)
	}
}

// withdraw ends a battle that was not won. A guard keeps its square, so that running is no way past it.
func (g *Game) withdraw(outcome Outcome) {
	switch b := g.endBattle(outcome); {
	case b.guard == nil:
	case b.arrival.from.area == g.at.area:
		g.at = b.arrival.from
	default:
		g.travel(b.arrival.from)
	}
}
