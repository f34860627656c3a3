package render_test

import (
	"slices"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

func TestClicksGoToTheTopmostAndItsAncestors(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	back := g.Spawn(pack.Name("back"), transform.At(50, 50), render.Rect{Size: pack.V(100, 100)})
	g.Spawn(pack.Name("group"), pack.Child(pack.Name("disc"), transform.At(50, 50), render.Circle{Radius: 20}))
	var clicked []string
	render.Clicked.On(g.Host, func(e ecs.Entity) { clicked = append(clicked, g.Name(e)) })
	g.SetPaused(true)
	g.Frames(1)
	for _, at := range []pack.Vec{pack.V(50, 50), pack.V(200, 200), pack.V(68, 68)} {
		input.From(g.Host).Click(at)
		g.Frames(1)
	}
	if !slices.Equal(clicked, []string{"disc", "group", "back"}) || g.Call("Render.clicked", back) != true {
		t.Fatalf("clicked %v", clicked)
	}
}

func TestHoveredIsRightTheFirstTimeItIsAsked(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t)
	e := g.Spawn(transform.At(50, 50), render.Circle{Radius: 10})
	for _, x := range []float64{50, 200, 55} {
		input.From(g.Host).Inject(input.Event{Kind: input.PointerMoved, Position: pack.V(x, 50)})
		if g.Frames(3); g.Call("Render.hovered", e) != (x < 60) {
			t.Errorf("the answer is wrong with the pointer at x = %v", x)
		}
	}
}

func TestAClickReachesTheAncestorsThatTheEntityHadThen(t *testing.T) {
	t.Parallel()
	for name, onClick := range map[string]func(g *enginetest.Game, card ecs.Entity){
		"destroyed": func(g *enginetest.Game, card ecs.Entity) { g.Destroy(card) },
		"moved":     func(g *enginetest.Game, card ecs.Entity) { g.Report(g.SetParent(card, g.Spawn(pack.Name("hand")))) },
	} {
		g := enginetest.Start(t)
		deck := g.Spawn(pack.Name("deck"), pack.Child(pack.Name("card"), transform.At(50, 50), render.Circle{Radius: 20}))
		render.Clicked.OnEntity(g.Host, g.Find("card"), func(card ecs.Entity) { onClick(g, card) })
		var last ecs.Entity
		render.Clicked.On(g.Host, func(e ecs.Entity) { last = e })
		g.Frames(1)
		input.From(g.Host).Click(pack.V(50, 50))
		if g.Frames(1); last != deck || !render.From(g.Host).Clicked(deck) {
			t.Errorf("with the card %s, the click ended at %s", name, g.Describe(last))
		}
	}
}

func TestAHalfDrawnFrameIsNeverSeen(t *testing.T) {
	t.Parallel()
	g, r := tiny(t)
	g.Spawn(bar(0, 6, red)...)
	cover := g.Spawn(transform.At(0, 0).WithZ(1))
	color := green
	g.System("cover", pack.PhasePostRender, 5, func(float64) {
		c, _ := r.CanvasOf(cover, false)
		c.Rect(pack.Rect{W: 6, H: 2}, color)
	})
	g.Frames(1)
	look := func(when string, want pack.Color) func(float64) {
		return func(float64) {
			if got := r.Pick(pack.V(1, 1)); got != cover {
				t.Errorf("in %s, Pick gave %s", when, g.Describe(got))
			}
			if got := r.Screenshot().RGBAAt(1, 1); got.G != uint8(255*want.G) || got.B != uint8(255*want.B) {
				t.Errorf("in %s, the screenshot shows %v, want %v", when, got, want)
			}
		}
	}
	pack.Update.On(g.Host, look("Update", green))
	pack.Render.On(g.Host, look("Render", green))
	g.System("look", pack.PhaseRender, 0, look("PhaseRender", green))
	g.System("look again", pack.PhasePostRender, 9, look("PhasePostRender", green))
	pack.FrameEnd.On(g.Host, look("FrameEnd", blue))
	color = blue
	g.Frames(1)
}
