package render_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/render"
)

// ownRect is a game's component from before a rectangle had a radius.
type ownRect struct {
	render.Rect
	Radius string
}

func TestAGamesOwnNamesWinOverThoseOfDrawing(t *testing.T) {
	t.Parallel()
	project := fstest.MapFS{"project.jengine": {Data: []byte(`{"settings": {"light": "dim", "resolution": [1, 2], "fill_window": 3}}`)}}
	for key := range strings.FieldsSeq("clip mask light ambient viewport shader outline palette nine_slice tiled gradient paintable arc polygon") {
		own := pack.Func(func(h *pack.Host) error {
			pack.Register(h, pack.Component[ownRect]{Key: key})
			return nil
		})
		g := enginetest.Start(t, jengine.WithProject(project), jengine.WithPackages(light.New(), own))
		e, err := g.SpawnData(map[string]any{"components": map[string]any{key: map[string]any{"radius": "wide"}}})
		g.Frames(1)
		if got := ecs.Get[ownRect](g.World(), e); err != nil || got.Radius != "wide" {
			t.Errorf("%s is %+v: %v", key, got, err)
		}
	}
}
