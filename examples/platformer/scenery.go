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

// span is the width at which each layer of scenery repeats.
const span = 384

// scenery puts the sky, the far land and the water behind a level.
func (c course) scenery(h *pack.Host, level pack.Rect) {
	layer := func(name string, img *assets.Image, y, z, factor, drift float64) {
		assets.From(h).Add(name, img)
		h.Spawn(transform.At(0, y).WithZ(z), render.Sprite{Image: pack.Asset(name), Origin: render.TopLeft},
			parallax.Layer{Factor: pack.V(factor, factor), Drift: pack.V(drift, 0), RepeatX: true})
	}
	layer("sky", paint(span, int(h.Size().Y), c.sky), 0, zSky, 0, 0)
	layer("clouds", paint(span, 80, c.clouds()), 18, zClouds, 0.06, -3)
	layer("peaks", paint(span, 160, c.mountains), 70, zPeaks, 0.12, 0)
	layer("hills", paint(span, 120, woods(c.hills.Lerp(c.horizon, 0.35), 1, 5)), 118, zHills, 0.28, 0)
	layer("woods", paint(span, 110, woods(c.hills, 2, 8)), 142, zWoods, 0.5, 0)
	layer("water", paint(span, 24, c.waves), level.H-20, zWater, 1, 9)

	motes := particles.Effect{
		Life: 5, Speed: 14, Angle: 150, Spread: 50, Area: level.Size(), Variance: 0.5, Size: 2, Color: shade(c.turf, -0.5),
	}
	if c.night {
		motes.Spread, motes.Speed, motes.Color, motes.Additive = 360, 8, pack.RGB(0xe4ff70), true
	}
	h.Spawn(transform.At(level.W/2, level.H/2).WithZ(zSparks), particles.Emitter{Effect: motes, Rate: level.W / 90, Burst: int(level.W / 30)})
}

func (c course) sky(x, y int) pack.Color {
	sky := c.zenith.Lerp(c.horizon, banded(float64(y)/150, 10, x, y))
	switch from := math.Hypot(float64(x-300), float64(y-52)); {
	case from < 15 && c.night && covered([]blob{{295, 47, 3}, {305, 56, 4}, {296, 59, 2}}, x, y):
		return c.sun.Lerp(c.horizon, 0.2)
	case from < 15:
		return c.sun
	case from < 36:
		return sky.Lerp(c.sun, 0.3*banded((43-from)/28, 4, x, y))
	case c.night && noise(x, y) > 0.996:
		return sky.Lerp(c.sun, noise(y, x))
	}
	return sky
}

func (c course) clouds() func(x, y int) pack.Color {
	type cloud struct {
		left, base int
		puffs      []blob
	}
	all := []cloud{{left: 20, base: 32}, {left: 125, base: 62}, {left: 205, base: 24}, {left: 305, base: 74}}
	for i := range all {
		for k, radius := range []float64{6, 10, 14, 10, 6} {
			radius *= 0.75 + 0.4*noise(i, k)
			all[i].puffs = append(all[i].puffs, blob{8 + 11*float64(k), -radius / 3, radius})
		}
	}
	return func(x, y int) pack.Color {
		for _, one := range all {
			if x, y := x-one.left, y-one.base; y < 0 && covered(one.puffs, x, y) {
				if y > -4 || !covered(one.puffs, x-2, y+2) {
					return c.cloud.Lerp(c.zenith, 0.18)
				}
				return c.cloud
			}
		}
		return pack.Color{}
	}
}

func (c course) mountains(x, y int) pack.Color {
	// From the nearest to the farthest.
	for i, peak := range [...]struct{ x, y int }{{150, 34}, {345, 30}, {70, 8}, {250, 16}} {
		across, down := (x-peak.x+span*3/2)%span-span/2, float64(y-peak.y)
		if down < 0.8*math.Abs(float64(across))+2*noise(x/4, i) {
			continue
		}
		rock := c.peaks
		if i > 1 && down < 15+3*math.Abs(float64((x%12)-6))/2 {
			rock = rock.Lerp(c.sun, 0.65)
		}
		if float64(across) < 4*math.Sin(down/5)+down/5 {
			rock = rock.Lerp(c.zenith, 0.25).Lerp(c.hills, 0.15)
		}
		return rock.Lerp(c.horizon, 0.7*banded(float64(y-30)/70, 5, x, y))
	}
	return pack.Color{}
}

// woods paints rolling hills with pines along their tops.
func woods(color pack.Color, seed, pine int) func(x, y int) pack.Color {
	var crest [span]float64
	for x := range crest {
		turn := 2 * math.Pi * float64(x) / span
		crest[x] = 38 + 9*math.Sin(2*turn+float64(2*seed)) + 4*math.Sin(5*turn+float64(seed))
	}
	return func(x, y int) pack.Color {
		if depth := float64(y) - crest[x]; depth > 0 {
			return shade(color, 0.2*banded(depth/45, 3, x, y))
		}
		for slot := x/12 - 1; slot <= x/12+1; slot++ {
			tree := (slot + span/12) % (span / 12)
			down := float64(y) - crest[tree*12+6] + float64(pine)*(1.8+noise(tree, seed))
			if noise(seed, tree) > 0.35 && math.Abs(float64(x-slot*12-6)) < down/4+math.Mod(max(down, 0), 5)/3 {
				return color
			}
		}
		return pack.Color{}
	}
}

func (c course) waves(x, y int) pack.Color {
	switch depth := float64(y) - 2 - 1.4*math.Sin(2*math.Pi*float64(x)/24); {
	case depth < 0:
		return pack.Color{}
	case depth < 1.5:
		return shade(c.water, -0.75)
	case noise((x+y*5)/6%(span/6), y) > 0.94:
		return shade(c.water, -0.3)
	default:
		return shade(c.water, 0.3*banded(depth/18, 3, x, y))
	}
}

func (c course) tree() *assets.Image {
	crown := []blob{{22, 14, 12}, {11, 24, 10}, {33, 24, 10}, {22, 27, 11}}
	leaves := shade(c.turf, 0.22)
	return paint(44, 56, func(x, y int) pack.Color {
		ragged := int(3*noise(x/2, y/2)) - 1
		switch trunk := math.Abs(float64(x)-21.5) - 3 - max(float64(y-51), 0)*0.7; {
		case !covered(crown, x, y+ragged):
			if y < 30 || trunk > 0 {
				return pack.Color{}
			}
			if x < 21 || y < 41 || noise(x, y/4) > 0.8 {
				return shade(c.soil, 0.45)
			}
			return shade(c.soil, 0.2)
		case !covered(crown, x-3, y+6+2*ragged):
			return shade(leaves, 0.28)
		case !covered(crown, x+3, y-4+2*ragged), noise(x/2, y) > 0.93:
			return c.turf
		}
		return leaves
	})
}
