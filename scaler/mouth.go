package scaler

import (
	"math"
	"sync"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

// rockFace is the rock round a tunnel's entrance: rings of facets, from the arch out to the skyline.
type rockFace struct {
	corners []pack.Vec // in a section's coordinates
	facets  []facet
	indices []int // for a mesh that has three points for each facet
}

type facet struct {
	corners [3]int
	light   float32
	dressed bool // the portal's stone
}

// theRockFace is carved once and never changed, for every tunnel has the same.
var theRockFace = sync.OnceValue(func() *rockFace {
	const spokes, rings = 24, 22 // to each side
	arch := []pack.Vec{{X: tunnelWall}, {X: tunnelWall, Y: tunnelEaves}, {X: tunnelRidge, Y: tunnelRoof}, {Y: tunnelRoof}}
	skyline := []pack.Vec{{X: 17}, {X: 13, Y: 3.4}, {X: 10.5, Y: 4.6}, {X: 8, Y: 8}, {X: 6, Y: 8.4}, {X: 4, Y: 11}, {X: 1.8, Y: 10.2}, {Y: 11.6}}
	face := &rockFace{}
	for _, side := range [...]int{-1, 1} {
		for ring := range rings + 1 {
			for spoke := range spokes + 1 {
				id, turn, out := side*(spokes-spoke), float64(spoke), float64(ring)
				if ring > 1 && spoke > 0 && spoke < spokes {
					turn, out = turn+0.8*grain(id, ring)-0.4, out+0.8*grain(ring, id)-0.4
				}
				at := along(arch, turn/spokes).Lerp(along(skyline, turn/spokes), (math.Exp(out/rings*2.2)-1)/(math.Exp(2.2)-1))
				outer, inner := len(face.corners), len(face.corners)-spokes-1
				if face.corners = append(face.corners, pack.V(float64(side)*at.X, at.Y)); ring == 0 || spoke == 0 {
					continue
				}
				for _, corners := range [...][3]int{{inner - 1, inner, outer}, {inner - 1, outer - 1, outer}} {
					f := facet{corners, float32(0.42 + 0.2*float64(ring-1)/rings + 0.7*face.relief(corners)), ring == 1}
					if f.dressed {
						f.light = 1 - 0.18*float32(spoke>>1&1)
					}
					face.facets = append(face.facets, f)
				}
			}
		}
	}
	for i := range 3 * len(face.facets) {
		face.indices = append(face.indices, i)
	}
	return face
})

// relief is how far a facet stands out, which is what shades it.
func (f *rockFace) relief(corners [3]int) (sum float64) {
	for _, i := range corners {
		sum += crag(f.corners[i].X, f.corners[i].Y)
	}
	return sum / 3
}

// paintMouth draws the rock face, if a tunnel starts at a row.
func (p *painter) paintMouth(n, b int) {
	if !p.rows[n].slice[b].tunnel || p.rows[n-1].slice[b].tunnel {
		return
	}
	face, opacity := theRockFace(), p.opacity[b]*p.emerge(n)
	if !(p.colors[inkRock].Fade(opacity).A > 0) { // a mesh takes the zero colour for white
		return
	}
	p.lifted, p.points = p.lifted[:0], p.points[:0]
	for _, at := range face.corners {
		p.lifted = append(p.lifted, p.lift(n, b, at))
	}
	fog, portal := p.fog(p.rows[n].ahead), p.colors[inkRock].Lerp(p.colors[inkLight], 0.6)
	for _, f := range face.facets {
		color := p.colors[inkRock]
		if f.dressed {
			color = portal
		}
		color = p.hazed(shade(color, f.light), fog).Fade(opacity)
		for _, i := range f.corners {
			p.points = append(p.points, render.Point{Position: p.lifted[i], Color: color})
		}
	}
	p.canvas.Mesh(nil, p.points, face.indices)
}

// along returns the point a share t of the way along a line of points.
func along(points []pack.Vec, t float64) pack.Vec {
	t *= float64(len(points) - 1)
	i := min(int(t), len(points)-2)
	return points[i].Lerp(points[i+1], t-float64(i))
}

// crag is how far a rock face stands out at a point, from 0 to 1: in upright ribs, crossed by strata.
func crag(x, y float64) float64 {
	return 0.65*grain(floor(1.3*x+0.15*y), floor(0.3*y)) + 0.35*grain(7, floor(2*y+0.1*x))
}

// grain is a fixed number from 0 to 1 for each pair.
func grain(a, b int) float64 {
	h := uint32(a)*0x9e3779b1 ^ uint32(b)*0x85ebca6b
	h = (h ^ h>>15) * 0x2c1b3c6d
	return float64(h>>16) / 0xffff
}
