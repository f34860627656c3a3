package main

import (
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/ui"
)

// nights is the length of the journal's list. It costs no more than a short one, since only the rows in view are built.
const nights = 10_000

// showJournal is a screen with a story to scroll through, and a count of the fireflies on each night.
func showJournal(h *pack.Host) error {
	height := ui.Box{Size: pack.V(0, 150)}
	story := ui.Scroll{}.Of(
		ui.Label{Text: "journal.first", Markup: true},
		ui.Label{Text: "journal.second", Markup: true},
		ui.Label{Text: "journal.third", Markup: true},
		ui.Label{Text: "journal.fourth", Markup: true},
	)
	counts := ui.List{Label: "nights", Count: nights, RowHeight: 26}.Rows(nightRow)
	tabs := ui.Tabs{Titles: []string{"journal.story", "journal.counts"}}
	showPage(h, "home.journal", tabs.Of(ui.With(story, height), ui.With(counts, height)))
	return nil
}

// nightRow is one row of the list. The argument "count" picks a plural form, of which Arabic has six.
func nightRow(index int) pack.Part {
	seen := index * index % 113
	return ui.Box{Layout: ui.LayoutRow, Align: ui.AlignCenter, Grow: 1}.Of(
		ui.With(ui.Label{Text: "journal.night", Args: map[string]any{"number": index + 1}}, ui.Box{Grow: 1}),
		ui.Label{Text: "journal.seen", Args: map[string]any{"count": seen}, Color: pack.RGB(gold)},
	)
}
