package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/script/plaindata"
)

// maxViewports is how many viewports a frame shows. Each looks at all that is in sight of any.
const maxViewports = 64

// Layers says which layers a camera sees. It is their names with spaces or commas between, as in "default markers". A name with a
// minus before it is left out. If no name is without one, all other layers are seen, so the empty Layers sees everything.
// What has no layer is on "default".
type Layers string

// Sees reports whether a camera with these layers shows the layer of a name.
func (l Layers) Sees(layer string) bool {
	if l == "" {
		return true
	}
	layer = cmp.Or(layer, "default")
	named, anyNamed := false, false
	for name := range strings.FieldsFuncSeq(string(l), func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		name, leftOut := strings.CutPrefix(name, "-")
		if leftOut && name == layer {
			return false
		}
		anyNamed = anyNamed || !leftOut
		named = named || name == layer
	}
	return named || !anyNamed
}

// Viewport is one camera's view as it is drawn, which package camera writes in each frame for each "viewport" component.
// To add a camera, spawn a camera.Viewport. Use this type to ask what one shows, or in a package that stands in for camera.
// At most 64 are shown at once, and no two of those can have the same Target.
type Viewport struct {
	Rect       pack.Rect  // of the screen; for a Target, only its size counts
	Center     pack.Vec   // the point of the world in the middle of Rect
	Zoom       float64    // zero is taken as 1
	Rotation   float64    // of the viewer, in degrees clockwise
	Layers     Layers     // empty for all
	Background pack.Color // the zero colour is the renderer's
	Target     string     // the image that it is drawn into, from [Renderer.MakeImage]; empty for the screen
	Hidden     bool
	Entity     ecs.Entity // shaders for a camera apply if they are on this entity or below it
}

func (v *Viewport) view() View {
	return View{Center: v.Center, Zoom: v.Zoom, Rotation: v.Rotation, size: v.Rect.Size()}
}

// corner returns where the viewport's top left is, on the screen or in its image.
func (v *Viewport) corner() pack.Vec {
	if v.Target != "" {
		return pack.Vec{}
	}
	return v.Rect.Min()
}

// ToScreen returns where a point of the world is on the screen, or in the Target.
func (v *Viewport) ToScreen(p pack.Vec) pack.Vec {
	view := v.view()
	return view.ToScreen(p).Add(v.corner())
}

// ToWorld returns the point of the world under a point of the screen, or of the Target.
func (v *Viewport) ToWorld(p pack.Vec) pack.Vec {
	view := v.view()
	return view.ToWorld(p.Sub(v.corner()))
}

// Visible returns the smallest upright rectangle of the world that covers the viewport.
func (v *Viewport) Visible() pack.Rect {
	view := v.view()
	half := v.Rect.Size().Scale(0.5 / view.zoom())
	// Two corners of the viewport, from its middle. The other two are their opposites.
	a := half.Rotate(v.Rotation)
	b := pack.V(half.X, -half.Y).Rotate(v.Rotation)
	reach := pack.V(max(a.X, -a.X, b.X, -b.X), max(a.Y, -a.Y, b.Y, -b.Y))
	return pack.RectAround(v.Center, reach.Scale(2))
}

// IsOnScreen reports whether the viewport is shown, and not in an image.
func (v *Viewport) IsOnScreen() bool { return !v.Hidden && v.Target == "" }

// MainViewport returns the main view, which fills the screen behind the others.
func (r *Renderer) MainViewport() Viewport {
	return Viewport{
		Rect: r.ScreenArea(), Center: r.View.Center, Zoom: r.View.Zoom, Rotation: r.View.Rotation, Layers: r.Layers, Hidden: r.WorldHidden,
	}
}

// ViewportAt returns the topmost viewport at a point of the screen, or else the main one.
func (r *Renderer) ViewportAt(at pack.Vec) Viewport {
	for _, v := range slices.Backward(r.Viewports) {
		if v.IsOnScreen() && v.Rect.Contains(at) {
			return v
		}
	}
	return r.MainViewport()
}

// Visible returns the smallest upright rectangle of the world that covers the screen, in the main view.
func (r *Renderer) Visible() pack.Rect {
	main := r.MainViewport()
	return main.Visible()
}

// AppendVisible appends the part of the world that each camera on the screen shows.
func (r *Renderer) AppendVisible(views []pack.Rect) []pack.Rect {
	if !r.WorldHidden {
		views = append(views, r.Visible())
	}
	for i := range r.Viewports {
		if v := &r.Viewports[i]; v.IsOnScreen() {
			views = append(views, v.Visible())
		}
	}
	return views
}

// greatestZoom returns the zoom of the camera that shows things largest.
func (r *Renderer) greatestZoom() float64 {
	zoom := r.View.zoom()
	for i := range r.Viewports {
		zoom = max(zoom, r.Viewports[i].Zoom)
	}
	return zoom
}

// frameViews is the cameras that a frame is drawn through.
type frameViews struct {
	views []frameView // from back to front; none is hidden
	// inWorld says that vertices in the world are left in its coordinates, for each view to take to the screen.
	// With only a plain main view they are taken there as they are drawn, which is quicker.
	inWorld bool
}

// frameView is a viewport as it was when a frame was drawn.
type frameView struct {
	Viewport
	number   int // among the frame's views, from 1
	isMain   bool
	area     pack.Rect       // of the screen, or of the target
	visible  pack.Rect       // of the world
	toScreen matrix          // from the world to area
	travel   pack.Vec        // from the main view's centre to this one's
	target   *assets.Texture // nil for the screen
}

// sees reports whether the view shows what has some state.
func (v *frameView) sees(state *drawState) bool {
	return (state.onlyView == 0 || state.onlyView == v.number) && v.Layers.Sees(state.layer)
}

// shiftOf returns how far parallax moves what has some state, in the world as this view shows it.
func (v *frameView) shiftOf(state *drawState) pack.Vec { return v.travel.Mul(state.parallax) }

// matrixFor returns the matrix from the world to the view's area, for what has some state.
func (v *frameView) matrixFor(state *drawState) matrix { return v.toScreen.moved(v.shiftOf(state)) }

// appendViews appends the main view and the viewports, but for those that show nothing.
func (r *Renderer) appendViews(views []frameView) []frameView {
	if !r.WorldHidden {
		main := r.newView(r.MainViewport(), 1)
		main.isMain = true
		main.toScreen = r.View.matrix()
		views = append(views, main)
	}
	shown := 0
	for _, v := range r.Viewports {
		hasArea := v.Rect.W >= 1 && v.Rect.H >= 1 && isFinite(v.Rect.X+v.Rect.Y+v.Rect.W+v.Rect.H)
		if v.Hidden || !hasArea {
			continue
		}
		if shown == maxViewports {
			r.reportOf(v.Entity, fmt.Errorf("at most %d viewports are shown at once, so this and later ones are not", maxViewports))
			break
		}
		shown++
		view := r.newView(v, len(views)+1)
		if err := r.findTarget(&view, views); err != nil {
			r.reportOf(v.Entity, err)
			continue
		}
		views = append(views, view)
	}
	return views
}

func (r *Renderer) newView(v Viewport, number int) frameView {
	view := frameView{Viewport: v, number: number, area: v.Rect, visible: v.Visible(), travel: v.Center.Sub(r.View.Center)}
	plain := v.view()
	view.toScreen.set(v.ToScreen(pack.Vec{}), -v.Rotation, pack.V(plain.zoom(), plain.zoom()))
	return view
}

// findTarget gives a view the image that it names, if it names one. No earlier view may have the same.
func (r *Renderer) findTarget(view *frameView, earlier []frameView) error {
	if view.Target == "" {
		return nil
	}
	view.Target = plaindata.CleanPath(view.Target)
	for i := range earlier {
		if earlier[i].Target == view.Target {
			return fmt.Errorf("another viewport draws into the image %q, so this one does not", view.Target)
		}
	}
	img, err := r.MakeImage(view.Target, view.Rect.Size())
	if err != nil {
		return err
	}
	view.area = pack.Rect{W: img.Size.X, H: img.Size.Y}
	view.target = img.Texture
	return nil
}

// viewsFor returns the views that may show what has some state.
func (f *frameViews) viewsFor(state *drawState) []frameView {
	if only := state.onlyView; only != 0 && only <= len(f.views) {
		return f.views[only-1 : only]
	}
	return f.views
}

// viewAt returns the topmost view at a point of the screen, or nil.
func (f *frameViews) viewAt(at pack.Vec) *frameView {
	for i := len(f.views) - 1; i >= 0; i-- {
		if view := &f.views[i]; view.isMain || view.target == nil && view.area.Contains(at) {
			return view
		}
	}
	return nil
}
