package main

import (
	"image"
	"image/color"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// addArt adds the images and the shader that the scenes use, and what the scenes draw from Go.
func addArt(h *pack.Host) error {
	library, r := assets.From(h), render.From(h)
	library.Add("imp", fromLetters("..o..o..", ".oooooo.", "oowoowoo", "oooooooo", "oobbbboo", ".oooooo.", ".b....b.", "bb....bb"))
	library.Add("frame", fromLetters("wwbbbbww", "wwoooow.", "bo....ob", "bo.ww.ob", "bo.ww.ob", "bo....ob", "wwooooww", "wwbbbbww"))
	library.Add("floor", fromLetters("gggggggd", "gggggggd", "ggdggggd", "gggggggd", "gggggggd", "gggggwgd", "gggggggd", "dddddddd"))
	library.Add("soft", fromLetters("..oo..", ".owwo.", "owbbwo", "owbbwo", ".owwo.", "..oo.."))
	library.Add("ramp", fromLetters("bgow"))
	pack.SceneEnter.On(h, func(name string) {
		switch name {
		case "scenes/crowd.scene":
			spawnCrowd(h)
		case "scenes/paint.scene":
			paint(h.ForScene())
		case "scenes/transitions.scene":
			h.ForScene().After(0, func() {
				iris := pack.Transition{Kind: pack.TransitionIris, Seconds: 4, Color: pack.RGB(0x402060), Offset: pack.V(30, 0)}
				h.Report(h.GoWithOptions("blends", nil, pack.GoOptions{Transition: iris}))
			})
		}
	})
	if err := library.SetSmooth("soft", true); err != nil {
		return err
	}
	return r.AddShader(render.Shader{Name: "recolour.kage", Twin: recolourTwin})
}

func fromLetters(rows ...string) *assets.Image {
	colors := map[rune]uint32{'o': 0xf08030, 'w': 0xffffff, 'b': 0x3050c0, 'g': 0x90a090, 'd': 0x506050}
	pixels := image.NewRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, letter := range row {
			if hex, ok := colors[letter]; ok {
				pixels.SetRGBA(x, y, color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255})
			}
		}
	}
	return assets.NewImage(pixels)
}

func recolourTwin(in *render.TwinInput) render.Fragment {
	tint, steps, shifts := in.Uniform("Tint"), in.Number("Steps"), in.Uniform("Shifts")
	return func(_, src pack.Vec, color render.RGBA) render.RGBA {
		c := in.At(0, src.Add(pack.V(shifts[0]+shifts[2], shifts[1]+shifts[3])))
		ramp := in.At(1, pack.V(math.Floor(c[0]*(steps-1)+0.3)+0.5, 0.5))
		return ramp.Mul(render.RGBA{tint[0], tint[1], tint[2], 1}).Scale(c[3]).Mul(color)
	}
}

// spawnCrowd makes enough sprites and shapes, sorted by Y, for their textures to be shared.
func spawnCrowd(h *pack.Host) {
	for i := range 300 {
		at := transform.At(float64(i*37%320), float64(i*53%180))
		at.Scale = pack.V(2, 2)
		var look pack.Part = render.Rect{Size: pack.V(5, 5), Color: pack.RGB(0x40c080)}
		if name := []pack.Asset{"imp", "frame", "floor", "soft", ""}[i%5]; name != "" {
			look = render.Sprite{Image: name}
		}
		h.Spawn(at, look, render.Style{YSort: true})
	}
}

// paint adds a mark in every frame, so that the window has to copy a part of an image again.
func paint(h *pack.Host) {
	r, marks := render.From(h), 0.0
	pack.Update.On(h, func(float64) {
		stains, err := assets.From(h).Image("stains")
		h.Report(err)
		marks++
		r.Paint(stains, func(c *render.Canvas) {
			c.Circle(pack.V(40*marks-40, 20*marks-20), 25, pack.RGB(0xc02020).Fade(0.8))
			c.SetBlend(render.BlendErase)
			c.Rect(pack.Rect{X: 40*marks - 45, W: 4, H: 100}, pack.RGB(0))
		})
	})
}
