package realm

import (
	"cmp"
	"slices"
	"strconv"
)

// stalemateRounds is how many rounds with no blow end a battle as a draw.
const stalemateRounds = 30

// damageRolls is how many values the random part of a blow's damage can have: 0, 1 or 2.
const damageRolls = 3

// battle is the state of a fight that is under way.
type battle struct {
	foe          *foe `keep:"-"`
	terrain      rune // the map's character where it began
	walls        obstacleGrid
	fighters     []Fighter // in order of initiative
	turn         int       // the index of the fighter whose turn it is
	movesLeft    int       // in this turn
	round        int       // from 1
	lastHitRound int

	guard   *guard  `keep:"-"` // nil unless the fight is for a guarded square
	arrival arrival // how the party came to that square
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

// opposes reports whether other is on the other side, and still standing.
func (f *Fighter) opposes(other *Fighter) bool { return other.HP > 0 && other.Party != f.Party }

// fighter returns a fighter with these stats, at full health.
func (s *stats) fighter(id string, at point) Fighter {
	return Fighter{
		ID: id, Name: s.Name, GID: s.GID, X: at.x, Y: at.y, HP: s.HP, MaxHP: s.HP,
		Attack: s.Attack, Defense: s.Defense, Reach: s.Reach, Move: s.Move, Speed: s.Speed,
	}
}

// startBattle ends any conversation, and lines up the members who are standing against a group of foes.
func (g *Game) startBattle(enemy *foe) {
	ground := g.at.area.tile(g.at.point)
	b := &battle{foe: enemy, terrain: ground.glyph, round: 1, fighters: make([]Fighter, 0, len(g.party)+enemy.count)}
	for _, m := range g.party {
		if m.hp > 0 {
			f := m.fighter(m.id, startSquare(len(b.fighters)))
			f.Party = true
			b.fighters = append(b.fighters, f)
		}
	}
	for i := range enemy.count {
		at := startSquare(i)
		at.x = fieldWidth - 1 - at.x
		b.fighters = append(b.fighters, enemy.fighter(enemy.id+"#"+strconv.Itoa(i+1), at))
	}
	slices.SortStableFunc(b.fighters, func(a, b Fighter) int { return cmp.Compare(b.Speed, a.Speed) })
	b.movesLeft = b.fighters[0].Move
	g.endConversation()
	g.battle = b
	g.refreshFighters()
	g.scatterObstacles(b, ground.clutter)
	g.raise(Event{Kind: EventBattle, Foe: enemy.id, Name: enemy.Name})
}

// refreshFighters copies to the field what levels and effects have done to the party.
func (g *Game) refreshFighters() {
	for i := range g.battle.fighters {
		if f := &g.battle.fighters[i]; f.Party {
			m := g.member(f.ID)
			f.HP, f.MaxHP = m.hp, m.maxHP()
			f.Attack, f.Defense = m.attack(), m.defense()
		}
	}
}

// current returns the fighter whose turn it is.
func (b *battle) current() *Fighter { return &b.fighters[b.turn] }

// blocked returns the squares that hold a wall or a standing fighter. except, which may be nil, is left out.
func (b *battle) blocked(except *Fighter) obstacleGrid {
	grid := b.walls
	for i := range b.fighters {
		if other := &b.fighters[i]; other != except && other.HP > 0 {
			grid[other.Y][other.X] = true
		}
	}
	return grid
}

// canStrike reports whether a target is within reach of a square, with no wall in between.
func (b *battle) canStrike(from point, reach int, target *Fighter) bool {
	return from.distance(target.at()) <= reach && b.walls.hasLineOfSight(from, target.at())
}

// stepTo moves the current fighter, and uses up one of its moves.
func (b *battle) stepTo(to point) {
	f := b.current()
	f.X, f.Y = to.x, to.y
	b.movesLeft--
}

// strike has the current fighter hit a target. That ends the turn, or the battle if no enemy is left standing.
func (g *Game) strike(target *Fighter) {
	b := g.battle
	attacker := b.current()
	damage := attacker.Attack + g.roll(damageRolls) - target.Defense
	if target.Guarding {
		damage /= 2
	}
	damage = max(damage, 1)
	target.HP = max(target.HP-damage, 0)
	b.lastHitRound = b.round
	if target.Party {
		g.member(target.ID).hp = target.HP
	}
	g.raise(Event{Kind: EventHit, Who: attacker.ID, Target: target.ID, Damage: damage})
	if target.HP == 0 {
		g.raise(Event{Kind: EventDown, Who: target.ID, Name: target.Name})
	}
	enemiesLeft := slices.ContainsFunc(b.fighters, func(other Fighter) bool { return attacker.opposes(&other) })
	switch {
	case enemiesLeft:
		g.nextTurn()
	case attacker.Party:
		g.win()
	default:
		g.withdraw(OutcomeLost)
		g.raise(Event{Kind: EventOver})
	}
}

// nextTurn passes the turn to the next fighter who is standing, and ends a stalemate as a draw.
func (g *Game) nextTurn() {
	b := g.battle
	for {
		b.turn++
		if b.turn == len(b.fighters) {
			b.turn = 0
			b.round++
		}
		if b.current().HP != 0 {
			break
		}
	}
	b.current().Guarding = false
	b.movesLeft = b.current().Move
	if b.round-b.lastHitRound > stalemateRounds {
		g.withdraw(OutcomeDraw)
	}
}

// endBattle takes the game out of its battle, and returns that battle.
func (g *Game) endBattle(outcome Outcome) *battle {
	b := g.battle
	g.battle = nil
	g.raise(Event{Kind: EventBattleOver, Foe: b.foe.id, Outcome: outcome})
	return b
}

// win ends the battle and gives its rewards. If it was for a guarded square, the party then gets the items there, and
// goes on through any door, unless the foe's on_win has started another battle or moved the party.
func (g *Game) win() {
	b := g.endBattle(OutcomeWon)
	gold := g.addGold(b.foe.gold)
	g.raise(Event{Kind: EventSpoils, Gold: gold, XP: b.foe.xp})
	g.gainXP(b.foe.xp)
	if b.guard != nil {
		g.setFlag(b.guard.flag, 1)
		g.pickUpItems()
	}
	here := g.at
	g.apply(b.foe.onWin)
	if g.battle == nil && g.at == here {
		g.takeDoor(b.arrival)
	}
}

// withdraw ends a battle that was not won. After a fight for a guarded square, the party goes back where it came
// from, so that fleeing is no way past a guard.
func (g *Game) withdraw(outcome Outcome) {
	b := g.endBattle(outcome)
	if b.guard == nil {
		return
	}
	if b.arrival.from.area == g.at.area {
		g.at = b.arrival.from
	} else {
		g.travel(b.arrival.from)
	}
}
