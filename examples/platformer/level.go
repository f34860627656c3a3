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

// level is the state of a course while it is being played. Each try makes a new one.
type level struct {
	*pack.Host
	input      *input.State
	transforms *transform.System
	renderer   *render.Renderer
	gameplay   *gameplay.System
	mixer      *audio.Mixer

	courseIndex int
	bounds      pack.Rect // of the tile map, in pixels
	hero        ecs.Entity
	checkpoint  pack.Vec // where the hero comes back after a fall

	playing    bool    // the player has control, and the timer runs
	seconds    float64 // the timer
	coins      int     // collected so far
	totalCoins int
	won        bool // the flag has been reached, which cannot be rewound
	rewindable bool // it is a course, and not the title
	rewinding  bool // in this frame
}

// buildLevel fills the scene from assets/levels/<layout>.txt, in the colours of a course.
func buildLevel(h *pack.Host, courseIndex int, layout string) (*level, error) {
	plan, err := h.ReadFile("levels/" + layout + ".txt")
	if err != nil {
		return nil, err
	}
	l := &level{
		Host:        h,
		input:       input.From(h),
		transforms:  transform.From(h),
		renderer:    render.From(h),
		gameplay:    gameplay.From(h),
		mixer:       audio.From(h),
		courseIndex: courseIndex,
	}
	pack.Keep(h, "level", l)
	tileMap := l.spawnTileMap(strings.Fields(string(plan)))
	l.bounds = tilemap.From(h).Bounds(tileMap)
	l.spawnSideWalls()
	l.course().spawnScenery(h, l.bounds)
	camera.From(h).Settings = camera.Settings{
		Follow: pack.Ref{Entity: l.hero}, Offset: pack.V(36, -4), Lag: 0.14, Zoom: 1, Bounds: l.bounds,
	}
	l.mixer.PlayMusic("theme", audio.FadeIn(1))
	return l, nil
}

// spawnTileMap makes the ground from a layout's rows. The map spawns the hero and all else that its legend names.
func (l *level) spawnTileMap(rows []string) ecs.Entity {
	c := l.course()
	tileset, tree := pack.Asset(c.scene+" tiles"), pack.Asset(c.scene+" tree")
	assets.From(l.Host).Add(string(tileset), c.tilesetImage())
	assets.From(l.Host).Add(string(tree), c.treeImage())
	legend := map[string]tilemap.Symbol{
		"@": onFloor(l.spawnHero),
		"s": onFloor(l.spawnSlime),
		"b": {Spawn: l.spawnBee},
		"o": {Spawn: l.spawnCoin},
		"^": onFloor(l.spawnSpikes),
		"*": onFloor(l.spawnSpring),
		"L": onFloor(l.spawnLantern),
		"F": onFloor(l.spawnFlag),
		"-": {Spawn: func(center pack.Vec) ecs.Entity { return l.spawnRaft(center, pack.V(6*tileSize, 0)) }},
		"|": {Spawn: func(center pack.Vec) ecs.Entity { return l.spawnRaft(center, pack.V(0, -6*tileSize)) }},
		">": onFloor(func(feet pack.Vec) ecs.Entity { return l.Spawn(animatedSprite(feet, zTrees, "sign", "still")) }),
		"T": onFloor(func(feet pack.Vec) ecs.Entity {
			return l.Spawn(transform.At(feet.X, feet.Y).WithZ(zTrees), render.Sprite{Image: tree, Origin: render.Bottom})
		}),
	}
	addTileSymbols(legend)
	return l.Spawn(transform.At(0, 0).WithZ(zGround), tilemap.Map{Tileset: tileset, Rows: autotile(rows), Legend: legend})
}

// onFloor returns a symbol that spawns something at the bottom of its cell, where a tile map would use the centre.
func onFloor(spawn func(feet pack.Vec) ecs.Entity) tilemap.Symbol {
	return tilemap.Symbol{Spawn: func(center pack.Vec) ecs.Entity { return spawn(center.Add(pack.V(0, tileSize/2))) }}
}

// spawnSideWalls puts an invisible wall just outside each end of the level, too tall to jump over.
func (l *level) spawnSideWalls() {
	for _, x := range []float64{-tileSize / 2, l.bounds.W + tileSize/2} {
		l.Spawn(transform.At(x, 0), physics.Area{Size: pack.V(tileSize, 4*l.bounds.H)}, physics.Body{Kind: physics.Static})
	}
}

func (l *level) course() course { return courses()[l.courseIndex] }

func (l *level) position(e ecs.Entity) pack.Vec { return l.transforms.World(e).Position }

func (l *level) body(e ecs.Entity) *physics.Body { return ecs.Get[physics.Body](l.World(), e) }

func (l *level) sprite(e ecs.Entity) *render.Sprite { return ecs.Get[render.Sprite](l.World(), e) }

// burst throws sparks upward, at a speed in pixels a second. They shrink as they fall.
func (l *level) burst(at pack.Vec, count int, speed float64, color pack.Color) {
	l.Report(particles.From(l.Host).Burst(at, count, particles.Effect{
		Life: 0.3 + speed/250, Speed: speed, Angle: -90, Spread: 200, Variance: 0.6, Gravity: pack.V(0, 2*speed),
		Size: 3, Grow: -0.8, Color: color, EndColor: color, Z: zSparks,
	}))
}
