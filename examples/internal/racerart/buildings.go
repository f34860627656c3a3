package main

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

var (
	steel    = ramp{0x343a52, 0x6a7390, 0xaab3c8, 0xeef2fa}
	plaster  = ramp{0x77708c, 0xaea6b0, 0xe2d9cc, 0xfffaec}
	paintRed = shades(0xe0303a)
)

// either is a's paint in every other band of a height, and b's in the rest.
func either(height float64, a, b paint) paint {
	return func(x, y float64) pack.Color {
		if odd(y, height) {
			return a(x, y)
		}
		return b(x, y)
	}
}

func (c *canvas) window(x, y, w, h float64) {
	c.rect(x-2, y-2, w+4, h+4, flat(0xffffff))
	c.rect(x, y, w, h, func(px, py float64) pack.Color { return ramp{0x8fd4f5, 0x1c3566}.smooth((px - x + py - y) / (w + h)) })
	c.rect(x+w/2-0.5, y, 1, h, flat(0xffffff))
}

func house(wall, roof uint32) *canvas {
	c, walls, tiles := newCanvas(176, 128), shades(wall), shades(roof)
	c.rect(16, 56, 100, 72, either(6, flat(walls[2]), flat(walls[3])))
	c.rect(116, 56, 46, 72, flat(walls[1]))
	c.polygon(flat(walls[1]), 116, 57, 139, 18, 162, 57)
	c.rect(16, 58, 100, 7, flat(walls[1]))
	c.rect(44, 2, 12, 20, plaster.round(50, 6))
	c.polygon(func(x, y float64) pack.Color { return tiles.at(0.85-math.Mod(y, 7)/16-0.2*hash((x+y/2)/6, y/7), x, y) }, 4, 60, 30, 14, 140, 14, 114, 60)
	c.line(140, 15, 169, 60, 2, 2, flat(tiles[0]))
	c.window(26, 76, 18, 22)
	c.window(88, 76, 18, 22)
	c.window(131, 74, 16, 20)
	c.rect(55, 78, 22, 50, tiles.round(66, 22))
	return c
}

func tower(wall, neon uint32) *canvas {
	c, walls := newCanvas(112, 288), shades(wall)
	c.rect(50, 0, 2, 30, flat(steel[1]))
	c.rect(26, 24, 52, 18, flat(walls[1]))
	c.rect(0, 40, 84, 248, flat(walls[2]))
	c.rect(84, 40, 28, 248, flat(walls[0]))
	c.rect(5, 52, 104, 200, paint(func(x, y float64) pack.Color {
		return ramp{0x161a3a, 0x1f2550, 0x4a5a9c, 0xffc861, 0xfff0b8}.at(hash((x-5)/10+float64(neon%97), (y-52)/12), 0, 0)
	}).where(func(x, y float64) bool { return math.Mod(x-5, 10) < 6 && math.Mod(y-52, 12) < 7 && (x < 82 || x > 85) }))
	for _, y := range []float64{40, 256} {
		c.rect(0, y, 112, 5, flat(neon))
		c.rect(0, y+2, 112, 1, flat(0xffffff))
	}
	c.rect(8, 266, 68, 22, flat(0xffe2a0).where(func(x, _ float64) bool { return math.Mod(x-8, 17) < 14 }))
	return c
}

func lighthouse() *canvas {
	c := newCanvas(80, 240)
	c.polygon(either(31, paintRed.round(40, 28), plaster.round(40, 28)), 10, 240, 23, 58, 57, 58, 70, 240)
	c.rect(28, 26, 24, 28, ramp{0xe89a2a, 0xffe070, 0xffffff}.round(40, 12))
	c.polygon(paintRed.round(40, 18), 21, 27, 40, 4, 59, 27)
	c.rect(15, 54, 50, 6, steel[:2].round(40, 25))
	c.rect(15, 43, 50, 11, flat(steel[0]).where(func(x, y float64) bool { return y < 45 || int(x)%6 == 3 }))
	for _, y := range []float64{100, 162, 222} {
		c.rect(36, y, 8, 18, flat(0x1c2546))
	}
	return c
}

func windmill() *canvas {
	c := newCanvas(192, 232)
	c.polygon(plaster.round(96, 34), 60, 232, 76, 92, 116, 92, 132, 232)
	c.oval(96, 92, 25, 22, paintRed.round(96, 25))
	c.rect(88, 204, 16, 28, flat(bark[0]))
	c.window(91, 150, 10, 14)
	c.all(func(x, y float64) pack.Color {
		for arm := range 4 {
			p := pack.V(x-96, y-90).Rotate(32 + 90*float64(arm))
			switch {
			case p.X < 0 || p.X > 92 || p.Y < -2 || p.Y > 20:
			case p.Y < 2 || p.X > 22 && (math.Mod(p.X, 10) < 2 || p.Y > 18):
				return pack.RGB(bark[1])
			case p.X > 22:
				return pack.RGB(0xfff6e0)
			}
		}
		return pack.Color{}
	})
	return c
}

func column() *canvas {
	c := newCanvas(56, 208)
	c.rect(12, 20, 32, 176, func(x, y float64) pack.Color {
		return plaster.at(0.95-math.Abs((x-28)/16+0.4)*0.55+0.15*math.Sin(x*1.3)-0.4*max(math.Mod(y, 44)-42.4, 0)-0.2*noise(x/5, y/9), x, y)
	})
	for _, slab := range [][3]float64{{0, 9, 27}, {9, 6, 22}, {15, 5, 18}, {190, 7, 20}, {197, 11, 27}} {
		c.rect(28-slab[2], slab[0], 2*slab[2], slab[1], plaster.round(28, slab[2]*1.4))
		c.rect(28-slab[2], slab[0]+slab[1]-1, 2*slab[2], 1, flat(plaster[0]))
	}
	return c
}

// lamp has its pole in the middle, and reaches to the right.
func lamp() *canvas {
	c := newCanvas(112, 208)
	c.rect(54, 22, 5, 186, steel.round(56, 3))
	c.rect(52, 180, 9, 28, steel.round(56, 5))
	c.line(56, 23, 68, 11, 2, 2, flat(steel[2]))
	c.line(68, 11, 96, 8, 2, 2, flat(steel[2]))
	c.oval(97, 13, 11, 5, flat(0xfff3b0))
	c.oval(97, 9, 13, 4, flat(steel[1]))
	return c
}

func boat() *canvas {
	c := newCanvas(96, 120)
	c.polygon(either(15, paintRed[2:].round(40, 30), plaster[2:].round(40, 30)), 48, 2, 48, 98, 6, 98, 22, 50)
	c.polygon(plaster[1:].round(66, 24), 52, 12, 76, 54, 88, 98, 52, 94)
	c.rect(49, 0, 2, 104, flat(bark[0]))
	c.polygon(either(5, flat(0x1a3f94), flat(0xffffff)), 4, 103, 94, 101, 80, 117, 14, 117)
	c.rect(0, 116, 96, 4, flat(0xffffff).where(func(x, y float64) bool { return noise(x/5, y) > 0.4 }))
	return c
}

func parasol() *canvas {
	c := newCanvas(88, 84)
	c.polygon(flat(0x2a7de0), 40, 76, 76, 76, 86, 84, 44, 84)
	c.line(44, 20, 41, 83, 1.2, 1.2, flat(steel[3]))
	c.oval(44, 32, 42, 28, paint(func(x, y float64) pack.Color {
		if odd((x-44)/math.Sqrt(max(y-3, 1))+40, 2.6) {
			return paintRed[1:].round(44, 50)(x, y)
		}
		return plaster[1:].round(44, 50)(x, y)
	}).where(func(x, y float64) bool { return y < 30+3*math.Abs(math.Sin((x-44)/4.4)) }))
	return c
}
