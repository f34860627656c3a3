package scaler

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

// The shape of a tunnel's section, in which x is half-widths from the road's centre, and y half-widths above the road.
const (
	tunnelEaves = 1.05 // the height of the upright walls
	tunnelRoof  = 1.6  // the height of the roof
	tunnelRidge = 0.75 // half the width of the roof's flat part
)

// A tunnel's lighting and trim. Distances are in segments.
const (
	lampSpacing      = 8 // a power of two, for it is used as a bit mask
	lampLength       = 2
	lampGlowDistance = 60  // from the camera, beyond which the light is even
	lampFadeDistance = 120 // at which the lamps are dimmest
	darkestDistance  = 90  // at which the walls are darkest
	wallBandDistance = 100 // beyond which the striped band on the walls is too thin to draw
)

// sectionToScreen returns where a point of a section is on the screen, at a row and no lower than a hill allows.
func (p *painter) sectionToScreen(rowIndex, branch int, at pack.Vec) pack.Vec {
	row := &p.rows[rowIndex]
	y := row.y - at.Y*row.halfWidth*p.size.Y/p.size.X
	if row.clip < p.size.Y {
		y = min(y, row.clip+1)
	}
	return pack.V(row.x[branch]+at.X*row.halfWidth, y).Add(p.topLeft)
}

// trapezoid fills the shape with four corners, given in order round its edge.
func (p *painter) trapezoid(a, b, c, d pack.Vec, color pack.Color) {
	if color.A > 0 {
		points := [...]render.Point{
			{Position: a, Color: color}, {Position: b, Color: color}, {Position: c, Color: color}, {Position: d, Color: color},
		}
		p.canvas.Mesh(nil, points[:], nil)
	}
}

// pastLamp returns how many segments a row is past the start of a lamp.
func (p *painter) pastLamp(rowIndex int) int { return (p.stripeOffset + rowIndex) & (lampSpacing - 1) }

// withTunnelLight darkens a colour inside a tunnel: least under a lamp, and most far away.
func (p *painter) withTunnelLight(color pack.Color, rowIndex int) pack.Color {
	ahead := p.rows[rowIndex].ahead
	glow := math.Abs(float64(p.pastLamp(rowIndex))/lampSpacing-0.5) * max(1-ahead/lampGlowDistance, 0)
	lit := shade(color, float32((0.72+0.3*glow)*(1-0.6*min(ahead/darkestDistance, 1))))
	return lit.Lerp(p.colors[colorLamp], 0.03+0.1*glow)
}

// paintTunnel draws one segment's walls, roof and lamps, if it is in a tunnel.
func (p *painter) paintTunnel(rowIndex, branch int) {
	if !p.rows[rowIndex].segment[branch].tunnel {
		return
	}
	ahead := p.rows[rowIndex].ahead
	opacity := p.fadeIn(rowIndex)
	if rowIndex >= p.trunkRows {
		opacity *= p.opacity[branch]
	}
	// panel draws the surface that a line of the section sweeps out from this row to the next.
	panel := func(from, to pack.Vec, color pack.Color) {
		p.trapezoid(
			p.sectionToScreen(rowIndex, branch, from), p.sectionToScreen(rowIndex, branch, to),
			p.sectionToScreen(rowIndex+1, branch, to), p.sectionToScreen(rowIndex+1, branch, from),
			color.Fade(opacity))
	}
	litStripe := func(color colorIndex) pack.Color {
		return p.withTunnelLight(p.stripeColor(color, rowIndex, ahead), rowIndex)
	}
	wall, roof := litStripe(colorWall), litStripe(colorRoof)
	panel(pack.V(-tunnelRidge, tunnelRoof), pack.V(tunnelRidge, tunnelRoof), roof)
	for _, side := range [...]float64{-1, 1} {
		eaves, ridge := pack.V(side*tunnelWall, tunnelEaves), pack.V(side*tunnelRidge, tunnelRoof)
		panel(pack.V(eaves.X, 0), eaves, wall)
		panel(eaves, ridge, wall.Lerp(roof, 0.55)) // the slope from the wall to the roof
		if ahead < wallBandDistance {
			panel(pack.V(eaves.X, 0.28), pack.V(eaves.X, 0.36), litStripe(colorRumble))
		}
		if p.pastLamp(rowIndex) < lampLength {
			lamp := p.colors[colorLamp].Lerp(roof, 0.7*min(ahead/lampFadeDistance, 1))
			panel(eaves.Lerp(ridge, 0.3), eaves.Lerp(ridge, 0.7), lamp)
		}
	}
}
