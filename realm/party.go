package realm

import "slices"

const maxLevel = 99

// member is a hero who is in the party.
type member struct {
	*hero         `keep:"-"`
	hp, level, xp int
}

func newMember(h *hero, level int) member {
	m := member{hero: h, level: level}
	m.hp = m.maxHP()
	return m
}

// hpPerLevel is the health that each level adds: a sixth of the row's, and at least 3.
func (m *member) hpPerLevel() int { return max(m.HP/6, 3) }
func (m *member) maxHP() int      { return m.HP + (m.level-1)*m.hpPerLevel() }
func (m *member) attack() int     { return m.Attack + m.level - 1 }
func (m *member) defense() int    { return m.Defense + (m.level-1)/2 }

// nextLevelCost is the experience that a member's next level costs, or 0 if there is none.
func (g *Game) nextLevelCost(m *member) int {
	if m.level == maxLevel {
		return 0
	}
	return m.level * g.world.config.xpPerLevel
}

// member returns the party's member with an id, or nil.
func (g *Game) member(id string) *member {
	for i := range g.party {
		if g.party[i].id == id {
			return &g.party[i]
		}
	}
	return nil
}

// partyDown reports whether the whole party is down.
func (g *Game) partyDown() bool {
	return !slices.ContainsFunc(g.party, func(m member) bool { return m.hp > 0 })
}

// join adds a hero at the leader's level. It does nothing in a battle, or if they are in the party already.
func (g *Game) join(h *hero) {
	if g.member(h.id) != nil || g.battle != nil {
		return
	}
	if len(g.party) >= g.world.config.partyMax {
		g.raise(Event{Kind: EventPartyFull, Who: h.id, Name: h.Name})
		return
	}
	g.party = append(g.party, newMember(h, g.party[0].level))
	g.raise(Event{Kind: EventJoined, Who: h.id, Name: h.Name})
}

// leave removes a hero from the party. It does nothing in a battle, or to the last member.
func (g *Game) leave(h *hero) {
	if g.member(h.id) == nil || len(g.party) == 1 || g.battle != nil {
		return
	}
	wasDown := g.partyDown()
	g.party = slices.DeleteFunc(g.party, func(m member) bool { return m.hero == h })
	g.raise(Event{Kind: EventLeft, Who: h.id, Name: h.Name})
	if g.partyDown() && !wasDown {
		g.raise(Event{Kind: EventOver})
	}
}

// firstWithoutRoom tries out the joins and leaves of some effects, and returns the first hero who would find the party
// full, or nil. It changes nothing.
func (g *Game) firstWithoutRoom(effects []effect) *hero {
	party := make([]*hero, 0, maxFightersPerSide)
	for _, m := range g.party {
		party = append(party, m.hero)
	}
	for i := range effects {
		e := &effects[i]
		switch at := slices.Index(party, e.hero); {
		case e.kind == effectLeave && at >= 0 && len(party) > 1:
			party = slices.Delete(party, at, at+1)
		case e.kind == effectJoin && at < 0:
			if len(party) >= g.world.config.partyMax {
				return e.hero
			}
			party = append(party, e.hero)
		}
	}
	return nil
}

// heal restores everyone's health. In a battle it leaves out the fallen, for another may be standing on their square.
func (g *Game) heal() {
	for i := range g.party {
		if m := &g.party[i]; m.hp > 0 || g.battle == nil {
			m.hp = m.maxHP()
		}
	}
}

// hurt damages everyone who is standing, but never below 1 point of health.
func (g *Game) hurt(damage int) {
	for i := range g.party {
		if m := &g.party[i]; m.hp > 0 {
			m.hp = max(m.hp-damage, 1)
		}
	}
	g.raise(Event{Kind: EventHurt, Damage: damage})
}

// gainXP gives experience to everyone who is standing, and raises their levels as far as it goes.
func (g *Game) gainXP(xp int) {
	for i := range g.party {
		m := &g.party[i]
		if m.hp == 0 {
			continue
		}
		m.xp = min(m.xp+xp, maxNumber)
		for cost := g.nextLevelCost(m); cost > 0 && m.xp >= cost; cost = g.nextLevelCost(m) {
			m.xp -= cost
			m.level++
			m.hp += m.hpPerLevel()
			g.raise(Event{Kind: EventLevel, Who: m.id, Name: m.Name, Level: m.level})
		}
	}
}
