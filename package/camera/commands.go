package camera

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

func (c *Camera) registerCommands() {
	p := c.host.Commands().Namespace("Camera", "camera_")
	script.Command2(p, "follow(e?, lag?)", "Follows an entity, or stops following. lag is in seconds; left out, it stays as it is.",
		func(e ecs.Entity, lag *float64) error {
			if e != 0 {
				if err := c.host.Check(e); err != nil {
					return err
				}
			}
			c.Follow = pack.Ref{Entity: e}
			if lag != nil {
				c.Lag = *lag
			}
			return nil
		})
	script.Command2(p, "set_position(x, y)", "Puts a point of the world in the middle of the screen.", func(x, y float64) error {
		c.Position = pack.V(x, y)
		return nil
	})
	script.Query0(p, "position()", "The point of the world in the middle of the screen.",
		func() (pack.Vec, error) { return c.Position, nil })
	script.Command1(p, "set_zoom(zoom)", "Sets the zoom. 2 shows things twice as large.", func(zoom float64) error {
		if zoom <= 0 {
			return errZoom
		}
		c.Zoom = zoom
		return nil
	})
	script.Query0(p, "zoom()", "The zoom.", func() (float64, error) { return c.Zoom, nil })
	script.Command4(p, "set_bounds(x, y, w, h)", "Keeps the view inside a rectangle. An empty one lifts the limit.",
		func(x, y, w, h float64) error {
			c.Bounds = pack.Rect{X: x, Y: y, W: w, H: h}
			return nil
		})
	script.Command2(p, "shake(strength, seconds)", "Jolts the view by up to strength pixels.", func(strength, seconds float64) error {
		c.Shake(strength, seconds)
		return nil
	})
	script.Query2(p, "to_world(x, y)", "The point of the world under a point of the screen, in the camera that is shown there.",
		func(x, y float64) (pack.Vec, error) { return c.ToWorld(pack.V(x, y)), nil })
	script.Query2(p, "to_screen(x, y)", "Where a point of the world is on the screen.",
		func(x, y float64) (pack.Vec, error) { return c.ToScreen(pack.V(x, y)), nil })
}
