package render

import (
	"cmp"
	"errors"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/transform"
)

// Sprite draws an image.
type Sprite struct {
	Image  pack.Asset `doc:"A path, or the name of an image that the program added."`
	Frame  string     `doc:"One frame of the image, or empty for all of it."`
	Size   pack.Vec   `doc:"Zero for the image's own."`
	Color  pack.Color `doc:"Tints the image."`
	Origin Origin     `doc:"The point of the image that is at the entity's position. Empty for the frame's pivot, or else the centre."`
	FlipX  bool
	FlipY  bool

	cache imageCache `keep:"-"`
}

// AddTo makes the component a [pack.Part]. A zero Color is taken as white.
func (s Sprite) AddTo(h *pack.Host, e ecs.Entity) {
	s.Color = cmp.Or(s.Color, white())
	ecs.Set(h.World(), e, s)
}

// spriteArea returns the rectangle that a sprite covers, in its entity's own space.
func (r *Renderer) spriteArea(s *Sprite, img *assets.Image) pack.Rect {
	size := s.Size
	if size == (pack.Vec{}) { // not cmp.Or, which is measurably slower in this hot path
		size = img.Size
	}
	area := s.Origin.Place(size)
	if img.Pivot == (pack.Vec{}) || s.Origin != "" || r.ignoresPivots {
		return area
	}
	// A flipped image has its pivot on the other side, so the sprite is mirrored about that point.
	pivot := img.Pivot.Mul(size)
	if s.FlipX {
		pivot.X = -pivot.X
	}
	if s.FlipY {
		pivot.Y = -pivot.Y
	}
	area.X -= pivot.X
	area.Y -= pivot.Y
	return area
}

// flipped returns the same rectangle with a negative width or height, which mirrors the image that is drawn in it.
func flipped(area pack.Rect, x, y bool) pack.Rect {
	if x {
		area.X, area.W = area.X+area.W, -area.W
	}
	if y {
		area.Y, area.H = area.Y+area.H, -area.H
	}
	return area
}

// installSprites registers the component, and returns the function that draws every sprite.
func (r *Renderer) installSprites() (draw func()) {
	check := func(_ ecs.Entity, s *Sprite) error {
		if s.Image == "" {
			return errors.New("the image is empty")
		}
		if r.host.Resuming() { // a script that has yet to run again may cut the frames
			return nil
		}
		return r.lookUpImage(&s.cache, s.Image, s.Frame)
	}
	pack.Register(r.host, pack.Component[Sprite]{
		Key: "sprite", Doc: "Draws an image.", Default: Sprite{Color: white()}, Requires: []string{"transform"},
		OnAdd: check, OnChange: check,
	})
	// An area may take its shape from a sprite, and older recordings hold what it then touched.
	pack.Init.On(r.host, func(struct{}) { r.ignoresPivots = r.host.Rules() == pack.RulesPlatform })
	sprites := ecs.NewQuery2[Sprite, transform.Transform](r.host.World())
	return func() {
		var c Canvas
		for chunk := range sprites.Chunks() {
			// A chunk's entities have the same components, so one of them says whether any has a parent, a style
			// or the like. If none has, those lookups are skipped for each sprite.
			first := chunk.Entities[0]
			plain := r.host.Parent(first) == 0 && r.styles.Get(first) == nil && !r.scopeSources.hasComponent(first) && len(r.Viewports) == 0
			changed := r.looks.changesSprite(first)
			upright := plain && !changed && r.isViewUpright()
			for i, e := range chunk.Entities {
				s, at := &chunk.A[i], &chunk.B[i]
				img := r.imageToDraw(e, &s.cache, s.Image, s.Frame)
				if img == nil || upright && r.addUprightSprite(e, s, at, img) {
					continue
				}
				var shown bool
				if plain {
					shown = r.setUpCanvas(&c, e, at, nil, false)
				} else {
					shown = r.setUpForEntity(&c, e, at)
				}
				if !shown {
					continue
				}
				if changed {
					r.drawChangedSprite(&c, img, flipped(r.spriteArea(s, img), s.FlipX, s.FlipY), s.Color)
					continue
				}
				c.addQuad(img, flipped(r.spriteArea(s, img), s.FlipX, s.FlipY), s.Color)
			}
		}
	}
}
