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

// devices turns Ebitengine's polled state into input events.
type devices struct {
	in       *input.State
	switches []*switchState
	pointer  pack.Vec
	touches  map[ebiten.TouchID]pack.Vec
	pads     [input.MaxPads]*gamepad

	touchIDs []ebiten.TouchID
	padIDs   []ebiten.GamepadID
	typed    []rune
}

// switchState is a key, or several that act as one, or a mouse button.
type switchState struct {
	button input.Button
	keys   []ebiten.Key
	mouse  ebiten.MouseButton // if it has no keys
	down   bool
	taken  bool // as a shortcut, until it is let go
}

func newDevices(in *input.State) *devices {
	d := &devices{in: in, touches: map[ebiten.TouchID]pack.Vec{}, switches: []*switchState{
		{button: input.MouseLeft, mouse: ebiten.MouseButtonLeft},
		{button: input.MouseRight, mouse: ebiten.MouseButtonRight},
		{button: input.MouseMiddle, mouse: ebiten.MouseButtonMiddle},
	}}
	for _, button := range input.Buttons() {
		if keys := keysOf(button); keys != nil {
			d.switches = append(d.switches, &switchState{button: button, keys: keys})
		}
	}
	return d
}

// keysOf relies on our key names being Ebitengine's, apart from the underscores.
func keysOf(button input.Button) []ebiten.Key {
	var key ebiten.Key
	if key.UnmarshalText([]byte(strings.ReplaceAll(string(button), "_", ""))) != nil {
		return nil
	}
	if button == input.Enter {
		return []ebiten.Key{key, ebiten.KeyNumpadEnter}
	}
	return []ebiten.Key{key}
}

func fullscreenKey() bool {
	return inpututil.IsKeyJustPressed(ebiten.KeyF11) || ebiten.IsKeyPressed(ebiten.KeyAlt) && inpututil.IsKeyJustPressed(ebiten.KeyEnter)
}

// finite is false of what Ebitengine may give for a window that has no size.
func finite(at pack.Vec) bool { return at.Len() < math.Inf(1) }

// poll sends what has changed. With takeEnter, a press of Enter is a shortcut and not the game's.
func (d *devices) poll(takeEnter bool) {
	if at := pack.V(ebiten.CursorPositionF()); at != d.pointer && finite(at) {
		d.pointer = at
		d.in.Inject(input.Event{Kind: input.PointerMoved, Position: at})
	}
	if turned := pack.V(ebiten.Wheel()); turned != (pack.Vec{}) {
		d.in.Inject(input.Event{Kind: input.WheelTurned, Position: turned})
	}
	for _, s := range d.switches {
		pressed, released, held := s.read()
		s.taken = s.taken || pressed && takeEnter && s.button == input.Enter && !s.down
		s.send(d.in, pressed, released, held)
	}
	if d.typed = ebiten.AppendInputChars(d.typed[:0]); len(d.typed) > 0 {
		d.in.Type(string(d.typed))
	}
	d.pollTouches()
	d.pollPads()
}

func (s *switchState) read() (pressed, released, held bool) {
	if s.keys == nil {
		return inpututil.IsMouseButtonJustPressed(s.mouse), inpututil.IsMouseButtonJustReleased(s.mouse), ebiten.IsMouseButtonPressed(s.mouse)
	}
	return slices.ContainsFunc(s.keys, inpututil.IsKeyJustPressed), slices.ContainsFunc(s.keys, inpututil.IsKeyJustReleased),
		slices.ContainsFunc(s.keys, ebiten.IsKeyPressed)
}

// send reports both edges of a tap, or of a lift, that fell between two ticks.
func (s *switchState) send(in *input.State, pressed, released, held bool) {
	if s.taken {
		s.taken = held && !released
		return
	}
	set := func(down bool) {
		if down == s.down {
			return
		}
		if s.down = down; down {
			in.Press(s.button)
		} else {
			in.Release(s.button)
		}
	}
	if pressed && released {
		set(!s.down)
		set(!s.down)
	} else {
		set(pressed || held && !released)
	}
}

func (d *devices) pollTouches() {
	d.touchIDs = inpututil.AppendJustReleasedTouchIDs(d.touchIDs[:0])
	for _, id := range d.touchIDs {
		d.in.Inject(input.Event{Kind: input.TouchChanged, ID: int(id), Position: d.touches[id]})
		delete(d.touches, id)
	}
	d.touchIDs = ebiten.AppendTouchIDs(d.touchIDs[:0])
	for _, id := range d.touchIDs {
		at := pack.V(ebiten.TouchPositionF(id))
		if last, known := d.touches[id]; (!known || at != last) && finite(at) {
			d.touches[id] = at
			d.in.Inject(input.Event{Kind: input.TouchChanged, ID: int(id), Position: at, Value: 1})
		}
	}
}
