package camera_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// chase has the camera start to follow a runner, shake and zoom.
func chase() enginetest.Story {
	scene := func(h *pack.Host) error {
		if !h.Resuming() {
			h.Spawn(pack.Name("runner"), transform.At(0, 0))
			h.Spawn(camera.Settings{Lag: 0.2, Subpixel: true})
		}
		c, runner := camera.From(h), h.Find("runner")
		pack.Update.On(h, func(float64) {
			transform.From(h).Move(runner, pack.V(5, 2))
			switch h.Frame() {
			case 10:
				c.Follow = pack.Ref{Entity: runner}
			case 20:
				c.Shake(6, 0.4)
			case 35:
				c.Zoom = 2
			}
		})
		return nil
	}
	observe := func(h *pack.Host) string {
		return fmt.Sprint(camera.From(h).Settings, camera.From(h).Position, render.From(h).Visible())
	}
	return enginetest.Story{Scene: scene, Frames: 60, Observe: observe}
}

func TestTheCameraPassesTheSyncTest(t *testing.T) { chase().CheckSync(t) }

func TestTheCameraRewinds(t *testing.T) { chase().CheckRewinds(t) }

func TestTheCameraResumesFromASave(t *testing.T) { chase().CheckResumes(t) }

func TestASaveWithoutItsRandomNumbersIsRefused(t *testing.T) {
	story := chase()
	g := enginetest.Start(t, append(story.Options, jengine.WithScene("story", story.Scene))...)
	g.Frames(25)
	good := g.SaveJSON()
	random := regexp.MustCompile(`"random":\{"src":\{[^}]*\}\}`)
	for _, damage := range []string{`null`, `{"src":null}`, `{"src":{"$type":"*rand.PCG"}}`} {
		damaged := random.ReplaceAllLiteralString(good, `"random":`+damage)
		enginetest.Contains(t, g.LoadJSON(damaged), camera.Name, "random", "want")
		g.Frames(1)
	}
}
