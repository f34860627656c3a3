package scaler

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

// Sections across a tunnel have x in half-widths from the road's centre, and y in half-widths above the road.
const (
	tunnelEaves = 1.05
	tunnelRoof  = 1.6
	tunnelRidge = 0.75 // half the width of the roof's flat part
	lampSlices  = 8
)

// lift returns where a point of a section is on the screen, at a row and no lower than a hill allows.
func (p *painter) lift(n, b int, at pack.Vec) pack.Vec {
	row := &p.rows[n]
	y := row.y - at.Y*row.w*p.size.Y/p.size.X
	if row.clip < p.size.Y {
		y = min(y, row.clip+1)
	}
	return pack.V(row.x[b]+at.X*row.w, y).Add(p.corner)
}

func (p *painter) trapezoid(a, b, c, d pack.Vec, color pack.Color) {
	if color.A > 0 {
		points := [...]render.Point{{Position: a, Color: color}, {Position: b, Color: color}, {Position: c, Color: color}, {Position: d, Color: color}}
		p.canvas.Mesh(nil, points[:], nil)
	}
}

// lamplit darkens a colour inside a tunnel: least under a lamp, and most far away.
func (p *painter) lamplit(color pack.Color, n int) pack.Color {
	far := p.rows[n].ahead
	pool := math.Abs(float64((p.stripe+n)&(lampSlices-1))/lampSlices-0.5) * max(1-far/60, 0)
	lit := shade(color, float32((0.72+0.3*pool)*(1-0.6*min(far/90, 1))))
	return lit.Lerp(p.colors[inkLamp], 0.03+0.1*pool)
}

// paintTube draws one segment's walls, roof and lamps.
func (p *painter) paintTube(n, b int) {
	if !p.rows[n].slice[b].tunnel {
		return
	}
	opacity, far := p.opacity[b]*p.emerge(n), p.rows[n].ahead
	if n < p.trunk {
		opacity = p.emerge(n)
	}
	panel := func(from, to pack.Vec, color pack.Color) {
		p.trapezoid(p.lift(n, b, from), p.lift(n, b, to), p.lift(n+1, b, to), p.lift(n+1, b, from), color.Fade(opacity))
	}
	wall, roof := p.lamplit(p.striped(inkWall, n, far), n), p.lamplit(p.striped(inkRoof, n, far), n)
	panel(pack.V(-tunnelRidge, tunnelRoof), pack.V(tunnelRidge, tunnelRoof), roof)
	for _, side := range [...]float64{-1, 1} {
		eaves, ridge := pack.V(side*tunnelWall, tunnelEaves), pack.V(side*tunnelRidge, tunnelRoof)
		panel(pack.V(eaves.X, 0), eaves, wall)
		panel(eaves, ridge, wall.Lerp(roof, 0.55))
		if far < 100 {
			panel(pack.V(eaves.X, 0.28), pack.V(eaves.X, 0.36), p.lamplit(p.striped(inkRumble, n, far), n))
		}
		if (p.stripe+n)&(lampSlices-1) < 2 {
			panel(eaves.Lerp(ridge, 0.3), eaves.Lerp(ridge, 0.7), p.colors[inkLamp].Lerp(roof, 0.7*min(far/120, 1)))
		}
	}
}

// along returns the point a share t of the way along a line of points.
func along(points []pack.Vec, t float64) pack.Vec {
	t *= float64(len(points) - 1)
	i := min(int(t), len(points)-2)
	return points[i].Lerp(points[i+1], t-float64(i))
}

// paintMouth draws the rock face round a tunnel's entrance, as rings of facets from the arch out to the skyline.
func (p *painter) paintMouth(n, b int) {
	if !p.rows[n].slice[b].tunnel || p.rows[n-1].slice[b].tunnel {
		return
	}
	const spokes, rings = 24, 22 // to each side
	far, opacity := p.rows[n].ahead, p.opacity[b]*p.emerge(n)
	arch := [...]pack.Vec{{X: tunnelWall}, {X: tunnelWall, Y: tunnelEaves}, {X: tunnelRidge, Y: tunnelRoof}, {Y: tunnelRoof}}
	skyline := [...]pack.Vec{{X: 17}, {X: 13, Y: 3.4}, {X: 10.5, Y: 4.6}, {X: 8, Y: 8}, {X: 6, Y: 8.4}, {X: 4, Y: 11}, {X: 1.8, Y: 10.2}, {Y: 11.6}}
	for _, side := range [...]int{-1, 1} {
		// corner also says how far the rock stands out there, which is what shades it.
		corner := func(spoke, ring int) (at pack.Vec, relief float64) {
			id, turn, out := side*(spokes-spoke), float64(spoke), float64(ring)
			if ring > 1 && spoke > 0 && spoke < spokes {
				turn, out = turn+0.8*grain(id, ring)-0.4, out+0.8*grain(ring, id)-0.4
			}
			at = along(arch[:], turn/spokes).Lerp(along(skyline[:], turn/spokes), (math.Exp(out/rings*2.2)-1)/(math.Exp(2.2)-1))
			return p.lift(n, b, pack.V(float64(side)*at.X, at.Y)), crag(float64(side)*at.X, at.Y)
		}
		for ring := range rings {
			inner, innerRelief := corner(0, ring)
			outer, outerRelief := corner(0, ring+1)
			for spoke := 1; spoke <= spokes; spoke++ {
				nextInner, nextInnerRelief := corner(spoke, ring)
				nextOuter, nextOuterRelief := corner(spoke, ring+1)
				facet := func(a, b, c pack.Vec, relief float64) {
					color := shade(p.colors[inkRock], float32(0.42+0.2*float64(ring)/rings+0.7*relief))
					if ring == 0 { // the portal's dressed stone
						color = shade(p.colors[inkRock].Lerp(p.colors[inkLight], 0.6), 1-0.18*float32(spoke>>1&1))
					}
					p.trapezoid(a, b, c, c, p.hazed(color, far).Fade(opacity))
				}
				facet(inner, nextInner, nextOuter, (innerRelief+nextInnerRelief+nextOuterRelief)/3)
				facet(inner, outer, nextOuter, (innerRelief+outerRelief+nextOuterRelief)/3)
				inner, innerRelief, outer, outerRelief = nextInner, nextInnerRelief, nextOuter, nextOuterRelief
			}
		}
	}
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
