package main

import (
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/light"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/swarm"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

// goal is the tag of what the hero should go to next. The compass leads to the nearest.
const goal = "goal"

// camp returns the place of the campfire, where each floor starts.
func (g *game) camp() pack.Vec { return g.plan.rooms[0].center() }

// buildCamp spawns the floor's walls and scenery, with the hero and the mole at the fire.
func (g *game) buildCamp() {
	size := pack.V(float64(g.plan.size.x), float64(g.plan.size.y)).Scale(tileSize)
	g.Spawn(transform.At(0, 0), tilemap.Map{Tileset: pack.Asset(g.floor.name), Layers: g.plan.layers()})
	g.Spawn(transform.At(0, 0).WithZ(zStains), render.Paintable{Name: "stains", Size: size},
		render.Sprite{Image: "stains", Origin: render.TopLeft})
	g.Spawn(light.Ambient{Color: pack.RGB(g.floor.ambient)})
	g.Spawn(render.Effect{Name: "vignette", On: render.OnCamera})
	for c := range g.plan.cells() {
		g.decorate(c)
	}

	embers := particles.Effect{Life: 1.5, Speed: 24, Angle: -90, Spread: 50, Variance: 0.6, Size: 1, Color: pack.RGB(gold), Z: zGlowing}
	g.spawnProp("campfire", g.camp(), fireLight(120), particles.Emitter{Effect: embers, Rate: 8})
	g.mole = g.spawnProp("mole", g.camp().Add(pack.V(24, -6)), pack.Tags(goal))
	g.spawnHero(g.camp().Add(pack.V(-30, -2)))
}

// decorate may put a torch on a wall, a lamp at its foot, or litter in the open.
func (g *game) decorate(c cell) {
	if !g.plan.isOpen(c) {
		return
	}
	roll, at := g.Rand().IntN(1000), c.center()
	switch sides := sidesOf(c, g.plan.isOpen); {
	case !g.plan.isOpen(c.plus(0, -1)) && c.x%9 == 0:
		g.spawnProp("torch", at.Add(pack.V(0, -22)), fireLight(110))
	case sides != 0b1111 && roll < 70:
		g.spawnProp(g.floor.lamp, at, light.Light{Radius: 95, Color: pack.RGB(g.floor.glow), Intensity: 1.1, Flicker: 0.1})
	case roll >= 975:
		litter := []string{"skull0", "bone0", "ribs0", "rocks0", "rocks0"}
		g.Spawn(transform.At(at.X, at.Y).WithZ(zLitter), render.Sprite{Image: "litter", Frame: litter[roll%len(litter)], FlipX: roll%2 == 0})
	}
}

// furnish fills the other rooms: with the queen on the last floor, and before that with nests, stairs and chests.
func (g *game) furnish() {
	rooms := g.plan.rooms[1:]
	g.compass = g.Spawn(swarm.FlowField{Tag: goal})
	if g.run.Depth == len(floors)-1 {
		g.spawnFoe(queen, rooms[0].center())
		return
	}
	for _, room := range rooms[:nestsPerFloor] {
		g.spawnFoe(nest, room.center())
	}
	at := rooms[nestsPerFloor].center()
	g.stairs = g.Spawn(transform.At(at.X, at.Y).WithZ(zLitter), render.Sprite{Image: "stairs", Frame: "shut0"})
	for _, room := range rooms[nestsPerFloor+1:][:2] {
		g.spawnProp("chest", room.center(), pack.Tags("chest"), light.Light{Radius: 60, Color: pack.RGB(gold)})
	}
}

// openStairs lets the hero go down.
func (g *game) openStairs() {
	g.Add(g.stairs, pack.Tags(goal), render.Sprite{Image: "stairs", Frame: "open0"}, light.Light{Radius: 130, Color: pack.RGB(ice)})
}

// spawnProp stands an image from assets/art in the world, playing its clip "idle".
func (g *game) spawnProp(art pack.Asset, at pack.Vec, more ...pack.Part) ecs.Entity {
	return g.Spawn(append(more, transform.At(at.X, at.Y).WithZ(zStanding), render.Sprite{Image: art, Frame: "idle0"},
		render.Animation{Clip: "idle"}, render.Style{YSort: true})...)
}

func fireLight(radius float64) light.Light {
	return light.Light{Radius: radius, Color: pack.RGB(0xff9040), Intensity: 1.2, Flicker: 0.2}
}
