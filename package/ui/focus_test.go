package ui_test

import (
	"strconv"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/ui"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

func TestKeysPressedTogetherAreAllKeptFromTheGame(t *testing.T) {
	t.Parallel()
	g := start(t)
	in, keys := input.From(g.Host), []input.Button{input.Up, input.Left, input.Space, input.Tab}
	g.Spawn(ui.Button{Label: "Go"})
	in.Press(keys...)
	g.Frames(1)
	for _, key := range keys {
		if in.Down(key) {
			t.Errorf("%s reached the game", key)
		}
	}
}

func TestTheFocusGoesRoundAScrollArea(t *testing.T) {
	t.Parallel()
	g := start(t)
	spawnButtons(g, 20, ui.Box{})
	g.Frames(1)
	for _, move := range [][2]string{{"up", "n19"}, {"down", "n0"}} {
		input.From(g.Host).Tap(input.Button(move[0]))
		g.Frames(2)
		if got := ecs.Get[ui.Button](g.World(), ui.From(g.Host).Focus()).Label; got != move[1] {
			t.Errorf("%s went to %s, want %s", move[0], got, move[1])
		}
	}
}

func TestLosingTheFocusDoesNotScrollUnderThePointer(t *testing.T) {
	t.Parallel()
	g := start(t)
	area := spawnButtons(g, 20, ui.Box{})
	ui.NewTester(t, g.Host, input.Mouse).Press("n10")
	before := ecs.Get[ui.Scroll](g.World(), area).Scrolled
	g.Destroy(ui.From(g.Host).Find("n10"))
	g.Frames(2)
	if got := ecs.Get[ui.Scroll](g.World(), area).Scrolled; got != before {
		t.Errorf("it scrolled from %v to %v", before, got)
	}
}

func TestANewDialogueOrFocusedBoxBorrowsTheFocus(t *testing.T) {
	t.Parallel()
	g := start(t)
	g.StartSyncTest()
	menus := ui.From(g.Host)
	g.Spawn(ui.Column(ui.Button{Label: "One"}, ui.Button{Label: "Two"}))
	ui.NewTester(t, g.Host, input.Keyboard).Press("Two")
	for _, part := range []pack.Part{ui.Dialogue{Lines: []ui.Line{{Text: "Hi."}}}, ui.With(ui.Button{}, ui.Box{Focused: true})} {
		newcomer := g.Spawn(part)
		g.Frames(1)
		if menus.Focus() != newcomer {
			t.Errorf("%s did not get the focus", g.Describe(newcomer))
		}
		g.Destroy(newcomer)
		g.Frames(1)
		if menus.Focus() != menus.Find("Two") {
			t.Error("the focus did not come back")
		}
	}
	g.Spawn(ui.Button{}, ui.Box{Focused: true})
	g.Call("UI.set_focus", menus.Find("One"))
	g.Frames(1)
	if menus.Focus() != menus.Find("One") {
		t.Error("the focus was taken from where it had just been put")
	}
}

func TestOnlyTheInnermostOfManyScrollAreasTakesTheFocus(t *testing.T) {
	t.Parallel()
	g := start(t)
	var outer, inner ecs.Entity
	for depth := range 60 {
		outer = inner
		inner = g.Spawn(pack.Under(outer), ui.Scroll{}, ui.Box{Size: pack.V(100, 100+float64(depth))})
	}
	g.Frames(1)
	if got := ui.From(g.Host).Focus(); got != outer {
		t.Errorf("the focus is on %v, want %v", got, outer)
	}
}

func TestTheGamepadsKeyboardOpensInFrontOfItsField(t *testing.T) {
	t.Parallel()
	g := start(t)
	g.Spawn(ui.Modal{}, ui.Box{Z: 5}.Of(ui.Field{Label: "Name"}))
	ui.NewTester(t, g.Host, input.Gamepad).Type("Name", "q")
	if got := widget[ui.Field](g, "Name").Text; got != "q" {
		t.Errorf("the name is %q", got)
	}
}

func TestModalsKeepTheirOrderThroughASave(t *testing.T) {
	t.Parallel()
	scene := jengine.WithScene("empty", func(*pack.Host) error { return nil })
	g := start(t, scene)
	g.Frames(1)
	g.Spawn(ui.Ask("First?", []string{"One"}, nil))
	g.Spawn(ui.Ask("Second?", []string{"Two"}, nil))
	g.Frames(1)
	if err := g.LoadJSON(g.SaveJSON()); err != nil {
		t.Fatal(err)
	}
	g.Spawn(ui.Ask("Third?", []string{"Three"}, nil))
	for _, label := range []string{"Three", "Two", "One"} {
		if err := ui.From(g.Host).Press(label); err != nil {
			t.Error(err)
		}
	}
}

func TestListenersThatCallEachOtherForEverAreStopped(t *testing.T) {
	t.Parallel()
	for name, source := range map[string]string{
		"loop.lua": `function init() UI.button(nil, { label = "Go" }, function() UI.press("Go") end) end`,
		"loop.js":  `function init() { UI.button(null, { label: "Go" }, () => UI.press("Go")) }`,
	} {
		g := start(t, jengine.WithScripts(lua.New(), js.New()), enginetest.Assets(map[string]string{name: source}))
		g.Spawn(pack.Script{Path: pack.Asset(name)})
		g.Call("UI.press", "Go")
		if len(g.Errors()) == 0 {
			t.Errorf("%s: nothing was reported", name)
		}
	}
}

func TestANilPartIsLeftOut(t *testing.T) {
	t.Parallel()
	g := start(t)
	row := g.Spawn(ui.Row(nil, ui.With(ui.Button{Label: "Go"}, nil)))
	if children := g.Children(row); len(children) != 1 || children[0] != ui.From(g.Host).Find("Go") {
		t.Errorf("the children are %v", children)
	}
}

// BenchmarkCrowdedMenu is a frame with 100 and 1,000 options, or buttons that the focus goes round, or slots that an item is over.
func BenchmarkCrowdedMenu(b *testing.B) {
	setUps := map[string]func(g *enginetest.Game, count int){
		"radio": func(g *enginetest.Game, count int) { g.Spawn(ui.Radio{Label: "Size", Options: numbered(count)}) },
		"tabs":  func(g *enginetest.Game, count int) { g.Spawn(ui.Tabs{Titles: numbered(count)}) },
		"round": func(g *enginetest.Game, count int) {
			ecs.Remove[ui.Scroll](g.World(), spawnButtons(g, count, ui.Box{}))
			pack.FrameEnd.On(g.Host, func(float64) { input.From(g.Host).Tap([]input.Button{input.Up, input.Down}[g.FramesRun()%2]) })
		},
		"carry": func(g *enginetest.Game, count int) {
			bag := g.Spawn(ui.Box{Layout: ui.LayoutGrid, Columns: 40, Tight: true}.Of(ui.Drag{Label: "Axe"}))
			for range count {
				g.Spawn(pack.Under(bag), ui.Drop{}, ui.Box{Skin: "selection", Size: pack.V(8, 8)})
			}
			putFinger(g, middleOf(g, "Axe"), 1)
			putFinger(g, pack.V(1, 1), 1)
		},
	}
	for name, setUp := range setUps {
		for _, count := range []int{100, 1000} {
			b.Run(name+"/"+strconv.Itoa(count), func(b *testing.B) {
				g := start(b)
				setUp(g, count)
				for b.Loop() {
					g.Frames(1)
				}
			})
		}
	}
}

func TestWhatIsHeldThroughAModalIsTheGamesAgainWithNoPress(t *testing.T) {
	t.Parallel()
	for _, hasHUD := range []bool{false, true} {
		g := start(t)
		g.StartSyncTest()
		in := input.From(g.Host)
		g.Report(in.Bind("walk", input.StickLeft))
		if hasHUD {
			g.Spawn(ui.Label{Text: "Score"})
		}
		in.Press("w")
		g.Spawn(ui.Ask("Sure?", []string{"Yes"}, nil))
		g.Frames(2)
		in.Inject(input.Event{Kind: input.ButtonChanged, Button: input.StickLeft, ID: 1, Value: 1})
		g.Frames(1)
		if in.Down("w") || in.Down("walk") {
			t.Fatal("the game has input under a modal")
		}
		in.Press(input.Space)
		for range 3 {
			g.Frames(1)
			if in.Pressed("w") || in.Pressed("walk") || in.Down(input.Space) {
				t.Error("the game sees a new press, or the key that closed the modal")
			}
		}
		if !in.Down("w") || in.Value("walk") != 1 {
			t.Errorf("after the modal, w is down: %v, and walk is %v", in.Down("w"), in.Value("walk"))
		}
	}
}
