package main

import (
	"strings"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/hud"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// The size of a keeper's card, in pixels.
const cardWidth, cardHeight = 92, 34

// addHUD puts a card in each top corner, and the minimap at the foot of a bar between the halves.
func (g *game) addHUD() {
	size := g.Size()
	g.Spawn(transform.At(size.X/2, size.Y/2), render.Style{Fixed: true},
		render.Rect{Size: pack.V(4, 3*size.Y), Color: pack.RGB(ink)}, // as tall as a filled window can be
		pack.Child(transform.At(0, 0), render.Rect{Size: pack.V(2, 3*size.Y), Color: pack.RGB(0x9c6538)}))
	pin(g.Host, g.spawnCard(&g.keepers[0]), render.TopLeft, pack.V(4, 4))
	pin(g.Host, g.spawnCard(&g.keepers[1]), render.TopRight, pack.V(-4-cardWidth, 4))
	pin(g.Host, g.spawnDial(), render.Bottom, pack.V(0, -mapRadius-8))
}

// pin holds an entity near a corner or a side of the screen, which moves as the game fills a window of another shape.
// Text and panels have anchors for this, but sprites and shapes do not.
func pin(h *pack.Host, e ecs.Entity, anchor render.Origin, offset pack.Vec) {
	h.Add(e, pack.OnUpdate(func(ecs.Entity, float64) {
		screen := render.From(h).ScreenArea()
		transform.From(h).Of(e).Position = screen.Min().Add(screen.Size().Mul(anchor.Fraction())).Add(offset)
	}))
}

// spawnFrame makes a box of any size from one small image, whose corners are not stretched.
func spawnFrame(h *pack.Host, at, size pack.Vec, origin render.Origin) ecs.Entity {
	return h.Spawn(transform.At(at.X, at.Y).WithZ(1), render.Style{Fixed: true},
		render.Sprite{Image: "frame", Frame: "still0", Size: size, Origin: origin}, render.NineSlice{Left: 6, Top: 6, Right: 6, Bottom: 6})
}

// spawnCard shows a keeper's face, hearts and flare.
func (g *game) spawnCard(k *keeper) ecs.Entity {
	card := spawnFrame(g.Host, pack.Vec{}, pack.V(cardWidth, cardHeight), render.TopLeft)
	// The face is the keeper's own sprite at twice the size, cut off at the neck.
	g.Spawn(pack.Under(card), transform.At(5, 7), render.Clip{Size: pack.V(26, 20), Origin: render.TopLeft},
		pack.Child(transform.At(-2, 0), cloakPalette(k.seat),
			render.Sprite{Image: "keeper", Frame: "idle0", Size: pack.V(32, 36), Origin: render.TopLeft}))
	for i := range maxHearts {
		g.Spawn(pack.Under(card), transform.At(float64(32+10*i), 13), render.Sprite{Image: "heart", Frame: "full0", Origin: render.TopLeft},
			pack.OnUpdate(func(heart ecs.Entity, _ float64) {
				frame := "empty0"
				if i < k.hearts {
					frame = "full0"
				}
				ecs.Get[render.Sprite](g.World(), heart).Frame = frame
			}))
	}
	flame := g.Spawn(pack.Under(card), transform.At(75, 17), render.Sprite{Image: "fire", Frame: "small0"})
	g.spawnGauge(flame, render.Arc{Radius: 10, Width: 3, Start: -90, Sweep: 360, Color: pack.RGB(slate)}, k.charge)
	return card
}

// spawnGauge draws a track, and over it an arc that fills as a value goes from 0 to 1.
func (g *game) spawnGauge(parent ecs.Entity, track render.Arc, value func() float64) {
	g.Spawn(pack.Under(parent), transform.At(0, 0), track)
	g.Spawn(pack.Under(parent), transform.At(0, 0), render.Arc{Radius: track.Radius, Width: track.Width, Start: track.Start},
		render.Gradient{Colors: []pack.Color{pack.RGB(gold), pack.RGB(ember)}, Angle: 90},
		pack.OnUpdate(func(e ecs.Entity, _ float64) { ecs.Get[render.Arc](g.World(), e).Sweep = track.Sweep * value() }))
}

func brass() render.Gradient {
	return render.Gradient{Colors: []pack.Color{pack.RGB(0xf0c078), pack.RGB(0x7c4a2e)}, Angle: 60}
}

// showBanner puts words in a frame above the middle of the screen, and starts a game when a player is ready.
func showBanner(h *pack.Host, y float64, heading, words string) {
	lines := strings.Split(words, "\n")
	middle, height := h.Size().Scale(0.5), float64(76+12*len(lines))
	banner := spawnFrame(h, middle.Add(pack.V(0, y-height/2)), pack.V(290, height), render.Top)
	write := func(y float64, text string, size float64, hex uint32) {
		h.Spawn(pack.Under(banner), transform.At(0, y), hud.Text{Text: text, Size: size, Color: pack.RGB(hex), Origin: render.Top})
	}
	write(12, heading, 30, gold)
	for i, line := range lines {
		write(float64(48+12*i), line, 10, cream)
	}
	write(height-22, "Press Enter or Start", 10, mint)
	pack.Update.On(h, func(float64) {
		if input.From(h).Pressed("start") {
			iris := pack.Transition{Kind: pack.TransitionIris, Seconds: 1}
			h.Report(h.GoWithOptions("play", nil, pack.GoOptions{Transition: iris}))
		}
	})
}
