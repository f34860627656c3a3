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

// imageOptions is the last argument of Draw.image.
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
	group := h.Commands().Namespace("Render", "render_")
	script.Command1(group, "set_background(color)", "Sets the colour behind everything.", func(color pack.Color) error {
		r.Background = color
		return nil
	})
	script.Command2(group, "set_opacity(e, opacity)", "Sets an entity's opacity, from 0 to 1.", func(e ecs.Entity, opacity float64) error {
		r.SetOpacity(e, opacity)
		return h.Check(e)
	})
	script.Command2(group, "set_hidden(e, hidden)", "Hides or shows an entity and all below it.", func(e ecs.Entity, hidden bool) error {
		r.SetHidden(e, hidden)
		return h.Check(e)
	})
	script.Query2(group, "pick(x, y)", "The topmost entity drawn at a point of the screen, if any.", func(x, y float64) (*ecs.Entity, error) {
		if e := r.Pick(pack.V(x, y)); e != 0 {
			return &e, nil
		}
		return nil, nil
	})
	script.Query1(group, "clicked(e)", "Whether the entity, or one below it, was clicked in this frame.",
		func(e ecs.Entity) (bool, error) { return r.Clicked(e), nil })
	script.Query1(group, "hovered(e)", "Whether the pointer is on the entity, or one below it.",
		func(e ecs.Entity) (bool, error) { return r.Hovered(e), nil })
	script.Command2(group, "on_click(e, fn)", "Calls fn(e) whenever the entity, or one below it, is clicked.",
		func(e ecs.Entity, fn script.Func) error {
			owner, call := h.Callback(fn)
			Clicked.OnEntity(owner, e, func(e ecs.Entity) { call(e) })
			return h.Check(e)
		})
	r.registerDrawCommands(group.Namespace("Draw", "draw_"))
}

func (r *Renderer) registerDrawCommands(group *script.Group) {
	script.Command6(group, "rect(x, y, w, h, color, options?)", "Fills a rectangle, for this frame.",
		func(x, y, w, h float64, color pack.Color, o drawOptions) error {
			r.canvasFor(o).Rect(pack.Rect{X: x, Y: y, W: w, H: h}, color)
			return nil
		})
	script.Command5(group, "circle(x, y, radius, color, options?)", "Fills a circle, for this frame.",
		func(x, y, radius float64, color pack.Color, o drawOptions) error {
			r.canvasFor(o).Circle(pack.V(x, y), radius, color)
			return nil
		})
	script.Command5(group, "line(from, to, width, color, options?)", "Draws a line, for this frame.",
		func(from, to pack.Vec, width float64, color pack.Color, o drawOptions) error {
			r.canvasFor(o).Line(from, to, width, color)
			return nil
		})
	script.Command4(group, "image(image, x, y, options?)", "Draws an image, for this frame.",
		func(path string, x, y float64, o imageOptions) error {
			img, err := r.library.Frame(path, o.Frame)
			if err != nil {
				return err
			}
			tint := white()
			if o.Color != nil {
				tint = *o.Color
			}
			area := cmp.Or(o.Origin, TopLeft).Place(cmp.Or(o.Size, img.Size))
			c := r.canvasFor(o.drawOptions)
			c.moveOrigin(pack.V(x, y), o.Rotation)
			c.addQuad(img, flipped(area, o.FlipX, o.FlipY), tint)
			return nil
		})
}

func (r *Renderer) registerAnimationCommands() {
	h := r.host
	group := h.Commands().Namespace("Animation", "animation_")
	script.Command3(group, "play(e, clip, options?)", "Plays a clip of the entity's sprite. One that is already playing goes on.", r.play)
	script.Command1(group, "stop(e)", "Holds the animation on its frame, until it is played again.", func(e ecs.Entity) error {
		a, err := pack.Need[Animation](h, e)
		if err != nil {
			return err
		}
		a.Paused = true
		return nil
	})
	script.Query1(group, "done(e)", "Whether the entity's clip has ended.", func(e ecs.Entity) (bool, error) {
		a, err := pack.Need[Animation](h, e)
		if err != nil {
			return false, err
		}
		return a.Done(), nil
	})
	script.Command2(group, "on_end(e, fn)", "Calls fn(e, clip) whenever a clip of the entity ends.", func(e ecs.Entity, fn script.Func) error {
		owner, call := h.Callback(fn)
		AnimationEnded.OnEntity(owner, e, func(end AnimationEnd) { call(e, end.Clip) })
		return h.Check(e)
	})
}
