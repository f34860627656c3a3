package render

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script"
)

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
	script.Command2(group.GivingWay(), "on_click_tag(tag, fn)",
		"Calls fn(e) whenever an entity that then has the tag, or one below it, is clicked.",
		func(tag string, fn script.Func) error {
			owner, call := h.Callback(fn)
			OnClickTag(owner, tag, func(e ecs.Entity) { call(e) })
			return nil
		})
	r.registerLookCommands(group.GivingWay())
}

func (r *Renderer) registerLookCommands(group *script.Group) {
	h := r.host
	script.Command2(group, "set_flash(e, color)", "Turns an entity toward a colour, by as much as its alpha.",
		func(e ecs.Entity, color pack.Color) error {
			r.SetFlash(e, color)
			return h.Check(e)
		})
	script.Command3(group, "set_uniform(e, name, value)",
		"Sets one variable of an entity's shader to a number, a boolean, a vec, a color or a list of those.",
		func(e ecs.Entity, name string, value Uniform) error { return r.SetUniform(e, name, value...) })
	script.Command3(group, "make_image(name, w, h)", "Makes a clear image to paint in, unless it has made one of that name and size.",
		func(name string, w, h float64) error {
			_, err := r.MakeImage(name, pack.V(w, h))
			return err
		})
	script.Command2(group, "clear_image(image, color?)", "Makes every pixel of an image clear, or one colour.",
		func(name string, color pack.Color) error {
			img, err := r.imageNamed(name, "")
			if err == nil {
				r.ClearImage(img, color)
			}
			return err
		})
	script.Query0(group, "screen_area()", "All of the screen. It reaches past the game's size while it fills a window of another shape.",
		func() (pack.Rect, error) { return r.ScreenArea(), nil })
	script.Command1(group, "set_resolution(resolution)", "Says what is drawn with the window's own pixels.", func(to Resolution) error {
		r.Resolution = to
		return nil
	})
	script.Command1(group, "set_fill_window(on)", "Fills a window of another shape, instead of showing bars.", func(on bool) error {
		r.FillWindow = on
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
