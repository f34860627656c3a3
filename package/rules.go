package pack

import (
	"math"

	"github.com/jengine-go/jengine/package/portable"
)

// Rules is a version of the rules by which the engine simulates. When a release changes a result that was not plainly
// wrong, recordings made before it still play under the rules that they were made under.
//
// They are consulted by [Rules.Exp], by [InOrder], for the scripts' maths and the order of Lua's keys, for a replay's hashes,
// for the camera's rounding, for the length of an MP3 that loops, for sprites' pivots, and in physics for the order of tile maps
// and neighbours, for piles of bodies, for wedged ones, and for where riders are drawn.
type Rules int

// The versions of the rules.
const (
	// RulesPlatform takes Exp, Pow and their like from the processor, and steps entities in the order that they are stored.
	RulesPlatform Rules = 1
	// RulesPortable gives the same bits on every machine.
	RulesPortable Rules = 2
	// RulesCrowds ends the move of a body that is wedged against others at once.
	RulesCrowds Rules = 3

	// RulesNewest is what a game runs under, unless it is replaying.
	RulesNewest = RulesCrowds
)

// Rules returns the rules that the engine runs under: the newest, unless it is replaying an older recording.
// The answer is final once every package is installed, so ask from [Init] on.
func (h *Host) Rules() Rules {
	if rules := Get[Rules](h); rules != 0 { // the replay package provides its recording's
		return rules
	}
	return RulesNewest
}

// Exp returns e to the power of x, as these rules work it out. It is for code that has recordings under [RulesPlatform]
// to keep; other code calls [portable.Exp].
func (r Rules) Exp(x float64) float64 {
	if r == RulesPlatform {
		return math.Exp(x)
	}
	return portable.Exp(x)
}
