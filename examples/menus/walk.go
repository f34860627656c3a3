package main

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/package/ui"
)

const (
	walkSpeed = 110 // pixels a second
	earshot   = 90  // how near the owl must be, in pixels
)

// walk is the game itself: a stroll to an owl, with the player's own keys or a stick on the screen.
func walk(h *pack.Host, s *settings) error {
	owl := h.Spawn(transform.At(400, 280), render.Sprite{Image: "owl", Frame: "still0", Size: pack.V(48, 48)})
	h.Spawn(
		pack.Name("Walker"),
		transform.At(240, 290),
		render.Sprite{Image: "walker", Frame: "still0", Size: pack.V(48, 48)},
		pack.OnUpdate(func(walker ecs.Entity, dt float64) {
			stroll(h, walker, dt)
			distance := transform.From(h).Of(walker).Position.Distance(transform.From(h).Of(owl).Position)
			if distance < earshot && input.From(h).Pressed("talk") {
				talk(h, s.Name)
			}
		}),
	)

	// PointerOnly leaves the keys and the gamepad to the walker.
	bar := ui.Box{Layout: ui.LayoutRow, Align: ui.AlignCenter, Anchor: render.Top, Padding: pack.V(8, 8), PointerOnly: true, Translate: true}
	h.Spawn(bar.Of(
		ui.Button{Label: "back"}.OnPress(func() { goHome(h) }),
		ui.Label{Text: "walk.hint"},
	))
	stick := ui.Stick{Left: "walk_left", Right: "walk_right", Up: "walk_up", Down: "walk_down"}
	h.Spawn(ui.Box{Layout: ui.LayoutStack, Grow: 1, Translate: true}.Of(
		ui.TouchControls(stick, ui.TouchButton{Label: "talk", Action: "talk"}),
	))
	goHomeOnEscape(h)
	return nil
}

// stroll moves the walker, and keeps them on the grass.
func stroll(h *pack.Host, walker ecs.Entity, dt float64) {
	in := input.From(h)
	heading := pack.V(in.Axis("walk_left", "walk_right"), in.Axis("walk_up", "walk_down"))
	place := transform.From(h).Of(walker)
	next := place.Position.Add(heading.Scale(walkSpeed * dt))
	place.Position = pack.V(min(max(next.X, 24), 616), min(max(next.Y, 270), 336))
}

// talk opens the owl's dialogue. The name goes in as an argument, so it is never read as markup.
func talk(h *pack.Host, name string) {
	if name == "" {
		name = text.From(h).Translate("traveller", nil)
	}
	speech := ui.Dialogue{
		Lines: []ui.Line{
			{Speaker: "owl.name", Text: "owl.greeting", Args: map[string]any{"name": name}, Portrait: "owl", Frame: "still0"},
			{Speaker: "owl.name", Text: "owl.offer", Portrait: "owl", Frame: "still0"},
		},
		Choices: []string{"yes", "no"},
		Markup:  true,
	}
	answer := speech.OnClose(func(choice int) {
		if choice == 0 {
			h.Report(h.Go("journal"))
		}
	})
	// As a modal it takes every key, so the walker stands still whichever the player has bound.
	h.Spawn(answer, ui.Modal{Stays: true}, ui.Box{Translate: true, Anchor: render.Top, Offset: pack.V(0, 90)})
}
