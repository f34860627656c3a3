// Bunnymark moves and draws 50,000 sprites. In a window it also does the same with plain Ebitengine, frame for
// frame, and shows what each costs the CPU. It prints the medians when it ends.
package main

import (
	"flag"
	"image"
	"strings"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
	"github.com/jengine-go/jengine/package/window"
)

const bunnyArt = `
.#...#.
.o...o.
.o...o.
.#####.
##x#x##
###o###
.#####.
.##.##.`

// hop is a bunny's velocity.
type hop struct{ pack.Vec }

func main() {
	count := flag.Int("count", 50_000, "the number of sprites")
	flags := jengine.ParseFlags()
	flags.Main(jengine.WithPackages(window.New(window.WithTitle("Bunnymark"), window.WithScale(1))),
		jengine.WithScene("meadow", func(h *pack.Host) error {
			compare(h, populate(h, *count))
			return nil
		}))
}

// populate fills the scene, and returns a copy of its bunnies for the plain Ebitengine side.
func populate(h *pack.Host, count int) (copies []bunny) {
	assets.From(h).Add("bunny", assets.NewImage(bunnyImage()))
	size, random := h.Size(), h.Rand()
	ecs.NewSpawner3[transform.Transform, render.Sprite, hop](h.World()).Batch(count, func(c ecs.Chunk3[transform.Transform, render.Sprite, hop]) {
		for i := range c.Entities {
			c.A[i] = transform.At(random.Float64()*size.X, random.Float64()*size.Y)
			c.B[i] = render.Sprite{Image: "bunny", Color: pack.RGB(0xffd6a5).Lerp(pack.RGB(0xa0c4ff), random.Float64())}
			c.C[i] = hop{pack.V(40+80*random.Float64(), 0).Rotate(360 * random.Float64())}
			copies = append(copies, bunny{c.A[i].Position, c.C[i].Vec, c.B[i].Color})
		}
	})
	bunnies := ecs.NewQuery2[transform.Transform, hop](h.World())
	pack.Update.On(h, func(dt float64) {
		for _, row := range bunnies.All() {
			bounce(&row.A.Position, &row.B.Vec, size, dt)
		}
	})
	return copies
}

func bounce(at, velocity *pack.Vec, size pack.Vec, dt float64) {
	at.X += velocity.X * dt
	at.Y += velocity.Y * dt
	if at.X < 0 && velocity.X < 0 || at.X > size.X && velocity.X > 0 {
		velocity.X = -velocity.X
	}
	if at.Y < 0 && velocity.Y < 0 || at.Y > size.Y && velocity.Y > 0 {
		velocity.Y = -velocity.Y
	}
}

func bunnyImage() image.Image {
	inks := map[rune]pack.Color{'#': pack.RGB(0xffffff), 'o': pack.RGB(0xff9db5), 'x': pack.RGB(0x202030)}
	rows := strings.Fields(bunnyArt)
	picture := image.NewRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, dot := range row {
			picture.Set(x, y, inks[dot])
		}
	}
	return picture
}
