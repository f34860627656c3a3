package main

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/ui"
)

// showPage puts a panel on the screen, with a title, a body, and a row of buttons that ends in Back.
// All the words in it are keys of translations.
func showPage(h *pack.Host, title string, body pack.Part, buttons ...pack.Part) {
	back := ui.Button{Label: "back"}.OnPress(func() { goHome(h) })
	buttons = append(buttons, ui.With(back, ui.Box{Skin: "primary"}))
	h.Spawn(ui.Box{Skin: "panel", Size: pack.V(400, 0), Translate: true}.Of(
		ui.Title(title),
		body,
		ui.Box{Layout: ui.LayoutRow, Justify: ui.AlignEnd}.Of(buttons...),
	))
	goHomeOnEscape(h)
}

// goHomeOnEscape lets Escape or a gamepad's B leave the scene. A press that closes a dropdown or a modal never gets here.
func goHomeOnEscape(h *pack.Host) {
	pack.Update.On(h, func(float64) {
		if in := input.From(h); in.Pressed(input.Escape) || in.Pressed("pad_b") {
			goHome(h)
		}
	})
}

func goHome(h *pack.Host) { h.Report(h.Go("home")) }
