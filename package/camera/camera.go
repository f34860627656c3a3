// Package camera moves the view: it follows an entity, zooms, stays inside bounds and shakes.
//
// There is one camera, and it starts each scene showing the world from (0, 0) at a zoom of 1. Set its fields from
// Go, or put a "camera" component on an entity to set them as the scene loads; one on a persistent entity sets
// them for each scene that it comes to.
package camera

import (
	"errors"
	"math"
	"math/rand/v2"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/chase"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script"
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
	Bounds   pack.Rect `doc:"The view stays inside. Empty for no limit."`
	Smooth   bool      `doc:"Lets the view sit between pixels. Pixel art shimmers if it does."`
}

// Camera is the package's Go API.
type Camera struct {
	Settings
	// Position is the point of the world in the middle of the screen.
	Position pack.Vec

	host       *pack.Host
	view       *render.View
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
			host: h, view: &render.From(h).View, transforms: transform.From(h), rand: random,
		}
	}
	reset()
	apply := func(_ ecs.Entity, s *Settings) error {
		if s.Zoom <= 0 {
			return errZoom
		}
		c.Settings = *s
		return nil
	}
	start := func(e ecs.Entity, s *Settings) error {
		if c.transforms.Of(e) != nil {
			c.Position = c.transforms.World(e).Position
		}
		return apply(e, s)
	}
	pack.Register(h, pack.Component[Settings]{
		Key: "camera", Doc: "Sets up the camera as the scene loads.", Default: Settings{Zoom: 1}, OnAdd: start, OnChange: apply,
	})
	// Not as the old scene is left, for its entities may yet shake the camera as they go.
	survivors, first := ecs.NewQuery1[Settings](h.World()), true
	pack.SceneEnter.On(h, func(string) {
		if first {
			first = false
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
func (c *Camera) Shake(strength, seconds float64) {
	if seconds > 0 && (c.left <= 0 || strength >= c.strength*c.left/c.total) {
		c.strength, c.left, c.total = strength, seconds, seconds
	}
}

// ToWorld returns the point of the world under a point of the screen, such as the pointer, as last drawn.
func (c *Camera) ToWorld(screen pack.Vec) pack.Vec { return c.view.ToWorld(screen) }

// ToScreen returns where a point of the world was last drawn.
func (c *Camera) ToScreen(world pack.Vec) pack.Vec { return c.view.ToScreen(world) }

func (c *Camera) update(dt float64) {
	if !(c.Zoom > 0) {
		c.Zoom = 1
	}
	target := c.Follow.Resolve(c.host)
	if target != 0 {
		share := 1.0 // a camera that was following nothing starts on its target
		if c.followed != 0 {
			share = transform.Ease(c.Lag, dt)
		}
		at := c.transforms.World(target)
		c.Position = chase.Toward(c.Position, at.Drawn().Add(c.Offset), share)
	}
	c.followed = target
	half := c.host.Size().Scale(0.5 / c.Zoom)
	if b := c.Bounds; b.W > 0 && b.H > 0 {
		c.Position = pack.V(confine(c.Position.X, half.X, b.X, b.W), confine(c.Position.Y, half.Y, b.Y, b.H))
	}
	if dt > 0 {
		c.shake = pack.Vec{}
		if c.left -= dt; c.left > 0 {
			c.shake = pack.V(c.strength*c.left/c.total/c.Zoom, 0).Rotate(360 * c.rand.Float64())
		}
	}
	center := c.Position.Add(c.shake)
	if !c.Smooth {
		corner := center.Sub(half).Scale(c.Zoom)
		center = pack.V(math.Round(corner.X), math.Round(corner.Y)).Scale(1 / c.Zoom).Add(half)
	}
	c.view.Center, c.view.Zoom, c.view.Rotation = center, c.Zoom, c.Rotation
}

// confine keeps a view's centre inside a span, or in its middle if the view is the larger.
func confine(center, half, start, length float64) float64 {
	if length < 2*half {
		return start + length/2
	}
	return min(max(center, start+half), start+length-half)
}

func (c *Camera) registerCommands() {
	p := c.host.Commands().Namespace("Camera", "camera_")
	script.Command2(p, "follow(e?, lag?)", "Follows an entity, or stops following. lag is in seconds.", func(e ecs.Entity, lag float64) error {
		c.Follow, c.Lag = pack.Ref{Entity: e}, lag
		return nil
	})
	script.Command2(p, "set_position(x, y)", "Puts a point of the world in the middle of the screen.", func(x, y float64) error {
		c.Position = pack.V(x, y)
		return nil
	})
	script.Query0(p, "position()", "The point of the world in the middle of the screen.", func() (pack.Vec, error) { return c.Position, nil })
	script.Command1(p, "set_zoom(zoom)", "Sets the zoom. 2 shows things twice as large.", func(zoom float64) error {
		if zoom <= 0 {
			return errZoom
		}
		c.Zoom = zoom
		return nil
	})
	script.Query0(p, "zoom()", "The zoom.", func() (float64, error) { return c.Zoom, nil })
	script.Command4(p, "set_bounds(x, y, w, h)", "Keeps the view inside a rectangle. An empty one lifts the limit.", func(x, y, w, h float64) error {
		c.Bounds = pack.Rect{X: x, Y: y, W: w, H: h}
		return nil
	})
	script.Command2(p, "shake(strength, seconds)", "Jolts the view by up to strength pixels.", func(strength, seconds float64) error {
		c.Shake(strength, seconds)
		return nil
	})
	script.Query2(p, "to_world(x, y)", "The point of the world under a point of the screen.",
		func(x, y float64) (pack.Vec, error) { return c.ToWorld(pack.V(x, y)), nil })
	script.Query2(p, "to_screen(x, y)", "Where a point of the world is on the screen.",
		func(x, y float64) (pack.Vec, error) { return c.ToScreen(pack.V(x, y)), nil })
}
