// Package parallax makes scenery scroll slower or faster than the world, so that it seems far or near.
//
// A [Layer] moves its entity, and so all that it draws and all below it, in [pack.PhasePreRender], after the
// camera. The position that you give the entity is where it is when the view is at its start.
//
//	"sprite": { "image": "hills.png", "origin": "top_left" },
//	"parallax": { "factor": [0.3, 0.3], "repeat_x": true }
package parallax

import (
	"cmp"
	"errors"
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/script"
)

// Name is the package's name.
const Name = "jengine-parallax"

// Layer ties an entity to the camera.
type Layer struct {
	Factor  pack.Vec `doc:"How fast it scrolls past: 1 with the world, 0 not at all, and over 1 for a foreground."`
	Drift   pack.Vec `doc:"Pixels a second that it moves by itself, as clouds do."`
	RepeatX bool     `doc:"Repeats the entity's sprite across the screen."`
	RepeatY bool     `doc:"Repeats the entity's sprite down the screen."`

	applied pack.Vec // how far the view has moved the entity
}

// AddTo makes the component a [pack.Part].
func (l Layer) AddTo(h *pack.Host, e ecs.Entity) {
	l.applied = pack.Vec{}
	ecs.Set(h.World(), e, l) // an earlier one gives back its shift
}

type system struct {
	host       *pack.Host
	renderer   *render.Renderer
	library    *assets.Library
	transforms *transform.System
	layers     *ecs.Query1[Layer]
	sprites    *ecs.Query2[Layer, render.Sprite]
}

// New returns the package.
func New() pack.Package {
	return pack.New(pack.Meta{
		Name: Name, Version: pack.Version, Description: "Scenery that scrolls at its own speed, and repeats.",
		Dependencies: []string{transform.Name, assets.Name, render.Name},
	}, install)
}

func install(h *pack.Host) error {
	s := &system{
		host: h, renderer: render.From(h), library: assets.From(h), transforms: transform.From(h),
		layers: ecs.NewQuery1[Layer](h.World()), sprites: ecs.NewQuery2[Layer, render.Sprite](h.World()),
	}
	check := func(e ecs.Entity, l *Layer) error {
		if (l.RepeatX || l.RepeatY) && !ecs.Has[render.Sprite](h.World(), e) {
			return errors.New("only a sprite can repeat, and the entity has none")
		}
		return nil
	}
	pack.Register(h, pack.Component[Layer]{
		Key: "parallax", Doc: "Scrolls the entity at its own speed.", Requires: []string{"transform"},
		OnAdd: check, OnChange: check, OnRemove: func(e ecs.Entity, l *Layer) { s.shift(e, l.applied.Scale(-1)) },
	})
	h.System("parallax", pack.PhasePreRender, 100, s.follow)
	pack.Render.On(h, s.repeat)

	p := h.Commands().Namespace("Parallax", "parallax_")
	setter := func(field func(*Layer) *pack.Vec) func(ecs.Entity, float64, float64) error {
		return func(e ecs.Entity, x, y float64) error {
			layer, err := pack.Need[Layer](h, e)
			if err != nil {
				return err
			}
			*field(layer) = pack.V(x, y)
			return nil
		}
	}
	script.Command3(p, "set_factor(e, x, y)", "Sets how fast a layer scrolls past: 1 with the world, 0 not at all.",
		setter(func(l *Layer) *pack.Vec { return &l.Factor }))
	script.Command3(p, "set_drift(e, x, y)", "Sets how fast a layer moves by itself, in pixels a second.",
		setter(func(l *Layer) *pack.Vec { return &l.Drift }))
	return nil
}

func (s *system) shift(e ecs.Entity, by pack.Vec) {
	if by != (pack.Vec{}) {
		s.transforms.SetWorldPosition(e, s.transforms.World(e).Position.Add(by))
	}
}

// follow moves by the change since the last frame, so that what else moves the entity is kept.
func (s *system) follow(dt float64) {
	travelled := s.renderer.View.Center.Sub(s.host.Size().Scale(0.5))
	for e, row := range s.layers.All() {
		l := row.A
		wanted := travelled.Mul(pack.V(1, 1).Sub(l.Factor))
		by := wanted.Sub(l.applied).Add(l.Drift.Scale(dt))
		if sum := by.X + by.Y; !math.IsNaN(sum) && !math.IsInf(sum, 0) { // one bad frame must not lose the entity
			s.shift(e, by)
			l.applied = wanted
		}
	}
}

// repeat draws the copies around each repeating sprite. render draws the sprite itself, and reports its faults.
func (s *system) repeat(float64) {
	for e, row := range s.sprites.All() {
		l, sprite := row.A, row.B
		if !l.RepeatX && !l.RepeatY {
			continue
		}
		canvas, shown := s.renderer.CanvasOf(e, false)
		if !shown || sprite.Color.A == 0 {
			continue
		}
		img, err := s.library.Frame(string(sprite.Image), sprite.Frame)
		if err != nil {
			continue
		}
		area := sprite.Origin.Place(cmp.Or(sprite.Size, img.Size))
		if sprite.FlipX {
			area.X, area.W = area.X+area.W, -area.W
		}
		if sprite.FlipY {
			area.Y, area.H = area.Y+area.H, -area.H
		}
		canvas.Repeat(render.Quad{Image: img, Area: area, Color: sprite.Color}, l.RepeatX, l.RepeatY)
	}
}
