// Package parallax makes scenery scroll slower or faster than the world, so that it seems far or near.
//
// A [Layer] moves its entity, and so all that it draws and all below it, in [pack.PhasePreRender], after the
// camera. The position that you give the entity is where it is when the view is at its start. The entity's transform goes by the
// main camera; each viewport draws it where it would be for that one.
//
//	"sprite": { "image": "hills.png", "origin": "top_left" },
//	"parallax": { "factor": [0.3, 0.3], "repeat_x": true }
package parallax

import (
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

// scrollPriority places scrolling in PhasePreRender after the camera, so that it uses this frame's view.
const scrollPriority = 100

// Layer ties an entity to the camera.
type Layer struct {
	Factor  pack.Vec `doc:"How fast it scrolls past: 1 with the world, 0 not at all, and over 1 for a foreground."`
	Drift   pack.Vec `doc:"Pixels a second that it moves by itself, as clouds do."`
	RepeatX bool     `doc:"Repeats the entity's sprite across the screen."`
	RepeatY bool     `doc:"Repeats the entity's sprite down the screen."`

	scrolled pack.Vec // how far scrolling has moved the entity so far, without its drift
}

// AddTo makes the component a [pack.Part].
func (l Layer) AddTo(h *pack.Host, e ecs.Entity) {
	l.scrolled = pack.Vec{}
	ecs.Set(h.World(), e, l) // replacing an earlier layer undoes that one's scrolling
}

// system scrolls the layers and draws their repeats. The package has no Go API beyond Layer.
type system struct {
	host       *pack.Host
	renderer   *render.Renderer
	transforms *transform.System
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
		host: h, renderer: render.From(h), transforms: transform.From(h),
		sprites: ecs.NewQuery2[Layer, render.Sprite](h.World()),
	}
	check := func(e ecs.Entity, l *Layer) error {
		if (l.RepeatX || l.RepeatY) && !ecs.Has[render.Sprite](h.World(), e) {
			return errors.New("only a sprite can repeat, and the entity has none")
		}
		return nil
	}
	store := pack.Register(h, pack.Component[Layer]{
		Key: "parallax", Doc: "Scrolls the entity at its own speed.", Requires: []string{"transform"},
		OnAdd: check, OnChange: check,
		OnRemove: func(e ecs.Entity, l *Layer) { s.shift(e, l.scrolled.Scale(-1)) },
	})
	layers := ecs.NewQuery1[Layer](h.World())
	// A layer may be under another, and then the order decides how its position is rounded.
	h.System("parallax", pack.PhasePreRender, scrollPriority, pack.InOrder(h, layers.All(), s.scroll))
	pack.Render.On(h, s.drawRepeats)
	s.renderer.UseParallax(func(e ecs.Entity) pack.Vec {
		if layer := store.Get(e); layer != nil {
			return pack.V(1, 1).Sub(layer.Factor)
		}
		return pack.Vec{}
	})
	registerCommands(h)
	return nil
}

func registerCommands(h *pack.Host) {
	p := h.Commands().Namespace("Parallax", "parallax_")
	// setter makes the command that writes one vector of an entity's layer.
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
}

// shift moves an entity by a distance in the world, whatever its parent.
func (s *system) shift(e ecs.Entity, by pack.Vec) {
	if by != (pack.Vec{}) {
		s.transforms.SetWorldPosition(e, s.transforms.World(e).Position.Add(by))
	}
}

// scroll moves a layer along with the view, by the share of the view's travel that its Factor does not scroll past.
// It adds only the change since the last frame, so that other moves of the entity are kept.
func (s *system) scroll(e ecs.Entity, row ecs.Row1[Layer], dt float64) {
	viewTravel := s.renderer.View.Center.Sub(s.host.Size().Scale(0.5)) // from where a scene's view starts
	layer := row.A
	wanted := viewTravel.Mul(pack.V(1, 1).Sub(layer.Factor))
	change := wanted.Sub(layer.scrolled).Add(layer.Drift.Scale(dt))
	if sum := change.X + change.Y; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return // a position that is not finite would never recover
	}
	s.shift(e, change)
	layer.scrolled = wanted
}

// drawRepeats draws the copies around each repeating sprite. Package render draws the sprite itself.
func (s *system) drawRepeats(float64) {
	for e, row := range s.sprites.All() {
		if layer := row.A; layer.RepeatX || layer.RepeatY {
			s.renderer.RepeatSprite(e, layer.RepeatX, layer.RepeatY)
		}
	}
}
