package realm

import (
	"cmp"
	"fmt"
)

// maxStat bounds each of a fighter's figures, such as health and attack.
const maxStat = 1_000_000

func defaultStats() stats { return stats{HP: 1, Attack: 1, Reach: 1, Move: 3, Speed: 1} }

// checkStats checks the range of each figure, and returns the stats with the row's id for a name if they had none.
func (l *loader) checkStats(o origin, s stats) stats {
	s.Name = cmp.Or(s.Name, o.row.ID)
	l.checkRange(o, "gid", s.GID, 0, maxNumber)
	l.checkRange(o, "hp", s.HP, 1, maxStat)
	l.checkRange(o, "attack", s.Attack, 0, maxStat)
	l.checkRange(o, "defense", s.Defense, 0, maxStat)
	l.checkRange(o, "reach", s.Reach, 1, maxStat)
	l.checkRange(o, "move", s.Move, 0, maxStat)
	l.checkRange(o, "speed", s.Speed, 0, maxStat)
	return s
}

func (l *loader) loadHero(o origin) {
	row := struct {
		stats
		Companion bool
	}{stats: defaultStats()}
	l.checkID(o)
	decode(l, o, o.row.Data, &row, "hp")
	l.heroes.add(o.row.ID, &hero{id: o.row.ID, stats: l.checkStats(o, row.stats), companion: row.Companion})
}

// loadFoe adds a row of the foes table. link parses its effects, which may name any other row.
func (l *loader) loadFoe(o origin) (link func()) {
	row := struct {
		stats
		Count, Gold, XP int
		OnWin, OnFlee   phrases
	}{stats: defaultStats(), Count: 1}
	decode(l, o, o.row.Data, &row, "hp")
	l.checkRange(o, "count", row.Count, 1, maxFightersPerSide)
	l.checkRange(o, "gold", row.Gold, 0, maxNumber)
	l.checkRange(o, "xp", row.XP, 0, maxNumber)
	f := &foe{id: o.row.ID, stats: l.checkStats(o, row.stats), count: row.Count, gold: row.Gold, xp: row.XP, origin: o}
	l.foes.add(f.id, f)
	return func() {
		f.onWin = l.loadEffects(o.at("on_win"), row.OnWin)
		f.onFlee = l.loadEffects(o.at("on_flee"), row.OnFlee)
	}
}

// checkParty checks that somebody starts in the party, and that all who do fit in it.
func (l *loader) checkParty(table string) {
	starters := 0
	for _, h := range l.heroes.all {
		if !h.companion {
			starters++
		}
	}
	if starters == 0 && len(l.heroes.all) > 0 {
		l.errorf(origin{}, "%s: every row is a companion, so nobody starts in the party", table)
	}
	if most := l.config.partyMax; starters > most && most > 0 {
		l.check(l.config.origin.at("party_max"), fmt.Errorf("%d rows of %s start in the party, which holds %d", starters, table, most))
	}
}
