package scaler

import (
	"cmp"

	pack "github.com/jengine-go/jengine/package"
)

// colorIndex is a colour's place in a palette. The alt colour, which every other stripe takes, is at the next index.
type colorIndex int

const (
	colorSkyTop colorIndex = iota
	colorSkyMid
	colorSkyLow
	colorHaze
	colorLight
	colorGrass
	colorGrassAlt
	colorRoad
	colorRoadAlt
	colorRumble
	colorRumbleAlt
	colorVerge
	colorVergeAlt
	colorWater
	colorWaterAlt
	colorWall
	colorWallAlt
	colorRoof
	colorRoofAlt
	colorLane
	colorLamp
	colorRock
	colorCount
)

// palette is a stage's look, with every default filled in.
type palette struct {
	colors       [colorCount]pack.Color
	hazeAmount   float64
	inverseShore float64 // 1/Shore, or 0 for no sea: blending this moves the shore off to the horizon, not across the road
	linear       bool    // colours are mixed in linear light
}

// shade multiplies a colour's brightness, and keeps its opacity.
func shade(c pack.Color, brightness float32) pack.Color {
	return pack.Color{R: min(c.R*brightness, 1), G: min(c.G*brightness, 1), B: min(c.B*brightness, 1), A: c.A}
}

func paletteOf(s *Stage) palette {
	p := palette{hazeAmount: s.HazeAmount, linear: s.SRGB}
	if s.Shore != 0 {
		p.inverseShore = 1 / s.Shore
	}
	colors := &p.colors
	colors[colorSkyTop] = cmp.Or(s.SkyTop, s.Sky, s.SkyMid, s.SkyLow)
	colors[colorSkyLow] = cmp.Or(s.SkyLow, s.Sky, s.SkyMid, s.SkyTop)
	colors[colorSkyMid] = cmp.Or(s.SkyMid, p.mix(colors[colorSkyTop], colors[colorSkyLow], 0.5))
	colors[colorHaze] = cmp.Or(s.Haze, colors[colorSkyLow], pack.RGB(0xc8dcec))
	colors[colorLight] = cmp.Or(s.Light, pack.RGB(0xffffff))
	setWithAlt := func(at colorIndex, color, alt pack.Color, altBrightness float32) {
		colors[at] = color
		colors[at+1] = cmp.Or(alt, shade(color, altBrightness))
	}
	setWithAlt(colorGrass, cmp.Or(s.Grass, pack.RGB(0x3fa34d)), s.GrassAlt, 0.92)
	setWithAlt(colorRoad, cmp.Or(s.Road, pack.RGB(0x72737b)), s.RoadAlt, 0.95)
	setWithAlt(colorRumble, cmp.Or(s.Rumble, pack.RGB(0xf4f4f4)), s.RumbleAlt, 0.6)
	setWithAlt(colorWater, cmp.Or(s.Water, pack.RGB(0x1f8fd6)), pack.Color{}, 0.9)
	setWithAlt(colorWall, cmp.Or(s.TunnelWall, pack.RGB(0x6b6258)), pack.Color{}, 0.8)
	setWithAlt(colorRoof, cmp.Or(s.TunnelRoof, pack.RGB(0x35312f)), pack.Color{}, 0.8)
	if s.Verge.A == 0 { // with no verge, the grass comes up to the road
		setWithAlt(colorVerge, colors[colorGrass], colors[colorGrassAlt], 1)
	} else {
		setWithAlt(colorVerge, s.Verge, pack.Color{}, 0.94)
	}
	colors[colorLane] = cmp.Or(s.Lane, pack.RGB(0xf4f4f4))
	colors[colorLamp] = cmp.Or(s.TunnelLamp, pack.RGB(0xffd98a))
	colors[colorRock] = cmp.Or(s.TunnelRock, pack.RGB(0x8a7460))
	return p
}

// blendFrom returns the palette that is a share t of the way from last to p.
func (p *palette) blendFrom(last *palette, t float64) palette {
	out := palette{
		hazeAmount:   lerp(last.hazeAmount, p.hazeAmount, t),
		inverseShore: lerp(last.inverseShore, p.inverseShore, t),
		linear:       p.linear,
	}
	for i := range out.colors {
		out.colors[i] = p.mix(last.colors[i], p.colors[i], t)
	}
	return out
}

// mix returns the colour that is a share t of the way from a to b, in linear light if the stage asks for that.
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
