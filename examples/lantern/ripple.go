package main

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/render"
)

const rippleShader = "shaders/ripple.kage"

// addRipple gives the shader's file its twin, so that it shows in screenshots with no display.
func addRipple(h *pack.Host) error {
	return render.From(h).AddShader(render.Shader{Name: rippleShader, Twin: rippleTwin})
}

// rippleTwin is assets/shaders/ripple.kage in Go.
func rippleTwin(in *render.TwinInput) render.Fragment {
	center := pack.V(in.Uniform("Center")[0], in.Uniform("Center")[1])
	radius, strength, scale := in.Number("Radius"), in.Number("Strength"), in.Number("Scale")
	return func(_, src pack.Vec, color render.RGBA) render.RGBA {
		away := src.Scale(1 / scale).Sub(center)
		far := max(away.Len(), 1)
		crest := max(1-math.Abs(far-radius)/10, 0) * strength
		pixel := in.At(0, src.Sub(away.Scale(min(crest*6/far, 1)*scale)))
		return pixel.Add(render.RGBA{1, 0.75, 0.4, 0}.Scale(crest * crest * 0.32)).Mul(color)
	}
}

// showRipple spreads a ring from a keeper's latest flare, in that keeper's half of the screen.
func (g *game) showRipple(effect ecs.Entity, k *keeper) {
	renderer, spread := render.From(g.Host), k.sinceFlare/flareSeconds
	renderer.SetHidden(effect, spread >= 1)
	if spread >= 1 {
		return
	}
	view, err := camera.From(g.Host).Viewport(k.view)
	if err != nil {
		g.Report(err)
		return
	}
	center := view.ToScreen(k.flaredAt).Sub(view.Rect.Min())
	g.Report(renderer.SetUniform(effect, "Center", center.X, center.Y))
	g.Report(renderer.SetUniform(effect, "Radius", flareRange*math.Sqrt(spread)))
	g.Report(renderer.SetUniform(effect, "Strength", 1-float64(spread*spread)))
}
