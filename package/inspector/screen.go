package inspector

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"strconv"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// serveScreen sends the last frame, and in a header the selected entity's outline in that same frame.
func (in *Inspector) serveScreen(w http.ResponseWriter, r *http.Request) {
	selected, _ := strconv.ParseUint(r.URL.Query().Get("selected"), 10, 64) // anything else selects nothing
	var corners []pack.Vec
	picture, err := betweenFrames(r.Context(), in, func() (image.Image, error) {
		renderer := render.From(in.host)
		if renderer == nil {
			return nil, errors.New("the game has no renderer")
		}
		corners = in.outline(ecs.Entity(selected))
		return renderer.Screenshot(), nil
	})
	if err != nil {
		writeError(w, err)
		return
	}
	for _, corner := range corners {
		w.Header().Add("Outline", fmt.Sprintf("%g %g", corner.X, corner.Y))
	}
	w.Header().Set("Content-Type", "image/png")
	encoder := png.Encoder{CompressionLevel: png.NoCompression} // over loopback, time matters more than size
	_ = encoder.Encode(w, picture)                              // it fails only if the page has gone
}

// pick returns the entity drawn at a point of the screen, or zero.
func (in *Inspector) pick(at pack.Vec) (ecs.Entity, error) {
	if renderer := render.From(in.host); renderer != nil {
		return renderer.Pick(at), nil
	}
	return 0, nil
}

// outline returns the corners of an entity's shape on the screen, or nil if it has none.
func (in *Inspector) outline(e ecs.Entity) []pack.Vec {
	h := in.host
	renderer, transforms := render.From(h), transform.From(h)
	if renderer == nil || transforms == nil {
		return nil
	}
	shape, ok := renderer.ShapeOf(e)
	if !ok {
		return nil
	}
	fixed := in.isFixedToScreen(e)
	toWorld := transforms.World(e)
	low, high := shape.Bounds.Min(), shape.Bounds.Max()
	corners := []pack.Vec{low, pack.V(high.X, low.Y), high, pack.V(low.X, high.Y)}
	for i, corner := range corners {
		corner = toWorld.Apply(corner)
		if !fixed {
			corner = renderer.View.ToScreen(corner)
		}
		if !isFinite(corner.X + corner.Y) {
			return nil
		}
		corners[i] = corner
	}
	return corners
}

// isFixedToScreen reports whether an entity ignores the camera, because its style or an ancestor's is fixed.
func (in *Inspector) isFixedToScreen(e ecs.Entity) bool {
	for ; e != 0; e = in.host.Parent(e) {
		if style := ecs.Get[render.Style](in.host.World(), e); style != nil && style.Fixed {
			return true
		}
	}
	return false
}
