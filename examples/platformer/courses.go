package main

import pack "github.com/jengine-go/jengine/package"

// course is a level's name and look. Its layout is assets/levels/<scene>.txt.
type course struct {
	scene, name string
	night       bool

	zenith, horizon, sun, cloud     pack.Color
	peaks, hills, water, soil, turf pack.Color
}

func courses() []course {
	rgb := pack.RGB
	return []course{{
		scene: "meadow", name: "Clover Meadow",
		zenith: rgb(0x4a9fe8), horizon: rgb(0xcdf0f5), sun: rgb(0xfffbe0), cloud: rgb(0xffffff),
		peaks: rgb(0x7fa6d6), hills: rgb(0x4a9e8c), water: rgb(0x3585d1), soil: rgb(0x96603f), turf: rgb(0x63c24a),
	}, {
		scene: "ridge", name: "Amber Ridge",
		zenith: rgb(0x5a3f8f), horizon: rgb(0xffb877), sun: rgb(0xfff0b8), cloud: rgb(0xffc4b0),
		peaks: rgb(0xb5688c), hills: rgb(0x74467a), water: rgb(0x6a55a8), soil: rgb(0x7d4a48), turf: rgb(0xe0a03a),
	}, {
		scene: "lake", name: "Firefly Lake", night: true,
		zenith: rgb(0x0c1033), horizon: rgb(0x39558f), sun: rgb(0xe8f0ff), cloud: rgb(0x41528a),
		peaks: rgb(0x2b3d73), hills: rgb(0x1a2b52), water: rgb(0x24509c), soil: rgb(0x504a70), turf: rgb(0x3aa894),
	}}
}

// The drawing order.
const (
	zSky = iota - 10
	zClouds
	zPeaks
	zHills
	zWoods
	zTrees
	zWater
	zGround
	zProps
	zFoes
	zHero
	zSparks
)

func ink() pack.Color   { return pack.RGB(0x2b1b2e) }
func cream() pack.Color { return pack.RGB(0xfff3dc) }
func gold() pack.Color  { return pack.RGB(0xffd23f) }

// shade darkens a colour, or for a negative amount lightens it.
func shade(c pack.Color, amount float64) pack.Color {
	if amount < 0 {
		return c.Lerp(cream(), -amount)
	}
	return c.Lerp(ink(), amount)
}
