package main

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/render"
)

// splitScreen gives each keeper half of the screen, with effects of its own.
func (g *game) splitScreen() {
	camera.From(g.Host).Hidden = true // the halves cover it
	size, world := g.Size(), g.plan.size()
	for seat := range g.keepers {
		k := &g.keepers[seat]
		k.view = g.Spawn(camera.Viewport{
			Rect:   pack.Rect{X: float64(seat) * size.X / 2, W: size.X / 2, H: size.Y},
			Center: g.position(k.entity),
			Settings: camera.Settings{
				Follow: pack.Ref{Entity: k.entity}, Offset: pack.V(0, -12), Lag: 0.2, DeadZone: pack.V(16, 16), LookAhead: 0.4,
				Bounds: pack.Rect{Y: -2 * tileSize, W: world.X, H: world.Y + 4*tileSize}, Layers: "-" + mapLayer,
			},
		})
		g.addEffects(k)
	}
	// A camera's effect that is under no viewport takes in both halves, and not the HUD.
	g.Spawn(render.Effect{Name: "bloom", On: render.OnCamera, Uniforms: map[string]render.Uniform{"Threshold": {0.72}, "Radius": {8}}})
}

// addEffects puts shaders on a keeper's half: a ripple for a flare, edges that redden at a hit, and grey for a fall.
func (g *game) addEffects(k *keeper) {
	effect := func(name string) ecs.Entity {
		return g.Spawn(pack.Under(k.view), render.Effect{Name: name, On: render.OnCamera}, render.Style{})
	}
	ripple, grey, vignette := effect(rippleShader), effect("greyscale"), effect("vignette")
	renderer := render.From(g.Host)
	pack.Update.On(g.Host, func(float64) {
		g.showRipple(ripple, k)
		renderer.SetHidden(grey, !k.isDown()) // a hidden effect costs nothing
		edges := pack.RGB(ink).Lerp(pack.RGB(0xd01030), k.sting())
		g.Report(renderer.SetUniform(vignette, "Color", render.ColorUniform(edges)...))
	})
}
