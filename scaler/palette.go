package scaler

import (
	"cmp"
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// ink is a colour's place in a palette. An alt follows its colour.
type ink int

const (
	inkSkyTop ink = iota
	inkSkyMid
	inkSkyLow
	inkHaze
	inkLight
	inkGrass
	inkGrassAlt
	inkRoad
	inkRoadAlt
	inkRumble
	inkRumbleAlt
	inkVerge
	inkVergeAlt
	inkWater
	inkWaterAlt
	inkWall
	inkWallAlt
	inkRoof
	inkRoofAlt
	inkLane
	inkLamp
	inkRock
	inkCount
)

// palette is a stage's look, with every default filled in.
type palette struct {
	colors [inkCount]pack.Color
	haze   float64
	sea    float64 // 1 over the shore's offset, so that a blend takes the water out to the horizon and back
	linear bool
}

func shade(c pack.Color, k float32) pack.Color {
	return pack.Color{R: min(c.R*k, 1), G: min(c.G*k, 1), B: min(c.B*k, 1), A: c.A}
}

func paletteOf(s *Stage) palette {
	p := palette{haze: s.HazeAmount, linear: s.SRGB}
	if s.Shore != 0 {
		p.sea = 1 / s.Shore
	}
	c := &p.colors
	c[inkSkyTop] = cmp.Or(s.SkyTop, s.Sky, s.SkyMid, s.SkyLow)
	c[inkSkyLow] = cmp.Or(s.SkyLow, s.Sky, s.SkyMid, s.SkyTop)
	c[inkSkyMid] = cmp.Or(s.SkyMid, p.mix(c[inkSkyTop], c[inkSkyLow], 0.5))
	c[inkHaze] = cmp.Or(s.Haze, c[inkSkyLow], pack.RGB(0xc8dcec))
	c[inkLight] = cmp.Or(s.Light, pack.RGB(0xffffff))
	pair := func(at ink, color, alt pack.Color, k float32) {
		c[at], c[at+1] = color, cmp.Or(alt, shade(color, k))
	}
	pair(inkGrass, cmp.Or(s.Grass, pack.RGB(0x3fa34d)), s.GrassAlt, 0.92)
	pair(inkRoad, cmp.Or(s.Road, pack.RGB(0x72737b)), s.RoadAlt, 0.95)
	pair(inkRumble, cmp.Or(s.Rumble, pack.RGB(0xf4f4f4)), s.RumbleAlt, 0.6)
	pair(inkWater, cmp.Or(s.Water, pack.RGB(0x1f8fd6)), pack.Color{}, 0.9)
	pair(inkWall, cmp.Or(s.TunnelWall, pack.RGB(0x6b6258)), pack.Color{}, 0.8)
	pair(inkRoof, cmp.Or(s.TunnelRoof, pack.RGB(0x35312f)), pack.Color{}, 0.8)
	if pair(inkVerge, s.Verge, pack.Color{}, 0.94); s.Verge.A == 0 {
		pair(inkVerge, c[inkGrass], c[inkGrassAlt], 1)
	}
	c[inkLane] = cmp.Or(s.Lane, pack.RGB(0xf4f4f4))
	c[inkLamp] = cmp.Or(s.TunnelLamp, pack.RGB(0xffd98a))
	c[inkRock] = cmp.Or(s.TunnelRock, pack.RGB(0x8a7460))
	return p
}

// from returns the palette a share t of the way from another.
func (p *palette) from(last *palette, t float64) palette {
	out := palette{haze: lerp(last.haze, p.haze, t), sea: lerp(last.sea, p.sea, t), linear: p.linear}
	for i := range out.colors {
		out.colors[i] = p.mix(last.colors[i], p.colors[i], t)
	}
	return out
}

func (p *palette) mix(a, b pack.Color, t float64) pack.Color {
	switch {
	case t <= 0:
		return a
	case t >= 1:
		return b
	case !p.linear:
		return a.Lerp(b, t)
	}
	return toSRGB.apply(toLinear.apply(a).Lerp(toLinear.apply(b), t))
}

// transfer is a curve over a colour channel, as a table: a frame mixes thousands of colours.
type transfer [2049]float32

var (
	toLinear = tabulate(func(v float64) float64 {
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	})
	toSRGB = tabulate(func(v float64) float64 {
		if v <= 0.0031308 {
			return v * 12.92
		}
		return 1.055*math.Pow(v, 1/2.4) - 0.055
	})
)

func tabulate(curve func(float64) float64) (t transfer) {
	for i := range t {
		t[i] = float32(curve(float64(i) / float64(len(t)-1)))
	}
	return t
}

func (t *transfer) apply(c pack.Color) pack.Color {
	return pack.Color{R: t.at(c.R), G: t.at(c.G), B: t.at(c.B), A: c.A}
}

func (t *transfer) at(v float32) float32 {
	v *= float32(len(t) - 1)
	i := min(max(int(v), 0), len(t)-2)
	return t[i] + (t[i+1]-t[i])*(v-float32(i))
}
