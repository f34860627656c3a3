package ui_test

import (
	"fmt"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
)

func settingsScreen(h *pack.Host) error {
	volume := 0.8
	h.Spawn(ui.Panel(
		ui.Title("Settings"),
		ui.Slider{Label: "Volume", Value: volume, Step: 0.1}.OnChange(func(value float64) { volume = value }),
		ui.Dropdown{Label: "Difficulty", Options: []string{"Easy", "Hard"}},
		ui.Box{Layout: ui.LayoutRow, Justify: ui.AlignEnd}.Of(
			ui.Button{Label: "Back"},
			ui.With(ui.Button{Label: "Play"}.OnPress(func() { fmt.Println("playing at", volume) }), ui.Box{Skin: "primary"}),
		),
	))
	return nil
}

func TestTheSettingsScreen(t *testing.T) {
	g := start(t, jengine.WithScene("settings", settingsScreen))
	h := g.Host
	player := ui.NewTester(t, h, input.Gamepad)
	player.Slide("Volume", 0.3)
	player.Choose("Difficulty", "Hard")
	if got := ecs.Get[ui.Dropdown](h.World(), ui.From(h).Find("Difficulty")); got.Selected != 1 {
		t.Errorf("it is %+v", got)
	}
}

func Example() {
	eng, err := jengine.New(jengine.WithPackages(text.New(), ui.New()), jengine.WithScene("settings", settingsScreen))
	if err != nil {
		panic(err)
	}
	defer eng.Close()
	eng.Step(pack.FixedStep)
	fmt.Println(ui.From(eng.Host()).Press("Play"))
	// Output:
	// playing at 0.8
	// <nil>
}

func ExampleAsk() {
	eng, err := jengine.New(jengine.WithPackages(text.New(), ui.New()))
	if err != nil {
		panic(err)
	}
	defer eng.Close()
	h := eng.Host()

	h.Spawn(ui.Ask("Really quit?", []string{"Yes", "No"}, func(choice int) { fmt.Println("the answer is", choice) }))
	h.Report(ui.From(h).Press("No"))
	// Output: the answer is 1
}

// A list of any length builds only the rows that are in view.
func ExampleList_Rows() {
	eng, err := jengine.New(jengine.WithPackages(text.New(), ui.New()))
	if err != nil {
		panic(err)
	}
	defer eng.Close()

	scores := ui.List{Count: 100_000, RowHeight: 20}.Rows(func(index int) pack.Part {
		fmt.Println("row", index)
		return ui.Label{Text: fmt.Sprint("Player ", index)}
	})
	eng.Host().Spawn(scores, ui.Box{Size: pack.V(200, 60)})
	eng.Step(pack.FixedStep)
	// Output:
	// row 0
	// row 1
	// row 2
}
