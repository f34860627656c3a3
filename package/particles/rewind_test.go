package particles_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/transform"
)

// fireworks has short bursts, whose pools are used again, and a fountain that is destroyed.
func fireworks() enginetest.Story {
	sparks := particles.Effect{Life: 0.2, Speed: 80, Variance: 0.5, Spin: 90, Image: "spark.png"}
	scene := func(h *pack.Host) error {
		if !h.Resuming() {
			h.Spawn(pack.Name("fountain"), transform.At(300, 200), particles.Emitter{Effect: sparks, Rate: 25, Burst: 3})
		}
		pack.Update.On(h, func(float64) {
			if h.Frame()%9 == 0 {
				h.Report(particles.From(h).Burst(pack.V(100, 100), 4, sparks))
			}
			if h.Frame() == 40 {
				h.Destroy(h.Find("fountain"))
			}
		})
		return nil
	}
	observe := func(h *pack.Host) string {
		h.Draw()
		return fmt.Sprint(particles.From(h).Count(), drawn(&enginetest.Game{Host: h}))
	}
	files := enginetest.Assets(map[string]string{"spark.png": enginetest.Picture("abc", "def")})
	return enginetest.Story{Scene: scene, Frames: 60, Observe: observe, Options: []jengine.Option{files}}
}

func TestParticlesPassTheSyncTest(t *testing.T) { fireworks().CheckSync(t) }

func TestParticlesRewind(t *testing.T) { fireworks().CheckRewinds(t) }

func TestAFrameThatIsRunAgainBurstsOnce(t *testing.T) {
	h := jengine.SyncTest(t, 5, jengine.WithScene("play", func(h *pack.Host) error {
		h.After(0.03, func() { h.Report(particles.From(h).Burst(pack.V(100, 100), 7, particles.Effect{})) })
		return nil
	})).Host()
	if count := particles.From(h).Count(); count != 7 {
		t.Errorf("a burst of 7 made %d particles", count)
	}
}

func TestParticlesResumeFromASave(t *testing.T) { fireworks().CheckResumes(t) }

func TestASaveWithoutItsRandomNumbersIsRefused(t *testing.T) {
	story := fireworks()
	g := enginetest.Start(t, append(story.Options, jengine.WithScene("story", story.Scene))...)
	g.Frames(25)
	good := g.SaveJSON()
	random := regexp.MustCompile(`particles: random":\{"src":\{[^}]*\}\}`)
	for _, damage := range []string{`null`, `{"src":null}`, `{"src":{"$type":"*rand.PCG"}}`} {
		damaged := random.ReplaceAllLiteralString(good, `particles: random":`+damage)
		enginetest.Contains(t, g.LoadJSON(damaged), particles.Name, "random", "want")
		g.Frames(1)
	}
}
