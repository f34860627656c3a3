package realm

import (
	"cmp"
	"strings"
)

const maxStat = 1_000_000

func defaultBuild() build { return build{HP: 1, Attack: 1, Reach: 1, Move: 3, Speed: 1} }

func (l *loader) checkBuild(o origin, b build) build {
	b.Name = cmp.Or(b.Name, o.row.ID)
	l.within(o, "gid", b.GID, 0, maxNumber)
	l.within(o, "hp", b.HP, 1, maxStat)
	l.within(o, "attack", b.Attack, 0, maxStat)
	l.within(o, "defense", b.Defense, 0, maxStat)
	l.within(o, "reach", b.Reach, 1, maxStat)
	l.within(o, "move", b.Move, 0, maxStat)
	l.within(o, "speed", b.Speed, 0, maxStat)
	return b
}

func (l *loader) checkID(o origin) {
	if id := o.row.ID; strings.ContainsAny(id, reservedInIDs) || strings.TrimSpace(id) != id {
		l.fault(o.at("id"), "an id may not hold any of %s, or start or end with a space", reservedInIDs)
	}
}

func (l *loader) loadHero(o origin) {
	row := struct {
		build
		Companion bool
	}{build: defaultBuild()}
	l.checkID(o)
	decode(l, o, o.row.Data, &row, "hp")
	l.heroes.add(o.row.ID, &hero{o.row.ID, l.checkBuild(o, row.build), row.Companion})
}

func (l *loader) loadFoe(o origin) (link func()) {
	row := struct {
		build
		Count, Gold, XP int
		OnWin, OnFlee   phrases
	}{build: defaultBuild(), Count: 1}
	decode(l, o, o.row.Data, &row, "hp")
	l.within(o, "count", row.Count, 1, maxSide)
	l.within(o, "gold", row.Gold, 0, maxNumber)
	l.within(o, "xp", row.XP, 0, maxNumber)
	f := &foe{id: o.row.ID, build: l.checkBuild(o, row.build), count: row.Count, gold: row.Gold, xp: row.XP, origin: o}
	l.foes.add(f.id, f)
	return func() {
		f.onWin, f.onFlee = l.effects(o.at("on_win"), row.OnWin), l.effects(o.at("on_flee"), row.OnFlee)
	}
}
