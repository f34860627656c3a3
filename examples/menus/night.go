package main

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/package/ui"
)

// addNight makes the landscape that stays behind every screen.
func addNight(h *pack.Host) error {
	dice := h.NewRand("night")
	add := func(parts ...pack.Part) ecs.Entity { return h.Spawn(append(parts, pack.Persistent())...) }

	sky := render.Gradient{Colors: []pack.Color{pack.RGB(0x0c1030), pack.RGB(0x2c2a66), pack.RGB(0xb0608a)}, Angle: 90}
	add(transform.At(320, 140), render.Rect{Size: pack.V(640, 280)}, sky)
	for range 70 {
		star := render.Circle{Radius: 0.4 + 0.7*dice.Float64(), Color: pack.RGB(cream).Fade(0.7)}
		add(transform.At(640*dice.Float64(), 190*dice.Float64()), star)
	}
	add(transform.At(574, 62), render.Circle{Radius: 52}, glow(cream))
	add(transform.At(574, 62), render.Circle{Radius: 20, Color: pack.RGB(cream)})
	add(transform.At(60, 560), render.Circle{Radius: 370, Color: pack.RGB(0x2b2d5e)})
	add(transform.At(600, 640), render.Circle{Radius: 430, Color: pack.RGB(0x222a52)})
	add(transform.At(300, 1750), render.Circle{Radius: 1500, Color: pack.RGB(0x17313f)})

	swarm := add(pack.Name("Fireflies"), transform.At(0, 0))
	for range 30 {
		home := pack.V(640*dice.Float64(), 170+180*dice.Float64())
		h.Spawn(pack.Under(swarm), firefly(h, home), pack.Child(transform.At(0, 0), render.Circle{Radius: 1.2, Color: pack.RGB(gold)}))
	}
	return nil
}

// firefly is a glow that drifts around a place.
func firefly(h *pack.Host, home pack.Vec) pack.Part {
	drift := pack.OnUpdate(func(e ecs.Entity, _ float64) {
		sway := pack.V(portable.Sin(h.Time()/2+home.X), portable.Sin(h.Time()+home.Y))
		transform.From(h).Of(e).Position = home.Add(sway.Mul(pack.V(18, 7)))
	})
	return ui.With(transform.At(home.X, home.Y), render.Circle{Radius: 7}, glow(gold), drift)
}

// glow fades a circle from its middle outward.
func glow(hex uint32) render.Gradient {
	return render.Gradient{Colors: []pack.Color{pack.RGB(hex).Fade(0.45), pack.RGB(hex).Fade(0)}, Radial: true}
}
