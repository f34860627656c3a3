package input

import (
	"fmt"

	pack "github.com/jengine-go/jengine/package"
)

// maxRumbleSeconds is within what every system's gamepads can be asked for.
const maxRumbleSeconds = 60

// Rumble is how hard and for how long [Device.Rumble] shakes a gamepad.
type Rumble struct {
	Strong  float64 `doc:"How hard the heavy, slow motor runs, from 0 to 1."`
	Weak    float64 `doc:"How hard the light, quick motor runs, from 0 to 1."`
	Seconds float64 `doc:"For how long, in real time, from 0 to 60."`
}

// PadRumble is what [Rumbled] carries: a shake, and the number of the connected gamepad that gets it.
type PadRumble struct {
	Pad int
	Rumble
}

// Rumbled carries each [Device.Rumble] to the window that works the motors, or to a test. It is not emitted in a rerun or a replay,
// so game state must not depend on it.
var Rumbled = pack.NewHook[PadRumble]("input.Rumbled")

// Rumble shakes a gamepad, a player's gamepad or, on [State], every gamepad. It takes the place of any shake that is under way,
// so the zero value stops one. A gamepad that has no motor, or is not there, does nothing.
func (d Device) Rumble(rumble Rumble) error {
	if err := d.check(); err != nil {
		return err
	}
	if !isWithin(rumble.Strong, 1) || !isWithin(rumble.Weak, 1) {
		return fmt.Errorf("a rumble's strong and weak must be from 0 to 1, not %v and %v", rumble.Strong, rumble.Weak)
	}
	if !isWithin(rumble.Seconds, maxRumbleSeconds) {
		return fmt.Errorf("a rumble must last from 0 to %d seconds, not %v", maxRumbleSeconds, rumble.Seconds)
	}
	s := d.state
	if s.host.Rerunning() || s.host.Replaying() {
		return nil
	}
	sources := s.sourcesOf(d.view())
	for pad, connected := range s.seen.padConnected {
		if connected && sources.has(pad) {
			Rumbled.Emit(s.host, PadRumble{Pad: pad, Rumble: rumble})
		}
	}
	return nil
}

// isWithin is false for NaN.
func isWithin(n, most float64) bool { return n >= 0 && n <= most }
