package transform_test

import (
	"fmt"
	"testing"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/transform"
)

// parade has a runner in slow motion, so that it is drawn between steps, and a growing chain of followers.
func parade() enginetest.Story {
	scene := func(h *pack.Host) error {
		h.SetTimeScale(0.7)
		if !h.Resuming() {
			h.Spawn(pack.Name("runner"), transform.At(0, 0), transform.Interpolate{})
		}
		runner := h.Find("runner")
		last := runner
		pack.Keep(h, "last", &last)
		pack.FixedUpdate.On(h, func(float64) { transform.From(h).Move(runner, pack.V(3, 1)) })
		pack.Update.On(h, func(float64) {
			if h.Frame()%10 == 5 {
				lag := 0.1 * float64(h.Frame()%20/10)
				last = h.Spawn(transform.At(0, 50), transform.Follow{Target: pack.Ref{Entity: last}, Offset: pack.V(-8, 0), Lag: lag})
			}
		})
		return nil
	}
	observe := func(h *pack.Host) (text string) {
		for _, e := range h.World().Entities() {
			at := ecs.Get[transform.Transform](h.World(), e)
			text += fmt.Sprintln("drawn at", at.Drawn(), "in order", at.Order())
		}
		return text
	}
	return enginetest.Story{Scene: scene, Frames: 60, Observe: observe}
}

func TestTransformsPassTheSyncTest(t *testing.T) { parade().CheckSync(t) }

func TestTransformsRewind(t *testing.T) { parade().CheckRewinds(t) }

func TestTransformsResumeFromASave(t *testing.T) { parade().CheckResumes(t) }
