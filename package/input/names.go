package input

import "strings"

// DeviceKind is a kind of thing that a player works.
type DeviceKind string

// The kinds of device.
const (
	Keyboard    DeviceKind = "keyboard"
	Mouse       DeviceKind = "mouse"
	TouchScreen DeviceKind = "touch"
	Gamepad     DeviceKind = "gamepad"
)

// Kind returns the kind of device that a key or button is on.
func (b Button) Kind() DeviceKind {
	switch prefix, _, _ := strings.Cut(string(b), "_"); prefix {
	case "mouse":
		return Mouse
	case "pad", "stick", "aim":
		return Gamepad
	}
	return Keyboard
}

func kindOfPress(b Button, source int) DeviceKind {
	if source == fingerSource {
		return TouchScreen
	}
	return b.Kind()
}

// LastDevice returns the kind of device that was last pressed, touched or, for the mouse, moved, so that a game can show
// the right prompts. It is Keyboard until then.
func (s *State) LastDevice() DeviceKind {
	if s.seen.lastDevice == "" {
		return Keyboard
	}
	return s.seen.lastDevice
}

// DisplayName returns a key's or a button's name for a player to read, such as "Space", "Left mouse" or "A (pad)". It is in
// English and for a US keyboard, on every machine. Any other name comes back as it is.
func (s *State) DisplayName(b Button) string {
	if !s.isButton[b] {
		return string(b)
	}
	if name := irregularName(b); name != "" {
		return name
	}
	words := strings.ReplaceAll(string(b), "_", " ")
	switch first, rest, _ := strings.Cut(words, " "); first {
	case "mouse":
		return capitalized(rest) + " mouse"
	case "stick":
		return "Left stick " + rest
	case "aim":
		return "Right stick " + rest
	case "pad":
		return capitalized(rest) + " (pad)"
	}
	return capitalized(words)
}

// irregularName returns "" for a button whose display name follows from its name.
func irregularName(b Button) string {
	switch b {
	case Left, Right, Up, Down:
		return capitalized(string(b)) + " arrow"
	case PadLeft, PadRight, PadUp, PadDown:
		return "D-pad " + strings.TrimPrefix(string(b), "pad_")
	case PadLeftStick:
		return "Left stick press"
	case PadRightStick:
		return "Right stick press"
	case "bracket_left":
		return "Left bracket"
	case "bracket_right":
		return "Right bracket"
	default:
		return ""
	}
}

// capitalized takes ASCII words, which every button's name is.
func capitalized(words string) string { return strings.ToUpper(words[:1]) + words[1:] }
