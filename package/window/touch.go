//go:build !js

package window

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
)

// touchScreen turns Ebitengine's polled touches into input events.
type touchScreen struct {
	screen  *render.Renderer
	fingers map[ebiten.TouchID]pack.Vec // as the game was last told
	ids     []ebiten.TouchID            // reused, so that polling does not allocate
}

func newTouchScreen(h *pack.Host) *touchScreen {
	return &touchScreen{screen: render.From(h), fingers: map[ebiten.TouchID]pack.Vec{}}
}

// standsInForMouse is false outside a browser, where the system moves the cursor with a finger.
func (*touchScreen) standsInForMouse() bool { return false }

// poll sends the touches that have ended, and then those that are new or have moved.
func (t *touchScreen) poll(in injector) {
	t.ids = inpututil.AppendJustReleasedTouchIDs(t.ids[:0])
	for _, id := range t.ids {
		in.Inject(input.Event{Kind: input.TouchChanged, ID: int(id), Position: t.fingers[id]})
		delete(t.fingers, id)
	}
	t.ids = ebiten.AppendTouchIDs(t.ids[:0])
	for _, id := range t.ids {
		at := t.screen.FromPicture(pack.V(ebiten.TouchPositionF(id)))
		last, known := t.fingers[id]
		changed := !known || at != last
		if changed && isFinite(at) {
			t.fingers[id] = at
			in.Inject(input.Event{Kind: input.TouchChanged, ID: int(id), Position: at, Value: 1})
		}
	}
}
