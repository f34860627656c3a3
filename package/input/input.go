// Package input reads the keyboard, the mouse, touches and gamepads, and groups buttons into named actions.
//
// Input is latched at the start of each frame. In a fixed step, Pressed and Released report each edge to
// exactly one step, however many steps a frame runs; a press made in a pause reaches none. A tap between
// two frames shows as both pressed and released. The wheel and typed text belong to the frame, so read them in
// an update, not in a fixed step.
//
// A window feeds the package through [State.Inject], and a test does the same.
// A project can bind actions in its settings: "actions": {"jump": ["space", "pad_a"]}.
package input

import (
	"fmt"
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

	host        *pack.Host
	buttons     map[Button]*control
	actions     map[Button]*control
	actionOrder []*control // the actions, oldest first, so that nothing depends on a map's order
	withEdges   []*control // those that have a press or a release still to be cleared

	queue     []Event // for the next frame
	lastQueue []Event // this frame's; its memory becomes the next queue
	latching  []Event // what Latching's listeners get; apart from lastQueue, as they may put a slice of their own here

	pointer      pack.Vec
	wheel        pack.Vec
	text         string
	touches      []Touch
	pointerTouch *int // the ID of the touch that works the pointer, or nil
	padConnected [1 + MaxPads]bool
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
	s := &State{host: h, buttons: map[Button]*control{}, actions: map[Button]*control{}}
	s.Device = Device{state: s}
	for _, name := range Buttons() {
		s.buttons[name] = &control{}
	}
	if err := s.bindFromSettings(); err != nil {
		return err
	}
	pack.FrameStart.On(h, func(float64) { s.latch() })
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

// Bind makes an action that is down while any of its buttons is, in place of any earlier binding.
// An action may share a key's name, such as "left", and then hides the key.
func (s *State) Bind(action Button, buttons ...Button) error {
	bound := make([]*control, len(buttons))
	for i, name := range buttons {
		bound[i] = s.buttons[name]
		if bound[i] == nil {
			return unknownButtonError(name, nil)
		}
	}
	c := s.actions[action]
	if c == nil {
		c = &control{}
		s.actions[action] = c
		s.actionOrder = append(s.actionOrder, c)
	}
	c.buttons = bound
	// No edge is recorded, so a button that is already held does not count as a new press.
	for device := range c.states {
		state := &c.states[device]
		state.value, state.down = c.combineButtons(device)
	}
	return nil
}

// unknownButtonError suggests the nearest name among the buttons, and among any actions that are given.
func unknownButtonError(b Button, actions map[Button]*control) error {
	var names []string
	for _, name := range slices.AppendSeq(Buttons(), maps.Keys(actions)) {
		names = append(names, string(name))
	}
	return fmt.Errorf("unknown button %q%s", b, plaindata.Hint(string(b), names))
}

// Pads lists the numbers of the connected gamepads.
func (s *State) Pads() []int {
	var numbers []int
	for n, connected := range s.padConnected {
		if connected {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// Pointer returns where the mouse, or the first finger, is.
func (s *State) Pointer() pack.Vec { return s.pointer }

// Wheel returns how far the wheel turned in this frame. Y is positive away from the player.
func (s *State) Wheel() pack.Vec { return s.wheel }

// Text returns what was typed in this frame, in the player's own keyboard layout.
func (s *State) Text() string { return s.text }

// Touches returns the fingers on the screen, oldest first. The slice is good for this frame.
func (s *State) Touches() []Touch { return s.touches }
