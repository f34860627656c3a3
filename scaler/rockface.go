package scaler

import (
	"math"
	"sync"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

// rockFace is the rock round a tunnel's entrance. It is a grid that is bent round the arch: rings run from the arch
// out to the skyline, spokes run from the ground up to the top, and each cell is two triangles.
type rockFace struct {
	corners []pack.Vec // in the coordinates of a tunnel's section
	facets  []facet
	indices []int // for a mesh that has three points for each facet
}

// facet is one flat-shaded triangle of a rock face.
type facet struct {
	corners    [3]int // indices into the face's corners
	brightness float32
	portal     bool // it is part of the paler stonework round the arch
}

// The size of the grid on each side of the road.
const (
	rockSpokes = 24
	rockRings  = 22
)

// sharedRockFace is built once and never changed, for every tunnel has the same.
var sharedRockFace = sync.OnceValue(func() *rockFace {
	face := &rockFace{}
	face.addHalf(-1)
	face.addHalf(1)
	for i := range 3 * len(face.facets) {
		face.indices = append(face.indices, i)
	}
	return face
})

// addHalf adds the corners and facets on one side of the road: -1 for left and 1 for right.
func (f *rockFace) addHalf(side int) {
	const ringGrowth = 2.2 // rings widen exponentially, so that the detail is near the arch
	arch := []pack.Vec{{X: tunnelWall}, {X: tunnelWall, Y: tunnelEaves}, {X: tunnelRidge, Y: tunnelRoof}, {Y: tunnelRoof}}
	skyline := []pack.Vec{
		{X: 17}, {X: 13, Y: 3.4}, {X: 10.5, Y: 4.6}, {X: 8, Y: 8}, {X: 6, Y: 8.4}, {X: 4, Y: 11}, {X: 1.8, Y: 10.2}, {Y: 11.6},
	}
	for ring := range rockRings + 1 {
		for spoke := range rockSpokes + 1 {
			around, outward := float64(spoke), float64(ring)
			// Corners are moved a little to look natural, but not the portal's, nor those on the ground or the centre line.
			if ring > 1 && spoke > 0 && spoke < rockSpokes {
				id := side * (rockSpokes - spoke)
				around = around + 0.8*noise(id, ring) - 0.4
				outward = outward + 0.8*noise(ring, id) - 0.4
			}
			share := (math.Exp(outward/rockRings*ringGrowth) - 1) / (math.Exp(ringGrowth) - 1)
			at := pointAlong(arch, around/rockSpokes).Lerp(pointAlong(skyline, around/rockSpokes), share)
			f.corners = append(f.corners, pack.V(float64(side)*at.X, at.Y))
			if ring > 0 && spoke > 0 {
				f.addCell(ring, spoke)
			}
		}
	}
}

// addCell adds the two facets of the cell that the last corner completed.
func (f *rockFace) addCell(ring, spoke int) {
	outer := len(f.corners) - 1
	inner := outer - rockSpokes - 1 // the same spoke, one ring further in
	for _, corners := range [...][3]int{{inner - 1, inner, outer}, {inner - 1, outer - 1, outer}} {
		next := facet{corners: corners, portal: ring == 1}
		if next.portal { // light and dark stones alternate, each two spokes long
			next.brightness = 1 - 0.18*float32(spoke>>1&1)
		} else { // rock is lighter further from the arch, and where it stands out
			next.brightness = float32(0.42 + 0.2*float64(ring-1)/rockRings + 0.7*f.relief(corners))
		}
		f.facets = append(f.facets, next)
	}
}

// relief is how far a facet stands out, which is what shades it.
func (f *rockFace) relief(corners [3]int) (sum float64) {
	for _, i := range corners {
		sum += reliefAt(f.corners[i].X, f.corners[i].Y)
	}
	return sum / 3
}

// paintRockFace draws the rock face, if a tunnel starts at a row.
func (p *painter) paintRockFace(rowIndex, branch int) {
	if !p.rows[rowIndex].segment[branch].tunnel || p.rows[rowIndex-1].segment[branch].tunnel {
		return
	}
	face := sharedRockFace()
	opacity := p.opacity[branch] * p.fadeIn(rowIndex)
	if !(p.colors[colorRock].Fade(opacity).A > 0) { // it is invisible
		return
	}
	p.rockCorners, p.rockPoints = p.rockCorners[:0], p.rockPoints[:0]
	for _, at := range face.corners {
		p.rockCorners = append(p.rockCorners, p.sectionToScreen(rowIndex, branch, at))
	}
	haze := p.hazeAt(p.rows[rowIndex].ahead)
	portalColor := p.colors[colorRock].Lerp(p.colors[colorLight], 0.6)
	for _, f := range face.facets {
		color := p.colors[colorRock]
		if f.portal {
			color = portalColor
		}
		color = p.withHaze(shade(color, f.brightness), haze).Fade(opacity)
		for _, i := range f.corners {
			p.rockPoints = append(p.rockPoints, render.Point{Position: p.rockCorners[i], Color: color})
		}
	}
	p.canvas.Mesh(nil, p.rockPoints, face.indices)
}

// pointAlong returns the point a share t of the way along a line of points.
func pointAlong(points []pack.Vec, t float64) pack.Vec {
	t *= float64(len(points) - 1)
	i := min(int(t), len(points)-2)
	return points[i].Lerp(points[i+1], t-float64(i))
}

// reliefAt is how far a rock face stands out at a point, from 0 to 1: in upright ribs, crossed by strata.
func reliefAt(x, y float64) float64 {
	return 0.65*noise(floor(1.3*x+0.15*y), floor(0.3*y)) + 0.35*noise(7, floor(2*y+0.1*x))
}

// noise hashes a pair of numbers to a number from 0 to 1, which looks random but is always the same.
func noise(a, b int) float64 {
	h := uint32(a)*0x9e3779b1 ^ uint32(b)*0x85ebca6b
	h = (h ^ h>>15) * 0x2c1b3c6d
	return float64(h>>16) / 0xffff
}
