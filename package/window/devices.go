package window

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
)

// devices turns Ebitengine's polled state into input events. It remembers what it last sent, to send only changes.
type devices struct {
	in        *input.State
	screen    *render.Renderer
	buttons   []*buttonState // of the mouse and the keyboard
	pointer   pack.Vec
	touches   *touchScreen
	pads      [input.MaxPads]*gamepad // pad number n is at index n-1; nil where none is connected
	typing    *typing
	unfocused bool

	fresh eventList // of this tick
	held  eventList // of the tick before, if they had to wait

	padIDs []ebiten.GamepadID // reused, so that polling does not allocate
}

// injector takes input events: the input package, or a list on the way there.
type injector interface{ Inject(events ...input.Event) }

// eventList is an injector that only collects.
type eventList []input.Event

func (l *eventList) Inject(events ...input.Event) { *l = append(*l, events...) }

func newDevices(h *pack.Host, in *input.State) *devices {
	d := &devices{in: in, screen: render.From(h), buttons: newButtons(), touches: newTouchScreen(h), typing: newTyping(h, in)}
	input.Rumbled.On(h, d.rumble)
	return d
}

// fullscreenShortcutPressed reports whether F11, or Alt and either Enter, was pressed in this tick.
func fullscreenShortcutPressed() bool {
	altEnter := ebiten.IsKeyPressed(ebiten.KeyAlt) && slices.ContainsFunc(keysOf(input.Enter), inpututil.IsKeyJustPressed)
	return altEnter || inpututil.IsKeyJustPressed(ebiten.KeyF11)
}

// isFinite reports whether a position is usable. Ebitengine may give NaN or infinity while the window has no size.
func isFinite(at pack.Vec) bool { return at.Len() < math.Inf(1) }

// poll sends the input package what has changed. With enterIsShortcut, a new press of Enter is hidden from the game.
func (d *devices) poll(enterIsShortcut bool) {
	wasComposing := d.typing.isComposing()
	keysAreTaken := d.typing.poll()

	d.fresh = d.fresh[:0]
	d.pollFocus()
	d.pollPointer()
	for _, b := range d.buttons {
		isHidden := keysAreTaken && b.button.Kind() == input.Keyboard || enterIsShortcut && b.button == input.Enter
		b.poll(&d.fresh, isHidden)
	}
	d.touches.poll(&d.fresh)
	d.pollPads()

	// A press may move the focus away from a field, so what was being composed there is typed first.
	interrupts := (wasComposing || d.typing.isComposing()) && slices.ContainsFunc(d.fresh, isPress)
	if interrupts {
		d.typing.confirm()
	}
	d.send(interrupts)
}

// send passes on the events that were held back, and this tick's unless they must wait. They also wait behind held ones if they
// have a button or a finger, so that a quick tap still takes two frames.
func (d *devices) send(mustWait bool) {
	mustWait = mustWait || len(d.held) > 0 && slices.ContainsFunc(d.fresh, isButtonOrTouch)
	d.in.Inject(d.held...)
	d.held = d.held[:0]
	if mustWait {
		d.held.Inject(d.fresh...)
	} else {
		d.in.Inject(d.fresh...)
	}
}

func isButtonOrTouch(event input.Event) bool {
	return event.Kind == input.ButtonChanged || event.Kind == input.TouchChanged
}

func isPress(event input.Event) bool { return isButtonOrTouch(event) && event.Value == 1 }

func (d *devices) pollFocus() {
	unfocused := !ebiten.IsFocused()
	if unfocused == d.unfocused {
		return
	}
	d.unfocused = unfocused
	event := input.Event{Kind: input.FocusChanged, Value: 1}
	if unfocused {
		event.Value = 0
	}
	d.fresh.Inject(event)
}

func (d *devices) pollPointer() {
	at := d.screen.FromPicture(pack.V(ebiten.CursorPositionF()))
	if at != d.pointer && isFinite(at) && !d.touches.standsInForMouse() {
		d.pointer = at
		d.fresh.Inject(input.Event{Kind: input.PointerMoved, Position: at})
	}
	if turned := pack.V(ebiten.Wheel()); turned != (pack.Vec{}) {
		d.fresh.Inject(input.Event{Kind: input.WheelTurned, Position: turned})
	}
}
