package ui_test

import (
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/ui"
)

func TestARestoreLeavesFingersWhereTheyAre(t *testing.T) {
	t.Parallel()
	g := start(t)
	g.StartSyncTest()
	d, in := newDiary(g.Host), input.From(g.Host)
	g.Spawn(ui.Button{Label: "Sell"}.OnPress(func() { note[string](d)("sold") }))
	g.Spawn(ui.TouchButton{Label: "Rewind", Action: "r", Always: true}, ui.Box{Anchor: render.TopLeft})
	putFinger(g, middleOf(g, "Sell"), 1)
	var pressingSell pack.Snapshot
	g.Report(g.Snapshot(&pressingSell))
	putFinger(g, middleOf(g, "Sell"), 0)
	d.want(t, "sold")

	putFinger(g, middleOf(g, "Rewind"), 1)
	for range 3 {
		g.Report(g.Restore(&pressingSell))
		if g.Frames(1); !in.Down("r") {
			t.Fatal("the finger has lost its button")
		}
	}
	putFinger(g, middleOf(g, "Rewind"), 0)
	g.Report(g.Restore(&pressingSell))
	g.Frames(2)
	d.want(t, "")
}

func TestATouchButtonIsLetGoAtOnceThoughEveryFrameIsRestored(t *testing.T) {
	t.Parallel()
	g := start(t)
	g.Spawn(ui.TouchButton{Label: "Rewind", Action: "r", Always: true})
	g.Frames(1)
	var before pack.Snapshot
	g.Report(g.Snapshot(&before))
	for _, down := range []float64{1, 1, 0} {
		g.Report(g.Restore(&before))
		putFinger(g, middleOf(g, "Rewind"), down)
		if got := input.From(g.Host).Value("r"); got != down {
			t.Errorf("with the finger at %v, the button is at %v", down, got)
		}
	}
}

func TestARestoreDoesNotRepeatASwipe(t *testing.T) {
	t.Parallel()
	g := start(t)
	area := spawnButtons(g, 20, ui.Box{})
	from := middleOf(g, "n2")
	putFinger(g, from, 1)
	putFinger(g, from.Sub(pack.V(0, 30)), 1)
	var swiped pack.Snapshot
	g.Report(g.Snapshot(&swiped))
	g.Report(g.Restore(&swiped))
	g.Frames(1)
	if got := ecs.Get[ui.Scroll](g.World(), area).Scrolled.Y; got != 30 {
		t.Errorf("it has scrolled by %v", got)
	}
}

func TestASaveHoldsTheCaretAndLeavesTheTheme(t *testing.T) {
	t.Parallel()
	g := start(t)
	field := g.Spawn(ui.Field{Label: "Name"})
	g.Frames(1)
	write := func(text string) {
		input.From(g.Host).Inject(input.Event{Kind: input.TextTyped, Text: text})
		g.Frames(1)
	}
	write("Zoë")
	save := g.SaveJSON()
	g.Report(ui.From(g.Host).AddTheme("large", ui.DefaultTheme()))
	ui.From(g.Host).Theme = "large"
	g.Report(g.LoadJSON(save))
	write("2")
	if text, theme := ecs.Get[ui.Field](g.World(), field).Text, ui.From(g.Host).Theme; text != "Zoë2" || theme != "large" {
		t.Errorf("the text is %q, and the theme %q", text, theme)
	}
}
