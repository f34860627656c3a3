package main

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

var (
	leafGreen = ramp{0x0c3524, 0x15602e, 0x2b9138, 0x62bf42, 0xb4e563}
	bark      = ramp{0x38200f, 0x64401f, 0x966732, 0xc79a58}
	stoneGrey = ramp{0x35334a, 0x5c5a70, 0x8b8794, 0xb9b2b0, 0xe4dccb}
	stoneRed  = ramp{0x4d1f1f, 0x86351f, 0xbb5a2b, 0xe08844, 0xf7bd76}
)

// palm leans to the right.
func palm() *canvas {
	c := newCanvas(160, 256)
	for y := 255.0; y > 58; y-- {
		up := (256 - y) / 198
		x, radius := 68+20*up*up, 6.2-2.6*up+4*math.Pow(1-up, 12)+math.Mod(y, 7)*-0.18
		c.rect(x-radius, y, 2*radius, 1, func(px, py float64) pack.Color {
			return bark.at(1.02-math.Abs((px-x)/radius+0.4)*0.55-math.Mod(y, 7)*0.06, px, py)
		})
	}
	for i, degrees := range []float64{205, -25, 160, 20, 100, 68, 128, 185, -5, 42, 145, 235, -55} {
		light, reach := 0.12+0.045*float64(i), c.between(66, 76)
		if degrees > 200 || degrees < -20 {
			reach *= 0.68
		}
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		at := func(t float64) pack.Vec { return pack.V(87+cos*reach*t*0.92, 58-sin*reach*t*1.08+36*t*t) }
		for t := 0.08; t < 1; t += 0.042 {
			p, along := at(t), at(t+0.01).Sub(at(t)).Unit()
			for _, turn := range []float64{-52, 52} {
				leaf := along.Rotate(turn).Add(pack.V(0, 0.55)).Unit()
				tip, shade := p.Add(leaf.Scale(4+14*math.Sin(math.Pi*math.Pow(t, 0.7)))), light+0.3-0.32*leaf.Y+c.between(-0.08, 0.08)
				c.line(p.X, p.Y, tip.X, tip.Y, 1.5, 0.5, func(x, y float64) pack.Color { return leafGreen.at(shade, x, y) })
			}
			c.line(p.X, p.Y, at(t+0.042).X, at(t+0.042).Y, 0.9, 0.9, func(x, y float64) pack.Color { return leafGreen.at(light+0.42, x, y) })
		}
	}
	for _, x := range []float64{82, 92, 87} {
		c.oval(x, 68-math.Abs(x-87)*0.6, 4, 4.5, bark[:3].round(x, 4))
	}
	return c
}

// crown fills an oval with clumps, the lower ones darker.
func (c *canvas) crown(cx, cy, rx, ry, size float64, count int, leaves ramp) {
	for i := range count {
		depth := float64(i) / float64(count)
		p := pack.V(math.Sqrt(1-depth*0.95), 0).Rotate(137.5 * float64(i))
		c.clump(cx+p.X*rx, cy+p.Y*ry, size*c.between(0.75, 1.15), 0.34+0.25*depth-0.2*p.Y-0.12*p.X, leaves)
	}
}

func tree(leaves ramp) *canvas {
	c := newCanvas(176, 192)
	c.line(88, 196, 86, 125, 10, 6, bark[:3].round(87, 9))
	for _, x := range []float64{45, 80, 130} {
		c.line(86, 145, x, 95, 5, 2, flat(bark[0]))
	}
	c.crown(88, 74, 66, 52, 17, 70, leaves)
	return c
}

func cypress() *canvas {
	c := newCanvas(56, 200)
	c.rect(25, 180, 6, 20, flat(bark[0]))
	for y := 178.0; y > 8; y -= 2 {
		radius := 17 * math.Sin(math.Pow(y/200, 1.25)*math.Pi*0.9)
		dx := c.between(-1, 1)
		c.clump(28+dx*radius, y, 4+radius*0.3, 0.4-0.25*dx, leafGreen[:4])
	}
	return c
}

func pine(snowy bool) *canvas {
	c, needles, snow := newCanvas(128, 224), ramp{0x08241f, 0x0e4030, 0x1a6340, 0x3a8c4f}, ramp{0x8aa5d6, 0xc6d8f5, 0xffffff}
	c.rect(58, 180, 12, 44, bark[:3].round(64, 6))
	for tier := 8.0; tier >= 0; tier-- {
		top, width, height := tier*19, 13+tier*6, 28+tier*2.4
		c.all(func(x, y float64) pack.Color {
			across, down := (x-64)/width, (y-top)/height
			ragged := noise(x/2.5, tier*9) - 0.5
			if down < 0 || math.Abs(across) > math.Pow(down, 1.25)+0.15*(noise(x/2, y/2)-0.5) || down > 0.95+0.3*ragged-0.08*across*across || math.Abs(across) > 1 {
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

// bush has blooms of a colour, unless that is 0.
func bush(leaves ramp, bloom uint32) *canvas {
	c := newCanvas(112, 52)
	c.crown(56, 40, 42, 24, 11, 40, leaves)
	for i := 0; i < 110 && bloom != 0; i++ {
		if x, y := c.between(4, 108), c.between(4, 46); c.solid(x, y) {
			c.oval(x, y, 2.6, 2.1, shades(bloom)[1:].round(x, 3))
		}
	}
	return c
}

func cactus() *canvas {
	c, skin := newCanvas(80, 160), ramp{0x143d2b, 0x276b3a, 0x4c9a48, 0x92c862}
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

// facets gives flat patches of light, as broken stone has.
func facets(x, y, size float64) float64 {
	light, nearest := 0.0, math.Inf(1)
	for i := range 9 {
		cx, cy := math.Floor(x/size)+float64(i%3-1), math.Floor(y/size)+float64(i/3-1)
		dx, dy := x/size-cx-hash(cx, cy), y/size-cy-hash(cy, cx+40)
		if d := math.Hypot(dx, dy); d < nearest {
			light, nearest = 0.3*(hash(cx+9, cy)-0.5)-0.2*(dx+dy), d
		}
	}
	return light
}

func rock(stone ramp) *canvas {
	c := newCanvas(112, 80)
	c.polygon(func(x, y float64) pack.Color { return stone.at(1-x/280-y/170+facets(x, y, 20), x, y) },
		2, 80, 7, 52, 20, 40, 27, 16, 46, 3, 68, 8, 83, 27, 88, 44, 103, 53, 110, 80)
	return c
}

func butte(stone ramp) *canvas {
	return newCanvas(192, 208).all(func(x, y float64) pack.Color {
		half := 44 + 12*noise(y/14, math.Copysign(5, x-96)) + 38*math.Pow(max(y-120, 0)/88, 1.4)
		if math.Abs(x-96) > half || y < 4+14*hash(x/23, 3) {
			return pack.Color{}
		}
		return stone.at(0.52-0.3*(x-96)/half+facets(x, y/3.5, 13)+0.24*(noise(x/60, y/4)-0.5), x, y)
	})
}

func smoke() *canvas {
	c := newCanvas(40, 40)
	c.crown(20, 20, 9, 8, 8, 9, ramp{0xb4b4c4, 0xdcdce4, 0xffffff, 0xffffff})
	return c
}

func shadow() *canvas {
	c := newCanvas(96, 20)
	c.oval(48, 10, 48, 10, flat(0))
	return c
}
