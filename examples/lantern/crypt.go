package main

import (
	"fmt"
	"strings"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

// crypt is the level, with all that stands in it from the start.
type crypt struct {
	plan     plan `keep:"constant"`
	starts   [2]pack.Vec
	graves   []pack.Vec
	braziers []brazier
	seal     ecs.Entity
}

// buildCrypt fills the scene from assets/crypt.txt.
func buildCrypt(h *pack.Host) (crypt, error) {
	text, err := h.ReadFile("crypt.txt")
	if err != nil {
		return crypt{}, err
	}
	c := crypt{plan: strings.Fields(string(text))}
	for _, symbol := range "12OB" {
		if !strings.ContainsRune(string(text), symbol) {
			return crypt{}, fmt.Errorf("crypt.txt: it has no %q", symbol)
		}
	}
	floor := tilemap.Layer{Name: "floor", Width: len(c.plan[0])}
	walls := tilemap.Layer{Name: "walls", Width: len(c.plan[0]), Solid: true} // solid tiles cast shadows
	for _, at := range c.plan.cells() {
		tile := c.plan.kindAt(at).tile(at)
		if c.plan.isWall(at) {
			floor.Tiles, walls.Tiles = append(floor.Tiles, 0), append(walls.Tiles, tile)
		} else {
			floor.Tiles, walls.Tiles = append(floor.Tiles, tile), append(walls.Tiles, 0)
		}
		c.furnish(h, c.plan.at(at), centerOf(at))
	}
	h.Spawn(transform.At(0, 0).WithZ(zFloor), tilemap.Map{Tileset: "tiles", Layers: []tilemap.Layer{floor, walls}})
	return c, nil
}

// furnish spawns what a character of the plan stands for.
func (c *crypt) furnish(h *pack.Host, symbol rune, at pack.Vec) {
	switch symbol {
	case '1', '2':
		c.starts[symbol-'1'] = at
	case 'O':
		c.seal = spawnSeal(h, at)
	case 'B':
		c.braziers = append(c.braziers, spawnBrazier(h, at))
	case 'I':
		h.Add(spawnFurniture(h, "pillar", at), footprint(), physics.Body{Kind: physics.Static}) // static bodies cast shadows
	case 'b':
		h.Add(spawnFurniture(h, "barrel", at), footprint(), physics.Body{Kind: physics.Static})
	case 'g':
		c.graves = append(c.graves, at)
		spawnFurniture(h, "grave", at)
	case 'x':
		h.Spawn(transform.At(at.X, at.Y+4).WithZ(zLitter), standing("bones", "still"))
	case 't':
		h.Spawn(transform.At(at.X, at.Y+5).WithZ(zLitter), standing("sconce", "still"),
			light.Light{Radius: 64, Color: pack.RGB(0xf07828), Flicker: 0.25, Shadows: true, Offset: pack.V(0, 4)},
			pack.Child(transform.At(0, -5).WithZ(zUnlit), standing("fire", "small"), render.Animation{Clip: "small"}))
	}
}

// spawnFurniture stands an image in a cell, where keepers pass in front of it and behind it.
func spawnFurniture(h *pack.Host, art pack.Asset, at pack.Vec) ecs.Entity {
	return h.Spawn(transform.At(at.X, at.Y+5).WithZ(zStanding), standing(art, "still"), render.Style{YSort: true})
}

// footprint is the floor that a piece of furniture takes up.
func footprint() physics.Area {
	return physics.Area{Size: pack.V(10, 8), Offset: pack.V(0, -4), Layer: "furniture"}
}

// spawnSeal draws the way out on the floor: a star in a broken ring. It is faint until openSeal.
func spawnSeal(h *pack.Host, at pack.Vec) ecs.Entity {
	seal := h.Spawn(transform.At(at.X, at.Y).WithZ(zLitter), render.Style{Opacity: 0.45},
		render.Arc{Radius: sealRadius - 4, Width: 1, Sweep: 360, Color: pack.RGB(mint)},
		light.Light{Radius: 64, Color: pack.RGB(0x20b098), Flicker: 0.1, Shadows: true})
	var star []pack.Vec
	for angle := 0.0; angle < 360; angle += 45 {
		star = append(star, pack.V(sealRadius-6, 0).Rotate(angle), pack.V(6, 0).Rotate(angle+22.5))
		h.Spawn(pack.Under(seal), transform.At(0, 0),
			render.Arc{Radius: sealRadius, Width: 2, Start: angle + 5, Sweep: 35, Color: pack.RGB(mint)})
	}
	h.Spawn(pack.Under(seal), transform.At(0, 0), render.Polygon{Points: star},
		render.Gradient{Colors: []pack.Color{pack.RGB(cream), pack.RGB(mint), pack.RGB(0x1f7f8c)}, Radial: true})
	return seal
}

// openSeal makes the seal shine and turn.
func (c *crypt) openSeal(h *pack.Host) {
	render.From(h).SetOpacity(c.seal, 1) // a light fades with its entity, so this brightens it too
	ecs.Get[light.Light](h.World(), c.seal).Radius = 130
	h.Add(c.seal,
		particles.Emitter{Rate: 24, Effect: particles.Effect{
			Life: 1.2, Speed: 24, Angle: -90, Spread: 10, Area: pack.V(36, 30), Size: 1, Color: pack.RGB(mint), Z: zUnlit,
		}},
		pack.OnUpdate(func(seal ecs.Entity, dt float64) { transform.From(h).Of(seal).Rotation += float64(20 * dt) }))
}
