// Package camera moves the view: it follows an entity, zooms, stays inside bounds and shakes.
//
// There is one camera, and it starts each scene showing the world from (0, 0) at a zoom of 1. Set its fields from
// Go, or put a "camera" component on an entity to set them as the scene loads; one on a persistent entity sets
// them for each scene that it comes to.
//
// The camera moves in [pack.PhasePreRender], at priority -500, and then overwrites the renderer's [render.View].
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
	followed   ecs.Entity // in the last frame

	rand                  *rand.Rand
	strength, left, total float64
	shake                 pack.Vec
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
	c, random := &Camera{}, h.NewRand(Name)
	reset := func() {
		*c = Camera{
			Settings: Settings{Zoom: 1}, Position: h.Size().Scale(0.5),
			host: h, renderer: render.From(h), transforms: transform.From(h), rand: random,
		}
	}
	reset()
	apply := func(_ ecs.Entity, s *Settings) error {
		if !(s.Zoom > 0) {
			return errZoom
		}
		c.Settings = *s
		return nil
	}
	start := func(e ecs.Entity, s *Settings) error {
		err := apply(e, s)
		if err == nil && c.transforms.Of(e) != nil {
			c.Position = c.transforms.World(e).Position
		}
		return err
	}
	pack.Register(h, pack.Component[Settings]{
		Key: "camera", Doc: "Sets up the camera as the scene loads.", Default: Settings{Zoom: 1}, OnAdd: start, OnChange: apply,
	})
	// Not as the old scene is left, for its entities may yet shake the camera as they go.
	survivors := ecs.NewQuery1[Settings](h.World())
	pack.SceneEnter.On(h, func(string) {
		if h.Frame() == 0 { // what was set before the game began is meant for its first scene
			return
		}
		reset()
		for e, row := range survivors.All() {
			h.Report(start(e, row.A))
		}
	})
	h.System("camera", pack.PhasePreRender, -500, c.update)
	c.registerCommands()
	pack.Provide(h, c)
	return nil
}

// Shake jolts the view by up to strength pixels, dying away over some seconds. A stronger shake replaces a weaker.
// One that is not finite is ignored.
func (c *Camera) Shake(strength, seconds float64) {
	if sum := strength + seconds; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return
	}
	if seconds > 0 && (c.left <= 0 || strength >= c.strength*c.left/c.total) {
		c.strength, c.left, c.total = strength, seconds, seconds
	}
}

// ToWorld returns the point of the world under a point of the screen, such as the pointer, as last drawn.
func (c *Camera) ToWorld(screen pack.Vec) pack.Vec { return c.renderer.View.ToWorld(screen) }

// ToScreen returns where a point of the world was last drawn.
func (c *Camera) ToScreen(world pack.Vec) pack.Vec { return c.renderer.View.ToScreen(world) }

func (c *Camera) update(dt float64) {
	if !(c.Zoom > 0) {
		c.Zoom = 1
	}
	target := c.Follow.Resolve(c.host)
	if target != 0 {
		lag := c.Lag
		if c.followed == 0 { // a camera that was following nothing starts on its target
			lag = 0
		}
		at := c.transforms.World(target)
		c.Position = transform.Approach(c.Position, at.Drawn().Add(c.Offset), lag, dt)
	}
	c.followed = target
	c.renderer.View.Zoom, c.renderer.View.Rotation = c.Zoom, c.Rotation
	if b := c.Bounds; b.W > 0 && b.H > 0 {
		reach := c.renderer.Visible().Size().Scale(0.5)
		c.Position = pack.V(confine(c.Position.X, reach.X, b.X, b.W), confine(c.Position.Y, reach.Y, b.Y, b.H))
	}
	if dt > 0 {
		c.shake = pack.Vec{}
		if c.left -= dt; c.left > 0 {
			c.shake = pack.V(c.strength*c.left/c.total/c.Zoom, 0).Rotate(360 * c.rand.Float64())
		}
	}
	center := c.Position.Add(c.shake)
	if !c.Subpixel {
		half := c.host.Size().Scale(0.5 / c.Zoom)
		corner := center.Sub(half).Scale(c.Zoom)
		center = pack.V(math.Round(corner.X), math.Round(corner.Y)).Scale(1 / c.Zoom).Add(half)
	}
	c.renderer.View.Center = center
}

// confine keeps a view's centre inside a span, or in its middle if the view is the larger.
func confine(center, half, start, length float64) float64 {
	if length < 2*half {
		return start + length/2
	}
	return min(max(center, start+half), start+length-half)
}
