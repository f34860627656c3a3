package gameplay_test

import (
	"fmt"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// brawl uses each of the package's components and each kind of field tween, under a camera that pans.
func brawl(t *testing.T) enginetest.Story {
	var events *[]string // of the latest engine
	scene := func(h *pack.Host) error {
		s, log := gameplay.From(h), new([]string)
		events = log
		pack.Keep(h, "events", log)
		note := func(what string) { *log = append(*log, fmt.Sprint(what, h.Frame())) }
		gameplay.Hurt.On(h, func(gameplay.HealthChange) { note("hurt") })
		gameplay.StateChanged.On(h, func(c gameplay.StateChange) { note(c.To) })
		gameplay.EnteredScreen.On(h, func(ecs.Entity) { note("entered") })
		gameplay.LeftScreen.On(h, func(ecs.Entity) { note("left") })

		square := render.Rect{Size: pack.V(20, 20)}
		if !h.Resuming() {
			h.Spawn(pack.Name("guard"), transform.At(100, 100), square, gameplay.Health{Max: 9, Grace: 0.2}, gameplay.Machine{State: "idle"})
			h.Spawn(transform.At(30, 50), square, gameplay.Offscreen{Destroy: true})
			h.Spawn(transform.At(700, 50), square, gameplay.Offscreen{})
			h.Spawn(transform.At(0, 0), square, gameplay.Lifespan{Seconds: 1, Fade: 0.8})
		}
		guard := h.Find("guard")
		s.FadeTo(guard, 0.2, gameplay.Tween{Seconds: 0.3, Delay: 0.1, PingPong: true, Done: func() { note("faded") }})
		pack.Update.On(h, func(float64) {
			camera.From(h).Position.X += 2
			must(t, s.Hurt(guard, 1))
			if s.TimeInState(guard) > 0.25 {
				must(t, s.SetState(guard, map[string]string{"idle": "alert", "alert": "idle"}[s.State(guard)]))
			}
			var err error
			switch h.Frame() % 30 {
			case 2: // the next replaces it half way
				s.MoveTo(guard, pack.V(500*h.Rand().Float64(), 0), gameplay.Tween{Seconds: 1, Ease: gameplay.InOutSine})
			case 7:
				_, err = h.Registry().Call("tween_to", guard, "transform", "scale", []any{3 * h.Rand().Float64(), 2.0}, 0.3)
			}
			must(t, err)
		})
		return nil
	}
	observe := func(h *pack.Host) string {
		text := fmt.Sprintln(*events)
		for id := range 5 {
			running, err := h.Registry().Call("tween_running", float64(id))
			text += fmt.Sprintln(id, running, err)
		}
		return text
	}
	return enginetest.Story{Scene: scene, Frames: 90, Observe: observe}
}

func TestGameplayPassesTheSyncTest(t *testing.T) { brawl(t).CheckSync(t) }

func TestGameplayRewinds(t *testing.T) { brawl(t).CheckRewinds(t) }

// spinner starts tweens of a Go function from a timer, and each starts another when it is done.
func spinner() enginetest.Story {
	return enginetest.Story{Frames: 70, Scene: func(h *pack.Host) error {
		e := h.Spawn(transform.At(0, 0))
		back := func() { gameplay.From(h).MoveTo(e, pack.V(h.Time(), 0), gameplay.Tween{Seconds: 0.1}) }
		h.Every(0.3, func() {
			timing := gameplay.Tween{Seconds: 0.15, Delay: 0.05, Done: back}
			timing.Start(h, func(progress float64) { transform.From(h).Of(e).Rotation = 90 * progress })
		})
		return nil
	}}
}

func TestTweensOfFunctionsPassTheSyncTest(t *testing.T) { spinner().CheckSync(t) }

func TestTweensOfFunctionsRewind(t *testing.T) { spinner().CheckRewinds(t) }

func TestGameplayResumesFromASave(t *testing.T) { brawl(t).CheckResumes(t) }
