package main

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// backdropWidth is in pixels. A backdrop is a strip along the horizon whose two ends match, so that it can repeat.
const backdropWidth = 960

// pale is the ramp of far land. The backdrops but for the skyline have little colour, so that the games can tint them.
var pale = ramp{0x7c84a4, 0x959cb8, 0xb2b7cc, 0xd2d4e0}

// loopingNoise goes from 0 to 1. It has a whole number of features across a backdrop, so that the ends match.
func loopingNoise(x, features, seed float64) float64 {
	at := math.Mod(x+backdropWidth, backdropWidth) / backdropWidth * features
	return lerp(hash(at, seed), hash(math.Mod(at+1, features), seed), at-math.Floor(at))
}

// loopingSine goes from 0 to 1, a whole number of times across a backdrop.
func loopingSine(x, features, phase float64) float64 {
	return 0.5 + 0.5*math.Sin(x/backdropWidth*2*math.Pi*features+phase)
}

// peaks paints a range of snowy mountains that fade into haze at the foot.
func peaks() *canvas {
	c := newCanvas(backdropWidth, 104)
	for i := range 26 {
		peakX := c.random(0, backdropWidth)
		height := c.random(55, 100) * (1 - float64(i)/42) // the later ones are in front, and lower
		c.fill(func(x, y float64) pack.Color {
			dx := math.Remainder(x-peakX, backdropWidth)
			belowPeak := y - c.height + height
			slope := math.Abs(dx)*0.72 + 9*noise(dx/11, peakX) + 3*noise(dx/3, peakX) - 4
			if belowPeak < slope {
				return pack.Color{}
			}
			light := 0.22 + 0.7*facets(dx+peakX, y/1.6, 9)
			ridge := 16*(noise(y/8, peakX)-0.5) + belowPeak*0.15 // all that is left of it faces the sun
			if dx < ridge {
				light += 0.42
			}
			snowLine := 34 + 24*noise(dx/4, y/12+peakX)
			if y < snowLine {
				return ramp{0xc4cce8, 0xf0f2fc, 0xffffff}.at(light+0.1, x, y)
			}
			haze := math.Floor(max(y-70, 0)/6) * 0.14
			return pale.at(light, x, y).Lerp(pack.RGB(0xd2d4e0), haze)
		})
	}
	return c
}

// hills paints three rows of rolling hills. The nearer rows are lower and darker.
func hills() *canvas {
	c := newCanvas(backdropWidth, 48)
	grass := ramp{0x8890a0, 0xa0a8b4, 0xbcc2c8, 0xdce0dc, 0xffffff}
	for row := 0.0; row < 3; row++ {
		c.fill(func(x, y float64) pack.Color {
			height := 6 + 24*loopingSine(x, 3+row, 2*row)*loopingSine(x, 2, row+1) + 10*loopingSine(x, 7+2*row, row)
			treetops := 3 * loopingNoise(x, 320, row) * math.Round(loopingNoise(x, 14, row))
			top := c.height - height*(1.1-0.27*row) - treetops
			if y < top {
				return pack.Color{}
			}
			return grass.at(0.95-0.22*row-(y-top)/45+0.2*(noise(x/6, y/2)-0.5), x, y)
		})
	}
	return c
}

// islands paints rocky land with gaps, where the height falls below zero, for the sea.
func islands() *canvas {
	c := newCanvas(backdropWidth, 56)
	height := func(x float64) float64 {
		return 58*loopingSine(x, 4, 0)*(0.35+0.65*loopingSine(x, 3, 1)) + 14*loopingNoise(x, 37, 2) + 3*loopingNoise(x, 160, 1) - 24
	}
	return c.fill(func(x, y float64) pack.Color {
		if c.height-y >= height(x) {
			return pack.Color{}
		}
		slope := height(x+y/3-8) - height(x+y/3-14)
		return pale.at(0.45+0.07*slope+facets(x, y, 8), x, y)
	})
}

// mesas paints desert land that rises in cliffs to flat tops.
func mesas() *canvas {
	c := newCanvas(backdropWidth, 72)
	height := func(x float64) float64 {
		ground := 0.5*loopingNoise(x, 17, 8) + 0.45*loopingSine(x, 7, 0) + 0.06*loopingNoise(x, 120, 2)
		cliff := clamp((ground-0.58)*22, 0, 1)
		return 6 + 26*ground + 30*cliff*(1.7-1.1*ground)
	}
	return c.fill(func(x, y float64) pack.Color {
		if c.height-y >= height(x) {
			return pack.Color{}
		}
		slope := height(x+9) - height(x-9)
		strata := noise(x/90, y/2.5) - 0.5
		return pale.at(0.55+0.018*slope+0.35*strata+0.6*facets(x, y/4, 6), x, y)
	})
}

// skyline paints a city at night, as two rows of towers. The nearer row is lower.
func skyline() *canvas {
	c := newCanvas(backdropWidth, 96)
	isLitWindow := func(x, y float64) bool { return int(x)%3 == 0 && int(y)%4 < 2 && hash(x/3, y/4) > 0.55 }
	rows := []struct{ wall, window uint32 }{{wall: 0x3a3474, window: 0x8a86d0}, {wall: 0x1c1a48, window: 0xffd87a}}
	for i, row := range rows {
		for x := 0.0; x < backdropWidth-12; {
			width := math.Round(c.random(12, 30))
			height := math.Round(c.random(14, 86-26*float64(i)) * (0.45 + 0.55*loopingSine(x, 2, 0)))
			top := c.height - height
			c.rect(x, top, width, height, flat(row.wall))
			c.rect(x+width/2, top-c.random(-6, 9), 1, 10, flat(row.wall)) // an aerial
			c.rect(x+2, top+3, width-4, height, flat(row.window).where(isLitWindow))
			x += width + math.Round(c.random(0, 5))
		}
	}
	return c
}

// clouds paints six clouds. Each is a heap of puffs, highest in the middle and cut off nearly flat at its base.
func clouds() *canvas {
	const puffs = 46
	c := newCanvas(backdropWidth, 120)
	vapour := ramp{0xb9b4dc, 0xd8d4ee, 0xf2f0fa, 0xffffff}
	for _, cloud := range []struct{ x, base, halfWidth float64 }{
		{110, 62, 90}, {330, 108, 60}, {470, 44, 55}, {680, 88, 115}, {880, 112, 45}, {865, 30, 36},
	} {
		aboveBase := func(x, y float64) bool { return y < cloud.base+3*noise(x/24, cloud.base) }
		for i := range puffs {
			across := c.random(-1, 1)
			height := (1 - math.Abs(across)) * cloud.halfWidth * 0.42
			puffX := cloud.x + across*cloud.halfWidth
			puffY := cloud.base - height*(1-float64(i)/puffs)*c.random(0.5, 1)
			radius := 3 + height*c.random(0.25, 0.5)
			puff := shader(func(x, y float64) pack.Color {
				return vapour.at(0.28+(cloud.base-y)/(cloud.halfWidth*0.6)-0.28*(y-puffY)/radius-0.08*(x-puffX)/radius, x, y)
			})
			c.oval(puffX, puffY, radius*1.6, radius, puff.where(aboveBase))
		}
	}
	return c
}

// stars paints stars that grow fainter toward the horizon.
func stars() *canvas {
	c := newCanvas(backdropWidth, 150)
	for range 260 {
		y := c.random(0, c.height)
		size := math.Floor(c.random(1, 2.12)) // about one in ten is 2 pixels
		x := c.random(0, c.width)
		c.rect(x, y, size, size, func(_, _ float64) pack.Color { return pack.RGB(0xffffff).Fade(1 - y/170) })
	}
	return c
}

// sun paints a disc in a halo that fades out.
func sun() *canvas {
	return newCanvas(160, 160).fill(func(x, y float64) pack.Color {
		fromCentre := math.Hypot(x-80, y-80)
		if fromCentre < 40 {
			return ramp{0xffffff, 0xfff0c8, 0xffc890}.gradient((y - 40) / 80)
		}
		return pack.RGB(0xffe8c0).Fade(0.4 * math.Pow(max(1-(fromCentre-40)/40, 0), 2))
	})
}
