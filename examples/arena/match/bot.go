package match

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

const (
	botChargeDistance = 60   // pixels within which a bot goes for another ship
	botDashOdds       = 20   // while it does, it dashes in one tick out of this many
	botLookAhead      = 0.15 // seconds of its own drift that it allows for as it aims at a gem
	botThrottle       = 0.7  // its share of full thrust on the way to a gem, so that a player can outrun it
	botSwerve         = 80   // degrees that it turns away from a pillar
	straightAhead     = 0.7  // the cosine of about 45 degrees: a pillar within that angle of its heading is in the way
)

// botInput decides what a bot does in this tick: ram a richer ship that is close, or else go for the nearest gem.
func botInput(h *pack.Host, bot ship) (heading pack.Vec, dash bool) {
	for _, e := range h.Tagged("ship") {
		other := shipOf(h, e)
		toOther := other.Position.Sub(bot.Position)
		worthRamming := other.Score > bot.Score && other.DazeLeft == 0
		if worthRamming && bot.Charge == fullCharge && toOther.Len() < botChargeDistance {
			return toOther.Unit(), h.Rand().IntN(botDashOdds) == 0
		}
	}

	gemDistance := math.Inf(1)
	for _, gem := range h.Tagged("gem") {
		toGem := bodyOf(h, gem).Position.Sub(bot.Position)
		if toGem.Len() < gemDistance {
			gemDistance = toGem.Len()
			heading = toGem.Sub(bot.Velocity.Scale(botLookAhead)).Unit()
		}
	}
	for _, pillar := range pillars() {
		toPillar := pillar.Sub(bot.Position)
		near := toPillar.Len() < min(gemDistance, 2*pillarRadius)
		if near && toPillar.Unit().Dot(heading) > straightAhead {
			heading = toPillar.Unit().Rotate(botSwerve)
		}
	}
	return heading.Scale(botThrottle), false
}
