package main

import (
	"fmt"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
)

func (r relic) nameKey() string  { return "relic." + string(r) + ".name" }
func (r relic) aboutKey() string { return "relic." + string(r) + ".about" }

func (r relic) icon(size float64) pack.Part {
	return ui.With(ui.Image{Image: "icons", Frame: string(r) + "0"}, ui.Box{Size: pack.V(size, size)})
}

// note is a line of small words in the middle of its box.
func note(key string, args map[string]any) pack.Part {
	return ui.With(ui.Label{Text: key, Args: args, Align: text.AlignCenter}, ui.Box{Skin: "note"})
}

// showOffer has the player pick one of the relics on offer.
func (g *game) showOffer() {
	var cards []pack.Part
	for _, r := range g.offer {
		status := "offer.rank"
		if g.run.rank(r) == 0 {
			status = "offer.new"
		}
		if g.run.power(r) == 0 && (g.run.rank(r) > 0 || g.run.slotOf("") >= beltSize) {
			status = "offer.bagged"
		}
		take := func() {
			g.run.gain(r)
			g.offer = nil
			g.Destroy(g.menu)
			g.SetPaused(false)
		}
		cards = append(cards, ui.Box{Skin: "well", Size: pack.V(140, 0), Align: ui.AlignCenter}.Of(
			r.icon(48),
			ui.With(ui.Button{Label: r.nameKey()}.OnPress(take), ui.Box{Min: pack.V(120, 0)}),
			ui.Label{Text: status, Args: map[string]any{"rank": g.run.rank(r) + 1}, Color: pack.RGB(gold)},
			note(r.aboutKey(), nil),
		))
	}
	g.sound("level")

	// The button that dashes also picks, so the cards wait a moment for the player to notice them.
	g.show(ui.Modal{Stays: true}, ui.Box{Translate: true}.Of(ui.Title("offer.title"), ui.With(ui.Row(cards...), pack.Name("Cards"))))
	row := g.Find("Cards")
	ecs.Get[ui.Box](g.World(), row).Disabled = true
	g.For(row).AfterRealTime(0.4, func() { ecs.Get[ui.Box](g.World(), row).Disabled = false })
}

// showBag shows the belt and the bag. A relic that is carried to a slot changes places with what is there.
func (g *game) showBag() {
	var slots []pack.Part
	for i, s := range g.run.Slots {
		swap := func(item ecs.Entity) {
			from := g.run.slotOf(relic(g.Name(item)))
			g.run.Slots[from], g.run.Slots[i] = g.run.Slots[i], g.run.Slots[from]
		}
		box := ui.Box{Skin: "well", Size: pack.V(84, 72), Layout: ui.LayoutStack}
		if i < beltSize {
			box.Skin = "belt"
		}
		parts := []pack.Part{box, ui.Drop{Label: slotLabel(i), Moves: true}.OnDrop(swap)}
		if r := s.Relic; r != "" {
			item := ui.Box{Tooltip: r.aboutKey(), Align: ui.AlignCenter, Tight: true}.Of(
				r.icon(32), note(r.nameKey(), nil), note("offer.rank", map[string]any{"rank": s.Rank}))
			parts = append(parts, pack.Child(item, ui.Drag{Label: string(r)}, pack.Name(string(r))))
		}
		slots = append(slots, ui.With(parts...))
	}
	g.show(ui.Modal{}, ui.Box{Translate: true}.Of(
		ui.Title("bag"),
		ui.Label{Text: "belt"}, ui.Row(slots[:beltSize]...),
		ui.Label{Text: "packed"}, ui.Row(slots[beltSize:]...),
		note("bag_help", nil),
		ui.Button{Label: "back", Closes: true},
	))
}

// slotLabel is the name by which a test finds a slot.
func slotLabel(i int) string { return fmt.Sprint("slot ", i) }
