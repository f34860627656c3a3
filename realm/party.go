package realm

import "slices"

const maxLevel = 99

// member is a hero who is in the party.
type member struct {
	*hero
	hp, level, xp int
}

func newMember(h *hero, level int) member {
	m := member{hero: h, level: level}
	m.hp = m.maxHP()
	return m
}

func (m *member) growth() int  { return max(m.HP/6, 3) }
func (m *member) maxHP() int   { return m.HP + (m.level-1)*m.growth() }
func (m *member) attack() int  { return m.Attack + m.level - 1 }
func (m *member) defense() int { return m.Defense + (m.level-1)/2 }

// nextLevel is the experience that a member's next level costs, or 0 if there is none.
func (g *Game) nextLevel(m *member) int {
	if m.level == maxLevel {
		return 0
	}
	return m.level * g.world.config.xpPerLevel
}

func (g *Game) member(id string) *member {
	for i := range g.party {
		if g.party[i].id == id {
			return &g.party[i]
		}
	}
	return nil
}

// over reports whether the whole party is down.
func (g *Game) over() bool {
	return !slices.ContainsFunc(g.party, func(m member) bool { return m.hp > 0 })
}

func (g *Game) join(h *hero) {
	switch {
	case g.member(h.id) != nil || g.battle != nil:
	case len(g.party) >= g.world.config.partyMax:
		g.raise(Event{Kind: EventPartyFull, Who: h.id, Name: h.Name})
	default:
		g.party = append(g.party, newMember(h, g.party[0].level))
		g.raise(Event{Kind: EventJoined, Who: h.id, Name: h.Name})
	}
}

// leave keeps the last member.
func (g *Game) leave(h *hero) {
	if g.member(h.id) == nil || len(g.party) == 1 || g.battle != nil {
		return
	}
	wasOver := g.over()
	g.party = slices.DeleteFunc(g.party, func(m member) bool { return m.hero == h })
	g.raise(Event{Kind: EventLeft, Who: h.id, Name: h.Name})
	if g.over() && !wasOver {
		g.raise(Event{Kind: EventOver})
	}
}

// leftOut returns the first hero whom some effects would join to a full party, or nil.
func (g *Game) leftOut(effects []effect) *hero {
	party := make([]*hero, 0, maxSide)
	for _, m := range g.party {
		party = append(party, m.hero)
	}
	for i := range effects {
		e := &effects[i]
		switch at := slices.Index(party, e.hero); {
		case e.kind == doLeave && at >= 0 && len(party) > 1:
			party = slices.Delete(party, at, at+1)
		case e.kind == doJoin && at < 0:
			if len(party) >= g.world.config.partyMax {
				return e.hero
			}
			party = append(party, e.hero)
		}
	}
	return nil
}

// heal revives too, except in a battle, where another may be standing on the fallen's square.
func (g *Game) heal() {
	for i := range g.party {
		if m := &g.party[i]; m.hp > 0 || g.battle == nil {
			m.hp = m.maxHP()
		}
	}
}

// hurt leaves everyone who is standing at least 1 point.
func (g *Game) hurt(damage int) {
	for i := range g.party {
		if m := &g.party[i]; m.hp > 0 {
			m.hp = max(m.hp-damage, 1)
		}
	}
	g.raise(Event{Kind: EventHurt, Damage: damage})
}

func (g *Game) gainXP(xp int) {
	for i := range g.party {
		m := &g.party[i]
		if m.hp == 0 {
			continue
		}
		m.xp = min(m.xp+xp, maxNumber)
		for cost := g.nextLevel(m); cost > 0 && m.xp >= cost; cost = g.nextLevel(m) {
			m.xp, m.level, m.hp = m.xp-cost, m.level+1, m.hp+m.growth()
			g.raise(Event{Kind: EventLevel, Who: m.id, Name: m.Name, Level: m.level})
		}
	}
}
