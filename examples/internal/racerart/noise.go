package main

import "math"

// hash gives each unit square a number from 0 to 1 that looks random, and is always the same.
func hash(x, y float64) float64 {
	h := uint32(int32(math.Floor(x)))*0x9e3779b1 + uint32(int32(math.Floor(y)))*0x7feb352d + 0x68e31da4
	h = (h ^ h>>16) * 0x846ca68b
	h = (h ^ h>>13) * 0x2c1b3c6d
	return float64(h>>8) / (1 << 24)
}

// noise blends hash smoothly from one square to the next. It goes from 0 to 1, with features one unit across.
func noise(x, y float64) float64 {
	u, v := x-math.Floor(x), y-math.Floor(y)
	top := lerp(hash(x, y), hash(x+1, y), u)
	bottom := lerp(hash(x, y+1), hash(x+1, y+1), u)
	return lerp(top, bottom, v)
}

// facets gives a change of light that makes flat patches, as broken stone has, each about size pixels across.
// Each square of a grid has one random point, and a patch is all that is nearest to one of them.
func facets(x, y, size float64) float64 {
	light := 0.0
	nearest := math.Inf(1)
	for i := range 9 { // the square that x, y is in, and the eight around it
		cellX := math.Floor(x/size) + float64(i%3-1)
		cellY := math.Floor(y/size) + float64(i/3-1)
		dx := x/size - cellX - hash(cellX, cellY)
		dy := y/size - cellY - hash(cellY, cellX+40)
		if distance := math.Hypot(dx, dy); distance < nearest {
			nearest = distance
			light = 0.3*(hash(cellX+9, cellY)-0.5) - 0.2*(dx+dy)
		}
	}
	return light
}

func clamp(v, low, high float64) float64 { return min(max(v, low), high) }

func lerp(a, b, t float64) float64 { return a + (b-a)*t }

// inOddBand cuts the number line into bands of a width, and reports whether v is in an odd one.
func inOddBand(v, width float64) bool { return int(math.Floor(v/width))&1 == 1 }
