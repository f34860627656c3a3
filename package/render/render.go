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
//
// # Ticks and snapshots
//
// [pack.Host.Tick] finishes no frame. What it draws on a canvas waits for [pack.Host.Draw], which shows that of the latest
// tick, as often as it is called. A snapshot holds the view, the background and animations, but no drawing: after a
// restore, what an update draws on a canvas is missing until the next update.
//
// Picking ([Renderer.Pick], [Clicked] and [Renderer.Hovered]) goes by the last picture that was drawn, however old, and finds
// nothing if there is none. It is about what the player saw, so a game that must give the same result whether or not
// it is drawn tests the pointer against its own shapes.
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

// defaultBackground is a very dark blue.
const defaultBackground = 0x14141f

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

	drawQueue
	builder    listBuilder
	viewMatrix matrix // from the world to the screen; good once viewLocked is set
	viewLocked bool   // the Render hook has run in this frame
	batches    batchList
	early      earlyDrawing
	pointer    pointerState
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
	r := &Renderer{host: h, transforms: transform.From(h), library: assets.From(h), Background: pack.RGB(defaultBackground)}
	if err := pack.Setting(h, "background", &r.Background); err != nil {
		return err
	}
	r.resetView()
	pack.SceneLeave.On(h, func(string) { r.resetView() })
	pack.FrameStart.On(h, r.beginFrame)
	r.installPicking()
	pack.Loading.On(h, r.beginFrame)
	r.installStyle()
	drawSprites := r.installSprites()
	drawShapes := r.installShapes()
	expireImageCaches := r.imageCacheExpirer()
	pack.Render.On(h, func(float64) {
		r.beginPicture()
		r.lockView()
		expireImageCaches()
		drawSprites()
		drawShapes()
		r.drawBatches()
	})
	h.System("finish", pack.PhasePostRender, math.MaxInt, func(float64) { r.drawing = false })
	r.installAnimation()
	r.keep()
	r.registerCommands()
	pack.Provide(h, r)
	pack.Provide[pack.Looks](h, r)
	return nil
}

func (r *Renderer) resetView() {
	r.View = View{Center: r.host.Size().Scale(0.5), Zoom: 1, size: r.host.Size()}
}

func (r *Renderer) beginFrame(float64) {
	r.startFrame()
	r.viewLocked = false
}

// lockView sets the view for the rest of this frame. What was drawn in the world before now, while the camera could
// still move, is in the world's coordinates, so it is moved to the screen's here.
func (r *Renderer) lockView() {
	r.View.size = r.host.Size()
	r.viewMatrix = r.View.matrix()
	r.viewLocked = true
	for _, it := range r.items {
		if it.fixed() {
			continue
		}
		for i := it.firstVertex; i < it.firstVertex+it.vertexCount; i++ {
			v := &r.vertices[i]
			r.early.inWorld = append(r.early.inWorld, worldPoint{vertex: i, x: v.X, y: v.Y})
			v.X, v.Y = r.viewMatrix.apply(float64(v.X), float64(v.Y))
		}
	}
}

// Visible returns the smallest upright rectangle of the world that covers the screen.
func (r *Renderer) Visible() pack.Rect {
	half := r.host.Size().Scale(0.5 / r.View.zoom())
	// Two corners of the screen, from its middle. The other two are their opposites.
	a := half.Rotate(r.View.Rotation)
	b := pack.V(half.X, -half.Y).Rotate(r.View.Rotation)
	reach := pack.V(max(a.X, -a.X, b.X, -b.X), max(a.Y, -a.Y, b.Y, -b.Y))
	return pack.RectAround(r.View.Center, reach.Scale(2))
}
