package realm

import "cmp"

// wayTo sweeps outward from the squares on which the current fighter would have a target within reach.
func (b *battle) wayTo(target *Fighter, reach int) steps {
	blocked := b.blocked(b.current())
	return blocked.sweep(func(p point) bool { return b.canStrike(p, reach, target) })
}

// nearest returns the enemy that the current fighter can strike in the fewest steps, and the way there.
// Ties go to the closer, then the weaker. If none can be reached, that leaves the closest.
func (b *battle) nearest() (best *Fighter, way steps) {
	f := b.current()
	for i := range b.fighters {
		t := &b.fighters[i]
		if !f.opposes(t) {
			continue
		}
		away := b.wayTo(t, f.Reach)
		if best == nil || cmp.Or(
			cmp.Compare(away[f.Y][f.X], way[f.Y][f.X]),
			cmp.Compare(f.at().distance(t.at()), f.at().distance(best.at())),
			cmp.Compare(t.HP, best.HP),
		) < 0 {
			best, way = t, away
		}
	}
	return best, way
}

// downhill returns a neighbouring square that is a step nearer. Of several, it takes the most direct to the target.
func downhill(away *steps, from, target point) (best point, found bool) {
	squared := func(p point) int { return (p.x-target.x)*(p.x-target.x) + (p.y-target.y)*(p.y-target.y) }
	for _, d := range directions {
		p := from.add(d)
		if onField(p) && away[p.y][p.x] < away[from.y][from.x] && (!found || squared(p) < squared(best)) {
			best, found = p, true
		}
	}
	return best, found
}
