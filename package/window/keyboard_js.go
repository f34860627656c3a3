//go:build !jengine_noime

package window

import (
	"slices"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
)

// textAreaID names the hidden element through which Ebitengine's input method hears the keyboard.
const textAreaID = "ebitengine-textinput"

// tapTicks is how long a keyboard that a tap has opened waits for the game to hear of that tap and start editing.
const tapTicks = 10

// pageKeyboard gives the page's focus to the hidden text area, which is what shows a phone's keyboard. Left alone, Ebitengine
// would wait for the next tap or key, and so miss the tap that chose the field.
type pageKeyboard struct {
	in     *input.State
	screen *render.Renderer

	editing    bool // as of the last tick
	wantsFocus bool // editing has begun, and the text area has not had the focus since
	ticksLeft  int  // of tapTicks
}

func newPageKeyboard(h *pack.Host, in *input.State) *pageKeyboard {
	k := &pageKeyboard{in: in, screen: render.From(h)}
	listenToCanvas(h, "touchend", k.onLift)
	listenToCanvas(h, "mousedown", func(js.Value) { k.wantsFocus = k.editing })
	return k
}

// onLift opens the keyboard if a finger has lifted from a field. A phone allows that only from inside this handler.
func (k *pageKeyboard) onLift(event js.Value) {
	fields := k.in.TextFields()
	isOffered := func(lifted touchChange) bool {
		return slices.ContainsFunc(fields.Offered, func(area pack.Rect) bool { return area.Contains(lifted.at) })
	}
	editsWithNoOffer := k.editing && len(fields.Offered) == 0
	if editsWithNoOffer || slices.ContainsFunc(changedTouches(event, k.screen), isOffered) {
		k.ticksLeft = tapTicks
		k.focus()
	}
}

// follow is told in each tick whether the game edits text, and reports whether the input method should run. Once that has
// stopped, Ebitengine gives the focus back to the canvas.
func (k *pageKeyboard) follow(editing bool) bool {
	k.wantsFocus = editing && (k.wantsFocus || !k.editing)
	k.editing = editing
	// Ebitengine releases every button when the canvas loses the focus, which would end a drag that selects text.
	if k.wantsFocus && !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) {
		k.focus()
	}
	k.ticksLeft = max(k.ticksLeft-1, 0)
	return editing || k.ticksLeft > 0
}

func (k *pageKeyboard) focus() {
	k.wantsFocus = false
	textArea().Call("focus", map[string]any{"preventScroll": true})
}

// confirm commits what is being composed, by taking the focus away for a moment; update then collects the text. The composer's
// own Confirm would leave the next session waiting for a tap, and a phone's keyboard open even if editing ends.
func (k *pageKeyboard) confirm(_ *textinput.Composer, update func() bool) {
	if !k.isReady() {
		return
	}
	textArea().Call("blur")
	update()
	k.focus()
}

// isReady reports whether a session can start now. One that was asked for any sooner would open the keyboard at the next tap,
// even if editing had ended by then.
func (*pageKeyboard) isReady() bool {
	return js.Global().Get("document").Get("activeElement").Equal(textArea())
}

func textArea() js.Value { return js.Global().Get("document").Call("getElementById", textAreaID) }
