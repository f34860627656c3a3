package scaler

import (
	"cmp"
	"math"
	"slices"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/assets"
	"github.com/jengine-go/jengine/package/render"
)

// visibleCar is another car on the screen.
type visibleCar struct {
	screenPoint
	art     *art
	row     int
	opacity float64
}

// paintObjects draws all that stands on the ground: tunnels, traffic and scenery. It goes from far to near, so that
// nearer things cover further ones.
func (p *painter) paintObjects(r *run, alpha float64) {
	p.findVisibleCars(r, alpha)
	cars := p.cars
	for rowIndex := len(p.rows) - 2; rowIndex >= 0; rowIndex-- {
		roads := 1
		if rowIndex >= p.trunkRows {
			roads = p.roadCount
		}
		for branch := range roads {
			p.paintTunnel(rowIndex, branch)
		}
		for ; len(cars) > 0 && cars[0].row >= rowIndex; cars = cars[1:] {
			c := &cars[0]
			p.paintSprite(c.art, rowIndex, pack.V(c.x, c.y), carWidth*c.halfWidth, c.opacity, false)
		}
		if rowIndex == 0 { // what stands on its edge is behind the camera
			break
		}
		for branch := range roads {
			p.paintRockFace(rowIndex, branch)
			p.paintProps(rowIndex, branch)
		}
	}
}

// findVisibleCars fills p.cars with the traffic that is in view, furthest first.
func (p *painter) findVisibleCars(r *run, alpha float64) {
	const fadeSegments = 40 // over which a car fades in, this side of trafficHorizon
	p.cars = p.cars[:0]
	for i := range r.traffic {
		c := &r.traffic[i]
		at, rowIndex, branch, ok := p.carPoint(r, c, alpha)
		if !ok {
			continue
		}
		farFade := clamp((trafficHorizon-c.z+r.z)/fadeSegments, 0, 1)
		// A car fades as it nears the camera too, or it would fill the screen and vanish.
		nearFade := clamp((c.z-r.z)/r.cameraSetback()*3+2, 0, 1)
		fade := farFade * nearFade
		p.cars = append(p.cars, visibleCar{screenPoint: at, art: r.carArts[c.art], row: rowIndex, opacity: p.opacity[branch] * fade})
	}
	slices.SortFunc(p.cars, func(a, b visibleCar) int { return cmp.Compare(a.halfWidth, b.halfWidth) })
}

// paintProps draws the scenery on one row of one branch.
func (p *painter) paintProps(rowIndex, branch int) {
	row := &p.rows[rowIndex]
	seg := &row.segment[branch]
	for i := range seg.props {
		prop := &seg.props[i]
		centre, opacity := row.x[branch], p.opacity[branch]
		if rowIndex < p.trunkRows { // both branches share these props, and each prop says which it stands by
			centre = lerp(row.x[0], row.x[1], (prop.branchSide+1)/2)
			opacity = 1
		}
		if prop.isPresent(seg.entry) {
			p.paintSprite(prop.art, rowIndex, pack.V(centre+prop.offset*row.halfWidth, row.y), prop.width*row.halfWidth, opacity, prop.flip)
		}
	}
}

// fadeIn returns the opacity of what stands on a row. It falls to 0 over the furthest fifth of the view.
func (p *painter) fadeIn(rowIndex int) float64 {
	return clamp((1-p.rows[rowIndex].ahead/p.drawDistance)*5, 0, 1)
}

// paintSprite draws an art with the middle of its bottom edge at foot, and cuts off what a nearer hill hides.
func (p *painter) paintSprite(a *art, rowIndex int, foot pack.Vec, width, opacity float64, flip bool) {
	const minWidth = 0.5 // pixels
	row := &p.rows[rowIndex]
	height := width / a.aspect
	shown := 1.0 // the share of its height, from the top, that no hill hides
	if row.clip < p.size.Y && foot.Y > row.clip+1 {
		shown = (row.clip - foot.Y + height) / height
	}
	opacity *= p.fadeIn(rowIndex)
	offScreen := math.Abs(foot.X-p.size.X/2) > (p.size.X+width)/2
	if shown <= 0 || opacity <= 0 || width < minWidth || offScreen {
		return
	}
	haze := p.hazeAt(row.ahead)
	area := pack.Rect{X: p.topLeft.X + foot.X - width/2, Y: p.topLeft.Y + foot.Y - height, W: width, H: height}
	if a.image == nil {
		p.paintShape(a, area, shown, p.withHaze(a.color, haze).Fade(opacity))
		return
	}
	if flip {
		area.X += width
		area.W = -width
	}
	p.croppedImage = *a.image
	if shown < 1 {
		img := &p.croppedImage
		keptPixels := int(math.Round(shown*img.Size.Y - img.Offset.Y))
		if keptPixels <= 0 {
			return
		}
		img.Source.Max.Y = min(img.Source.Max.Y, img.Source.Min.Y+keptPixels)
	} else {
		p.paintShadow(a.image, area, row.halfWidth, opacity)
	}
	tint := p.withHaze(p.colors[colorLight], haze)
	if row.inTunnel() {
		tint = p.withTunnelLight(pack.RGB(0xffffff), rowIndex)
	}
	// A tint can only darken, so some of the haze comes from letting the hazy distance show through.
	p.canvas.Quad(render.Quad{Image: &p.croppedImage, Area: area, Color: tint.Fade(opacity * (1 - 0.45*haze))})
}

// paintShadow draws a sprite's image in black, flattened and upside down, at the foot of the area that it covers.
func (p *painter) paintShadow(img *assets.Image, area pack.Rect, roadHalfWidth, opacity float64) {
	if height := min(area.H*0.1, roadHalfWidth*0.04); height >= 1 {
		flat := pack.Rect{X: area.X, Y: area.Y + area.H + height*0.7, W: area.W, H: -height}
		p.canvas.Quad(render.Quad{Image: img, Area: flat, Color: pack.Color{A: float32(0.3 * opacity)}})
	}
}

// paintShape draws the blocks that stand in for an art when there is no sheet.
func (p *painter) paintShape(a *art, area pack.Rect, shown float64, color pack.Color) {
	for _, b := range a.blocks {
		if h := min(b.H, shown-b.Y); h > 0 {
			p.canvas.Rect(pack.Rect{X: area.X + b.X*area.W, Y: area.Y + b.Y*area.H, W: b.W * area.W, H: h * area.H}, shade(color, b.brightness))
		}
	}
}
