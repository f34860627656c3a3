// Package render turns entities into one sorted list of textured, tinted triangles. It draws nothing itself:
// a window draws the [List], and so does [Renderer.Screenshot], in software, with no display.
//
//   - Components: [Sprite], [Rect], [Circle], [Line], [Mesh], [Animation], and [Style] for opacity and hiding.
//   - Drawing without entities: a [Canvas] for one frame, from [Renderer.World] or [Renderer.Screen],
//     or a [Batch] for many sprites that stay.
//   - What is on the screen: [View], [Renderer.Pick] and [Clicked].
//
// Things are drawn from the lowest Z to the highest, and the older entity first where Z is equal. Z counts to about
// seven digits.
// All that is fixed to the screen is drawn over all that is in the world.
//
// Components are drawn in the [pack.Render] hook, and a frame is finished when [pack.PhasePostRender] ends.
// Until then, picking, [Renderer.List] and screenshots go by the frame before.
package render

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/transform"
)

// Name is the package's name.
const Name = "jengine-render"

// Renderer is the package's Go API.
type Renderer struct {
	// View is the part of the world on the screen. The camera writes it. It is reset for each scene,
	// and holds still from the Render hook on.
	View View
	// Background fills the screen first. The project's "background" setting gives its first value.
	Background pack.Color

	host       *pack.Host
	transforms *transform.System
	library    *assets.Library
	styles     *ecs.Store[Style]

	queue
	viewMatrix matrix
	viewFixed  bool // the Render hook has run in this frame
	batches    []*Batch
	pointing
}

// From returns the engine's renderer, or nil if it has none.
func From(h *pack.Host) *Renderer { return pack.Get[*Renderer](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Sprites, shapes and meshes as one sorted list of triangles.",
		Dependencies: []string{transform.Name, assets.Name}, Optional: []string{input.Name},
	}, install)
}

func install(h *pack.Host) error {
	r := &Renderer{host: h, transforms: transform.From(h), library: assets.From(h), Background: pack.RGB(0x14141f)}
	if err := pack.Setting(h, "background", &r.Background); err != nil {
		return err
	}
	r.resetView()
	pack.SceneLeave.On(h, func(string) { r.resetView() })
	pack.FrameStart.On(h, r.beginFrame)
	r.installPointing()
	pack.Loading.On(h, r.beginFrame)
	r.installStyle()
	sprites, shapes, forgetImages := r.installSprites(), r.installShapes(), r.watchLibrary()
	pack.Render.On(h, func(float64) {
		r.fixView()
		forgetImages()
		sprites()
		shapes()
		r.drawBatches()
	})
	h.System("finish", pack.PhasePostRender, math.MaxInt, func(float64) { r.drawing = false })
	r.installAnimation()
	r.registerCommands()
	pack.Provide(h, r)
	pack.Provide[pack.Looks](h, r)
	return nil
}

func (r *Renderer) resetView() {
	r.View = View{Center: r.host.Size().Scale(0.5), Zoom: 1, size: r.host.Size()}
}

func (r *Renderer) beginFrame(float64) {
	r.clear()
	r.viewFixed = false
}

// fixView settles the view for this frame, and applies it to what was drawn in the world before now.
func (r *Renderer) fixView() {
	r.View.size = r.host.Size()
	r.viewMatrix, r.viewFixed = r.View.matrix(), true
	for _, it := range r.items {
		if !it.onScreen() {
			for i := it.firstVertex; i < it.firstVertex+it.vertexCount; i++ {
				v := &r.vertices[i]
				v.X, v.Y = r.viewMatrix.apply(float64(v.X), float64(v.Y))
			}
		}
	}
}

// Visible returns the smallest upright rectangle of the world that covers the screen.
func (r *Renderer) Visible() pack.Rect {
	half := r.host.Size().Scale(0.5 / r.View.zoom())
	a, b := half.Rotate(r.View.Rotation), pack.V(half.X, -half.Y).Rotate(r.View.Rotation)
	return pack.RectAround(r.View.Center, pack.V(max(a.X, -a.X, b.X, -b.X), max(a.Y, -a.Y, b.Y, -b.Y)).Scale(2))
}
