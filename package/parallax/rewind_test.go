package parallax_test

import (
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/parallax"
	"github.com/jengine-go/jengine/package/transform"
)

// skyline pans past drifting clouds, and hills with a layer of their own under them.
func skyline() enginetest.Story {
	return enginetest.Story{Frames: 40, Scene: func(h *pack.Host) error {
		if !h.Resuming() {
			h.Spawn(transform.At(10, 20), parallax.Layer{Factor: pack.V(0.1, 0), Drift: pack.V(7, 0)})
			h.Spawn(transform.At(0, 200), parallax.Layer{Factor: pack.V(0.3, 0.3)},
				pack.Child(transform.At(5, 5), parallax.Layer{Factor: pack.V(0.7, 1)}))
		}
		pack.Update.On(h, func(float64) { camera.From(h).Position.X += 3 })
		return nil
	}}
}

func TestLayersPassTheSyncTest(t *testing.T) { skyline().CheckSync(t) }

func TestLayersRewind(t *testing.T) { skyline().CheckRewinds(t) }

func TestLayersResumeFromASave(t *testing.T) { skyline().CheckResumes(t) }
