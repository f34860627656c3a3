// Hello is the smallest game: a ball that the arrow keys move, in plain Go.
package main

import (
	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/package/window"
)

func main() {
	jengine.Main(jengine.WithScene("play", play), jengine.WithPackages(window.New(window.WithTitle("Hello"))))
}

func play(h *pack.Host) error {
	keys, transforms := input.From(h), transform.From(h)
	h.Spawn(transform.At(0, 40), hud.Text{Text: "Move with the arrow keys", Size: 20, Anchor: render.Top})
	h.Spawn(transform.At(320, 180), render.Circle{Radius: 24, Color: pack.RGB(0xffb703)},
		pack.OnUpdate(func(ball ecs.Entity, dt float64) {
			way := pack.V(keys.Axis(input.Left, input.Right), keys.Axis(input.Up, input.Down))
			transforms.Move(ball, way.Unit().Scale(240*dt))
		}))
	return nil
}
