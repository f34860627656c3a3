package vmkit

// The limits that no option changes. Those that one does are in [script.Config].
const (
	// MaxNesting is how many calls from Go into one VM may be in progress at once. Each uses Go's own stack, whose
	// overflow would end the process.
	MaxNesting = 200
	// MaxValues is how many values one argument or result may hold. A shared one counts each time that it is met,
	// because it is copied each time.
	MaxValues = 1_000_000
	// MaxStackLines is how many calls an error's stack lists, innermost first.
	MaxStackLines = 20
)
