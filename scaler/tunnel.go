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
