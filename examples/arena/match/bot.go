package match

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

const (
	botChargeDistance = 60   // pixels within which a bot goes for another ship
	botDashOdds       = 20   // while it does, it dashes in one step out of this many
	botLookAhead      = 0.15 // seconds of its own drift that it allows for as it aims at a gem
	botThrottle       = 0.7  // its share of full thrust on the way to a gem, so that a player can outrun it
	botSwerve         = 80   // degrees that it turns away from a pillar
	straightAhead     = 0.7  // the cosine of about 45 degrees: a pillar within that angle of its heading is in the way
)

// botOrder decides what a bot does in this step: ram a richer ship that is close, or else go for the nearest gem.
func (r *rules) botOrder(bot *ship, ships []*ship) order {
	for _, other := range ships {
		toOther := other.position.Sub(bot.position)
		worthRamming := other.score > bot.score && !other.dazed()
		if worthRamming && bot.canDash() && toOther.Len() < botChargeDistance {
			heading := toOther.Unit()
			return order{X: heading.X, Y: heading.Y, Dash: r.host.Rand().IntN(botDashOdds) == 0}
		}
	}

	var heading pack.Vec
	gemDistance := math.Inf(1)
	for _, row := range r.gems.All() {
		toGem := row.A.position.Sub(bot.position)
		if toGem.Len() < gemDistance {
			gemDistance = toGem.Len()
			heading = toGem.Sub(bot.velocity.Scale(botLookAhead)).Unit()
		}
	}
	for _, pillar := range pillars() {
		toPillar := pillar.Sub(bot.position)
		near := toPillar.Len() < min(gemDistance, 2*pillarRadius)
		if near && toPillar.Unit().Dot(heading) > straightAhead {
			heading = toPillar.Unit().Rotate(botSwerve)
		}
	}
	return order{X: botThrottle * heading.X, Y: botThrottle * heading.Y}
}
