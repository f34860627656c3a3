package docs_test

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/rigid"
	"github.com/jengine-go/jengine/package/transform"
)

// This holds the section "Zero and defaults" of scenes-and-data.md.
func TestWhatZeroMeans(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithPackages(rigid.New()))
	for _, c := range []struct {
		key, field       string
		part, exact      pack.Part
		inFile, fromPart float64 // when the field is left out
	}{
		{"style", "opacity", render.Style{}, pack.With(render.Style{}), 1, 1},
		{"body", "gravity_scale", physics.Body{}, pack.With(physics.Body{Mass: 1}), 1, 1},
		{"character", "coyote", physics.Character{}, pack.With(physics.Character{}), 0.1, 0.1},
		{"arc", "sweep", render.Arc{}, pack.With(render.Arc{}), 360, 0},
		{"collider", "friction", rigid.Collider{}, pack.With(rigid.Collider{Density: 1}), 0.6, 0},
	} {
		fromFile := func(fields map[string]any) any {
			components := map[string]any{"transform": map[string]any{}, "circle": map[string]any{}, c.key: fields}
			return g.Call("Entity.spawn", map[string]any{"components": components})
		}
		fromGo := func(part pack.Part) ecs.Entity { return g.Spawn(transform.At(0, 0), render.Circle{Radius: 16}, part) }
		want := func(how string, e any, value float64) {
			if got := g.Call("Entity.get", e, c.key, c.field); got != value {
				t.Errorf("%s.%s %s is %v, want %v", c.key, c.field, how, got, value)
			}
		}
		want("left out of a file", fromFile(map[string]any{}), c.inFile)
		want("written as 0", fromFile(map[string]any{c.field: 0}), 0)
		want("left out of a part", fromGo(c.part), c.fromPart)
		want("given to pack.With", fromGo(c.exact), 0)
	}
}
