package render_test

import (
	"testing"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script"
)

func TestDrawShowsTheLatestTickOnce(t *testing.T) {
	t.Parallel()
	for _, checked := range []bool{false, true} {
		g, r := tiny(t)
		if checked {
			g.StartSyncTest()
		}
		// The view is moved, so that a vertex which went through it twice would show.
		g.System("view", pack.PhasePreRender, 0, func(float64) { r.View.Center.X = 2 })
		e := g.Spawn(bar(4, 1, green)...)
		pack.Update.On(g.Host, func(float64) {
			canvas := r.World(0)
			canvas.Rect(pack.Rect{X: float64(g.Frame()), W: 1, H: 1}, red.Fade(0.5))
		})
		g.Tick()
		var first pack.Snapshot
		g.Report(g.Snapshot(&first))
		g.Tick()
		g.Tick()
		for range 2 {
			g.Draw()
			showsNow(t, g, "...r.G .....G")
		}
		g.Destroy(e)
		g.Tick()
		showsNow(t, g, "...r.G .....G")
		g.Draw()
		showsNow(t, g, "....r. ......")

		g.Report(g.Restore(&first))
		g.Draw()
		showsNow(t, g, ".....G .....G")
		shows(t, g, "..r..G .....G")
	}
}

func TestAFrameThatIsRunAgainPicksFromTheSamePicture(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	e := g.Spawn(bar(0, 1, green)...)
	var clickedIn []int
	pack.Keep(g.Host, "clicks", &clickedIn)
	render.Clicked.On(g.Host, func(ecs.Entity) { clickedIn = append(clickedIn, g.Frame()) })
	pack.Update.On(g.Host, func(float64) { transform.From(g.Host).Of(e).Position.X++ })
	pack.Render.On(g.Host, func(float64) { r.Hovered(e) })
	g.StartSyncTest()
	for range 6 {
		input.From(g.Host).Click(pack.V(3.5, 1))
		g.Frames(1)
	}
	if len(clickedIn) != 1 || clickedIn[0] != 3 {
		t.Errorf("it was clicked in frames %v, want only 3", clickedIn)
	}
}

func TestABatchComesAndGoesWithItsOwner(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	g.Frames(1)
	var before, during pack.Snapshot
	g.Report(g.Snapshot(&before))
	r.NewBatch(g.Host).Quads = []render.Quad{{Area: pack.Rect{W: 1, H: 1}, Color: blue}}
	g.Report(g.Snapshot(&during))
	g.Report(g.Restore(&before))
	shows(t, g, "...... ......")
	g.Report(g.Restore(&during))
	shows(t, g, "B..... ......")
}

func TestAnAnimationResumesFromASave(t *testing.T) {
	t.Parallel()
	saving, e := animatedStrip(t, assets.Clip{To: 3, FPS: 30}, render.Animation{})
	saving.StartSyncTest()
	saving.Frames(5)
	save, err := pack.SaveGame(saving.Host)
	saving.Report(err)
	for lastFrame, want := range map[int]string{3: "3", 1: "0"} { // the second is a patch that has shortened the clip
		g, _ := animatedStrip(t, assets.Clip{To: lastFrame, FPS: 30}, render.Animation{})
		g.Frames(1)
		g.Report(pack.LoadGame(g.Host, save, script.DecodeOptions{}))
		g.Report(render.From(g.Host).Play(e, "clip"))
		g.Frames(1)
		if got := ecs.Get[render.Sprite](g.World(), e).Frame; got != want || render.From(g.Host).Pick(pack.V(0.5, 0.5)) != e {
			t.Errorf("it shows frame %q, want %q, and to be drawn", got, want)
		}
	}
}
