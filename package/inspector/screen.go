package inspector

import (
	"cmp"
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
	fixed, layer := in.placementOf(e)
	toWorld := transforms.World(e)
	view, shown := viewOf(renderer, toWorld.Apply(shape.Bounds.Center()), layer)
	if !fixed && !shown {
		return nil
	}
	low, high := shape.Bounds.Min(), shape.Bounds.Max()
	corners := []pack.Vec{low, pack.V(high.X, low.Y), high, pack.V(low.X, high.Y)}
	for i, corner := range corners {
		corner = toWorld.Apply(corner)
		if !fixed {
			corner = view.ToScreen(corner)
		}
		if !isFinite(corner.X + corner.Y) {
			return nil
		}
		corners[i] = corner
	}
	return corners
}

// viewOf returns a camera in which a point of a layer is to be seen on the screen, or else the main one, unless that is hidden.
func viewOf(renderer *render.Renderer, point pack.Vec, layer string) (view render.Viewport, shown bool) {
	main := renderer.MainViewport()
	for _, view := range append([]render.Viewport{main}, renderer.Viewports...) {
		at := view.ToScreen(point)
		if view.IsOnScreen() && view.Layers.Sees(layer) && view.Rect.Contains(at) && renderer.ViewportAt(at) == view {
			return view, true
		}
	}
	return main, !main.Hidden
}

// placementOf returns whether an entity ignores the camera, and its layer. Its ancestors' styles count too.
func (in *Inspector) placementOf(e ecs.Entity) (fixed bool, layer string) {
	for ; e != 0; e = in.host.Parent(e) {
		if style := ecs.Get[render.Style](in.host.World(), e); style != nil {
			fixed = fixed || style.Fixed
			layer = cmp.Or(layer, style.Layer)
		}
	}
	return fixed, layer
}
