package scaler

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
)

const (
	skyDepth     = 70 // below z_base
	groundDepth  = 1
	stripeSlices = 4
	rumbleEdge   = 1.1 // half-widths from the road's centre
	vergeEdge    = 1.4
	lineWidth    = 0.028
)

// painter draws a run. Its slices are kept from frame to frame.
type painter struct {
	view
	palette
	canvas     render.Canvas
	corner     pack.Vec // of the view, on the canvas
	reach      float64  // the draw distance
	cars       []sighting
	lifted     []pack.Vec // a rock face's corners
	points     []render.Point
	linearHaze pack.Color
	cut        assets.Image // the part of a sprite that shows over a hill
}

// paint draws a frame centred on the canvas's origin.
func (p *painter) paint(canvas render.Canvas, r *run, size pack.Vec, zBase, alpha float64) {
	p.look(r, size, alpha)
	p.canvas, p.corner, p.reach, p.palette = canvas, size.Scale(-0.5), float64(r.DrawDistance), r.here.palette
	if blend := r.blend(); blend < 1 {
		p.palette = r.here.palette.from(&r.behind.palette, blend)
	}
	p.linearHaze = toLinear.apply(p.colors[inkHaze])
	p.canvas.Z = zBase - skyDepth
	p.paintSky()
	p.canvas.Z = zBase - groundDepth
	for i := range p.strips {
		p.paintStrip(&p.strips[i])
	}
	p.canvas.Z = zBase
	p.paintStanding(r, alpha)
}

func (p *painter) rect(x, y, w, h float64, color pack.Color) {
	p.canvas.Rect(pack.Rect{X: p.corner.X + x, Y: p.corner.Y + y, W: w, H: h}, color)
}

func (p *painter) paintSky() {
	const bands = 48 // the horizon is at the foot of the last
	if p.colors[inkSkyTop].A == 0 {
		return
	}
	edge := func(band int) float64 { return math.Round(p.size.Y / 2 * float64(band) / bands) }
	for band := range bands {
		at, from := 2*float64(band)/(bands-1), inkSkyTop
		if at > 1 {
			at, from = at-1, inkSkyMid
		}
		p.rect(0, edge(band), p.size.X, edge(band+1)-edge(band), p.mix(p.colors[from], p.colors[from+1], at))
	}
	p.rect(0, edge(bands), p.size.X, p.size.Y-edge(bands), p.colors[inkSkyLow])
}

// fog is the share of haze in something that many segments away.
func (p *painter) fog(far float64) float64 {
	left := 1 - min(far/p.reach, 1)
	return p.haze * (1 - left*left) * min(far/40, 1)
}

// hazed mixes a share of haze into a colour, whose opacity stays.
func (p *painter) hazed(color pack.Color, fog float64) (mixed pack.Color) {
	if p.linear && fog > 0 && fog < 1 {
		mixed = toSRGB.apply(toLinear.apply(color).Lerp(p.linearHaze, fog))
	} else {
		mixed = p.mix(color, p.colors[inkHaze], fog)
	}
	mixed.A = color.A
	return mixed
}

// banded is true of every other stripe.
func (p *painter) banded(n int) bool { return (p.stripe+n)&(2*stripeSlices-1) >= stripeSlices }

// striped returns a colour or its alt. Stripes thinner than a scanline would flicker, so with distance they merge.
func (p *painter) striped(color ink, n int, far float64) pack.Color {
	share := 0.5 * clamp((far-30)/60, 0, 1)
	if p.banded(n) {
		share = 1 - share
	}
	return p.colors[color].Lerp(p.colors[color+1], share)
}

func (p *painter) paintStrip(s *strip) {
	inside, fog := p.rows[s.row].slice[0].tunnel && p.rows[s.row].slice[1].tunnel, p.fog(s.far)
	span := func(from, to float64, color pack.Color, opacity float64) {
		if from, to = max(from, 0), min(to, p.size.X); from >= to {
			return
		}
		if inside {
			color = p.lamplit(color, s.row)
		} else {
			color = p.hazed(color, fog)
		}
		p.rect(from, float64(s.y), to-from, 1, color.Fade(opacity))
	}
	if inside {
		span(0, p.size.X, shade(p.colors[inkWall], 1.2), 1)
	} else {
		span(0, p.size.X, p.striped(inkGrass, s.row, s.far), 1)
	}
	if p.sea != 0 && !inside {
		side := math.Copysign(1, p.sea)
		lap := 0.12 * math.Sin((float64(p.stripe+s.row)+s.far-p.rows[s.row].ahead)*0.21)
		shore := s.x[branch(side)] + (1/p.sea+lap)*s.w
		foam, open := shore+0.2*side*s.w, side*math.MaxFloat32
		span(min(shore, open), max(shore, open), p.striped(inkWater, s.row, s.far), 1)
		span(min(shore, foam), max(shore, foam), p.colors[inkWater].Lerp(p.colors[inkLight], 0.75), 1)
	}
	roads := p.roads
	if s.x[0] == s.x[1] {
		roads = 1
	}
	// A layer at a time, so that where the branches overlap they make one wide road.
	for _, layer := range [...]struct {
		color ink
		edge  float64
	}{{inkVerge, vergeEdge}, {inkRumble, rumbleEdge}, {inkRoad, 1}} {
		if layer.color == inkVerge && (inside || p.colors[inkVerge] == p.colors[inkGrass]) {
			continue
		}
		for b := range roads {
			span(s.x[b]-layer.edge*s.w, s.x[b]+layer.edge*s.w, p.striped(layer.color, s.row, s.far), p.opacity[b])
		}
	}
	if !p.banded(s.row) {
		return
	}
	for b := range roads {
		for _, lane := range [...]float64{-laneWidth / 2, laneWidth / 2} {
			// Each branch marks only its own half of a road that is still widening.
			if x := s.x[b] + lane*s.w; roads == 1 || (x > (s.x[0]+s.x[1])/2) == (s.x[b] > s.x[1-b]) {
				span(x-lineWidth/2*s.w, x+lineWidth/2*s.w, p.colors[inkLane], p.opacity[b])
			}
		}
	}
}
