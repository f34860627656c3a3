package render

import (
	"cmp"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/polygon"
	"github.com/jengine-go/jengine/script"
)

// DrawOptions is the options that every Draw call of a script takes, for a package that adds such a call. It embeds them in its own,
// and passes them to [Renderer.DrawWith].
type DrawOptions struct {
	Z        float64
	World    bool       `doc:"In the world's coordinates instead of the screen's."`
	Additive bool       `doc:"The same as the blend add."`
	Blend    Blend      `doc:"It overrides additive. The default is alpha."`
	Layer    string     `doc:"The name by which a camera sees it or not."`
	Clip     *pack.Rect `doc:"Cuts it off outside a rectangle."`
	Target   string     `doc:"Paints it into an image, where it stays."`
}

// shapeOptions is the last argument of the commands that fill a shape.
type shapeOptions struct {
	DrawOptions
	Gradient Gradient
}

type rectOptions struct {
	shapeOptions
	Radius float64 `doc:"Of its corners."`
}

type arcOptions struct {
	shapeOptions
	Width float64  `doc:"Of the ring, inward from the radius. 0 fills to the middle."`
	Start float64  `doc:"Degrees clockwise from the right."`
	Sweep *float64 `doc:"Degrees clockwise from the start. The default is 360."`
}

// imageOptions is the last argument of Draw.image.
type imageOptions struct {
	DrawOptions
	Frame     string
	Size      pack.Vec
	Color     *pack.Color
	Origin    Origin `doc:"The point of the image that is at x, y. The default is top_left."`
	Rotation  float64
	FlipX     bool
	FlipY     bool
	NineSlice *NineSlice
	Tiled     *Tiled
}

// DrawWith calls draw with the canvas that a script's [DrawOptions] describe. It fails if their Target names no image.
func (r *Renderer) DrawWith(o *DrawOptions, draw func(c Canvas)) error {
	if o.Target == "" {
		c := r.newCanvas(o.Z, !o.World)
		c.applyOptions(o)
		draw(c)
		return nil
	}
	img, err := r.imageNamed(o.Target, "")
	if err != nil {
		return err
	}
	r.Paint(img, func(c *Canvas) {
		c.applyOptions(o)
		draw(*c)
	})
	return nil
}

// applyOptions gives the canvas the blend, layer and clip of some options.
func (c *Canvas) applyOptions(o *DrawOptions) {
	c.Additive = o.Additive
	if o.Blend != "" {
		c.SetBlend(o.Blend)
	}
	if o.Layer != "" {
		c.SetLayer(o.Layer)
	}
	if o.Clip != nil {
		c.Clip(*o.Clip)
	}
}

func (r *Renderer) registerDrawCommands() {
	group := r.host.Commands().Namespace("Draw", "draw_")
	script.Command6(group, "rect(x, y, w, h, color, options?)", "Fills a rectangle, for this frame.",
		func(x, y, w, h float64, color pack.Color, o rectOptions) error {
			area := pack.Rect{X: x, Y: y, W: w, H: h}
			return r.DrawWith(&o.DrawOptions, func(c Canvas) {
				c.SetGradient(o.Gradient, area)
				c.RoundedRect(area, o.Radius, color)
			})
		})
	script.Command5(group, "circle(x, y, radius, color, options?)", "Fills a circle, for this frame.",
		func(x, y, radius float64, color pack.Color, o shapeOptions) error {
			return r.DrawWith(&o.DrawOptions, func(c Canvas) {
				c.SetGradient(o.Gradient, boxAround(pack.V(x, y), radius))
				c.Circle(pack.V(x, y), radius, color)
			})
		})
	script.Command5(group, "line(from, to, width, color, options?)", "Draws a line, for this frame.",
		func(from, to pack.Vec, width float64, color pack.Color, o DrawOptions) error {
			return r.DrawWith(&o, func(c Canvas) { c.Line(from, to, width, color) })
		})
	script.Command4(group, "image(image, x, y, options?)", "Draws an image, for this frame.", r.drawImage)
	script.Command5(group.GivingWay(), "arc(x, y, radius, color, options?)", "Draws a part of a ring or of a circle, for this frame.",
		func(x, y, radius float64, color pack.Color, o arcOptions) error {
			arc := Arc{Radius: radius, Width: o.Width, Start: o.Start, Sweep: fullTurn, Color: color}
			if o.Sweep != nil {
				arc.Sweep = *o.Sweep
			}
			return r.DrawWith(&o.DrawOptions, func(c Canvas) {
				c.SetGradient(o.Gradient, boxAround(pack.V(x, y), radius))
				c.Arc(pack.V(x, y), arc)
			})
		})
	script.Command3(group.GivingWay(), "polygon(points, color, options?)", "Fills a polygon, which may be concave, for this frame.",
		func(points []pack.Vec, color pack.Color, o shapeOptions) error {
			if err := checkPolygon(points); err != nil {
				return err
			}
			return r.DrawWith(&o.DrawOptions, func(c Canvas) {
				c.SetGradient(o.Gradient, polygon.Bounds(points...))
				c.Polygon(points, color)
			})
		})
}

func (r *Renderer) drawImage(name string, x, y float64, o imageOptions) error {
	img, err := r.imageNamed(name, o.Frame)
	if err != nil {
		return err
	}
	tint := white()
	if o.Color != nil {
		tint = *o.Color
	}
	area := flipped(cmp.Or(o.Origin, TopLeft).Place(cmp.Or(o.Size, img.Size)), o.FlipX, o.FlipY)
	return r.DrawWith(&o.DrawOptions, func(c Canvas) {
		c.moveOrigin(pack.V(x, y), o.Rotation)
		switch {
		case o.NineSlice != nil:
			c.addNineSlice(img, area, tint, o.NineSlice)
		case o.Tiled != nil:
			c.addTiled(img, area, tint, o.Tiled)
		default:
			c.addQuad(img, area, tint)
		}
	})
}
