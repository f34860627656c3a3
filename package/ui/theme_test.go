package ui_test

import (
	"math"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/ui"
)

// oneOfEach is a menu that uses every skin but the tooltip's.
func oneOfEach() pack.Part {
	options := numbered(12)
	return ui.With(ui.Modal{}, ui.Column(
		ui.Dropdown{Label: "Level", Options: options},
		ui.Tabs{Titles: []string{"One"}}.Of(ui.Scroll{}.Of(
			ui.Title("Title"), ui.Button{Label: "Go"}, ui.Toggle{Label: "On", On: true}, ui.Slider{Value: 0.5}, ui.Progress{Value: 0.5},
			ui.Radio{Options: options[:2]}, ui.Field{Text: "Name"}, ui.List{Items: options}, ui.Stick{Always: true})),
		ui.List{Count: 1 << 20}.Rows(func(int) pack.Part { return nil }),
		ui.Dialogue{Lines: []ui.Line{{Speaker: "Owl", Text: "Who?"}}}))
}

func TestASenselessSizeInAThemeIsNamed(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]string{
		`{"gap": -1}`:                                  "gap: it is -1, and must be from 0 to 4096",
		`{"control_width": 1e9}`:                       "control_width: it is 1e+09",
		`{"text_size": 2000}`:                          "text_size: size must be from 0 to 1024",
		`{"skins": {"tab": {"text_size": -1}}}`:        "tab.text_size: size must be",
		`{"skins": {"item": {"padding": [0, 1e308]}}}`: "item.padding: it is 1e+308",
		`{"skins": {"own": {"radius": -2}}}`:           "own.radius: it is -2",
		`{"skins": {"own": {"border_width": 5000}}}`:   "own.border_width: it is 5000",
	} {
		g := start(t, enginetest.Assets(map[string]string{"theme.json": file}))
		enginetest.Contains(t, g.SetField(g.Spawn(ui.Box{}), "ui_box", "theme", "theme.json"), "theme.json:1:", want)
	}
}

func TestAThemeFromGoIsCheckedAndUsed(t *testing.T) {
	t.Parallel()
	g := start(t)
	widgets, theme := ui.From(g.Host), ui.DefaultTheme()
	theme.Gap = math.NaN()
	enginetest.Contains(t, widgets.AddTheme("wide", theme), `"wide"`, "gap: it is NaN")
	theme = ui.DefaultTheme()
	theme.ControlWidth = 300
	g.Report(widgets.AddTheme("wide", theme))
	if area := widgets.Area(g.Spawn(ui.Slider{}, ui.Box{Theme: "wide"})); area.W != 300 {
		t.Errorf("the slider is at %v", area)
	}
}

// A theme is refused by its file's name, or else every widget works in it.
func FuzzTheme(f *testing.F) {
	f.Add(`{"version": 1, "fonts": ["default-bold"], "text_size": 14, "gap": 2, "control_width": 90, "text": "#fff"}`)
	f.Add(`{"skins": {"panel": {"image": "art.png", "slice": {"left": 1, "top": 1, "repeat": true}, "padding": [9, 4]}, "own": {}}}`)
	f.Add(`{"skins": {"item": {"text_size": 3, "padding": [0, 0], "radius": 2, "border_width": 1, "hover": {"color": "#123"}}}}`)
	f.Add(`{"gap": -9, "control_width": -1, "skins": {"item": {"padding": [-50, -50]}, "field": {"padding": [-50, -50]}}}`)
	f.Add(`{"skins": {"button": {"text_size": 5000, "radius": -1, "border_width": -1}, "panel": null}}`)
	f.Add(`{"gap": 1e300, "skins": {"field": {"padding": [1e308, 1e308], "radius": 1e300}, "item": {"padding": [1e308, 1e308]}}}`)
	f.Fuzz(func(t *testing.T, file string) {
		g := start(t, enginetest.Assets(map[string]string{"theme.json": file, "art.png": enginetest.Picture("abc", "def", "ghi")}))
		menu := g.Spawn(oneOfEach())
		if err := g.SetField(menu, "ui_box", "theme", "theme.json"); err != nil {
			if !strings.Contains(err.Error(), "theme.json") {
				t.Fatalf("the error names no file: %v", err)
			}
			return
		}
		g.Report(ui.From(g.Host).SetFocus(ui.From(g.Host).Find("Level")))
		for _, key := range []input.Button{input.Enter, input.Down, input.Escape} {
			input.From(g.Host).Tap(key)
			g.Frames(1)
		}
	})
}
