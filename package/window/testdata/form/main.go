// Form is a text field of package ui, in the middle of the screen. It prints each change, and what is entered.
package main

import (
	"fmt"

	"github.com/jengine-go/jengine"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
	"github.com/jengine-go/jengine/package/window"
)

func main() {
	jengine.Main(jengine.WithSize(180, 120), jengine.WithPackages(text.New(), ui.New(), window.New()), jengine.WithScene("form", enter))
}

func enter(h *pack.Host) error {
	h.Spawn(
		ui.Field{Placeholder: "Name"}.OnChange(func(words string) { fmt.Printf("changed to [%s]\n", words) }),
		ui.On(ui.Pressed, func(event ui.Event) { fmt.Printf("entered [%s]\n", event.Text) }),
	)
	h.After(0.1, func() { fmt.Println("ready") })

	// The window starts its input method in the tick after the field asks, and only a test could type sooner.
	framesEdited := 0
	pack.Update.On(h, func(float64) {
		if !input.From(h).TextFields().Editing {
			return
		}
		framesEdited++
		if framesEdited == 2 {
			fmt.Println("editing")
		}
	})
	return nil
}
