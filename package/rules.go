package pack

// Rules is a version of the rules by which the engine simulates. When a release changes a result that was not plainly
// wrong, recordings made before it still play under the rules that they were made under.
type Rules int

// The versions of the rules.
const (
	// RulesPlatform takes Exp, Pow and their like from the processor, and steps bodies in the order that they are stored.
	RulesPlatform Rules = 1
	// RulesPortable gives the same bits on every machine.
	RulesPortable Rules = 2
)

// Rules returns the rules that the engine runs under: the newest, unless it is replaying an older recording.
// The answer is final once every package is installed, so ask from [Init] on.
func (h *Host) Rules() Rules {
	if rules := Get[Rules](h); rules != 0 { // the replay package provides its recording's
		return rules
	}
	return RulesPortable
}
