package main

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// The ramps of natural materials.
var (
	leafGreen = ramp{0x0c3524, 0x15602e, 0x2b9138, 0x62bf42, 0xb4e563}
	bark      = ramp{0x38200f, 0x64401f, 0x966732, 0xc79a58}
	stoneGrey = ramp{0x35334a, 0x5c5a70, 0x8b8794, 0xb9b2b0, 0xe4dccb}
	stoneRed  = ramp{0x4d1f1f, 0x86351f, 0xbb5a2b, 0xe08844, 0xf7bd76}
)

// palm paints a palm tree that leans to the right.
func palm() *canvas {
	c := newCanvas(160, 256)
	for y := 255.0; y > 58; y-- { // the trunk, with a ring every 7 pixels
		up := (256 - y) / 198 // from 0 at the foot to 1 at the top
		x := 68 + 20*up*up
		radius := 6.2 - 2.6*up + 4*math.Pow(1-up, 12) + math.Mod(y, 7)*-0.18
		c.rect(x-radius, y, 2*radius, 1, func(px, py float64) pack.Color {
			return bark.at(1.02-math.Abs((px-x)/radius+0.4)*0.55-math.Mod(y, 7)*0.06, px, py)
		})
	}
	for i, degrees := range []float64{205, -25, 160, 20, 100, 68, 128, 185, -5, 42, 145, 235, -55} {
		light := 0.12 + 0.045*float64(i) // the later fronds are in front, and brighter
		length := c.random(66, 76)
		if hangsDown := degrees > 200 || degrees < -20; hangsDown {
			length *= 0.68
		}
		c.frond(degrees, length, light)
	}
	for _, x := range []float64{82, 92, 87} { // coconuts
		c.oval(x, 68-math.Abs(x-87)*0.6, 4, 4.5, bark[:3].cylinder(x, 4))
	}
	return c
}

// frond paints a drooping stem from the top of the palm, with leaves on both sides. Its angle is anticlockwise from the right.
func (c *canvas) frond(degrees, length, light float64) {
	const step = 0.042 // the share of the stem from one pair of leaves to the next
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	stemAt := func(t float64) pack.Vec { return pack.V(87+cos*length*t*0.92, 58-sin*length*t*1.08+36*t*t) }
	for t := 0.08; t < 1; t += step {
		from, to := stemAt(t), stemAt(t+step)
		along := stemAt(t + 0.01).Sub(from).Unit()
		leafLength := 4 + 14*math.Sin(math.Pi*math.Pow(t, 0.7))
		for _, side := range []float64{-52, 52} {
			direction := along.Rotate(side).Add(pack.V(0, 0.55)).Unit()
			tip := from.Add(direction.Scale(leafLength))
			leafLight := light + 0.3 - 0.32*direction.Y + c.random(-0.08, 0.08)
			c.line(from.X, from.Y, tip.X, tip.Y, 1.5, 0.5, func(x, y float64) pack.Color { return leafGreen.at(leafLight, x, y) })
		}
		c.line(from.X, from.Y, to.X, to.Y, 0.9, 0.9, func(x, y float64) pack.Color { return leafGreen.at(light+0.42, x, y) })
	}
}

// clump paints a ragged ball of leaves, lit from the top left.
func (c *canvas) clump(cx, cy, radius, light float64, leaves ramp) {
	c.rect(cx-radius-3, cy-radius-3, 2*radius+6, 2*radius+6, func(x, y float64) pack.Color {
		dx, dy := (x-cx)/radius, (y-cy)/radius
		rough := noise(x/2.3, y/1.8) - 0.5
		if math.Hypot(dx, dy)+0.55*rough > 1 {
			return pack.Color{}
		}
		return leaves.at(light-0.14*dx-0.3*dy+0.35*rough, x, y)
	})
}

// foliage fills an oval with clumps, in a spiral from its edge to its middle. The lower ones are darker.
func (c *canvas) foliage(cx, cy, rx, ry, clumpRadius float64, count int, leaves ramp) {
	const goldenAngle = 137.5 // degrees; it spreads the points of a spiral evenly
	for i := range count {
		inward := float64(i) / float64(count)
		p := pack.V(math.Sqrt(1-inward*0.95), 0).Rotate(goldenAngle * float64(i))
		light := 0.34 + 0.25*inward - 0.2*p.Y - 0.12*p.X
		c.clump(cx+p.X*rx, cy+p.Y*ry, clumpRadius*c.random(0.75, 1.15), light, leaves)
	}
}

// tree paints a broad tree with leaves of any colour.
func tree(leaves ramp) *canvas {
	c := newCanvas(176, 192)
	c.line(88, 196, 86, 125, 10, 6, bark[:3].cylinder(87, 9)) // the trunk
	for _, x := range []float64{45, 80, 130} {
		c.line(86, 145, x, 95, 5, 2, flat(bark[0])) // a branch
	}
	c.foliage(88, 74, 66, 52, 17, 70, leaves)
	return c
}

// cypress paints a tall, thin tree as a column of clumps.
func cypress() *canvas {
	c := newCanvas(56, 200)
	c.rect(25, 180, 6, 20, flat(bark[0]))
	for y := 178.0; y > 8; y -= 2 {
		radius := 17 * math.Sin(math.Pow(y/200, 1.25)*math.Pi*0.9)
		dx := c.random(-1, 1)
		c.clump(28+dx*radius, y, 4+radius*0.3, 0.4-0.25*dx, leafGreen[:4])
	}
	return c
}

// pine paints nine tiers of branches from the bottom up, so that each hangs over the one below.
func pine(snowy bool) *canvas {
	c := newCanvas(128, 224)
	needles := ramp{0x08241f, 0x0e4030, 0x1a6340, 0x3a8c4f}
	snow := ramp{0x8aa5d6, 0xc6d8f5, 0xffffff}
	c.rect(58, 180, 12, 44, bark[:3].cylinder(64, 6))
	for tier := 8.0; tier >= 0; tier-- {
		top := tier * 19
		halfWidth, height := 13+tier*6, 28+tier*2.4
		c.fill(func(x, y float64) pack.Color {
			across, down := (x-64)/halfWidth, (y-top)/height
			ragged := noise(x/2.5, tier*9) - 0.5
			bottom := 0.95 + 0.3*ragged - 0.08*across*across
			if down < 0 || down > bottom {
				return pack.Color{}
			}
			side := math.Pow(down, 1.25) + 0.15*(noise(x/2, y/2)-0.5)
			if math.Abs(across) > min(side, 1) {
				return pack.Color{}
			}
			if snowy && down < 0.74+0.35*ragged {
				return snow.at(0.4+0.35*down-0.5*across, x, y)
			}
			return needles.at(0.75*down-0.35*across+0.4*(noise(x/1.5, y/4)-0.6), x, y)
		})
	}
	return c
}

// noBlooms is the bloom colour of a bush with no flowers.
const noBlooms = 0

// bush paints a low bush, dotted with flowers of a colour.
func bush(leaves ramp, bloom uint32) *canvas {
	c := newCanvas(112, 52)
	c.foliage(56, 40, 42, 24, 11, 40, leaves)
	if bloom == noBlooms {
		return c
	}
	for range 110 {
		x, y := c.random(4, 108), c.random(4, 46)
		if c.isPainted(x, y) {
			c.oval(x, y, 2.6, 2.1, shades(bloom)[1:].cylinder(x, 3))
		}
	}
	return c
}

// cactus paints a ribbed trunk with two arms.
func cactus() *canvas {
	c := newCanvas(80, 160)
	skin := ramp{0x143d2b, 0x276b3a, 0x4c9a48, 0x92c862}
	limb := func(x, top, foot, radius float64) {
		c.line(x, top, x, foot, radius, radius, func(px, py float64) pack.Color {
			return skin.at(0.85-math.Abs((px-x)/radius+0.4)*0.5+0.14*math.Sin((px-x)*1.9), px, py)
		})
	}
	c.line(14, 92, 40, 98, 6, 6, flat(skin[1]))
	c.line(66, 72, 40, 78, 6, 6, flat(skin[0]))
	limb(13, 48, 90, 7)
	limb(67, 30, 70, 7)
	limb(40, 12, 160, 10)
	return c
}

func rock(stone ramp) *canvas {
	c := newCanvas(112, 80)
	c.polygon(func(x, y float64) pack.Color { return stone.at(1-x/280-y/170+facets(x, y, 20), x, y) },
		2, 80, 7, 52, 20, 40, 27, 16, 46, 3, 68, 8, 83, 27, 88, 44, 103, 53, 110, 80)
	return c
}

// butte paints a tower of rock that spreads out at its foot.
func butte(stone ramp) *canvas {
	return newCanvas(192, 208).fill(func(x, y float64) pack.Color {
		halfWidth := 44 + 12*noise(y/14, math.Copysign(5, x-96)) + 38*math.Pow(max(y-120, 0)/88, 1.4)
		top := 4 + 14*hash(x/23, 3)
		if math.Abs(x-96) > halfWidth || y < top {
			return pack.Color{}
		}
		return stone.at(0.52-0.3*(x-96)/halfWidth+facets(x, y/3.5, 13)+0.24*(noise(x/60, y/4)-0.5), x, y)
	})
}

// smoke paints a puff for the tyres.
func smoke() *canvas {
	c := newCanvas(40, 40)
	c.foliage(20, 20, 9, 8, 8, 9, ramp{0xb4b4c4, 0xdcdce4, 0xffffff, 0xffffff})
	return c
}

// shadow paints the black oval under a vehicle.
func shadow() *canvas {
	c := newCanvas(96, 20)
	c.oval(48, 10, 48, 10, flat(0))
	return c
}
