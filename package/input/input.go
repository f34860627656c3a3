package input

import (
	"maps"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Name is the package's name.
const Name = "jengine-input"

// MaxPads is the number of gamepads that are read.
const MaxPads = 8

// Touch is a finger on the screen.
type Touch struct {
	ID       int
	Position pack.Vec
}

// State is the package's Go API. Positions are on the screen, in game pixels.
type State struct {
	Device // reads every device at once

	host     *pack.Host
	isButton map[Button]bool
	wasRead  map[Button]bool // the buttons that the game has asked about

	// The game's state, which snapshots rewind.
	seen     devices
	actions  []action // oldest first
	unsaved  unsavedActions
	party    party
	drives   drives
	repeat   repeatTiming
	text     textState
	sticks   stickSettings
	captures captures

	queue    []Event // for the next frame
	events   []Event // this frame's, for as long as it may be run again
	latching []Event // what Latching's listeners get; apart from events, as they may put a slice of their own here

	present present
	isShown func(name Button, isAction bool) bool // nil unless Isolate hides some input
}

// From returns the engine's input, or nil if it has none.
func From(h *pack.Host) *State { return pack.Get[*State](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Keys, mouse, touch, gamepads, typed text and actions.",
	}, install)
}

func install(h *pack.Host) error {
	s := &State{host: h, isButton: map[Button]bool{}, wasRead: map[Button]bool{}}
	s.repeat = defaultRepeatTiming()
	s.sticks = defaultStickSettings()
	s.Device = Device{state: s}
	for _, name := range Buttons() {
		s.isButton[name] = true
	}
	s.keep()
	if err := s.bindFromSettings(); err != nil {
		return err
	}
	pack.FrameStart.On(h, s.latch)
	pack.BeforeFixedUpdate.On(h, func(float64) { s.takePendingEdges() })
	pack.PausedUpdate.On(h, func(float64) { s.dropPendingEdges() })
	s.registerCommands()
	pack.Provide(h, s)
	return nil
}

// bindFromSettings binds the actions in the project's setting "actions", in the order of their names.
func (s *State) bindFromSettings() error {
	var actions map[Button][]Button
	if err := pack.Setting(s.host, "actions", &actions); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(actions)) {
		if err := s.Bind(name, actions[name]...); err != nil {
			return plaindata.At("settings", plaindata.At("actions", plaindata.At(string(name), err)))
		}
	}
	return nil
}

// Uses tells a window whether a key or button is bound to an action or has ever been read, before it lets the system have it.
// The answer is not rewound, so game state must not depend on it.
func (s *State) Uses(b Button) bool {
	return s.wasRead[b] || slices.ContainsFunc(s.actions, func(a action) bool { return a.uses(b) })
}

// Pads lists the numbers of the connected gamepads.
func (s *State) Pads() []int {
	var numbers []int
	for n, connected := range s.seen.padConnected {
		if connected {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// Pointer returns where the mouse, or the first finger, is.
func (s *State) Pointer() pack.Vec { return s.seen.pointer }

// Wheel returns how far the wheel turned in this frame. Y is positive away from the player.
func (s *State) Wheel() pack.Vec { return s.seen.wheel }

// Text returns what was typed in this frame, in the player's own keyboard layout.
func (s *State) Text() string { return s.seen.text }

// Touches returns the fingers on the screen, oldest first. The slice is good for this frame.
func (s *State) Touches() []Touch { return s.seen.shownTouches }
