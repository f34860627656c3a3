package main

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/parallax"
	"github.com/jengine-go/jengine/package/particles"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// layerWidth is the width in pixels at which each layer of scenery repeats.
const layerWidth = 384

// spawnScenery puts the sky, the far land and the water behind a level, and specks in the air in front of it.
func (c course) spawnScenery(h *pack.Host, bounds pack.Rect) {
	hazyHills := c.hills.Lerp(c.horizon, 0.35)
	layers := []struct {
		name   string
		height int
		pixel  func(x, y int) pack.Color
		y, z   float64
		factor float64 // how far it moves as the camera does: 0 is not at all, and 1 is with the ground
		drift  float64 // pixels a second that it moves sideways by itself
	}{
		{name: "sky", height: int(h.Size().Y), pixel: c.skyPixel, z: zSky},
		{name: "clouds", height: 80, pixel: c.cloudPainter(), y: 18, z: zClouds, factor: 0.06, drift: -3},
		{name: "peaks", height: 160, pixel: c.mountainPixel, y: 70, z: zPeaks, factor: 0.12},
		{name: "hills", height: 120, pixel: hillPainter(hazyHills, 1, 5), y: 118, z: zHills, factor: 0.28},
		{name: "woods", height: 110, pixel: hillPainter(c.hills, 2, 8), y: 142, z: zWoods, factor: 0.5},
		{name: "water", height: 24, pixel: c.waterPixel, y: bounds.H - 20, z: zWater, factor: 1, drift: 9},
	}
	for _, layer := range layers {
		assets.From(h).Add(layer.name, paint(layerWidth, layer.height, layer.pixel))
		h.Spawn(
			transform.At(0, layer.y).WithZ(layer.z),
			render.Sprite{Image: pack.Asset(layer.name), Origin: render.TopLeft},
			parallax.Layer{Factor: pack.V(layer.factor, layer.factor), Drift: pack.V(layer.drift, 0), RepeatX: true},
		)
	}
	c.spawnSpecks(h, bounds)
}

// spawnSpecks fills a level's air with pollen on the wind, or at night with fireflies.
func (c course) spawnSpecks(h *pack.Host, bounds pack.Rect) {
	specks := particles.Effect{
		Life: 5, Speed: 14, Angle: 150, Spread: 50, Area: bounds.Size(), Variance: 0.5, Size: 2, Color: lighten(c.grass, 0.5),
	}
	if c.night {
		specks.Spread = 360
		specks.Speed = 8
		specks.Color = pack.RGB(0xe4ff70)
		specks.Additive = true
	}
	h.Spawn(
		transform.At(bounds.W/2, bounds.H/2).WithZ(zSparks),
		particles.Emitter{Effect: specks, Rate: bounds.W / 90, Burst: int(bounds.W / 30)},
	)
}

// skyPixel paints a gradient with the sun in it, or at night with the moon and stars.
func (c course) skyPixel(x, y int) pack.Color {
	const (
		sunX, sunY = 300, 52
		sunRadius  = 15
		haloRadius = 36
	)
	craters := []circle{{295, 47, 3}, {305, 56, 4}, {296, 59, 2}}
	sky := c.skyTop.Lerp(c.horizon, dither(float64(y)/150, 10, x, y))
	fromSun := math.Hypot(float64(x-sunX), float64(y-sunY))
	switch {
	case fromSun < sunRadius && c.night && insideAny(craters, x, y):
		return c.sun.Lerp(c.horizon, 0.2)
	case fromSun < sunRadius:
		return c.sun
	case fromSun < haloRadius:
		return sky.Lerp(c.sun, 0.3*dither((43-fromSun)/28, 4, x, y))
	case c.night && noise(x, y) > 0.996: // a star
		return sky.Lerp(c.sun, noise(y, x))
	}
	return sky
}

// cloudPainter returns the pixel function for four clouds, each a row of puffs that is cut off flat at its base.
func (c course) cloudPainter() func(x, y int) pack.Color {
	type cloud struct {
		left, base int
		puffs      []circle // measured from left and base
	}
	clouds := []cloud{{left: 20, base: 32}, {left: 125, base: 62}, {left: 205, base: 24}, {left: 305, base: 74}}
	for i := range clouds {
		for puff, radius := range []float64{6, 10, 14, 10, 6} {
			radius *= 0.75 + 0.4*noise(i, puff)
			clouds[i].puffs = append(clouds[i].puffs, circle{x: 8 + 11*float64(puff), y: -radius / 3, radius: radius})
		}
	}
	return func(x, y int) pack.Color {
		for _, cloud := range clouds {
			dx, dy := x-cloud.left, y-cloud.base
			if dy >= 0 || !insideAny(cloud.puffs, dx, dy) {
				continue
			}
			inShadow := dy > -4 || !insideAny(cloud.puffs, dx-2, dy+2) // the underside, or the left edge
			if inShadow {
				return c.cloud.Lerp(c.skyTop, 0.18)
			}
			return c.cloud
		}
		return pack.Color{}
	}
}

// mountainPixel paints four peaks that fade into haze at the foot. The two at the back have snow.
func (c course) mountainPixel(x, y int) pack.Color {
	nearestFirst := [...]struct{ x, y int }{{150, 34}, {345, 30}, {70, 8}, {250, 16}}
	for i, peak := range nearestFirst {
		// dx is measured the shorter way round the layer, so that its two ends match.
		dx := float64((x-peak.x+layerWidth*3/2)%layerWidth - layerWidth/2)
		dy := float64(y - peak.y)
		slope := 0.8*math.Abs(dx) + 2*noise(x/4, i)
		if dy < slope {
			continue
		}
		rock := c.peaks
		snowLine := 15 + 3*math.Abs(float64((x%12)-6))/2 // a zigzag
		if i > 1 && dy < snowLine {
			rock = rock.Lerp(c.sun, 0.65)
		}
		ridge := 4*math.Sin(dy/5) + dy/5 // all that is left of it is in shadow
		if dx < ridge {
			rock = rock.Lerp(c.skyTop, 0.25).Lerp(c.hills, 0.15)
		}
		return rock.Lerp(c.horizon, 0.7*dither(float64(y-30)/70, 5, x, y))
	}
	return pack.Color{}
}

// hillPainter returns the pixel function for rolling hills with pines along their tops. Each seed gives other hills.
func hillPainter(color pack.Color, seed, pineSize int) func(x, y int) pack.Color {
	const (
		slotWidth = 12 // pixels; each slot has at most one pine, in its middle
		slots     = layerWidth / slotWidth
	)
	var hilltop [layerWidth]float64 // the y of the ground in each column
	for x := range hilltop {
		angle := 2 * math.Pi * float64(x) / layerWidth
		hilltop[x] = 38 + 9*math.Sin(2*angle+float64(2*seed)) + 4*math.Sin(5*angle+float64(seed))
	}
	return func(x, y int) pack.Color {
		if depth := float64(y) - hilltop[x]; depth > 0 {
			return darken(color, 0.2*dither(depth/45, 3, x, y))
		}
		// A pine can be wider than its slot, so look at the neighbours too.
		for slot := x/slotWidth - 1; slot <= x/slotWidth+1; slot++ {
			pine := (slot + slots) % slots
			hasPine := noise(seed, pine) > 0.35
			belowTip := float64(y) - hilltop[pine*slotWidth+slotWidth/2] + float64(pineSize)*(1.8+noise(pine, seed))
			halfWidth := belowTip/4 + math.Mod(max(belowTip, 0), 5)/3 // a cone, with a tier of branches every 5 pixels
			fromTrunk := math.Abs(float64(x - slot*slotWidth - slotWidth/2))
			if hasPine && fromTrunk < halfWidth {
				return color
			}
		}
		return pack.Color{}
	}
}

// waterPixel paints waves, which darken with depth.
func (c course) waterPixel(x, y int) pack.Color {
	depth := float64(y) - 2 - 1.4*math.Sin(2*math.Pi*float64(x)/24)
	switch {
	case depth < 0:
		return pack.Color{}
	case depth < 1.5: // foam
		return lighten(c.water, 0.75)
	case noise((x+y*5)/6%(layerWidth/6), y) > 0.94: // a glint, 6 pixels long
		return lighten(c.water, 0.3)
	default:
		return darken(c.water, 0.3*dither(depth/18, 3, x, y))
	}
}

// treeImage paints a leafy tree that is lit from the top right.
func (c course) treeImage() *assets.Image {
	crown := []circle{{22, 14, 12}, {11, 24, 10}, {33, 24, 10}, {22, 27, 11}}
	leaves := darken(c.grass, 0.22)
	return paint(44, 56, func(x, y int) pack.Color {
		jitter := int(3*noise(x/2, y/2)) - 1 // makes the crown's edges ragged
		switch {
		case !insideAny(crown, x, y+jitter):
			return c.trunkPixel(x, y)
		case !insideAny(crown, x-3, y+6+2*jitter): // near the bottom left edge
			return darken(leaves, 0.28)
		case !insideAny(crown, x+3, y-4+2*jitter), noise(x/2, y) > 0.93: // near the top right edge, or a stray bright leaf
			return c.grass
		}
		return leaves
	})
}

// trunkPixel paints the trunk of treeImage, which widens at its roots.
func (c course) trunkPixel(x, y int) pack.Color {
	outside := math.Abs(float64(x)-21.5) - 3 - max(float64(y-51), 0)*0.7
	if y < 30 || outside > 0 {
		return pack.Color{}
	}
	inShadow := x < 21 || y < 41
	if inShadow || noise(x, y/4) > 0.8 {
		return darken(c.soil, 0.45)
	}
	return darken(c.soil, 0.2)
}
