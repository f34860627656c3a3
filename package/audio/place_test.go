package audio_test

import (
	"math"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/js"
	"github.com/jengine-go/jengine/script/lua"
)

// startWorld starts a game whose screen is 400 pixels wide, with (200, 100) in its middle.
func startWorld(t *testing.T, opts ...jengine.Option) *rig {
	r := start(t, append(opts, jengine.WithSize(400, 200))...)
	r.Frames(1)
	return r
}

// wantSides runs a frame, and checks what share of the sound "half" each ear then has.
func (r *rig) wantSides(what string, wantLeft, wantRight float64) {
	r.t.Helper()
	r.Frames(1)
	left, right := r.read(perFrame)
	near(r.t, what+": left", 2*float64(left[perFrame-1]), wantLeft, 1e-4)
	near(r.t, what+": right", 2*float64(right[perFrame-1]), wantRight, 1e-4)
}

func TestASoundIsHeardFromTheCamera(t *testing.T) {
	t.Parallel()
	r := startWorld(t)
	voice := r.Play("half", audio.Loop(), audio.At(pack.V(200, 100)))
	r.wantSides("in the middle", 1, 1)
	voice.MoveTo(pack.V(300, 100))
	r.wantSides("near, to the right", 0.625, 1)
	voice.MoveTo(pack.V(200, 350))
	r.wantSides("half way from near to far", 0.25, 0.25)
	voice.MoveTo(pack.V(-200, 100))
	r.wantSides("a screen away", 0, 0)
	view := camera.From(r.Host)
	view.Position = pack.V(-100, 100)
	r.wantSides("once the camera has gone there", 1, 0.625)
	view.Zoom = 2
	r.wantSides("zoomed in", 1, 0.25)
	view.Position, view.Rotation = pack.V(-200, 0), 90
	if onScreen := r.sideOnScreen(pack.V(-200, 100)); onScreen != 200 {
		t.Fatalf("the sound is %v to the right of the middle", onScreen)
	}
	r.wantSides("turned", 0.25, 1)
}

func (r *rig) sideOnScreen(point pack.Vec) float64 {
	r.listen(1)
	return math.Round(camera.From(r.Host).ToScreen(point).X - 200)
}

func TestTheNearestListenerHears(t *testing.T) {
	t.Parallel()
	r := startWorld(t)
	r.Play("half", audio.Loop(), audio.At(pack.V(5000, 0)), audio.Falloff(100, 1100))
	r.wantSides("with no listener", 0, 0)
	r.Spawn(transform.At(5000, 600), audio.Listener{})
	r.wantSides("with one", 0.25, 0.25)
	nearer := r.Spawn(transform.At(5100, 0), audio.Listener{})
	r.wantSides("with a nearer one", 1, 0.625)
	r.Destroy(nearer)
	r.wantSides("when that is gone", 0.25, 0.25)
}

func TestWhatFollowsAnEntityThatIsDestroyed(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		play        func(*rig, audio.Option)
		left, right float64
	}{
		"an effect rings out": {func(r *rig, o audio.Option) { r.Play("half", o) }, 1, 0.625},
		"a loop stops":        {func(r *rig, o audio.Option) { r.Play("half", o, audio.Loop()) }, 0, 0},
		"music has no place":  {func(r *rig, o audio.Option) { r.PlayMusic("half", o) }, 1, 1},
	} {
		r := startWorld(t)
		r.StartSyncTest()
		e := r.Spawn(transform.At(300, 100))
		c.play(r, audio.Follow(e))
		r.wantSides(name+", at first", 0.625, 1)
		transform.From(r.Host).Move(e, pack.V(-200, 0))
		r.wantSides(name+", moved", 1, 0.625)
		r.Destroy(e)
		r.wantSides(name, c.left, c.right)
	}
}

func TestAPositionalSourceFollowsItsEntityThroughASave(t *testing.T) {
	t.Parallel()
	saving := startWorld(t)
	saving.Spawn(transform.At(0, 0), audio.Listener{})
	e := saving.Spawn(transform.At(100, 0), audio.Source{Path: "half", Loop: true, Positional: true})
	saving.wantSides("at first", 0.625, 1)
	save, err := pack.SaveGame(saving.Host)
	saving.Report(err)

	r := startWorld(t)
	r.Report(pack.LoadGame(r.Host, save, script.DecodeOptions{}))
	transform.From(r.Host).Move(e, pack.V(-100, 250))
	r.wantSides("loaded and moved", 0.25, 0.25)
	r.Report(r.SetField(e, "sound", "near", 250))
	r.wantSides("with a wider near", 1, 1)
}

func TestScriptsPlaceSounds(t *testing.T) {
	t.Parallel()
	for file, source := range map[string]string{
		"a.lua": `local voice, frames = 0, 0
			function init(e) voice = Audio.play("half", { follow = e, near = 100, far = 300 }) end
			function update(e)
				frames = frames + 1
				if frames == 3 then Audio.move_to(voice, 0, 200) end
				if frames == 4 then Audio.follow(voice, e) end
				if frames == 5 then Audio.stop(voice); Audio.play("half", { at = { x = -100, y = 0 } }) end
			end`,
		"a.js": `let voice, frames = 0
			function init(e) { voice = Audio.play("half", { follow: e, near: 100, far: 300 }) }
			function update(e) {
				frames++
				if (frames == 3) Audio.move_to(voice, 0, 200)
				if (frames == 4) Audio.follow(voice, e)
				if (frames == 5) { Audio.stop(voice); Audio.play("half", { at: { x: -100, y: 0 } }) }
			}`,
	} {
		r := startWorld(t, jengine.WithScripts(lua.New(), js.New()), enginetest.Assets(map[string]string{
			file: source,
			"scenes/main.scene": `{"version": 2, "entities": [{"components": {"listener": {}}},
				{"components": {"transform": {"position": {"x": 100, "y": 0}}, "script": {"path": "` + file + `"}}}]}`,
		}))
		r.wantSides(file+": following", 0.625, 1)
		r.wantSides(file+": moved", 0.25, 0.25)
		r.wantSides(file+": following again", 0.625, 1)
		r.wantSides(file+": at a point", 1, 0.625)
	}
}

func TestBadPlacesAreNamed(t *testing.T) {
	t.Parallel()
	r := startWorld(t)
	r.Play("half", audio.At(pack.V(math.NaN(), 0)))
	r.WantError("point", "finite")
	r.Play("half", audio.Falloff(200, 100))
	r.WantError("far is 100", "200")
	r.Play("half", audio.Falloff(-1, 0))
	r.WantError("near is -1")
	r.Play("half", audio.Follow(0))
	r.WantError("entity to follow")
}
