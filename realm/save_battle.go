package realm

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// savedBattle is a fight in a save of the whole game. Players keep saves, so no field may be renamed.
type savedBattle struct {
	Foe          string
	Ground       []string // as in [Battle]
	Fighters     []savedFighter
	Turn         int
	MovesLeft    int
	Round        int
	LastHitRound int
	Arrival      *savedArrival `json:",omitempty"` // nil unless the fight is for a guarded square
}

// savedFighter is a fighter in a save. The rest of their figures follow from their row, and a member's from the party.
type savedFighter struct {
	ID       string
	Party    bool
	X, Y     int
	HP       int
	Guarding bool
}

// savedArrival is how the party came to a guarded square, and from where.
type savedArrival struct {
	Map    string
	X, Y   int
	Walked bool
}

func (b *battle) toSaved() *savedBattle {
	saved := &savedBattle{
		Foe: b.foe.id, Ground: b.walls.rows(), Turn: b.turn, MovesLeft: b.movesLeft, Round: b.round, LastHitRound: b.lastHitRound,
	}
	for _, f := range b.fighters {
		saved.Fighters = append(saved.Fighters, savedFighter{ID: f.ID, Party: f.Party, X: f.X, Y: f.Y, HP: f.HP, Guarding: f.Guarding})
	}
	if b.guard != nil {
		from := b.arrival.from
		saved.Arrival = &savedArrival{Map: from.area.id, X: from.x, Y: from.y, Walked: b.arrival.walked}
	}
	return saved
}

// restoreBattle checks a saved battle against the world and the party, and starts it where it left off.
// After an error the game is not fit to play.
func (g *Game) restoreBattle(saved *savedBattle) error {
	l := &loader{World: g.world}
	o := origin{}.at("battle")
	enemy, err := g.world.foes.find("foe", saved.Foe)
	if !l.check(o.at("foe"), err) {
		return errors.Join(l.errs...)
	}
	b := &battle{
		foe: enemy, terrain: g.at.area.tile(g.at.point).glyph, walls: l.restoreWalls(o.at("ground"), saved.Ground),
		turn: saved.Turn, movesLeft: saved.MovesLeft, round: saved.Round, lastHitRound: saved.LastHitRound,
	}
	b.fighters = l.restoreFighters(o.at("fighters"), saved.Fighters, g, enemy)
	l.checkRange(o, "turn", saved.Turn, 0, len(saved.Fighters)-1)
	l.checkRange(o, "moves_left", saved.MovesLeft, 0, maxNumber)
	l.checkRange(o, "round", saved.Round, 1, maxNumber)
	l.checkRange(o, "last_hit_round", saved.LastHitRound, 0, saved.Round)
	guard := g.at.area.contents[g.at.point].guard // which the tables may have lost since
	if from := saved.Arrival; from != nil && guard != nil {
		b.guard = guard
		b.arrival.walked = from.Walked
		b.arrival.from, err = g.world.findPlace(from.Map, point{from.X, from.Y})
		l.check(o.at("arrival"), err)
	}
	if len(l.errs) > 0 {
		return errors.Join(l.errs...)
	}
	g.battle = b
	g.refreshFighters()
	hasEnemy := slices.ContainsFunc(b.fighters, func(other Fighter) bool { return b.current().opposes(&other) })
	if b.current().HP == 0 || !hasEnemy {
		l.errorf(o.at("turn"), "%q is down, or has no enemy standing", b.current().ID)
	}
	return errors.Join(l.errs...)
}

func (l *loader) restoreWalls(o origin, rows []string) (walls obstacleGrid) {
	isBad := func(row string) bool { return len(row) != fieldWidth || strings.Trim(row, "#.") != "" }
	if len(rows) != fieldHeight || slices.ContainsFunc(rows, isBad) {
		l.errorf(o, "want %d rows of %d characters, each # or .", fieldHeight, fieldWidth)
		return walls
	}
	for y, row := range rows {
		for x, square := range row {
			walls[y][x] = square == '#'
		}
	}
	return walls
}

// restoreFighters rebuilds the members of g's party and the foes who are on the field. A foe's health is cut to today's.
func (l *loader) restoreFighters(o origin, saved []savedFighter, g *Game, enemy *foe) (fighters []Fighter) {
	if len(saved) > 2*maxFightersPerSide {
		l.errorf(o, "want at most %d fighters, got %d", 2*maxFightersPerSide, len(saved))
		return nil
	}
	for i, s := range saved {
		where := o.at(strconv.Itoa(i))
		l.checkRange(where, "x", s.X, 0, fieldWidth-1)
		l.checkRange(where, "y", s.Y, 0, fieldHeight-1)
		l.checkRange(where, "hp", s.HP, 0, maxNumber)
		if slices.ContainsFunc(fighters, func(f Fighter) bool { return f.ID == s.ID }) {
			l.errorf(where, "%q is on the field twice", s.ID)
		}
		row := &enemy.stats
		if s.Party {
			m := g.member(s.ID)
			if m == nil {
				l.errorf(where, "%q is not in the party", s.ID)
				continue
			}
			row = &m.stats
		}
		f := row.fighter(s.ID, point{s.X, s.Y})
		f.Party, f.Guarding = s.Party, s.Guarding
		f.HP = min(f.HP, s.HP)
		fighters = append(fighters, f)
	}
	return fighters
}
