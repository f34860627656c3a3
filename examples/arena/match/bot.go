package match

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// callSign names a ship after its colour, until its player gives a name.
func callSign(color int) string {
	return [maxShips]string{"Cyan", "Rose", "Lime", "Violet", "Ember", "Azure", "Pearl", "Mint"}[color]
}

// think gives a bot's order: ram a richer ship that is close, or else go for the nearest gem.
func (r *rules) think(s *ship, ships []*ship) order {
	for _, other := range ships {
		if gap := other.at.Sub(s.at); other.score > s.score && other.daze == 0 && s.charge == 0 && gap.Len() < 60 {
			return order{X: gap.Unit().X, Y: gap.Unit().Y, Dash: r.host.Rand().IntN(20) == 0}
		}
	}
	heading, nearest := pack.Vec{}, math.Inf(1)
	for _, row := range r.gems.All() {
		if gap := row.A.at.Sub(s.at); gap.Len() < nearest {
			heading, nearest = gap.Sub(s.speed.Scale(0.15)).Unit(), gap.Len()
		}
	}
	for _, pillar := range pillars() {
		if gap := pillar.Sub(s.at); gap.Len() < min(nearest, 2*pillarRadius) && gap.Unit().Dot(heading) > 0.7 {
			heading = gap.Unit().Rotate(80)
		}
	}
	const effort = 0.7 // so that a player can outrun them
	return order{X: effort * heading.X, Y: effort * heading.Y}
}
