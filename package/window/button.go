package window

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/jengine-go/jengine/package/input"
)

// buttonState ties one of our buttons to its sources. It is down while any of them is.
type buttonState struct {
	button  input.Button
	sources []source
	down    bool // as the game was last told
}

// source is one key or one mouse button.
type source struct {
	read       func() reading
	down       bool
	bounced    bool // it changed and changed back between the last two ticks
	suppressed bool // it was pressed as part of a shortcut or a composition, and is hidden from the game until it is let go
}

// reading is whether a source went down and whether it came up since the last tick, and whether it is held.
type reading struct{ pressed, released, held bool }

// newButtons returns the buttons of the mouse and the keyboard.
func newButtons() []*buttonState {
	buttons := []*buttonState{
		{button: input.MouseLeft, sources: []source{mouseSource(ebiten.MouseButtonLeft)}},
		{button: input.MouseRight, sources: []source{mouseSource(ebiten.MouseButtonRight)}},
		{button: input.MouseMiddle, sources: []source{mouseSource(ebiten.MouseButtonMiddle)}},
	}
	for _, button := range input.Buttons() {
		var sources []source
		for _, key := range keysOf(button) {
			sources = append(sources, keySource(key))
		}
		if sources != nil {
			buttons = append(buttons, &buttonState{button: button, sources: sources})
		}
	}
	return buttons
}

// keysOf returns the keys that press a button, or nil if it is not on the keyboard. It relies on our key names being
// Ebitengine's, apart from the underscores. Ebitengine itself joins the two sides of Shift, Control, Alt and Meta.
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

func keySource(key ebiten.Key) source {
	return source{read: func() reading {
		return reading{pressed: inpututil.IsKeyJustPressed(key), released: inpututil.IsKeyJustReleased(key), held: ebiten.IsKeyPressed(key)}
	}}
}

func mouseSource(button ebiten.MouseButton) source {
	return source{read: func() reading {
		return reading{
			pressed:  inpututil.IsMouseButtonJustPressed(button),
			released: inpututil.IsMouseButtonJustReleased(button),
			held:     ebiten.IsMouseButtonPressed(button),
		}
	}}
}

// poll sends the input package what has changed. With isShortcut, a new press is hidden from the game.
func (b *buttonState) poll(in injector, isShortcut bool) {
	for i := range b.sources {
		b.sources[i].update(isShortcut)
	}
	// The game gets the state between the two ticks as well as the present one, so that it misses no quick tap.
	b.setDown(in, slices.ContainsFunc(b.sources, source.wasDownBetweenTicks))
	b.setDown(in, slices.ContainsFunc(b.sources, source.isDown))
}

// setDown presses or releases the button, unless the game already has it so.
func (b *buttonState) setDown(in injector, down bool) {
	if down == b.down {
		return
	}
	b.down = down
	event := input.Event{Button: b.button}
	if down {
		event.Value = 1
	}
	in.Inject(event)
}

// update takes in this tick's reading.
func (s *source) update(isShortcut bool) {
	now := s.read()
	stillHeld := now.held && !now.released
	startsShortcut := isShortcut && now.pressed && !s.down
	s.bounced = false
	switch {
	case s.suppressed || startsShortcut:
		s.suppressed = stillHeld
	case now.pressed && now.released:
		s.bounced = true
	default:
		s.down = now.pressed || stillHeld
	}
}

func (s source) isDown() bool { return s.down }

func (s source) wasDownBetweenTicks() bool { return s.down != s.bounced }
