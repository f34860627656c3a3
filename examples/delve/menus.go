package main

import (
	"fmt"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/snapshot"
	"github.com/jengine-go/jengine/package/ui"
)

// runKey is the name of the save that holds a run.
const runKey = "run"

// addMenus opens menus as the state calls for them. So a save needs to hold none, and they come back when it is loaded.
func (g *game) addMenus() {
	keys := input.From(g.Host)
	update := func(float64) {
		switch {
		case g.World().Alive(g.menu) || g.over || g.NextScene() != "" || g.Frame() == g.savedIn:
		case g.offer != nil:
			g.showOffer()
		case g.Paused() || keys.Pressed("pause"):
			g.showPause()
		case keys.Pressed("bag"):
			g.showBag()
		}
	}
	pack.Update.On(g.Host, update)
	pack.PausedUpdate.On(g.Host, update)

	snapshot.Saved.On(g.Host, func(string) {
		if g.isLeaving {
			g.run.goTo(g.Host, "title", pack.TransitionWipe)
		}
	})
	snapshot.SaveFailed.On(g.Host, func(string) {
		if g.isLeaving { // the run goes on
			g.isLeaving = false
			g.show(ui.Ask("not_saved", []string{"back"}, nil), ui.Box{Translate: true})
		}
	})
	// A browser's tab may never be seen again, so turning away saves too.
	input.FocusLost.On(g.Host, func(struct{}) { g.pauseAndSave() })
	input.Closing.On(g.Host, func(struct{}) { g.pauseAndSave() })
}

// show pauses the game under a menu, in place of any other, until that closes.
func (g *game) show(parts ...pack.Part) {
	g.Destroy(g.menu)
	g.SetPaused(true)
	g.menu = g.Spawn(append(parts, ui.On(ui.Closed, func(ui.Event) { g.SetPaused(false) }))...)
}

// save keeps the whole game as this frame ends. No menu opens until then, since a save would not hold its listeners.
func (g *game) save() {
	g.savedIn = g.Frame()
	g.Report(snapshot.From(g.Host).Save(runKey))
}

// pauseAndSave saves a game that will be paused when it is loaded.
func (g *game) pauseAndSave() {
	if g.over || g.NextScene() != "" {
		return
	}
	g.Destroy(g.menu)
	g.SetPaused(true)
	g.save()
}

func (g *game) showPause() {
	leave := func() {
		g.pauseAndSave()
		g.isLeaving = true
	}
	g.show(ui.Modal{}, ui.Box{Translate: true, Min: pack.V(170, 0)}.Of(
		ui.Title("paused"),
		ui.With(ui.Button{Label: "resume", Closes: true}, ui.Box{Skin: "primary"}),
		ui.Button{Label: "bag"}.OnPress(g.showBag),
		ui.Button{Label: "settings"}.OnPress(func() { g.show(settingsMenu(g.Host)) }),
		ui.Button{Label: "save_and_leave"}.OnPress(leave),
	))
}

// talk has the mole say his piece for this floor, and offer one of two gifts.
func (g *game) talk() {
	dialogue := ui.Dialogue{Lines: conversation(fmt.Sprint("talk.", g.run.Depth)), Choices: []string{"gift.soup", "gift.relic"}, Markup: true}
	g.show(ui.Modal{Stays: true}, ui.Box{Translate: true}, dialogue.OnClose(func(choice int) {
		g.RemoveTag(g.mole, goal)
		if choice == 1 {
			g.run.Picks++
			return
		}
		g.run.MaxHealth += 20
		g.run.heal(g.run.MaxHealth)
		g.sound("heart")
	}))
}

// conversation is the mole's opening, the hero's answer, and his last word.
func conversation(key string) []ui.Line {
	return []ui.Line{
		{Speaker: "mole", Portrait: "mole", Frame: "idle0", Text: key + ".opening"},
		{Speaker: "hero", Portrait: "hero", Frame: "idle0", Text: key + ".answer"},
		{Speaker: "mole", Portrait: "mole", Frame: "idle1", Text: key + ".advice"},
	}
}
