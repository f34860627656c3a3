package main

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// A backdrop's ends meet. All but the skyline are pale, for the games to tint.
const backdropWidth = 960

var pale = ramp{0x7c84a4, 0x959cb8, 0xb2b7cc, 0xd2d4e0}

// wave is noise, from 0 to 1, that has a whole number of features across a backdrop.
func wave(x, features, seed float64) float64 {
	at := math.Mod(x+backdropWidth, backdropWidth) / backdropWidth * features
	return lerp(hash(at, seed), hash(math.Mod(at+1, features), seed), at-math.Floor(at))
}

func swell(x, features, phase float64) float64 {
	return 0.5 + 0.5*math.Sin(x/backdropWidth*2*math.Pi*features+phase)
}

func peaks() *canvas {
	c := newCanvas(backdropWidth, 104)
	for i := range 26 {
		at, height := c.between(0, backdropWidth), c.between(55, 100)*(1-float64(i)/42)
		c.all(func(x, y float64) pack.Color {
			dx, below := math.Remainder(x-at, backdropWidth), y-c.h+height
			if below < math.Abs(dx)*0.72+9*noise(dx/11, at)+3*noise(dx/3, at)-4 {
				return pack.Color{}
			}
			light := 0.22 + 0.7*facets(dx+at, y/1.6, 9)
			if dx < 16*(noise(y/8, at)-0.5)+below*0.15 {
				light += 0.42
			}
			if y < 34+24*noise(dx/4, y/12+at) {
				return ramp{0xc4cce8, 0xf0f2fc, 0xffffff}.at(light+0.1, x, y)
			}
			return pale.at(light, x, y).Lerp(pack.RGB(0xd2d4e0), math.Floor(max(y-70, 0)/6)*0.14)
		})
	}
	return c
}

func hills() *canvas {
	c := newCanvas(backdropWidth, 48)
	for layer := range 3 {
		k := float64(layer)
		c.all(func(x, y float64) pack.Color {
			top := c.h - (6+24*swell(x, 3+k, 2*k)*swell(x, 2, k+1)+10*swell(x, 7+2*k, k))*(1.1-0.27*k) - 3*wave(x, 320, k)*math.Round(wave(x, 14, k))
			if y < top {
				return pack.Color{}
			}
			return ramp{0x8890a0, 0xa0a8b4, 0xbcc2c8, 0xdce0dc, 0xffffff}.at(0.95-0.22*k-(y-top)/45+0.2*(noise(x/6, y/2)-0.5), x, y)
		})
	}
	return c
}

func islands() *canvas {
	height := func(x float64) float64 {
		return 58*swell(x, 4, 0)*(0.35+0.65*swell(x, 3, 1)) + 14*wave(x, 37, 2) + 3*wave(x, 160, 1) - 24
	}
	return newCanvas(backdropWidth, 56).all(paint(func(x, y float64) pack.Color {
		return pale.at(0.45+0.07*(height(x+y/3-8)-height(x+y/3-14))+facets(x, y, 8), x, y)
	}).where(func(x, y float64) bool { return 56-y < height(x) }))
}

func mesas() *canvas {
	height := func(x float64) float64 {
		v := 0.5*wave(x, 17, 8) + 0.45*swell(x, 7, 0) + 0.06*wave(x, 120, 2)
		return 6 + 26*v + 30*clamp((v-0.58)*22, 0, 1)*(1.7-1.1*v)
	}
	return newCanvas(backdropWidth, 72).all(paint(func(x, y float64) pack.Color {
		return pale.at(0.55+0.018*(height(x+9)-height(x-9))+0.35*(noise(x/90, y/2.5)-0.5)+0.6*facets(x, y/4, 6), x, y)
	}).where(func(x, y float64) bool { return 72-y < height(x) }))
}

func skyline() *canvas {
	c := newCanvas(backdropWidth, 96)
	for layer, wall := range []uint32{0x3a3474, 0x1c1a48} {
		for x := 0.0; x < backdropWidth-12; {
			w, h := math.Round(c.between(12, 30)), math.Round(c.between(14, 86-26*float64(layer))*(0.45+0.55*swell(x, 2, 0)))
			c.rect(x, c.h-h, w, h, flat(wall))
			c.rect(x+w/2, c.h-h-c.between(-6, 9), 1, 10, flat(wall))
			c.rect(x+2, c.h-h+3, w-4, h, flat([]uint32{0x8a86d0, 0xffd87a}[layer]).where(func(x, y float64) bool {
				return int(x)%3 == 0 && int(y)%4 < 2 && hash(x/3, y/4) > 0.55
			}))
			x += w + math.Round(c.between(0, 5))
		}
	}
	return c
}

func clouds() *canvas {
	c, vapour := newCanvas(backdropWidth, 120), ramp{0xb9b4dc, 0xd8d4ee, 0xf2f0fa, 0xffffff}
	for _, bank := range [][3]float64{{110, 62, 90}, {330, 108, 60}, {470, 44, 55}, {680, 88, 115}, {880, 112, 45}, {865, 30, 36}} {
		cx, foot, half := bank[0], bank[1], bank[2]
		for i := range 46 {
			dx := c.between(-1, 1)
			room := (1 - math.Abs(dx)) * half * 0.42
			px, py, radius := cx+dx*half, foot-room*(1-float64(i)/46)*c.between(0.5, 1), 3+room*c.between(0.25, 0.5)
			c.oval(px, py, radius*1.6, radius, paint(func(x, y float64) pack.Color {
				return vapour.at(0.28+(foot-y)/(half*0.6)-0.28*(y-py)/radius-0.08*(x-px)/radius, x, y)
			}).where(func(x, y float64) bool { return y < foot+3*noise(x/24, foot) }))
		}
	}
	return c
}

func stars() *canvas {
	c := newCanvas(backdropWidth, 150)
	for range 260 {
		y, size := c.between(0, c.h), math.Floor(c.between(1, 2.12))
		c.rect(c.between(0, c.w), y, size, size, func(_, _ float64) pack.Color { return pack.RGB(0xffffff).Fade(1 - y/170) })
	}
	return c
}

func sun() *canvas {
	return newCanvas(160, 160).all(func(x, y float64) pack.Color {
		far := math.Hypot(x-80, y-80)
		if far < 40 {
			return ramp{0xffffff, 0xfff0c8, 0xffc890}.smooth((y - 40) / 80)
		}
		return pack.RGB(0xffe8c0).Fade(0.4 * math.Pow(max(1-(far-40)/40, 0), 2))
	})
}
