package main

import (
	"strings"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/audio"
	"github.com/jengine-go/jengine/package/camera"
	"github.com/jengine-go/jengine/package/gameplay"
	"github.com/jengine-go/jengine/package/input"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/physics"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/tilemap"
	"github.com/jengine-go/jengine/package/transform"
)

// level is one visit to a course.
type level struct {
	*pack.Host
	input      *input.State
	transforms *transform.System
	renderer   *render.Renderer
	rules      *gameplay.System
	mixer      *audio.Mixer

	index  int // among the courses
	bounds pack.Rect
	hero   ecs.Entity
	safe   pack.Vec // where the hero comes back after a fall

	running      bool // the player has control, and the clock goes
	seconds      float64
	coins, total int
}

// build makes a course's scenery, and the ground and creatures of a layout.
func build(h *pack.Host, index int, layout string) (*level, error) {
	text, err := h.ReadFile("levels/" + layout + ".txt")
	if err != nil {
		return nil, err
	}
	l := &level{
		Host: h, index: index, input: input.From(h), transforms: transform.From(h),
		renderer: render.From(h), rules: gameplay.From(h), mixer: audio.From(h),
	}
	c := courses()[index]
	tileset, tree := pack.Asset(c.scene+" tiles"), pack.Asset(c.scene+" tree")
	assets.From(h).Add(string(tileset), c.tileset())
	assets.From(h).Add(string(tree), c.tree())
	legend := map[string]tilemap.Symbol{
		"@": standing(l.spawnHero),
		"s": standing(l.spawnSlime),
		"b": {Spawn: l.spawnBee},
		"o": {Spawn: l.spawnCoin},
		"^": standing(l.spawnSpikes),
		"*": standing(l.spawnSpring),
		"L": standing(l.spawnLantern),
		"F": standing(l.spawnFlag),
		"-": {Spawn: func(at pack.Vec) ecs.Entity { return l.spawnRaft(at, pack.V(6*tile, 0)) }},
		"|": {Spawn: func(at pack.Vec) ecs.Entity { return l.spawnRaft(at, pack.V(0, -6*tile)) }},
		">": standing(func(at pack.Vec) ecs.Entity { return l.Spawn(figure(at, zTrees, "sign", "still")) }),
		"T": standing(func(at pack.Vec) ecs.Entity {
			return l.Spawn(transform.At(at.X, at.Y).WithZ(zTrees), render.Sprite{Image: tree, Origin: render.Bottom})
		}),
	}
	rows := dress(strings.Fields(string(text)), legend)
	ground := h.Spawn(transform.At(0, 0).WithZ(zGround), tilemap.Map{Tileset: tileset, Rows: rows, Legend: legend})
	l.bounds = tilemap.From(h).Bounds(ground)
	for _, x := range []float64{-tile / 2, l.bounds.W + tile/2} {
		h.Spawn(transform.At(x, 0), physics.Area{Size: pack.V(tile, 4*l.bounds.H)}, physics.Body{Kind: physics.Static})
	}
	c.scenery(h, l.bounds)
	camera.From(h).Settings = camera.Settings{Follow: pack.Ref{Entity: l.hero}, Offset: pack.V(36, -4), Lag: 0.14, Zoom: 1, Bounds: l.bounds}
	l.mixer.PlayMusic("theme", audio.FadeIn(1))
	return l, nil
}

// standing is a symbol for something that stands on the bottom of its cell.
func standing(spawn func(feet pack.Vec) ecs.Entity) tilemap.Symbol {
	return tilemap.Symbol{Spawn: func(at pack.Vec) ecs.Entity { return spawn(at.Add(pack.V(0, tile/2))) }}
}

// parts is several parts as one.
type parts []pack.Part

func (all parts) AddTo(h *pack.Host, e ecs.Entity) {
	for _, p := range all {
		p.AddTo(h, e)
	}
}

// figure is an animated sprite, placed by its feet.
func figure(feet pack.Vec, z float64, image pack.Asset, clip string) pack.Part {
	return parts{
		transform.At(feet.X, feet.Y).WithZ(z),
		render.Sprite{Image: image, Frame: clip + "0", Origin: render.Bottom}, render.Animation{Clip: clip},
	}
}

// footed is a box that stands on its entity's position.
func footed(width, height float64) physics.Area {
	return physics.Area{Size: pack.V(width, height), Offset: pack.V(0, -height/2)}
}

func (l *level) at(e ecs.Entity) pack.Vec { return l.transforms.World(e).Position }

func (l *level) body(e ecs.Entity) *physics.Body { return ecs.Get[physics.Body](l.World(), e) }

func (l *level) sprite(e ecs.Entity) *render.Sprite { return ecs.Get[render.Sprite](l.World(), e) }

// burst throws sparks that shrink as they fall.
func (l *level) burst(at pack.Vec, count int, speed float64, color pack.Color) {
	l.Report(particles.From(l.Host).Burst(at, count, particles.Effect{
		Life: 0.3 + speed/250, Speed: speed, Angle: -90, Spread: 200, Variance: 0.6, Gravity: pack.V(0, 2*speed),
		Size: 3, Grow: -0.8, Color: color, EndColor: color, Z: zSparks,
	}))
}
