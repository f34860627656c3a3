// Catch is the game that docs/first-game.md builds: stars fall, and a basket catches them.
package main

import (
	"fmt"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/package/window"
)

func main() { jengine.Main(options()...) }

func options() []jengine.Option {
	return []jengine.Option{
		jengine.WithScene("play", play),
		jengine.WithScene("over", over),
		jengine.WithPackages(window.New(window.WithTitle("Catch"))),
	}
}

// Star is a component. Any Go type can be one.
type Star struct{ Speed float64 }

func play(h *pack.Host) error {
	keys, transforms := input.From(h), transform.From(h)
	label := h.Spawn(transform.At(12, 12), hud.Text{Text: "0", Size: 30, Anchor: render.TopLeft})
	basket := h.Spawn(pack.Name("Basket"), transform.At(320, 330), render.Rect{Size: pack.V(72, 12), Color: pack.RGB(0x4aa8f5)})

	// Every 1.2 seconds a star appears above the screen. The higher the score, the faster it falls.
	score := 0
	pack.Keep(h, "score", &score)
	h.Every(1.2, func() {
		x := 40 + 560*h.Rand().Float64()
		h.Spawn(pack.Tags("star"), transform.At(x, -10),
			render.Circle{Radius: 8, Color: pack.RGB(0xfcd34d)}, pack.With(Star{Speed: 100 + 5*float64(score)}))
	})

	const (
		basketSpeed = 520     // pixels a second
		minX, maxX  = 36, 604 // keep the whole basket on the screen
		missedY     = 370     // just below the screen
	)
	stars := ecs.NewQuery2[Star, transform.Transform](h.World())
	pack.Update.On(h, func(dt float64) {
		basketAt := &transforms.Of(basket).Position
		basketAt.X += basketSpeed * dt * keys.Axis(input.Left, input.Right)
		basketAt.X = min(max(basketAt.X, minX), maxX)
		catchArea := pack.RectAround(*basketAt, pack.V(88, 28)) // the basket, grown by a star's radius

		for e, row := range stars.All() {
			star, starAt := row.A, &row.B.Position
			starAt.Y += star.Speed * dt
			if catchArea.Contains(*starAt) {
				h.Destroy(e)
				score++
				hud.From(h).SetText(label, fmt.Sprint(score))
			} else if starAt.Y > missedY {
				h.Report(pack.GoWith(h, "over", score))
			}
		}
	})
	return nil
}

func over(h *pack.Host) error {
	score, err := pack.SceneArgs[int](h)
	h.Spawn(hud.Text{Text: fmt.Sprintf("You caught %d\nSpace to play again", score), Size: 20, Anchor: render.Center})
	pack.Update.On(h, func(float64) {
		if input.From(h).Pressed(input.Space) {
			h.Report(h.Go("play"))
		}
	})
	return err
}
