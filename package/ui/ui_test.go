package ui_test

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/text"
	"github.com/jengine-go/jengine/package/ui"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func start(t testing.TB, opts ...jengine.Option) *enginetest.Game {
	t.Helper()
	return enginetest.Start(t, append(opts, jengine.WithPackages(text.New(), ui.New()))...)
}

// eachDevice runs a test with each device, from left to right and mirrored.
func eachDevice(t *testing.T, test func(t *testing.T, g *enginetest.Game, user *ui.Tester, box ui.Box)) {
	t.Helper()
	for _, device := range []input.DeviceKind{input.Mouse, input.TouchScreen, input.Keyboard, input.Gamepad} {
		for _, direction := range []text.Direction{text.LeftToRight, text.RightToLeft} {
			t.Run(fmt.Sprint(device, " ", direction), func(t *testing.T) {
				t.Parallel()
				g := start(t)
				g.StartSyncTest()
				g.SetPaused(true)
				test(t, g, ui.NewTester(t, g.Host, device), ui.Box{Skin: "panel", Direction: direction})
			})
		}
	}
}

// diary notes what widgets report.
type diary struct{ entries []string }

func newDiary(h *pack.Host) *diary {
	d := &diary{}
	pack.Keep(h, "diary", d)
	return d
}

func note[T any](d *diary) func(T) {
	return func(value T) { d.entries = append(d.entries, fmt.Sprint(value)) }
}

func (d *diary) want(t *testing.T, entries string) {
	t.Helper()
	if got := strings.Join(d.entries, " "); got != entries {
		t.Errorf("the widgets reported %q, want %q", got, entries)
	}
	d.entries = nil
}

func numbered(count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint("n", i))
	}
	return names
}

func widget[T any](g *enginetest.Game, label string) *T {
	return ecs.Get[T](g.World(), ui.From(g.Host).Find(label))
}

func TestEveryWidgetWorksWithEveryDevice(t *testing.T) {
	t.Parallel()
	eachDevice(t, func(t *testing.T, g *enginetest.Game, user *ui.Tester, box ui.Box) {
		d := newDiary(g.Host)
		var filler []pack.Part
		for _, name := range numbered(12) {
			filler = append(filler, ui.Button{Label: name})
		}
		g.Spawn(box.Of(
			ui.Tabs{Titles: []string{"One", "Two"}}.Of(
				ui.Scroll{}.Of(
					ui.Toggle{Label: "Music"}.OnChange(note[bool](d)),
					ui.Row(ui.Slider{Label: "Left", Max: 10, Step: 1}, ui.Slider{Label: "Right", Max: 10, Step: 1}),
					ui.Radio{Label: "Size", Options: []string{"S", "M", "L"}}.OnChange(note[int](d)),
					ui.Column(filler...),
					ui.Dropdown{Label: "Level", Options: numbered(30)}.OnChange(note[int](d))),
				ui.Column(
					ui.Radio{Options: []string{"Slow", "Fast"}, Sideways: true}.OnChange(note[int](d)),
					ui.List{Label: "Saves", Items: numbered(40)}.OnPress(note[int](d)),
					ui.Field{Label: "Name", Text: "A"})),
			ui.Row(ui.Button{Label: "Back"}.OnPress(func() { note[string](d)("back") }), ui.With(ui.Button{Label: "Off"}, ui.Box{Disabled: true}))))

		user.Press("Music")
		user.Choose("Level", "n25")
		user.Slide("Right", 7)
		user.Choose("Size", "L")
		user.Press("Back")
		d.want(t, "true 25 2 back")
		if left, right := widget[ui.Slider](g, "Left").Value, widget[ui.Slider](g, "Right").Value; left != 0 || right != 7 {
			t.Errorf("the sliders are at %v and %v", left, right)
		}
		user.Press("Two")
		user.Press("Fast")
		user.Type("Name", "b C")
		user.Choose("Saves", "n30")
		d.want(t, "1 30")
		if got := widget[ui.Field](g, "Name").Text; got != "Ab C" || g.SyncTested() == 0 {
			t.Errorf("the name is %q, after %d frames of the sync test", got, g.SyncTested())
		}
	})
}

func TestModalsDialoguesAndCarryingWorkWithEveryDevice(t *testing.T) {
	t.Parallel()
	eachDevice(t, func(t *testing.T, g *enginetest.Game, user *ui.Tester, box ui.Box) {
		d := newDiary(g.Host)
		slot := func(label, accepts string, items ...pack.Part) pack.Part {
			return ui.With(ui.Box{Skin: "well", Size: pack.V(40, 40)}.Of(items...), ui.Drop{Label: label, Accepts: accepts, Moves: true})
		}
		item := func(label string) pack.Part { return ui.With(ui.Label{Text: "x"}, ui.Drag{Label: label, Kind: "tool"}) }
		g.Spawn(box.Of(
			ui.Row(slot("Hand", "", item("Axe")), slot("Head", "hat"), slot("Bag", "tool", item("Saw"))),
			ui.Button{Label: "Quit"}.OnPress(func() { g.Spawn(ui.Ask("Sure?", []string{"Yes", "No"}, note[int](d))) })))
		menus := ui.From(g.Host)

		user.Carry("Axe", "Bag")
		if g.Parent(menus.Find("Axe")) != menus.Find("Bag") || g.Parent(menus.Find("Saw")) != menus.Find("Hand") {
			t.Error("the two did not change places")
		}
		user.Press("Quit")
		enginetest.Contains(t, menus.Press("Quit"), "behind a modal")
		user.Press("No")
		user.Press("Quit")
		user.Back()
		g.Frames(1)
		d.want(t, "1 -1")
		if menus.Find("Sure?") != 0 || menus.Focus() != menus.Find("Quit") {
			t.Error("the modal is still there, or the focus has not come back")
		}

		talk := ui.Dialogue{Lines: []ui.Line{{Speaker: "Cat", Text: "Good evening."}, {Text: "Fish?"}}, Choices: []string{"Here", "None"}, Speed: 10}
		g.Spawn(talk.OnClose(note[int](d)), ui.Modal{Stays: true})
		user.Press("Good evening.")
		user.Press("Good evening.")
		user.Press("None")
		d.want(t, "1")
	})
}

func TestWhatTheWidgetsUseDoesNotReachTheGame(t *testing.T) {
	t.Parallel()
	g := start(t)
	in, d := input.From(g.Host), newDiary(g.Host)
	if err := in.Bind("jump", input.Space); err != nil {
		t.Fatal(err)
	}
	pack.FixedUpdate.On(g.Host, func(float64) {
		for _, b := range []input.Button{"jump", input.MouseLeft, input.Escape, "w", "f5"} {
			if in.Pressed(b) {
				note[input.Button](d)(b)
			}
		}
	})
	play := func(click pack.Vec, want string) {
		t.Helper()
		g.Frames(1)
		in.Click(click)
		g.Frames(1)
		for _, b := range []input.Button{"w", "f5", input.Space, input.Escape} {
			in.Tap(b)
			g.Frames(1)
		}
		d.want(t, want)
	}
	middle, corner := pack.V(320, 180), pack.V(1, 1)
	menu := g.Spawn(ui.Button{Label: "Go"})
	play(middle, "w f5 escape")
	play(corner, "mouse_left w f5 escape")
	g.Add(menu, ui.Box{PointerOnly: true})
	play(middle, "w f5 jump escape")
	g.Add(menu, ui.Modal{Stays: true})
	play(corner, "f5")
	render.From(g.Host).SetHidden(menu, true)
	play(middle, "mouse_left w f5 jump escape")
	g.Spawn(ui.Field{})
	play(middle, "f5")
}

func TestEditing(t *testing.T) {
	t.Parallel()
	g := start(t)
	in := input.From(g.Host)
	field := g.Spawn(ui.Field{MaxLength: 12})
	g.Frames(1)
	for _, step := range [][2]string{ // keys, or text after a quote, and then the field's text
		{`"one`, "one"}, {`" `, "one "}, {`"two`, "one two"}, {"control+z", "one"}, {"control+y", "one two"},
		{"control+left", "one two"}, {"shift+end", "one two"}, {"control+x", "one "}, {"home", "one "}, {"control+v", "twoone "},
		{"delete", "twone "}, {"\"e\u0301👨‍👩‍👧\n\x00", "twoe\u0301👨‍👩‍👧 ne "}, {"left", ""}, {"backspace", "twoe\u0301 ne "}, {"backspace", "two ne "},
		{`"0123456789`, "two01234 ne "}, {"control+backspace", " ne "}, {"control+a", ""}, {`"x`, "x"}, {"control+z", " ne "},
	} {
		if typed, isText := strings.CutPrefix(step[0], `"`); isText {
			in.Type(typed)
		} else {
			for key := range strings.SplitSeq(step[0], "+") {
				in.Press(input.Button(key))
			}
		}
		g.Frames(1)
		in.Release(input.Buttons()...)
		g.Frames(1)
		if got := ecs.Get[ui.Field](g.World(), field).Text; step[1] != "" && got != step[1] {
			t.Fatalf("after %s it is %q, want %q", step[0], got, step[1])
		}
	}
	g.Call("Entity.set", field, "ui_field", "text", "é")
	in.Press(input.Backspace)
	g.Frames(1)
	g.Call("Entity.set", field, "ui_field", "text", "repeat")
	in.Release(input.Backspace)
	in.Tap("end")
	g.Frames(2)
	in.Press(input.Backspace)
	g.Frames(90)
	if got := ecs.Get[ui.Field](g.World(), field).Text; got != "" {
		t.Errorf("a held key left %q", got)
	}
}

func TestAListBuildsOnlyTheRowsInView(t *testing.T) {
	t.Parallel()
	g := start(t)
	built := 0
	list := g.Spawn(ui.Box{Size: pack.V(100, 100)}, ui.List{Count: 100_000, RowHeight: 20}.Rows(func(index int) pack.Part {
		built++
		return ui.Label{Text: fmt.Sprint("row ", index)}
	}))
	g.Frames(3)
	input.From(g.Host).Tap("end")
	g.Frames(2)
	menus := ui.From(g.Host)
	last, view := menus.Area(menus.Find("row 99999")), menus.Area(list)
	if built > 12 || g.World().Len() > 13 || menus.Find("row 0") != 0 || !view.Contains(last.Center()) {
		t.Errorf("%d rows were built, and the last is at %v in %v", built, last, view)
	}
}

func TestRebinding(t *testing.T) {
	t.Parallel()
	g := start(t)
	in, d := input.From(g.Host), newDiary(g.Host)
	if err := errors.Join(in.Bind("left", "a", input.PadLeft), in.Bind("fire", input.Left)); err != nil {
		t.Fatal(err)
	}
	g.Spawn(ui.Controls{}.OnChange(func() { note[[]input.Button](d)(append(in.Bindings("left"), in.Bindings("fire")...)) }))
	user := ui.NewTester(t, g.Host, input.Keyboard)
	for _, step := range []struct {
		action string
		button input.Button
	}{{"left", input.Left}, {"fire", input.PadLeft}, {"fire", input.Escape}} {
		user.Press(step.action)
		in.Tap(step.button)
		g.Frames(2)
	}
	user.Press("fire")
	g.Frames(400)
	in.Tap("z")
	g.Frames(1)
	d.want(t, "[left pad_left a] [left a pad_left]")
}

func TestTouchControlsFeedActionsFromTwoFingers(t *testing.T) {
	t.Parallel()
	g := start(t)
	in := input.From(g.Host)
	if err := in.Bind("jump", input.Space); err != nil {
		t.Fatal(err)
	}
	g.Spawn(ui.TouchControls(ui.Stick{Left: input.Left, Right: input.Right}, ui.TouchButton{Label: "A", Action: "jump"}))
	touch := func(id int, at pack.Vec, down float64) string {
		in.Inject(input.Event{Kind: input.TouchChanged, ID: id, Position: at, Value: down})
		g.Frames(1)
		return fmt.Sprint(in.Axis(input.Left, input.Right), in.Pressed("jump"), len(in.Touches()), in.Down(input.MouseLeft))
	}
	button := ui.From(g.Host).Area(ui.From(g.Host).Find("A")).Center()
	got := []string{touch(1, pack.V(71.5, 288.5), 1), touch(1, pack.V(600, 288.5), 1), touch(2, button, 1), touch(1, pack.V(600, 288.5), 0)}
	if want := "[0 false 0 false 1 false 0 false 1 true 0 false 0 false 0 false]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestThemesAreReadOverTheDefault(t *testing.T) {
	t.Parallel()
	project := fstest.MapFS{
		"project.jengine":   {Data: []byte(`{"settings": {"ui": {"theme": "red.json"}}}`)},
		"assets/red.json":   {Data: []byte(`{"version": 1, "skins": {"button": {"color": "#f00"}, "art": {"image": "art.png"}}}`)},
		"assets/art.png":    {Data: []byte(enginetest.Picture("a"))},
		"assets/typo.json":  {Data: []byte("{\n" + `"skins": {"button": {"colour": "#f00"}}}`)},
		"assets/newer.json": {Data: []byte(`{"version": 2}`)},
	}
	g := start(t, jengine.WithProject(project))
	button := g.Spawn(ui.Button{})
	shown := func() color.RGBA {
		g.Frames(1)
		return render.From(g.Host).Screenshot().RGBAAt(320, 180)
	}
	if got := shown(); got != (color.RGBA{R: 255, A: 255}) || ui.From(g.Host).Area(button).W != 20 {
		t.Errorf("the button is %v, at %v", got, ui.From(g.Host).Area(button))
	}
	project["assets/red.json"].Data = bytes.Replace(project["assets/red.json"].Data, []byte("#f00"), []byte("#00f"), 1)
	if err := g.Reload("red.json"); err != nil || shown().B != 255 {
		t.Errorf("after a save it is %v: %v", shown(), err)
	}
	g.Add(button, ui.Box{Skin: "art", Size: pack.V(20, 20)})
	if got := shown(); got.R != 'a' {
		t.Errorf("with art it is %v", got)
	}
	enginetest.Contains(t, g.SetField(button, "ui_box", "theme", "typo.json"), "typo.json:2:", "color")
	enginetest.Contains(t, g.SetField(button, "ui_box", "theme", "newer.json"), "this release reads 1")
}

func TestATooltipShowsAfterAWhile(t *testing.T) {
	t.Parallel()
	g := start(t)
	above := ui.From(g.Host).Area(g.Spawn(ui.Button{Label: "Go"}, ui.Box{Tooltip: "            "})).Min().Add(pack.V(10, -8))
	isShown := func(frames int) bool {
		g.Frames(frames)
		return render.From(g.Host).Screenshot().RGBAAt(int(above.X), int(above.Y)).R > 200
	}
	if isShown(10) || !isShown(40) {
		t.Error("it is early, or missing")
	}
}

func TestScriptsBuildMenus(t *testing.T) {
	t.Parallel()
	for name, source := range map[string]string{
		"menu.lua": `function init()
			local panel = UI.box(nil, { skin = "panel" })
			UI.on_change(UI.slider(panel, { label = "Volume", step = 0.1 }), function(_, value) print(value) end)
			UI.dropdown(panel, { label = "Hat", options = { "None", "Cap" } }, function(_, index, option) print(index, option) end)
			UI.button(panel, { label = "Quit" }, function() UI.ask("Sure?", { "Yes", "No" }, function(_, choice) print(choice) end) end)
		end`,
		"menu.js": `function init() {
			const panel = UI.box(null, { skin: "panel" })
			UI.on_change(UI.slider(panel, { label: "Volume", step: 0.1 }), (_, value) => console.log(value))
			UI.dropdown(panel, { label: "Hat", options: ["None", "Cap"] }, (_, index, option) => console.log(index, option))
			UI.button(panel, { label: "Quit" }, () => UI.ask("Sure?", ["Yes", "No"], (_, choice) => console.log(choice)))
		}`,
	} {
		g := start(t, jengine.WithScripts(lua.New(), js.New()), enginetest.Assets(map[string]string{name: source}))
		g.Spawn(pack.Script{Path: pack.Asset(name)})
		user := ui.NewTester(t, g.Host, input.Keyboard)
		user.Slide("Volume", 0.3)
		user.Choose("Hat", "Cap")
		g.Call("UI.press", "Quit")
		user.Press("Yes")
		if got := strings.Join(strings.Fields(g.Output.String()), " "); got != "0.1 0.2 0.3 1 Cap 0" {
			t.Errorf("%s printed %q", name, got)
		}
	}
}

// everything is a scene with every widget.
func everything(h *pack.Host) error {
	if h.Resuming() {
		return nil
	}
	h.Spawn(ui.Panel(ui.Title("All"), ui.Tabs{Titles: []string{"A", "B"}}.Of(ui.Scroll{}.Of(
		ui.Field{Label: "Name", Text: "Ada"}, ui.Toggle{Label: "On"}, ui.Slider{Label: "Much"}, ui.Radio{Options: numbered(2)},
		ui.Dropdown{Options: numbered(3)}, ui.Progress{Value: 0.5}, ui.List{Items: numbered(99)}, ui.List{Count: 99}))))
	h.Spawn(ui.Dialogue{Lines: []ui.Line{{Speaker: "Cat", Text: "Good evening."}}}, ui.Box{Z: -1})
	h.Spawn(ui.TouchControls(ui.Stick{Always: true}, ui.TouchButton{Always: true}))
	return nil
}

func TestAMenuResumesFromASave(t *testing.T) {
	t.Parallel()
	story := enginetest.Story{
		Options: []jengine.Option{jengine.WithPackages(text.New(), ui.New())}, Scene: everything, Frames: 12,
		Observe: func(h *pack.Host) string { return fmt.Sprint(ui.From(h).Focus()) },
	}
	story.CheckRewinds(t)
	story.CheckResumes(t)
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	g := start(t, jengine.WithScene("all", everything))
	g.Frames(60)
	if allocations := testing.AllocsPerRun(20, func() { g.Frames(1) }); allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

// BenchmarkLongList is a frame of a list that is scrolling over its first rows. The baseline has 100, and jengine's 10,000.
func BenchmarkLongList(b *testing.B) {
	for i, name := range []string{"baseline", "jengine"} {
		b.Run(name, func(b *testing.B) {
			g := start(b)
			row := func(index int) pack.Part { return ui.Label{Text: "Row " + strconv.Itoa(index)} }
			list := g.Spawn(ui.Box{Size: pack.V(200, 300)}, ui.List{Count: []int{100, 10_000}[i], RowHeight: 20}.Rows(row))
			for frame := 0; b.Loop(); frame++ {
				ecs.Get[ui.List](g.World(), list).Scrolled.Y = float64(frame * 5 % 1700)
				g.Frames(1)
				render.From(g.Host).Picture()
			}
		})
	}
}
