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
	Origin Origin     `doc:"The point of the image that is at the entity's position."`
	FlipX  bool
	FlipY  bool

	found found
}

// AddTo makes the component a [pack.Part]. A zero Color is taken as white.
func (s Sprite) AddTo(h *pack.Host, e ecs.Entity) {
	s.Color = cmp.Or(s.Color, white())
	ecs.Set(h.World(), e, s)
}

func (s *Sprite) area(img *assets.Image) pack.Rect {
	size := s.Size
	if size == (pack.Vec{}) { // cmp.Or is slow enough to show here
		size = img.Size
	}
	return s.Origin.Place(size)
}

func flipped(area pack.Rect, x, y bool) pack.Rect {
	if x {
		area.X, area.W = area.X+area.W, -area.W
	}
	if y {
		area.Y, area.H = area.Y+area.H, -area.H
	}
	return area
}

func (r *Renderer) installSprites() (draw func()) {
	check := func(_ ecs.Entity, s *Sprite) error {
		if s.Image == "" {
			return errors.New("the image is empty")
		}
		return r.find(&s.found, s.Image, s.Frame)
	}
	pack.Register(r.host, pack.Component[Sprite]{
		Key: "sprite", Doc: "Draws an image.", Default: Sprite{Color: white()}, Requires: []string{"transform"},
		OnAdd: check, OnChange: check,
	})
	sprites := ecs.NewQuery2[Sprite, transform.Transform](r.host.World())
	return func() {
		var c Canvas
		for chunk := range sprites.Chunks() {
			// A chunk's entities have the same components, so one of them says whether any has a parent or a style.
			plain := r.host.Parent(chunk.Entities[0]) == 0 && r.styles.Get(chunk.Entities[0]) == nil
			for i, e := range chunk.Entities {
				s := &chunk.A[i]
				img := r.imageOf(e, &s.found, s.Image, s.Frame)
				if plain {
					r.aim(&c, e, &chunk.B[i], nil, false)
				}
				if img == nil || !plain && !r.onOwn(&c, e, &chunk.B[i]) {
					continue
				}
				c.quad(img, flipped(s.area(img), s.FlipX, s.FlipY), s.Color)
			}
		}
	}
}
