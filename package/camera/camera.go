// Package camera moves the view: it follows an entity, zooms, stays inside bounds and shakes.
//
// The main camera fills the screen, and starts each scene showing the world from (0, 0) at a zoom of 1. Set its fields from
// Go, or put a "camera" component on an entity to set them as the scene loads; one on a persistent entity sets
// them for each scene that it comes to.
//
// Each "viewport" component is one more camera, with all the same settings, in a part of the screen or in an image.
// For a split screen, hide the main camera, so that it is not drawn behind them for nothing.
//
// Cameras move in [pack.PhasePreRender], at priority -500, and then overwrite the renderer's view, layers and viewports.
// They do so in a tick that draws nothing, too. Snapshots and saves keep all of it, even a shake that is under way.
//
// Unless Subpixel is set, the view sits on whole pixels. While it follows an entity, it moves to the next pixel when
// that entity does, so that neither shakes; it may then be a pixel from Position. A view that follows is not rounded
// while it is turned by other than a right angle.
package camera

import (
	"cmp"
	"errors"
	"math/rand/v2"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// Name is the package's name.
const Name = "jengine-camera"

// updatePriority places the camera in PhasePreRender: after interpolation and following have placed its target, and
// before the systems that read the view.
const updatePriority = -500

// Settings is what a scene can say about the camera. As a component, it is copied to the camera when it is added, and
// the camera starts at its entity's position, if that has one. Writing a field sets only that field of the camera.
type Settings struct {
	Follow   pack.Ref
	Offset   pack.Vec  `doc:"From the followed entity to the middle of the screen."`
	Lag      float64   `doc:"Seconds to close about two thirds of the gap. 0 follows rigidly."`
	Zoom     float64   `doc:"2 shows things twice as large."`
	Rotation float64   `doc:"Degrees, clockwise."`
	Bounds   pack.Rect `doc:"The view stays inside, but for a shake. Empty for no limit."`
	Subpixel bool      `doc:"Lets the view sit between pixels. Pixel art shimmers if it does."`

	DeadZone  pack.Vec      `doc:"The size of a box in the world, within which the followed entity moves without the camera."`
	LookAhead float64       `doc:"Leads the followed entity by this many seconds of its motion, and at most a third of the view."`
	Layers    render.Layers `doc:"The layers that it sees, with spaces between, or with a minus those that it does not. Empty for all."`
	Hidden    bool          `doc:"Shows nothing."`
}

// AddTo makes the component a [pack.Part]. A zero Zoom is taken as 1.
func (s Settings) AddTo(h *pack.Host, e ecs.Entity) {
	s.Zoom = cmp.Or(s.Zoom, 1)
	ecs.Set(h.World(), e, s)
}

// Camera is the package's Go API. What is written to it shows in the next frame that is drawn.
type Camera struct {
	Settings
	// Position is the point of the world in the middle of the screen.
	Position pack.Vec

	host       *pack.Host
	renderer   *render.Renderer
	transforms *transform.System
	size       pack.Vec `keep:"-"` // of its part of the screen; good while it moves

	random rand.Rand // gives a shake its directions
	motion
}

// motion is what a camera remembers from one frame to the next.
type motion struct {
	lastTarget ecs.Entity // what it followed in the last frame, or 0
	lastPlace  pack.Vec   // where that was
	focus      pack.Vec   // the middle of the dead zone
	lead       pack.Vec   // from there to where the camera is heading
	shake      shake
	pixels     pixelView
}

// From returns the engine's camera, or nil if it has none.
func From(h *pack.Host) *Camera { return pack.Get[*Camera](h) }

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Follows, zooms, stays in bounds and shakes.",
		Dependencies: []string{transform.Name, render.Name},
	}, install)
}

var errZoom = errors.New("the zoom must be above 0")

func install(h *pack.Host) error {
	c := &Camera{host: h, random: *h.NewRand(Name)}
	c.reset()
	pack.Register(h, pack.Component[Settings]{
		Key: "camera", Doc: "Sets up the camera as the scene loads.", Default: Settings{Zoom: 1},
		OnAdd: c.startAt, CheckChange: checkSettings, WriteThrough: func(ecs.Entity) *Settings { return &c.Settings },
	})
	// The reset waits for the new scene, because the old scene's entities may shake the camera as they are destroyed.
	// The only camera components left by then are those of persistent entities.
	persistent := ecs.NewQuery1[Settings](h.World())
	startAtEach := pack.InOrder(h, persistent.All(), func(e ecs.Entity, row ecs.Row1[Settings], _ float64) { h.Report(c.startAt(e, row.A)) })
	pack.SceneEnter.On(h, func(string) {
		if h.Frame() == 0 { // what was set before the game began is meant for its first scene
			return
		}
		c.reset()
		startAtEach(0)
	})
	h.System("camera", pack.PhasePreRender, updatePriority, c.update)
	pack.Keep(h, "camera", c)
	c.registerCommands()
	c.installViewports()
	pack.Provide(h, c)
	pack.Provide(h, pack.MainView(func() pack.Viewpoint { return pack.Viewpoint{Center: c.Position, Zoom: c.Zoom, Rotation: c.Rotation} }))
	return nil
}

// reset puts the camera back to how each scene starts. Its random numbers go on from where they were.
func (c *Camera) reset() {
	h := c.host
	*c = Camera{
		Settings: Settings{Zoom: 1}, Position: h.Size().Scale(0.5),
		host: h, renderer: render.From(h), transforms: transform.From(h), random: c.random,
	}
}

func checkSettings(_ ecs.Entity, s *Settings) error {
	if !(s.Zoom > 0) {
		return errZoom
	}
	if !(s.DeadZone.X >= 0 && s.DeadZone.Y >= 0) {
		return errors.New("the dead zone cannot be negative")
	}
	return nil
}

// startAt applies an entity's camera component, and moves the camera to the entity if that has a transform.
func (c *Camera) startAt(e ecs.Entity, s *Settings) error {
	if err := checkSettings(e, s); err != nil {
		return err
	}
	c.Settings = *s
	if c.transforms.Of(e) != nil {
		c.Position = c.transforms.World(e).Position
	}
	return nil
}

// ToWorld returns the point of the world under a point of the screen, such as the pointer, as last drawn. It goes through
// whichever camera is shown there.
func (c *Camera) ToWorld(screen pack.Vec) pack.Vec {
	if viewport := c.renderer.ViewportAt(screen); viewport.Entity != 0 {
		return viewport.ToWorld(screen)
	}
	return c.renderer.View.ToWorld(screen)
}

// ToScreen returns where the main camera last drew a point of the world.
func (c *Camera) ToScreen(world pack.Vec) pack.Vec { return c.renderer.View.ToScreen(world) }

// update moves the main camera for this frame, and writes the result to the renderer.
func (c *Camera) update(dt float64) {
	r := c.renderer
	r.View.Center = c.move(r.ScreenArea().Size(), dt)
	r.View.Zoom = c.Zoom
	r.View.Rotation = c.Rotation
	r.Layers = c.Layers
	r.WorldHidden = c.Hidden
}

// move moves a camera of some size for this frame, and returns the point of the world to draw in its middle.
func (c *Camera) move(size pack.Vec, dt float64) pack.Vec {
	c.size = size
	if !(c.Zoom > 0) {
		c.Zoom = 1
	}
	c.followTarget(dt)
	unbounded := c.Position
	c.Position = c.insideBounds(unbounded)
	c.updateShake(dt)
	return c.viewCenter(unbounded)
}

// insideBounds returns the nearest centre from which all that the camera shows is inside Bounds, unless those are empty.
func (c *Camera) insideBounds(center pack.Vec) pack.Vec {
	if bounds := c.Bounds; bounds.W > 0 && bounds.H > 0 {
		view := render.Viewport{Rect: pack.Rect{W: c.size.X, H: c.size.Y}, Zoom: c.Zoom, Rotation: c.Rotation}
		halfView := view.Visible().Size().Scale(0.5)
		center.X = clampCenter(center.X, halfView.X, bounds.X, bounds.W)
		center.Y = clampCenter(center.Y, halfView.Y, bounds.Y, bounds.H)
	}
	return center
}

// clampCenter keeps a view inside a span of one axis, and returns its centre. A view that is larger than the span
// is centred on it.
func clampCenter(center, halfView, start, length float64) float64 {
	if length < 2*halfView {
		return start + float64(length/2)
	}
	return min(max(center, start+halfView), start+length-halfView)
}
