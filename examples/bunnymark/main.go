// Bunnymark moves and draws 50,000 sprites. In a window it also does the same with plain Ebitengine, frame for frame
// and in two ways: with one DrawImage for each sprite, and with one hand-written DrawTriangles32 batch. It shows what
// each of the three costs the CPU, and prints the medians when it ends.
package main

import (
	"flag"
	"image"
	"math/rand/v2"
	"strings"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/package/window"
)

// bunnyArt is the sprite, a character to a pixel. bunnyImage gives the colours.
const bunnyArt = `
.#...#.
.o...o.
.o...o.
.#####.
##x#x##
###o###
.#####.
.##.##.`

// velocity is the component that moves a bunny, in pixels a second.
type velocity struct{ pack.Vec }

func main() {
	count := flag.Int("count", 50_000, "the number of sprites")
	flags := jengine.ParseFlags()
	flags.Main(jengine.WithPackages(window.New(window.WithTitle("Bunnymark"), window.WithScale(1))),
		jengine.WithScene("meadow", func(h *pack.Host) error {
			bunnies := populate(h, *count)
			compare(h, bunnies)
			return nil
		}))
}

// populate fills the scene with moving bunnies, and returns a copy of them for plain Ebitengine to move and draw.
func populate(h *pack.Host, count int) (copies []bunny) {
	assets.From(h).Add("bunny", assets.NewImage(bunnyImage()))
	size := h.Size()
	random := h.Rand()

	// A spawner makes many entities at once, and hands over their components as slices.
	spawner := ecs.NewSpawner3[transform.Transform, render.Sprite, velocity](h.World())
	spawner.Batch(count, func(chunk ecs.Chunk3[transform.Transform, render.Sprite, velocity]) {
		transforms, sprites, velocities := chunk.A, chunk.B, chunk.C
		for i := range chunk.Entities {
			b := randomBunny(random, size)
			transforms[i] = transform.At(b.position.X, b.position.Y)
			sprites[i] = render.Sprite{Image: "bunny", Color: b.tint}
			velocities[i] = velocity{b.velocity}
			copies = append(copies, b)
		}
	})

	bunnies := ecs.NewQuery2[transform.Transform, velocity](h.World())
	pack.Update.On(h, func(dt float64) {
		for _, row := range bunnies.All() {
			move(&row.A.Position, &row.B.Vec, size, dt)
		}
	})
	return copies
}

// bunny is a sprite as a plain Ebitengine program would keep it.
type bunny struct {
	position, velocity pack.Vec // the position is that of its middle
	tint               pack.Color
}

// randomBunny returns a bunny somewhere on the screen, which goes in any direction at 40 to 120 pixels a second.
func randomBunny(random *rand.Rand, screen pack.Vec) bunny {
	position := pack.V(random.Float64()*screen.X, random.Float64()*screen.Y)
	tint := pack.RGB(0xffd6a5).Lerp(pack.RGB(0xa0c4ff), random.Float64())
	speed := 40 + 80*random.Float64()
	angle := 360 * random.Float64()
	return bunny{position: position, velocity: pack.V(speed, 0).Rotate(angle), tint: tint}
}

// move advances a bunny by dt seconds, and turns it back if it is leaving the screen.
func move(position, velocity *pack.Vec, screen pack.Vec, dt float64) {
	position.X += velocity.X * dt
	position.Y += velocity.Y * dt
	if isLeaving(position.X, velocity.X, screen.X) {
		velocity.X = -velocity.X
	}
	if isLeaving(position.Y, velocity.Y, screen.Y) {
		velocity.Y = -velocity.Y
	}
}

// isLeaving reports whether a coordinate is outside the range from 0 to limit, and going further out.
func isLeaving(coordinate, speed, limit float64) bool {
	return (coordinate < 0 && speed < 0) || (coordinate > limit && speed > 0)
}

func bunnyImage() image.Image {
	colors := map[rune]pack.Color{'#': pack.RGB(0xffffff), 'o': pack.RGB(0xff9db5), 'x': pack.RGB(0x202030)}
	rows := strings.Fields(bunnyArt)
	picture := image.NewRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, letter := range row {
			picture.Set(x, y, colors[letter])
		}
	}
	return picture
}

// bunnySize returns the size of the sprite in pixels.
func bunnySize() pack.Vec {
	size := bunnyImage().Bounds().Size()
	return pack.V(float64(size.X), float64(size.Y))
}
