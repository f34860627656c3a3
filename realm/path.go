package realm

import "cmp"

// distancesToStrike returns the steps from each square to the nearest one from which the current fighter would have a
// target within reach.
func (b *battle) distancesToStrike(target *Fighter, reach int) distanceGrid {
	blocked := b.blocked(b.current())
	return blocked.distancesTo(func(p point) bool { return b.canStrike(p, reach, target) })
}

// nearestEnemy returns the enemy that the current fighter can strike in the fewest steps, and its distancesToStrike.
// Ties go to the closer, then the weaker. If none can be reached, that leaves the closest.
func (b *battle) nearestEnemy() (best *Fighter, bestDistances distanceGrid) {
	f := b.current()
	for i := range b.fighters {
		enemy := &b.fighters[i]
		if !f.opposes(enemy) {
			continue
		}
		distances := b.distancesToStrike(enemy, f.Reach)
		if best == nil || cmp.Or(
			cmp.Compare(distances[f.Y][f.X], bestDistances[f.Y][f.X]),
			cmp.Compare(f.at().distance(enemy.at()), f.at().distance(best.at())),
			cmp.Compare(enemy.HP, best.HP),
		) < 0 {
			best, bestDistances = enemy, distances
		}
	}
	return best, bestDistances
}

// stepTowards returns a neighbouring square that has a smaller distance. Of several, it takes the one that is closest
// to the target in a straight line.
func stepTowards(distances *distanceGrid, from, target point) (best point, found bool) {
	squaredDistance := func(p point) int { return (p.x-target.x)*(p.x-target.x) + (p.y-target.y)*(p.y-target.y) }
	for _, d := range directions {
		next := from.add(d)
		if !onField(next) || distances[next.y][next.x] >= distances[from.y][from.x] {
			continue
		}
		if !found || squaredDistance(next) < squaredDistance(best) {
			best, found = next, true
		}
	}
	return best, found
}
