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

// control is the state of one button or action, on one gamepad or on any device.
type control struct {
	value        float64
	down         bool
	frame, fixed edges
	owed         edges // to the next fixed step
}

type edges struct{ pressed, released bool }

// entry is a button or an action. Control 0 joins all devices; the rest are the gamepads'.
type entry struct {
	controls [1 + MaxPads]control
	raw      [1 + MaxPads]float64 // a button's: what each device last sent
	sources  []*entry             // an action's buttons
	active   bool                 // is in State.active
}

// Touch is a finger on the screen.
type Touch struct {
	ID       int
	Position pack.Vec
}

// State is the package's Go API. Positions are on the screen, in game pixels.
type State struct {
	Device // reads every device at once

	host    *pack.Host
	buttons map[Button]*entry
	actions map[Button]*entry
	bound   []*entry // the actions, oldest first
	active  []*entry // have edges to clear

	queue, spare []Event
	latching     []Event
	pointer      pack.Vec
	wheel        pack.Vec
	text         string
	touches      []Touch
	primary      *int // the touch that works the pointer
	pads         [1 + MaxPads]bool
}

// From returns the engine's input, or nil if it has none.
func From(h *pack.Host) *State { return pack.Get[*State](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{Name: Name, Version: pack.Version, Description: "Keys, mouse, touch, gamepads, typed text and actions."}, install)
}

func install(h *pack.Host) error {
	s := &State{host: h, buttons: map[Button]*entry{}, actions: map[Button]*entry{}}
	s.Device = Device{state: s}
	for _, b := range Buttons() {
		s.buttons[b] = &entry{}
	}
	var actions map[Button][]Button
	if err := pack.Setting(h, "actions", &actions); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(actions)) {
		if err := s.Bind(name, actions[name]...); err != nil {
			return plaindata.At("settings", plaindata.At("actions", plaindata.At(string(name), err)))
		}
	}
	pack.FrameStart.On(h, func(float64) { s.latch() })
	pack.BeforeFixedUpdate.On(h, func(float64) {
		s.eachActive(func(c *control) { c.fixed, c.owed = c.owed, edges{} })
	})
	pack.PausedUpdate.On(h, func(float64) { s.eachActive(func(c *control) { c.owed = edges{} }) })
	s.registerCommands()
	pack.Provide(h, s)
	return nil
}

// Bind makes an action that is down while any of its buttons is, in place of any earlier binding.
// An action may share a key's name, such as "left", and then hides the key.
func (s *State) Bind(action Button, buttons ...Button) error {
	sources := make([]*entry, len(buttons))
	for i, b := range buttons {
		if sources[i] = s.buttons[b]; sources[i] == nil {
			return s.unknown(b, nil)
		}
	}
	a := s.actions[action]
	if a == nil {
		a = &entry{}
		s.actions[action], s.bound = a, append(s.bound, a)
	}
	a.sources = sources
	for i := range a.controls { // what is already held is no new press
		a.controls[i].value, a.controls[i].down = a.joined(i)
	}
	return nil
}

func (s *State) unknown(b Button, actions map[Button]*entry) error {
	var names []string
	for _, name := range slices.AppendSeq(Buttons(), maps.Keys(actions)) {
		names = append(names, string(name))
	}
	return fmt.Errorf("unknown button %q%s", b, plaindata.Hint(string(b), names))
}

func (s *State) control(b Button, pad int) (control, error) {
	e := s.actions[b]
	if e == nil {
		e = s.buttons[b]
	}
	if e == nil {
		return control{}, s.unknown(b, s.actions)
	}
	if pad < 0 || pad > MaxPads {
		return control{}, fmt.Errorf("there is no gamepad %d: they count from 1 to %d", pad, MaxPads)
	}
	c := e.controls[pad]
	if s.host.InFixedStep() {
		c.frame = c.fixed
	}
	return c, nil
}

// Pads lists the numbers of the connected gamepads.
func (s *State) Pads() []int {
	var numbers []int
	for n, connected := range s.pads {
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
