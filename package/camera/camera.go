// Package camera moves the view: it follows an entity, zooms, stays inside bounds and shakes.
//
// There is one camera, and it starts each scene showing the world from (0, 0) at a zoom of 1. Set its fields from
// Go, or put a "camera" component on an entity to set them as the scene loads; one on a persistent entity sets
// them for each scene that it comes to.
//
// The camera moves in [pack.PhasePreRender], at priority -500, and then overwrites the renderer's [render.View].
// It does so in a tick that draws nothing, too. Snapshots and saves keep all of it, even a shake that is under way.
package camera

import (
	"cmp"
	"errors"
	"math"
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

// Settings is what a scene can say about the camera. As a component, it is copied to the camera when it is
// added or written, and the camera starts at its entity's position, if that has one.
type Settings struct {
	Follow   pack.Ref
	Offset   pack.Vec  `doc:"From the followed entity to the middle of the screen."`
	Lag      float64   `doc:"Seconds to close about two thirds of the gap. 0 follows rigidly."`
	Zoom     float64   `doc:"2 shows things twice as large."`
	Rotation float64   `doc:"Degrees, clockwise."`
	Bounds   pack.Rect `doc:"The view stays inside, but for a shake. Empty for no limit."`
	Subpixel bool      `doc:"Lets the view sit between pixels. Pixel art shimmers if it does."`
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
	lastTarget ecs.Entity // what it followed in the last frame, or 0

	random rand.Rand // gives a shake its directions
	shake  shake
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
		OnAdd: c.startAt, OnChange: c.applySettings,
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
	pack.Provide(h, c)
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

// applySettings checks a camera component and copies it to the camera.
func (c *Camera) applySettings(_ ecs.Entity, s *Settings) error {
	if !(s.Zoom > 0) {
		return errZoom
	}
	c.Settings = *s
	return nil
}

// startAt applies an entity's camera component, and moves the camera to the entity if that has a transform.
func (c *Camera) startAt(e ecs.Entity, s *Settings) error {
	if err := c.applySettings(e, s); err != nil {
		return err
	}
	if c.transforms.Of(e) != nil {
		c.Position = c.transforms.World(e).Position
	}
	return nil
}

// ToWorld returns the point of the world under a point of the screen, such as the pointer, as last drawn.
func (c *Camera) ToWorld(screen pack.Vec) pack.Vec { return c.renderer.View.ToWorld(screen) }

// ToScreen returns where a point of the world was last drawn.
func (c *Camera) ToScreen(world pack.Vec) pack.Vec { return c.renderer.View.ToScreen(world) }

// update moves the camera for this frame, and writes the result to the renderer's view.
func (c *Camera) update(dt float64) {
	if !(c.Zoom > 0) {
		c.Zoom = 1
	}
	c.followTarget(dt)
	// These come before the bounds, because they decide how much of the world is visible.
	c.renderer.View.Zoom = c.Zoom
	c.renderer.View.Rotation = c.Rotation
	c.stayInBounds()
	c.updateShake(dt)
	center := c.Position.Add(c.shake.offset)
	if !c.Subpixel {
		center = c.snapToPixels(center)
	}
	c.renderer.View.Center = center
}

// followTarget moves the camera toward where the followed entity is drawn, if there is one.
func (c *Camera) followTarget(dt float64) {
	target := c.Follow.Resolve(c.host)
	if target != 0 {
		lag := c.Lag
		if c.lastTarget == 0 { // a camera that was following nothing starts on its target
			lag = 0
		}
		world := c.transforms.World(target)
		c.Position = c.transforms.Approach(c.Position, world.Drawn().Add(c.Offset), lag, dt)
	}
	c.lastTarget = target
}

// stayInBounds moves the camera so that all it shows is inside Bounds, unless those are empty.
func (c *Camera) stayInBounds() {
	if bounds := c.Bounds; bounds.W > 0 && bounds.H > 0 {
		halfView := c.renderer.Visible().Size().Scale(0.5)
		c.Position.X = clampCenter(c.Position.X, halfView.X, bounds.X, bounds.W)
		c.Position.Y = clampCenter(c.Position.Y, halfView.Y, bounds.Y, bounds.H)
	}
}

// snapToPixels returns the nearest centre that puts the view's top left corner on a whole pixel of the screen.
func (c *Camera) snapToPixels(center pack.Vec) pack.Vec {
	halfView := c.host.Size().Scale(0.5 / c.Zoom)
	corner := center.Sub(halfView).Scale(c.Zoom)
	return pack.V(math.Round(corner.X), math.Round(corner.Y)).Scale(1 / c.Zoom).Add(halfView)
}

// clampCenter keeps a view inside a span of one axis, and returns its centre. A view that is larger than the span
// is centred on it.
func clampCenter(center, halfView, start, length float64) float64 {
	if length < 2*halfView {
		return start + float64(length/2)
	}
	return min(max(center, start+halfView), start+length-halfView)
}
