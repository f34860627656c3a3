package server

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/jengine-go/jengine/net/internal/wire"
	"github.com/jengine-go/jengine/net/server/internal/capture"
	"github.com/jengine-go/jengine/script/plaindata"
)

// maxSeats bounds a room's seats, and its spectators.
const maxSeats = 1000

// kindName is what a kind may be called. The name is a part of a recording's.
var kindName = regexp.MustCompile(`^[\p{L}\p{N}_-]{1,64}$`)

// Kind is a kind of room: an entry of the setting "rooms", or what [WithRoom] is given. A zero field takes its default.
type Kind struct {
	// Scene is the one that each room starts in. It is required.
	Scene string
	// Mode says who runs the game. By default the room does.
	Mode Mode
	// Seats is how many can play: up to 1,000, or from 2 to 8 with rollback. The default is 8.
	Seats int
	// Spectators is how many more can watch. By default none can.
	Spectators int
	// SpectatorsSeeAll shows spectators every entity, though no owner's own keys. Otherwise they see as a player who owns nothing.
	SpectatorsSeeAll bool
	// Actions are what clients send as input, at most 64. The default is every action that the project binds, or
	// with rollback every one that the game has bound, in its scripts and for single players too. Keys, such as "left", must be listed.
	Actions []string
	// Linger is how many seconds a room waits once it has no player. By default it ends at once.
	Linger float64

	// These are for replication.

	// EndOnError ends a room when it reports any error. Otherwise only an error as its scene starts does.
	EndOnError bool
	// PatchRate is how many patches a client gets in a second. It must divide 60. The default is 20.
	PatchRate int
	// Delay is how many seconds a client's picture trails the newest patch, to ride out jitter. The default is two patches.
	Delay float64
	// MaxLag is the most seconds that [System.AsSeenBy] looks back. The default is 1.
	MaxLag float64
	// Precision has what numbers are rounded to, by a path such as "ship.velocity". Clients interpolate those numbers.
	// By default a transform's position and rotation have 1/16 and its scale 1/256, and all else is exact, as it is for 0.
	Precision map[string]float64
	// References lists the fields that hold entities, in bags and in scripts' components: "ship.target", or "squad.members.*"
	// for each item of a list. Go's types need no such word.
	References []string

	// These are for rollback.

	// StartWith is how many players a match waits for. The default is all its seats.
	StartWith int
	// LockOnStart keeps players from joining a match that has begun.
	LockOnStart bool
	// InputDelay is by how many ticks a player's own input is held back, up to 15, so that less is guessed. Nil stands for 2.
	InputDelay *int
	// Window is how many ticks a client may guess before it waits, up to 60. The default is 12.
	Window int
	// Patience is how many seconds a match waits for a player's moves, before it goes on with that player at rest. The default is 1.
	Patience float64

	lacksActions bool // it lists none, and the project binds none
}

// Mode says who runs a room's game.
type Mode string

// The modes.
const (
	Replication Mode = "replication" // the room does, and shows its clients the result
	Rollback    Mode = "rollback"    // every client does, with net/rollback, and the room passes on their input
)

// Enum lists the modes, for files and editors.
func (Mode) Enum() []string { return []string{string(Replication), string(Rollback)} }

// withDefaults returns the kind with no zero field that stands for a default.
func (k Kind) withDefaults(boundActions []string) Kind {
	k.Seats = cmp.Or(k.Seats, 8)
	k.PatchRate = cmp.Or(k.PatchRate, 20)
	k.Delay = cmp.Or(k.Delay, 2/float64(k.PatchRate))
	k.MaxLag = cmp.Or(k.MaxLag, 1)
	k.Mode = cmp.Or(k.Mode, Replication)
	k.StartWith = cmp.Or(k.StartWith, k.Seats)
	k.InputDelay = cmp.Or(k.InputDelay, new(2))
	k.Window = cmp.Or(k.Window, 12)
	k.Patience = cmp.Or(k.Patience, 1)
	if k.Actions == nil && k.Mode != Rollback {
		k.Actions = boundActions
		k.lacksActions = len(boundActions) == 0
	}
	return k
}

// check returns what is wrong with a kind that has its defaults, with the field's path.
func (k Kind) check() error {
	const maxSeconds, maxLinger = 10, 24 * 60 * 60
	switch {
	case k.Scene == "":
		return errors.New("it needs a scene")
	case k.Mode != Replication && k.Mode != Rollback:
		return plaindata.At("mode", fmt.Errorf("there is no mode %q", k.Mode))
	case k.Mode == Rollback && (k.Seats < 2 || k.Seats > wire.MaxMatchSeats):
		return plaindata.At("seats", fmt.Errorf("rollback is for 2 to %d players, not %d", wire.MaxMatchSeats, k.Seats))
	case k.PatchRate < 1 || wire.TicksPerSecond%k.PatchRate != 0:
		return plaindata.At("patch_rate", fmt.Errorf("want a number that divides 60, such as 10, 20 or 30, got %d", k.PatchRate))
	case len(k.Actions) > wire.MaxActions:
		return plaindata.At("actions", fmt.Errorf("a room can have %d, not %d: list those that it needs", wire.MaxActions, len(k.Actions)))
	}
	for _, path := range slices.Sorted(maps.Keys(k.Precision)) {
		if err := wire.CheckPrecision(k.Precision[path]); err != nil && k.Precision[path] != 0 {
			return plaindata.At("precision", plaindata.At(path, err))
		}
	}
	return cmp.Or(
		checkRange("seats", k.Seats, 1, maxSeats),
		checkRange("spectators", k.Spectators, 0, maxSeats),
		checkRange("linger", k.Linger, 0, maxLinger),
		checkRange("delay", k.Delay, 0, maxSeconds),
		checkRange("max_lag", k.MaxLag, 0, maxSeconds),
		checkRange("start_with", k.StartWith, 1, k.Seats),
		checkRange("input_delay", *k.InputDelay, 0, wire.MaxInputDelay),
		checkRange("window", k.Window, 1, wire.MaxWindow),
		checkRange("patience", k.Patience, 0, maxSeconds),
	)
}

func checkRange[N int | float64](key string, value, least, most N) error {
	if value >= least && value <= most {
		return nil
	}
	return plaindata.At(key, fmt.Errorf("want a number from %v to %v, got %v", least, most, value))
}

func (k Kind) ticksPerPatch() int { return wire.TicksPerSecond / k.PatchRate }

func (k Kind) fieldRules() capture.Rules {
	return capture.Rules{Precision: k.Precision, References: k.References}
}
