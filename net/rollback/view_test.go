package rollback

import (
	"image"
	"image/color"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// dusk dims each engine of a game, as the project's setting does.
var dusk = jengine.WithPackages(light.New(), pack.Func(func(h *pack.Host) error {
	render.From(h).Background = pack.RGB(0xffffff)
	pack.FrameStart.On(h, func(float64) { light.From(h).Ambient = pack.RGB(0x808080) })
	return nil
}))

func TestTheMatchIsLitOnceAndFillsTheWindowAtEachResolution(t *testing.T) {
	tb := start(t, server.Kind{Seats: 2}, func(h *pack.Host) error {
		h.Spawn(transform.At(-50, 180), render.Rect{Size: pack.V(40, 40), Color: pack.RGB(0xff0000)})
		return nil
	}, dusk)
	a, b := tb.pair(20)
	own := render.From(a.Host)
	own.FillWindow = true
	for _, resolution := range []render.Resolution{render.GameResolution, render.HUDResolution, render.WindowResolution} {
		own.Resolution, render.From(a.Match()).Resolution = resolution, resolution
		for range 3 {
			own.FitWindow(image.Pt(1260, 540))
			tb.Steps(1)
		}
		picture := own.WindowScreenshot()
		size := picture.Rect.Size()
		middle, margin := picture.RGBAAt(size.X/2, size.Y/2), picture.RGBAAt(size.X*50/840, size.Y/2)
		if middle != (color.RGBA{128, 128, 128, 255}) || margin != (color.RGBA{128, 0, 0, 255}) {
			t.Errorf("at the resolution %q the middle is %v, and the margin %v", resolution, middle, margin)
		}
	}
	tb.Steps(30)
	wantAgreement(t, 60, a, b)
}

func TestASceneThatACorrectionLeadsToIsPainted(t *testing.T) {
	painted := jengine.WithScene("painted", func(h *pack.Host) error {
		floor, err := render.From(h).MakeImage("floor", pack.V(8, 8))
		render.From(h).ClearImage(floor, pack.RGB(0x00ff00))
		h.Spawn(transform.At(20, 20), render.Sprite{Image: "floor"})
		return err
	})
	tb := start(t, server.Kind{Seats: 2}, func(h *pack.Host) error {
		bindKeys(h)
		pack.Update.On(h, func(float64) {
			if input.From(h).Pressed("fire") {
				h.Report(h.Go("painted"))
			}
		})
		return nil
	}, painted)
	a, b := tb.pair(70)
	a.keys.Tap(input.Space)
	tb.Steps(60)
	for i, c := range []client{a, b} {
		if floor := render.From(c.Host).Screenshot().RGBAAt(20, 20); floor.G != 255 {
			t.Errorf("client %d has the floor in %v", i, floor)
		}
	}
}

// listenTo plays some steps, and returns what a client has heard in them.
func (tb *table) listenTo(c client, steps int) *ear {
	e := &ear{output: audio.From(c.Host).Output()}
	for range steps {
		tb.Steps(1)
		e.listen(tb.t)
	}
	return e
}

func TestASoundThatIsStoppedAndStartedAgainIsHeardAnew(t *testing.T) {
	tb := start(t, server.Kind{Seats: 2}, func(h *pack.Host) error {
		pack.Update.On(h, func(float64) {
			if h.Frame() == 100 || h.Frame() == 110 {
				audio.From(h).StopAll()
				audio.From(h).Beep(audio.Tone{Freq: 440, Duration: 0.25})
			}
		})
		return nil
	})
	a, _ := tb.pair(20)
	if e := tb.listenTo(a, 120); e.loud < 24 || e.loud > 26 {
		t.Errorf("it has heard %d frames", e.loud)
	}
}

func TestALoopThatAWrongGuessStoppedGoesOn(t *testing.T) {
	tb := start(t, server.Kind{Seats: 2, Window: 20}, func(h *pack.Host) error {
		bindKeys(h)
		audio.From(h).Beep(audio.Tone{Freq: 440, Duration: 0.5}, audio.Loop())
		held := 0
		pack.Keep(h, "held", &held)
		pack.Update.On(h, func(float64) {
			if held = (held + 1) * int(input.From(h).Value("east")); held == 20 {
				audio.From(h).StopAll()
			}
		})
		return nil
	})
	a, b := tb.pair(100)
	a.keys.Press(input.Right)
	tb.listenTo(b, 18)
	a.keys.Release(input.Right)
	if e := tb.listenTo(b, 60); e.loud < 40 || e.loud > 55 || !e.wasLoud {
		t.Errorf("it has heard %+v", *e)
	}
}

func TestTheLastSoundRingsOutAndThoseOfThePastAreNotPlayed(t *testing.T) {
	tb := start(t, server.Kind{Seats: 3, StartWith: 2}, func(h *pack.Host) error {
		pack.Update.On(h, func(float64) {
			if h.Frame() < 500 && h.Frame()%20 == 0 || h.Frame() == 800 {
				audio.From(h).Beep(audio.Tone{Freq: 440, Duration: 0.25})
			}
			if h.Frame() == 800 {
				h.Quit()
			}
		})
		return nil
	})
	tb.pair(20)
	tb.Steps(650)
	late := tb.join(lineOf(20), online.Options{})
	if e := tb.listenTo(late, 200); e.onsets != 1 || e.loud < 14 || e.loud > 16 {
		t.Errorf("it has heard %d sounds in %d frames", e.onsets, e.loud)
	}
}

func TestTheNoticeOfWaitingIsForAMatchThatStandsStill(t *testing.T) {
	tb := start(t, server.Kind{Seats: 2, Patience: 10}, brawl)
	a := tb.client(lineOf(0), jengine.WithScene("join", JoinScene("local:", "match", online.Options{})))
	a.Report(a.Go("join"))
	b := tb.join(lineOf(0), online.Options{})
	noticeAfterSlowFrames := func() any {
		a.IsFrozen = true
		for range 8 {
			tb.Steps(15)
			a.Step(15 * pack.FixedStep) // more than the window, so each ends in a wait
		}
		text, err := a.Field(a.World().Entities()[0], "text", "text")
		a.Report(err)
		return text
	}
	tb.Steps(30)
	slow := noticeAfterSlowFrames()
	b.IsFrozen = true
	if still := noticeAfterSlowFrames(); slow != "" || still != "Waiting for the others" {
		t.Errorf("it says %q when it is slow, and %q when it stands still", slow, still)
	}
}
