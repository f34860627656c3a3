package window

import (
	"math"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

// devices turns Ebitengine's polled state into input events. It remembers what it last sent, to send only changes.
type devices struct {
	in      *input.State
	buttons []*buttonState // of the mouse and the keyboard
	pointer pack.Vec
	touches map[ebiten.TouchID]pack.Vec
	pads    [input.MaxPads]*gamepad // pad number n is at index n-1; nil where none is connected

	// These buffers are reused, so that polling does not allocate.
	touchIDs []ebiten.TouchID
	padIDs   []ebiten.GamepadID
	typed    []rune
}

// buttonState ties one of our buttons to a key, to several keys that act as one, or to a mouse button.
type buttonState struct {
	button     input.Button
	keys       []ebiten.Key
	mouse      ebiten.MouseButton // if it has no keys
	down       bool               // as the game was last told
	suppressed bool               // it was pressed as part of a shortcut, and is hidden from the game until it is let go
}

func newDevices(in *input.State) *devices {
	d := &devices{in: in, touches: map[ebiten.TouchID]pack.Vec{}}
	d.buttons = []*buttonState{
		{button: input.MouseLeft, mouse: ebiten.MouseButtonLeft},
		{button: input.MouseRight, mouse: ebiten.MouseButtonRight},
		{button: input.MouseMiddle, mouse: ebiten.MouseButtonMiddle},
	}
	for _, button := range input.Buttons() {
		if keys := keysOf(button); keys != nil {
			d.buttons = append(d.buttons, &buttonState{button: button, keys: keys})
		}
	}
	return d
}

// keysOf returns the keys that press a button, or nil if it is not on the keyboard.
// It relies on our key names being Ebitengine's, apart from the underscores.
func keysOf(button input.Button) []ebiten.Key {
	name := strings.ReplaceAll(string(button), "_", "")
	var key ebiten.Key
	if err := key.UnmarshalText([]byte(name)); err != nil {
		return nil
	}
	if button == input.Enter {
		return []ebiten.Key{key, ebiten.KeyNumpadEnter}
	}
	return []ebiten.Key{key}
}

// fullscreenShortcutPressed reports whether F11 or Alt+Enter was pressed in this tick.
func fullscreenShortcutPressed() bool {
	altEnter := ebiten.IsKeyPressed(ebiten.KeyAlt) && inpututil.IsKeyJustPressed(ebiten.KeyEnter)
	return altEnter || inpututil.IsKeyJustPressed(ebiten.KeyF11)
}

// isFinite reports whether a position is usable. Ebitengine may give NaN or infinity while the window has no size.
func isFinite(at pack.Vec) bool { return at.Len() < math.Inf(1) }

// poll sends the input package what has changed. With enterIsShortcut, a new press of Enter is hidden from the game.
func (d *devices) poll(enterIsShortcut bool) {
	d.pollPointer()
	d.pollButtons(enterIsShortcut)
	d.pollText()
	d.pollTouches()
	d.pollPads()
}

func (d *devices) pollPointer() {
	if at := pack.V(ebiten.CursorPositionF()); at != d.pointer && isFinite(at) {
		d.pointer = at
		d.in.Inject(input.Event{Kind: input.PointerMoved, Position: at})
	}
	if turned := pack.V(ebiten.Wheel()); turned != (pack.Vec{}) {
		d.in.Inject(input.Event{Kind: input.WheelTurned, Position: turned})
	}
}

func (d *devices) pollButtons(enterIsShortcut bool) {
	for _, b := range d.buttons {
		pressed, released, held := b.read()
		newPress := pressed && !b.down
		if newPress && enterIsShortcut && b.button == input.Enter {
			b.suppressed = true
		}
		b.send(d.in, pressed, released, held)
	}
}

func (d *devices) pollText() {
	d.typed = ebiten.AppendInputChars(d.typed[:0])
	if len(d.typed) > 0 {
		d.in.Type(string(d.typed))
	}
}

// read asks Ebitengine whether the button went down and whether it came up since the last tick, and whether it is held.
func (b *buttonState) read() (pressed, released, held bool) {
	if b.keys == nil {
		pressed = inpututil.IsMouseButtonJustPressed(b.mouse)
		released = inpututil.IsMouseButtonJustReleased(b.mouse)
		held = ebiten.IsMouseButtonPressed(b.mouse)
		return pressed, released, held
	}
	pressed = slices.ContainsFunc(b.keys, inpututil.IsKeyJustPressed)
	released = slices.ContainsFunc(b.keys, inpututil.IsKeyJustReleased)
	held = slices.ContainsFunc(b.keys, ebiten.IsKeyPressed)
	return pressed, released, held
}

// send tells the input package what read returned.
func (b *buttonState) send(in *input.State, pressed, released, held bool) {
	stillHeld := held && !released
	switch {
	case b.suppressed:
		b.suppressed = stillHeld
	case pressed && released:
		// It changed and changed back between two ticks. The game gets both changes, so that it misses no quick tap.
		wasDown := b.down
		b.setDown(in, !wasDown)
		b.setDown(in, wasDown)
	default:
		b.setDown(in, pressed || stillHeld)
	}
}

// setDown presses or releases the button, unless the game already has it so.
func (b *buttonState) setDown(in *input.State, down bool) {
	if down == b.down {
		return
	}
	b.down = down
	if down {
		in.Press(b.button)
	} else {
		in.Release(b.button)
	}
}

// pollTouches sends the touches that have ended, and then those that are new or have moved.
func (d *devices) pollTouches() {
	d.touchIDs = inpututil.AppendJustReleasedTouchIDs(d.touchIDs[:0])
	for _, id := range d.touchIDs {
		d.in.Inject(input.Event{Kind: input.TouchChanged, ID: int(id), Position: d.touches[id]})
		delete(d.touches, id)
	}
	d.touchIDs = ebiten.AppendTouchIDs(d.touchIDs[:0])
	for _, id := range d.touchIDs {
		at := pack.V(ebiten.TouchPositionF(id))
		last, known := d.touches[id]
		changed := !known || at != last
		if changed && isFinite(at) {
			d.touches[id] = at
			d.in.Inject(input.Event{Kind: input.TouchChanged, ID: int(id), Position: at, Value: 1})
		}
	}
}
