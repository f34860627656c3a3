package render_test

import (
	"image"
	"strings"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script/lua"
)

// animatedStrip starts a game with a sprite of four frames, and a clip named "clip".
func animatedStrip(t *testing.T, clip assets.Clip, a render.Animation, opts ...jengine.Option) (*enginetest.Game, ecs.Entity) {
	t.Helper()
	g := enginetest.Start(t, opts...)
	library := assets.From(g.Host)
	library.Add("strip", assets.NewImage(image.NewRGBA(image.Rect(0, 0, 8, 2))))
	if err := library.Slice("strip", assets.Grid{Width: 2, Height: 2}); err != nil {
		t.Fatal(err)
	}
	if err := library.AddClip("strip", "clip", clip); err != nil {
		t.Fatal(err)
	}
	a.Clip = "clip"
	return g, g.Spawn(pack.Name("Hero"), transform.At(0, 0), render.Sprite{Image: "strip"}, a)
}

func TestAnimationShowsFramesInOrder(t *testing.T) {
	const tick = pack.FixedStep
	for name, c := range map[string]struct {
		clip      assets.Clip
		animation render.Animation
		want      string // the frame before each step, and ! for the end event
	}{
		"loop":               {assets.Clip{To: 2, FPS: 60}, render.Animation{}, "01201201"},
		"once":               {assets.Clip{To: 2, FPS: 60}, render.Animation{Once: true}, "012!22222"},
		"reverse":            {assets.Clip{From: 1, To: 3, FPS: 60, Reverse: true}, render.Animation{}, "32132132"},
		"ping-pong":          {assets.Clip{To: 2, FPS: 60, PingPong: true}, render.Animation{}, "01210121"},
		"ping-pong once":     {assets.Clip{To: 2, FPS: 60, PingPong: true}, render.Animation{Once: true}, "01210!000"},
		"ping-pong, 3 times": {assets.Clip{To: 2, FPS: 60, PingPong: true, Passes: 3}, render.Animation{}, "0121012!2"},
		"ping-pong of one":   {assets.Clip{From: 3, FPS: 60, PingPong: true}, render.Animation{}, "33333333"},
		"repeat":             {assets.Clip{To: 1, FPS: 60, Passes: 2}, render.Animation{}, "0101!1111"},
		"durations":          {assets.Clip{To: 1, Durations: []float64{3 * tick, tick}}, render.Animation{}, "00010001"},
		"fast":               {assets.Clip{To: 3, FPS: 60}, render.Animation{Speed: 3}, "03210321"},
		"paused":             {assets.Clip{To: 3, FPS: 60}, render.Animation{Paused: true}, "00000000"},
	} {
		t.Run(name, func(t *testing.T) {
			g, e := animatedStrip(t, c.clip, c.animation)
			var got strings.Builder
			render.AnimationEnded.OnEntity(g.Host, e, func(render.AnimationEnd) { got.WriteString("!") })
			for range 8 {
				got.WriteString(ecs.Get[render.Sprite](g.World(), e).Frame)
				g.Frames(1)
			}
			if got.String() != c.want {
				t.Errorf("got %s, want %s", &got, c.want)
			}
		})
	}
}

func TestPlayGoesOnRestartsAndRefuses(t *testing.T) {
	g, e := animatedStrip(t, assets.Clip{To: 2, FPS: 60}, render.Animation{})
	r := render.From(g.Host)
	want := func(frame string) {
		t.Helper()
		if got := ecs.Get[render.Sprite](g.World(), e).Frame; got != frame {
			t.Fatalf("frame %s, want %s", got, frame)
		}
	}
	g.Frames(4)
	enginetest.Contains(t, r.Play(e, "clap"), "strip", `did you mean "clip"`)
	enginetest.Contains(t, g.SetField(e, "animation", "speed", -1.0), "from 0 to 1000")
	g.Call("animation_play", e, "clip", map[string]any{"once": true})
	want("1")
	g.Frames(5)
	want("2")
	if g.Call("animation_done", e) != true {
		t.Error("the clip has not ended")
	}
	g.Call("animation_play", e, "clip")
	want("0")
	g.Frames(1)
	g.Report(r.Play(e, "clip", render.Restart(), render.Once()))
	want("0")
	g.Frames(4)
	want("2")
	ecs.Get[render.Animation](g.World(), e).Clip = "gone"
	g.Frames(20)
	g.WantError(`entity "Hero"`, `unknown clip "gone"`)
}

func TestAScriptMayDestroyTheEntityWhenItsClipEnds(t *testing.T) {
	g, e := animatedStrip(t, assets.Clip{To: 1}, render.Animation{Once: true}, jengine.WithScripts(lua.New()), enginetest.Assets(map[string]string{
		"end.lua": `function init() Animation.on_end(Entity.find_by_name("Hero"), function(e, clip) print(clip) Entity.destroy(e) end) end`,
	}))
	if _, err := g.SpawnData(map[string]any{"components": map[string]any{"script": map[string]any{"path": "end.lua"}}}); err != nil {
		t.Fatal(err)
	}
	g.Frames(30)
	if g.Output.String() != "clip\n" || g.World().Alive(e) {
		t.Errorf("printed %q; alive: %v", &g.Output, g.World().Alive(e))
	}
}
