package render

import (
	"cmp"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

// drawOptions is the last argument of the Draw commands.
type drawOptions struct {
	Z        float64
	World    bool `doc:"In the world's coordinates instead of the screen's."`
	Additive bool
}

type imageOptions struct {
	drawOptions
	Frame    string
	Size     pack.Vec
	Color    *pack.Color
	Origin   Origin `doc:"The point of the image that is at x, y. The default is top_left."`
	Rotation float64
	FlipX    bool
	FlipY    bool
}

func (r *Renderer) canvasFor(o drawOptions) *Canvas {
	c := r.Screen(o.Z)
	if o.World {
		c = r.World(o.Z)
	}
	c.Additive = o.Additive
	return &c
}

func (r *Renderer) registerCommands() {
	h := r.host
	p := h.Commands().Namespace("Render", "render_")
	script.Command1(p, "set_background(color)", "Sets the colour behind everything.", func(color pack.Color) error {
		r.Background = color
		return nil
	})
	script.Command2(p, "set_opacity(e, opacity)", "Sets an entity's opacity, from 0 to 1.", func(e ecs.Entity, opacity float64) error {
		r.SetOpacity(e, opacity)
		return h.Check(e)
	})
	script.Command2(p, "set_hidden(e, hidden)", "Hides or shows an entity and all below it.", func(e ecs.Entity, hidden bool) error {
		r.SetHidden(e, hidden)
		return h.Check(e)
	})
	script.Query2(p, "pick(x, y)", "The topmost entity drawn at a point of the screen, if any.", func(x, y float64) (*ecs.Entity, error) {
		if e := r.Pick(pack.V(x, y)); e != 0 {
			return &e, nil
		}
		return nil, nil
	})
	script.Query1(p, "clicked(e)", "Whether the entity, or one below it, was clicked in this frame.",
		func(e ecs.Entity) (bool, error) { return r.Clicked(e), nil })
	script.Query1(p, "hovered(e)", "Whether the pointer is on the entity, or one below it.",
		func(e ecs.Entity) (bool, error) { return r.Hovered(e), nil })
	script.Command2(p, "on_click(e, fn)", "Calls fn(e) whenever the entity, or one below it, is clicked.", func(e ecs.Entity, fn script.Func) error {
		owner, call := h.Callback(fn)
		Clicked.OnEntity(owner, e, func(e ecs.Entity) { call(e) })
		return h.Check(e)
	})
	r.registerDrawing(p.Namespace("Draw", "draw_"))
}

func (r *Renderer) registerDrawing(p *script.Group) {
	script.Command6(p, "rect(x, y, w, h, color, options?)", "Fills a rectangle, for this frame.",
		func(x, y, w, h float64, color pack.Color, o drawOptions) error {
			r.canvasFor(o).Rect(pack.Rect{X: x, Y: y, W: w, H: h}, color)
			return nil
		})
	script.Command5(p, "circle(x, y, radius, color, options?)", "Fills a circle, for this frame.",
		func(x, y, radius float64, color pack.Color, o drawOptions) error {
			r.canvasFor(o).Circle(pack.V(x, y), radius, color)
			return nil
		})
	script.Command5(p, "line(from, to, width, color, options?)", "Draws a line, for this frame.",
		func(from, to pack.Vec, width float64, color pack.Color, o drawOptions) error {
			r.canvasFor(o).Line(from, to, width, color)
			return nil
		})
	script.Command4(p, "image(image, x, y, options?)", "Draws an image, for this frame.", func(path string, x, y float64, o imageOptions) error {
		img, err := r.library.Frame(path, o.Frame)
		if err != nil {
			return err
		}
		c, tint := r.canvasFor(o.drawOptions), white()
		if o.Color != nil {
			tint = *o.Color
		}
		c.move(pack.V(x, y), o.Rotation)
		c.quad(img, flipped(cmp.Or(o.Origin, TopLeft).Place(cmp.Or(o.Size, img.Size)), o.FlipX, o.FlipY), tint)
		return nil
	})
}

func (r *Renderer) registerAnimationCommands() {
	h := r.host
	p := h.Commands().Namespace("Animation", "animation_")
	script.Command3(p, "play(e, clip, options?)", "Plays a clip of the entity's sprite. One that is already playing goes on.", r.play)
	script.Command1(p, "stop(e)", "Holds the animation on its frame, until it is played again.", func(e ecs.Entity) error {
		a, err := pack.Need[Animation](h, e)
		if err == nil {
			a.Paused = true
		}
		return err
	})
	script.Query1(p, "done(e)", "Whether the entity's clip has ended.", func(e ecs.Entity) (bool, error) {
		a, err := pack.Need[Animation](h, e)
		return err == nil && a.Done(), err
	})
	script.Command2(p, "on_end(e, fn)", "Calls fn(e, clip) whenever a clip of the entity ends.", func(e ecs.Entity, fn script.Func) error {
		owner, call := h.Callback(fn)
		AnimationEnded.OnEntity(owner, e, func(end AnimationEnd) { call(e, end.Clip) })
		return h.Check(e)
	})
}
