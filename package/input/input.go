// Package input reads the keyboard, the mouse, touches and gamepads, and groups buttons into named actions.
//
// Input is latched at the start of each frame. In a fixed step, Pressed and Released report each edge to
// exactly one step, however many steps a frame runs; a press made in a pause reaches none. A tap between
// two frames shows as both pressed and released. The wheel and typed text belong to the frame, so read them in
// an update, not in a fixed step.
//
// A button is one of these names, or an action's. A digit is text too: Input.pressed("1").
//
//   - Keys, by their place on a US keyboard: a to z, 0 to 9, f1 to f12, numpad_0 to numpad_9, left, right, up, down, space,
//     enter, escape, tab, backspace, shift, control, alt, meta, insert, delete, home, end, page_up, page_down, caps_lock,
//     minus, equal, comma, period, slash, backslash, semicolon, quote, backquote, bracket_left and bracket_right.
//   - The mouse: mouse_left, mouse_right and mouse_middle.
//   - A gamepad, as on an Xbox's: pad_a, pad_b, pad_x, pad_y, pad_left, pad_right, pad_up, pad_down, pad_start, pad_back,
//     pad_left_bumper, pad_right_bumper, pad_left_trigger, pad_right_trigger, pad_left_stick and pad_right_stick.
//   - Its left stick: stick_left, stick_right, stick_up and stick_down. Its right: aim_left, aim_right, aim_up and aim_down.
//
// A window feeds the package through [State.Inject], and a test does the same.
// A project can bind actions in its settings: "actions": {"jump": ["space", "pad_a"]}.
//
// # Players
//
// [State.Player] reads one player's devices. Two share a keyboard by binding their own keys, and [State.OpenJoining] lets
// each join by pressing a button:
//
//	Input.player_bind(1, "jump", {"w"})
//	Input.player_bind(2, "jump", {"up"})
//	Input.open_joining("jump", 2)
//	if Input.player_pressed(2, "jump") then ... end
//
// # A settings screen
//
// [State.Actions], [State.Bindings] and [State.DisplayName] list the controls, and [State.LastDevice] says which to show in
// a prompt. [State.Capture] waits for any key. [State.SaveBindings] gives data for package storage:
//
//	Input.capture(function(button)
//	  if button ~= "escape" then Input.rebind("jump", button) end
//	  Storage.save("bindings", Input.save_bindings())
//	end)
//
// A stick has a dead zone of 0.2 on each axis until [State.SetDeadZone] changes its size or makes it radial. [Device.Rumble]
// shakes a gamepad, and [Device.Repeated] repeats a held button.
//
// # User interfaces and the window
//
// A user interface listens to [Latched]. It reads [State.Raw], hides what it uses from the game with [State.Take] and its
// kin, and feeds actions from on-screen controls with [State.Drive]. A text field calls [State.OfferText] and
// [State.EditText], and shows [State.Composition]. [FocusLost], [FocusGained] and [Closing] tell of the window.
//
// # Rewinding
//
// A snapshot rewinds the input and the bindings, but not the player's hands, so the next frame catches up with them: a
// button that was let go since is released, and one that went down since is held with no new press. A save keeps only
// the bindings. Loading one leaves alone the actions that it does not have, and who has joined.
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

// Uses reports whether a key or button is bound to an action, or has ever been read. A window asks, before it lets the
// system have a key. The answer is not rewound, so game state must not depend on it.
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
