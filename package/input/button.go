package input

import (
	"strconv"
	"strings"
)

// Button names a key, a mouse or gamepad button, a direction of a stick, or an action.
//
// The package's comment lists every name. A key that has no constant is written as text, as "w", "f1" or "page_up".
type Button string

// Keys. Shift, Control and Alt stand for both sides, and Enter for the number pad's too. Each is down while either key is.
const (
	Left      Button = "left"
	Right     Button = "right"
	Up        Button = "up"
	Down      Button = "down"
	Space     Button = "space"
	Enter     Button = "enter"
	Escape    Button = "escape"
	Tab       Button = "tab"
	Backspace Button = "backspace"
	Shift     Button = "shift"
	Control   Button = "control"
	Alt       Button = "alt"
)

// Mouse buttons. The first finger on a touch screen also works the pointer and MouseLeft.
const (
	MouseLeft   Button = "mouse_left"
	MouseRight  Button = "mouse_right"
	MouseMiddle Button = "mouse_middle"
)

// Gamepad buttons, by their place on an Xbox pad: A is at the bottom. Triggers and sticks are analogue.
const (
	PadA            Button = "pad_a"
	PadB            Button = "pad_b"
	PadX            Button = "pad_x"
	PadY            Button = "pad_y"
	PadLeft         Button = "pad_left"
	PadRight        Button = "pad_right"
	PadUp           Button = "pad_up"
	PadDown         Button = "pad_down"
	PadStart        Button = "pad_start"
	PadBack         Button = "pad_back"
	PadLeftBumper   Button = "pad_left_bumper"
	PadRightBumper  Button = "pad_right_bumper"
	PadLeftTrigger  Button = "pad_left_trigger"
	PadRightTrigger Button = "pad_right_trigger"
	PadLeftStick    Button = "pad_left_stick"
	PadRightStick   Button = "pad_right_stick"
	StickLeft       Button = "stick_left"
	StickRight      Button = "stick_right"
	StickUp         Button = "stick_up"
	StickDown       Button = "stick_down"
	AimLeft         Button = "aim_left" // the right stick
	AimRight        Button = "aim_right"
	AimUp           Button = "aim_up"
	AimDown         Button = "aim_down"
)

// Buttons lists every key and button.
func Buttons() []Button {
	all := []Button{
		Left, Right, Up, Down, Space, Enter, Escape, Tab, Backspace, Shift, Control, Alt, MouseLeft, MouseRight, MouseMiddle,
		PadA, PadB, PadX, PadY, PadLeft, PadRight, PadUp, PadDown, PadStart, PadBack, PadLeftBumper, PadRightBumper,
		PadLeftTrigger, PadRightTrigger, PadLeftStick, PadRightStick,
		StickLeft, StickRight, StickUp, StickDown, AimLeft, AimRight, AimUp, AimDown,
	}
	for name := range strings.FieldsSeq(`insert delete home end page_up page_down caps_lock meta minus equal comma period
		slash backslash semicolon quote backquote bracket_left bracket_right`) {
		all = append(all, Button(name))
	}
	for letter := 'a'; letter <= 'z'; letter++ {
		all = append(all, Button(letter))
	}
	for n := range 10 {
		all = append(all, Button(strconv.Itoa(n)), Button("numpad_"+strconv.Itoa(n)))
	}
	for n := range 12 {
		all = append(all, Button("f"+strconv.Itoa(n+1)))
	}
	return all
}
