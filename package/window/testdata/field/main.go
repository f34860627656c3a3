// Field is a text field that fills the top half of the screen. It prints what it holds whenever that changes, and shows in its
// background how many characters that is.
package main

import (
	"fmt"
	"unicode/utf8"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/window"
)

func main() {
	shown := window.New(window.WithTitle("Field"), window.WithCursor(window.CursorText))
	jengine.ParseFlags().Main(jengine.WithSize(32, 32), jengine.WithPackages(shown), jengine.WithScene("field", enter))
}

func enter(h *pack.Host) error {
	in := input.From(h)
	area := pack.Rect{W: 32, H: 16}
	var editing bool
	var text, printed string
	var focusLosses int
	input.FocusLost.On(h, func(struct{}) { focusLosses++ })
	pack.Update.On(h, func(float64) {
		// The tap comes first, so text that arrived in the same frame as one outside would be lost.
		if in.Released(input.MouseLeft) || in.Pressed(input.MouseLeft) && editing {
			editing = area.Contains(in.Pointer())
		}
		in.OfferText(area)
		if editing {
			in.EditText(pack.Rect{X: 2, Y: 2, H: 8})
			text += in.Text()
			if in.Pressed(input.Backspace) {
				_, size := utf8.DecodeLastRuneInString(text)
				text = text[:len(text)-size]
			}
			if in.Pressed(input.Enter) {
				text += "/"
			}
		}
		if now := fmt.Sprintf("editing %v: %s[%s]", editing, text, in.Composition()); now != printed {
			printed = now
			fmt.Println(now)
		}
		background := pack.Color{G: float32(focusLosses) / 255, B: float32(utf8.RuneCountInString(text)) / 255, A: 1}
		if editing {
			background.R = 1
		}
		render.From(h).Background = background
	})
	return nil
}
