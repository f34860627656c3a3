package main

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// The ramps of building materials.
var (
	steel    = ramp{0x343a52, 0x6a7390, 0xaab3c8, 0xeef2fa}
	plaster  = ramp{0x77708c, 0xaea6b0, 0xe2d9cc, 0xfffaec}
	redPaint = shades(0xe0303a)
)

// window paints a pane of glass in a white frame, with a bar down its middle.
func (c *canvas) window(x, y, w, h float64) {
	c.rect(x-2, y-2, w+4, h+4, flat(0xffffff))
	c.rect(x, y, w, h, func(px, py float64) pack.Color { return ramp{0x8fd4f5, 0x1c3566}.gradient((px - x + py - y) / (w + h)) })
	c.rect(x+w/2-0.5, y, 1, h, flat(0xffffff))
}

// house paints a cottage, given the colours of its walls and its roof.
func house(wall, roof uint32) *canvas {
	c := newCanvas(176, 128)
	walls, tiles := shades(wall), shades(roof)
	c.rect(16, 56, 100, 72, stripes(6, flat(walls[2]), flat(walls[3]))) // the front
	c.rect(116, 56, 46, 72, flat(walls[1]))                             // the side
	c.polygon(flat(walls[1]), 116, 57, 139, 18, 162, 57)                // the gable
	c.rect(16, 58, 100, 7, flat(walls[1]))                              // the roof's shadow
	c.rect(44, 2, 12, 20, plaster.cylinder(50, 6))                      // the chimney
	roofTiles := func(x, y float64) pack.Color { return tiles.at(0.85-math.Mod(y, 7)/16-0.2*hash((x+y/2)/6, y/7), x, y) }
	c.polygon(roofTiles, 4, 60, 30, 14, 140, 14, 114, 60)
	c.line(140, 15, 169, 60, 2, 2, flat(tiles[0]))
	c.window(26, 76, 18, 22)
	c.window(88, 76, 18, 22)
	c.window(131, 74, 16, 20)
	c.rect(55, 78, 22, 50, tiles.cylinder(66, 22)) // the door
	return c
}

// tower paints an office block at night, with two bands of neon.
func tower(wall, neon uint32) *canvas {
	c := newCanvas(112, 288)
	walls := shades(wall)
	c.rect(50, 0, 2, 30, flat(steel[1]))    // the aerial
	c.rect(26, 24, 52, 18, flat(walls[1]))  // the top floor
	c.rect(0, 40, 84, 248, flat(walls[2]))  // the front
	c.rect(84, 40, 28, 248, flat(walls[0])) // the side
	c.rect(5, 52, 104, 200, func(x, y float64) pack.Color {
		inWindow := math.Mod(x-5, 10) < 6 && math.Mod(y-52, 12) < 7
		onCorner := x >= 82 && x <= 85
		if !inWindow || onCorner {
			return pack.Color{}
		}
		// The neon's colour serves as a seed, so that each tower has other windows lit.
		light := hash((x-5)/10+float64(neon%97), (y-52)/12)
		return ramp{0x161a3a, 0x1f2550, 0x4a5a9c, 0xffc861, 0xfff0b8}.at(light, 0, 0)
	})
	for _, y := range []float64{40, 256} {
		c.rect(0, y, 112, 5, flat(neon))
		c.rect(0, y+2, 112, 1, flat(0xffffff))
	}
	c.rect(8, 266, 68, 22, flat(0xffe2a0).where(func(x, _ float64) bool { return math.Mod(x-8, 17) < 14 })) // the lobby
	return c
}

func lighthouse() *canvas {
	c := newCanvas(80, 240)
	c.polygon(stripes(31, redPaint.cylinder(40, 28), plaster.cylinder(40, 28)), 10, 240, 23, 58, 57, 58, 70, 240)
	c.rect(28, 26, 24, 28, ramp{0xe89a2a, 0xffe070, 0xffffff}.cylinder(40, 12))                              // the lamp
	c.polygon(redPaint.cylinder(40, 18), 21, 27, 40, 4, 59, 27)                                              // the roof
	c.rect(15, 54, 50, 6, steel[:2].cylinder(40, 25))                                                        // the balcony
	c.rect(15, 43, 50, 11, flat(steel[0]).where(func(x, y float64) bool { return y < 45 || int(x)%6 == 3 })) // its railing
	for _, y := range []float64{100, 162, 222} {
		c.rect(36, y, 8, 18, flat(0x1c2546)) // two windows and the door
	}
	return c
}

func windmill() *canvas {
	c := newCanvas(192, 232)
	c.polygon(plaster.cylinder(96, 34), 60, 232, 76, 92, 116, 92, 132, 232)
	c.oval(96, 92, 25, 22, redPaint.cylinder(96, 25)) // the cap
	c.rect(88, 204, 16, 28, flat(bark[0]))            // the door
	c.window(91, 150, 10, 14)
	c.fill(func(x, y float64) pack.Color {
		for arm := range 4 {
			p := pack.V(x-96, y-90).Rotate(32 + 90*float64(arm))
			along, across := p.X, p.Y
			if along < 0 || along > 92 || across < -2 || across > 20 {
				continue
			}
			onBeam := across < 2
			onSail := along > 22
			onLattice := math.Mod(along, 10) < 2 || across > 18
			switch {
			case onBeam, onSail && onLattice:
				return pack.RGB(bark[1])
			case onSail:
				return pack.RGB(0xfff6e0)
			}
		}
		return pack.Color{}
	})
	return c
}

// column paints a fluted stone column, with slabs for its capital and its base.
func column() *canvas {
	c := newCanvas(56, 208)
	c.rect(12, 20, 32, 176, func(x, y float64) pack.Color {
		light := 0.95 - math.Abs((x-28)/16+0.4)*0.55
		fluting := 0.15 * math.Sin(x*1.3)
		joints := 0.4 * max(math.Mod(y, 44)-42.4, 0)
		stains := 0.2 * noise(x/5, y/9)
		return plaster.at(light+fluting-joints-stains, x, y)
	})
	for _, slab := range []struct{ top, height, halfWidth float64 }{{0, 9, 27}, {9, 6, 22}, {15, 5, 18}, {190, 7, 20}, {197, 11, 27}} {
		c.rect(28-slab.halfWidth, slab.top, 2*slab.halfWidth, slab.height, plaster.cylinder(28, slab.halfWidth*1.4))
		c.rect(28-slab.halfWidth, slab.top+slab.height-1, 2*slab.halfWidth, 1, flat(plaster[0]))
	}
	return c
}

// lamp paints a street lamp. Its pole is in the middle of the frame, and its arm reaches to the right.
func lamp() *canvas {
	c := newCanvas(112, 208)
	c.rect(54, 22, 5, 186, steel.cylinder(56, 3))
	c.rect(52, 180, 9, 28, steel.cylinder(56, 5))
	c.line(56, 23, 68, 11, 2, 2, flat(steel[2]))
	c.line(68, 11, 96, 8, 2, 2, flat(steel[2]))
	c.oval(97, 13, 11, 5, flat(0xfff3b0))
	c.oval(97, 9, 13, 4, flat(steel[1]))
	return c
}

func boat() *canvas {
	c := newCanvas(96, 120)
	c.polygon(stripes(15, redPaint[2:].cylinder(40, 30), plaster[2:].cylinder(40, 30)), 48, 2, 48, 98, 6, 98, 22, 50) // the mainsail
	c.polygon(plaster[1:].cylinder(66, 24), 52, 12, 76, 54, 88, 98, 52, 94)                                           // the jib
	c.rect(49, 0, 2, 104, flat(bark[0]))                                                                              // the mast
	c.polygon(stripes(5, flat(0x1a3f94), flat(0xffffff)), 4, 103, 94, 101, 80, 117, 14, 117)                          // the hull
	c.rect(0, 116, 96, 4, flat(0xffffff).where(func(x, y float64) bool { return noise(x/5, y) > 0.4 }))               // foam
	return c
}

// parasol paints a striped beach umbrella and a towel.
func parasol() *canvas {
	c := newCanvas(88, 84)
	c.polygon(flat(0x2a7de0), 40, 76, 76, 76, 86, 84, 44, 84) // the towel
	c.line(44, 20, 41, 83, 1.2, 1.2, flat(steel[3]))          // the pole
	red, white := redPaint[1:].cylinder(44, 50), plaster[1:].cylinder(44, 50)
	c.oval(44, 32, 42, 28, func(x, y float64) pack.Color {
		hem := 30 + 3*math.Abs(math.Sin((x-44)/4.4))
		switch {
		case y >= hem:
			return pack.Color{}
		case inOddBand((x-44)/math.Sqrt(max(y-3, 1))+40, 2.6): // the stripes fan out from the top
			return red(x, y)
		}
		return white(x, y)
	})
	return c
}
