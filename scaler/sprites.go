package scaler

import (
	"cmp"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

// sighting is another car on the screen.
type sighting struct {
	spot
	art     *art
	row     int
	opacity float64
}

// paintStanding draws all that stands on the ground, from far to near: tunnels, traffic and scenery.
func (p *painter) paintStanding(r *run, alpha float64) {
	p.cars = p.cars[:0]
	for i := range r.traffic {
		c := &r.traffic[i]
		if s, n, b, ok := p.placeCar(r, c, alpha); ok {
			// A car fades as it nears the camera too, or it would fill the screen and vanish.
			fade := clamp((trafficHorizon-c.z+r.z)/40, 0, 1) * clamp((c.z-r.z)/r.setback()*3+2, 0, 1)
			p.cars = append(p.cars, sighting{s, c.art, n, p.opacity[b] * fade})
		}
	}
	slices.SortFunc(p.cars, func(a, b sighting) int { return cmp.Compare(a.w, b.w) })
	cars := p.cars
	for n := len(p.rows) - 2; n >= 0; n-- {
		roads := 1
		if n >= p.trunk {
			roads = p.roads
		}
		for b := range roads {
			p.paintTube(n, b)
		}
		for ; len(cars) > 0 && cars[0].row >= n; cars = cars[1:] {
			c := &cars[0]
			p.paintSprite(c.art, n, pack.V(c.x, c.y), carWidth*c.w, c.opacity, false)
		}
		for b := 0; b < roads && n > 0; b++ {
			p.paintMouth(n, b)
			p.paintProps(n, b)
		}
	}
}

func (p *painter) paintProps(n, b int) {
	row := &p.rows[n]
	s := &row.slice[b]
	for i := range s.props {
		prop := &s.props[i]
		centre, opacity := row.x[b], p.opacity[b]
		if n < p.trunk {
			centre, opacity = lerp(row.x[0], row.x[1], (prop.road+1)/2), 1
		}
		if prop.stands(s.entry) {
			p.paintSprite(prop.art, n, pack.V(centre+prop.offset*row.w, row.y), prop.width*row.w, opacity, prop.flip)
		}
	}
}

// emerge fades things in at the far end of the view.
func (p *painter) emerge(n int) float64 { return clamp((1-p.rows[n].ahead/p.reach)*5, 0, 1) }

// paintSprite stands an art on a point, and cuts off what a nearer hill hides.
func (p *painter) paintSprite(a *art, n int, foot pack.Vec, width, opacity float64, flip bool) {
	row, height := &p.rows[n], width/a.aspect
	shown := 1.0
	if row.clip < p.size.Y && foot.Y > row.clip+1 {
		shown = (row.clip - foot.Y + height) / height
	}
	opacity *= p.emerge(n)
	if shown <= 0 || opacity <= 0 || width < 0.5 || math.Abs(foot.X-p.size.X/2) > (p.size.X+width)/2 {
		return
	}
	fog := p.fog(row.ahead)
	tint := p.hazed(p.colors[inkLight], fog)
	if row.slice[0].tunnel && row.slice[1].tunnel {
		tint = p.lamplit(pack.RGB(0xffffff), n)
	}
	area := pack.Rect{X: p.corner.X + foot.X - width/2, Y: p.corner.Y + foot.Y - height, W: width, H: height}
	if a.image == nil {
		p.paintShape(a, area, shown, p.hazed(a.color, fog).Fade(opacity))
		return
	}
	if flip {
		area.X, area.W = area.X+width, -width
	}
	if p.cut = *a.image; shown < 1 {
		kept := int(math.Round(shown*p.cut.Size.Y - p.cut.Offset.Y))
		if kept <= 0 {
			return
		}
		p.cut.Source.Max.Y = min(p.cut.Source.Max.Y, p.cut.Source.Min.Y+kept)
	} else if depth := min(height*0.1, row.w*0.04); depth >= 1 { // its shadow is itself, laid flat
		flat := pack.Rect{X: area.X, Y: area.Y + height + depth*0.7, W: area.W, H: -depth}
		p.canvas.Quad(render.Quad{Image: a.image, Area: flat, Color: pack.Color{A: float32(0.3 * opacity)}})
	}
	// A tint can only darken, so some of the haze comes from letting the hazy distance show through.
	p.canvas.Quad(render.Quad{Image: &p.cut, Area: area, Color: tint.Fade(opacity * (1 - 0.45*fog))})
}

// paintShape draws the blocks that stand in for an art when there is no sheet.
func (p *painter) paintShape(a *art, area pack.Rect, shown float64, color pack.Color) {
	for _, b := range a.blocks {
		if h := min(b.H, shown-b.Y); h > 0 {
			p.canvas.Rect(pack.Rect{X: area.X + b.X*area.W, Y: area.Y + b.Y*area.H, W: b.W * area.W, H: h * area.H}, shade(color, b.light))
		}
	}
}
