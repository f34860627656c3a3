package render

import (
	"fmt"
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
	// Layers is what the main view sees, and WorldHidden leaves that view out. Viewports are drawn over it, in order.
	// Like View, the three are written by the camera and reset for each scene.
	Layers      Layers
	WorldHidden bool
	Viewports   []Viewport
	// Resolution and FillWindow start as the project's settings "resolution" and "fill_window". With FillWindow, a window of
	// another shape shows more of the world on two sides, instead of bars: see [Renderer.ScreenArea].
	Resolution Resolution
	FillWindow bool

	host          *pack.Host
	transforms    *transform.System
	library       *assets.Library
	styles        *ecs.Store[Style]
	ignoresPivots bool // sprites are centred, whatever their atlases say
	filesSaved    int  // counts [pack.FileSaved], and is not rewound, as the library is not

	drawQueue
	builder    listBuilder
	viewMatrix matrix // from the world to the frame's vertices; good once viewLocked is set
	viewLocked bool   // the Render hook has run in this frame
	batches    batchList
	early      earlyDrawing
	pointer    pointerState
	maskHits   []bool // reused by each pick

	screen       pack.Rect // what is drawn on: ScreenArea, or the image that is being painted
	fit          screenFit
	wantedMargin pack.Vec // that would fill the window as it is now
	window       output   // zero until a backend calls FitWindow

	scopeSources scopeSources
	looks        lookStores
	shaders      shaderLibrary
	derived      derivedTextures
	scratch      shapeScratch
	backdrop     backdrop
	painter
	composers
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
	if err := r.installScreen(); err != nil {
		return err
	}
	r.installPicking()
	pack.Loading.On(h, r.beginFrame)
	r.installStyle()
	r.installLooks()
	addFilters := r.installEffects()
	r.installScopes()
	r.installComposers()
	r.installPaintable()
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
		addFilters()
		r.drawTransition()
	})
	h.System("finish", pack.PhasePostRender, math.MaxInt, func(float64) { r.drawing = false })
	r.installAnimation()
	r.keep()
	r.registerCommands()
	r.registerDrawCommands()
	pack.Provide(h, r)
	pack.Provide[pack.Looks](h, r)
	return nil
}

// reportOf reports an error of an entity, which may be zero. It does nothing for nil.
func (r *Renderer) reportOf(e ecs.Entity, err error) {
	if err != nil && e != 0 {
		err = fmt.Errorf("%s: %w", r.host.Describe(e), err)
	}
	r.host.Report(err)
}

func (r *Renderer) resetView() {
	r.View = View{Center: r.host.Size().Scale(0.5), Zoom: 1, size: r.host.Size()}
	r.Layers = ""
	r.WorldHidden = false
	r.Viewports = nil
	r.screen = r.ScreenArea()
}

func (r *Renderer) beginFrame(float64) {
	r.startFrame()
	r.viewLocked = false
}

// lockView sets the view for the rest of this frame. What was drawn in the world before now, while the camera could
// still move, is in the world's coordinates, so it is moved to the screen's here, unless there are several views.
func (r *Renderer) lockView() {
	r.View.size = r.host.Size()
	r.screen = r.ScreenArea()
	r.views = r.appendViews(r.views[:0])
	r.viewLocked = true
	r.inWorld = len(r.Viewports) > 0 || r.WorldHidden || r.Layers != ""
	if r.inWorld {
		r.viewMatrix = identity()
		return
	}
	r.viewMatrix = r.View.matrix()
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
