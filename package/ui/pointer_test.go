package ui_test

import (
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/ui"
)

// putFinger runs a frame with a finger at a point, and down (1) or up (0).
func putFinger(g *enginetest.Game, at pack.Vec, down float64) {
	input.From(g.Host).Inject(input.Event{Kind: input.TouchChanged, ID: 1, Position: at, Value: down})
	g.Frames(1)
}

func middleOf(g *enginetest.Game, label string) pack.Vec {
	menus := ui.From(g.Host)
	return menus.Area(menus.Find(label)).Center()
}

// spawnButtons makes a scroll area with a column of numbered buttons, each with a box.
func spawnButtons(g *enginetest.Game, count int, box ui.Box) ecs.Entity {
	var buttons []pack.Part
	for _, name := range numbered(count) {
		buttons = append(buttons, ui.With(ui.Button{Label: name}, box))
	}
	return g.Spawn(ui.Scroll{}.Of(buttons...), ui.Box{Size: pack.V(100, 100)})
}

func TestAFingerDoesNotPressWhatAppearsUnderIt(t *testing.T) {
	t.Parallel()
	g := start(t)
	g.StartSyncTest()
	d, middle := newDiary(g.Host), pack.V(320, 180)
	putFinger(g, middle, 1)
	g.Spawn(ui.Button{Label: "Sell"}.OnPress(func() { note[string](d)("sold") }))
	g.Frames(2)
	putFinger(g, middle, 0)
	d.want(t, "")
	putFinger(g, middle, 1)
	putFinger(g, middle, 0)
	d.want(t, "sold")
}

func TestATapIsNotLostToATooltipThatWasShowing(t *testing.T) {
	t.Parallel()
	g := start(t)
	d := newDiary(g.Host)
	g.Spawn(ui.Button{Label: "Go"}.OnPress(func() { note[string](d)("go") }), ui.Box{Tooltip: "Starts."})
	for _, touch := range []struct {
		frames int
		want   string
	}{{2, "go"}, {60, ""}} {
		g.Frames(60)
		putFinger(g, middleOf(g, "Go"), 1)
		g.Frames(touch.frames)
		putFinger(g, middleOf(g, "Go"), 0)
		d.want(t, touch.want)
	}
}

func TestASwipeMayBeginOnADisabledWidget(t *testing.T) {
	t.Parallel()
	g := start(t)
	area := spawnButtons(g, 20, ui.Box{Disabled: true})
	from := middleOf(g, "n2")
	putFinger(g, from, 1)
	putFinger(g, from.Sub(pack.V(0, 30)), 1)
	if got := ecs.Get[ui.Scroll](g.World(), area).Scrolled.Y; got != 30 {
		t.Errorf("it scrolled by %v", got)
	}
}

func TestAModalTakesWhatWasAlreadyHeld(t *testing.T) {
	t.Parallel()
	g := start(t)
	in := input.From(g.Host)
	in.Press(input.MouseRight)
	putFinger(g, pack.V(1, 1), 1)
	g.Spawn(ui.Ask("Sure?", []string{"Yes"}, nil))
	g.Frames(1)
	if len(in.Touches()) > 0 || in.Down(input.MouseLeft) || in.Down(input.MouseRight) {
		t.Errorf("the game has the fingers %v, or a button of the mouse", in.Touches())
	}
}

func TestASaveMadeWhileDraggingLeavesNothingInHand(t *testing.T) {
	t.Parallel()
	scene := jengine.WithScene("bag", func(h *pack.Host) error {
		if !h.Resuming() {
			h.Spawn(ui.Column(ui.Button{Label: "Go"}, ui.With(ui.Label{Text: "Axe"}, ui.Drag{})))
		}
		return nil
	})
	saved, g := start(t, scene), start(t, scene)
	saved.Frames(1)
	putFinger(saved, middleOf(saved, "Axe"), 1)
	putFinger(saved, pack.V(5, 5), 1)
	if err := g.LoadJSON(saved.SaveJSON()); err != nil {
		t.Fatal(err)
	}
	d := newDiary(g.Host)
	g.Add(ui.From(g.Host).Find("Go"), ui.On(ui.Pressed, func(ui.Event) { note[string](d)("go") }))
	ui.NewTester(t, g.Host, input.Keyboard).Press("Go")
	d.want(t, "go")
}

func TestATapBesideAModalClosesItUnlessItStays(t *testing.T) {
	t.Parallel()
	for stays, want := range map[bool]string{false: "-1", true: ""} {
		g := start(t)
		g.StartSyncTest()
		d := newDiary(g.Host)
		g.Spawn(ui.Modal{Stays: stays}.OnClose(note[int](d)), ui.Box{}.Of(ui.Label{Text: "Saved."}, ui.Field{Label: "Name"}))
		g.Frames(1)
		tapAt := func(at pack.Vec) {
			putFinger(g, at, 1)
			putFinger(g, at, 0)
		}
		beside, field := pack.V(1, 1), ui.From(g.Host).Area(ui.From(g.Host).Find("Name"))
		tapAt(middleOf(g, "Saved."))
		tapAt(field.Max().Sub(pack.V(5, 5)))
		tapAt(beside) // which only ends the typing
		d.want(t, "")
		tapAt(beside)
		d.want(t, want)
	}
}

func TestNewControlsReplaceTheRowsOfTheOld(t *testing.T) {
	t.Parallel()
	g := start(t)
	g.Report(input.From(g.Host).Bind("jump", input.Space))
	e := g.Spawn(ui.Controls{}, pack.Child(ui.Binding{Label: "Leap", Action: "jump"}))
	g.Add(e, ui.Controls{})
	g.Frames(1)
	if rows := g.Children(e); len(rows) != 2 || ui.From(g.Host).Find("Leap") == 0 {
		t.Errorf("it has %d rows, want its own and the one that was added", len(rows))
	}
}

func TestAButtonThatClosesSaysWhenItIsInNoModal(t *testing.T) {
	t.Parallel()
	g := start(t)
	g.Spawn(ui.Column(ui.Button{Label: "Back", Closes: true}))
	ui.NewTester(t, g.Host, input.Keyboard).Press("Back")
	if said := g.Logged.String(); !strings.Contains(said, "Back") || !strings.Contains(said, "is in no modal") {
		t.Errorf("it logged %q", said)
	}
}
