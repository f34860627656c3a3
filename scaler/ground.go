package scaler

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// scanline is a strip of ground that is being drawn, and the light that falls on it.
type scanline struct {
	*strip
	inTunnel bool
	haze     float64
}

// paintStrip draws one scanline of the ground, from the bottom layer up: grass, water, road and lane markings.
func (p *painter) paintStrip(s *strip) {
	line := &scanline{strip: s, inTunnel: p.rows[s.row].inTunnel(), haze: p.hazeAt(s.ahead)}
	if line.inTunnel {
		p.paintSpan(line, 0, p.size.X, shade(p.colors[colorWall], 1.2), 1)
	} else {
		p.paintSpan(line, 0, p.size.X, p.stripeColor(colorGrass, s.row, s.ahead), 1)
		if p.inverseShore != 0 {
			p.paintWater(line)
		}
	}
	roads := p.roadCount
	if s.x[0] == s.x[1] {
		roads = 1
	}
	// A layer at a time, so that where the branches overlap they make one wide road.
	if !line.inTunnel && p.colors[colorVerge] != p.colors[colorGrass] {
		p.paintRoadLayer(line, roads, colorVerge, vergeEdge)
	}
	p.paintRoadLayer(line, roads, colorRumble, rumbleEdge)
	p.paintRoadLayer(line, roads, colorRoad, 1)
	if p.isAltStripe(s.row) { // which makes the markings dashed
		p.paintLaneMarkings(line, roads)
	}
}

// paintSpan fills the part of a scanline between two x positions that is on the screen, in the scanline's light.
func (p *painter) paintSpan(line *scanline, from, to float64, color pack.Color, opacity float64) {
	from = max(from, 0)
	to = min(to, p.size.X)
	if from >= to {
		return
	}
	if line.inTunnel {
		color = p.withTunnelLight(color, line.row)
	} else {
		color = p.withHaze(color, line.haze)
	}
	p.rect(from, float64(line.y), to-from, 1, color.Fade(opacity))
}

// paintWater draws the sea, from a wavy shore out to the side of the screen, with foam along the shore.
func (p *painter) paintWater(line *scanline) {
	const (
		waveSize      = 0.12 // half-widths that the shore swings to each side
		waveFrequency = 0.21 // radians a segment
		foamWidth     = 0.2  // half-widths
	)
	side := math.Copysign(1, p.inverseShore)
	distance := float64(p.stripeOffset+line.row) + line.ahead - p.rows[line.row].ahead
	wave := waveSize * math.Sin(distance*waveFrequency)
	shore := line.x[branchIndex(side)] + (1/p.inverseShore+wave)*line.halfWidth
	foamEnd := shore + foamWidth*side*line.halfWidth
	seaEnd := side * math.MaxFloat32
	p.paintSpan(line, min(shore, seaEnd), max(shore, seaEnd), p.stripeColor(colorWater, line.row, line.ahead), 1)
	p.paintSpan(line, min(shore, foamEnd), max(shore, foamEnd), p.colors[colorWater].Lerp(p.colors[colorLight], 0.75), 1)
}

// paintRoadLayer draws a striped band along each road, out to edge half-widths on both sides of its centre.
func (p *painter) paintRoadLayer(line *scanline, roads int, color colorIndex, edge float64) {
	for branch := range roads {
		left, right := line.x[branch]-edge*line.halfWidth, line.x[branch]+edge*line.halfWidth
		p.paintSpan(line, left, right, p.stripeColor(color, line.row, line.ahead), p.opacity[branch])
	}
}

// paintLaneMarkings draws the two lines between each road's three lanes.
func (p *painter) paintLaneMarkings(line *scanline, roads int) {
	middle := (line.x[0] + line.x[1]) / 2
	for branch := range roads {
		isRightRoad := line.x[branch] > line.x[1-branch]
		for _, offset := range [...]float64{-laneWidth / 2, laneWidth / 2} {
			x := line.x[branch] + offset*line.halfWidth
			// Each branch marks only its own half of a road that is still widening.
			if roads == 1 || (x > middle) == isRightRoad {
				p.paintSpan(line, x-lineWidth/2*line.halfWidth, x+lineWidth/2*line.halfWidth, p.colors[colorLane], p.opacity[branch])
			}
		}
	}
}
