package text

import (
	"cmp"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/render"
)

const (
	maxOutlineWidth = 32
	maxPixelsPerEm  = 256 // larger text is drawn at this size and enlarged
	finePixelsPerEm = 48  // smaller text is placed to a quarter of a pixel, so that its letters are evenly spaced
)

// Paint is how a layout is drawn. None of it moves a letter, so it can change in every frame at no cost.
type Paint struct {
	Color        pack.Color `doc:"The default is white. Its alpha also fades coloured spans, images, the outline and the shadow."`
	Outline      pack.Color `doc:"Clear for none."`
	OutlineWidth float64    `doc:"Up to 32 pixels. 0 is taken as 1."`
	Shadow       pack.Color `doc:"Clear for none."`
	ShadowOffset pack.Vec   `doc:"The default is down and to the right, by a sixteenth of the size."`
	HideLast     int        `doc:"How many graphemes are left out from the end, for a typewriter."`
}

// Draw draws a layout for this frame, sharp at the canvas's density. A nil layout draws nothing.
// Lines and letters that are out of view cost next to nothing, and a steady frame allocates nothing.
func (s *System) Draw(c *render.Canvas, l *Layout, topLeft pack.Vec, paint Paint) {
	s.draw(c, l, topLeft, &paint, c.Density())
}

// layer is one of the three passes over a text.
type layer int

const (
	shadowLayer layer = iota
	outlineLayer
	fillLayer
)

// painter draws one layout.
type painter struct {
	system  *System
	paint   Paint
	topLeft pack.Vec
	density float64 // pixels of the picture to one of the canvas
	shown   int     // graphemes
}

func (s *System) draw(c *render.Canvas, l *Layout, topLeft pack.Vec, paint *Paint, density float64) {
	if l == nil {
		return
	}
	p := painter{system: s, paint: *paint, density: density, shown: math.MaxInt32}
	p.topLeft = pack.V(p.snap(topLeft.X), p.snap(topLeft.Y))
	p.paint.Color = cmp.Or(paint.Color, pack.RGB(0xffffff))
	p.paint.OutlineWidth = 0
	if paint.Outline.A > 0 && paint.OutlineWidth >= 0 {
		p.paint.OutlineWidth = min(cmp.Or(paint.OutlineWidth, 1), maxOutlineWidth)
	}
	if paint.HideLast > 0 {
		p.shown = l.graphemes - paint.HideLast
	}
	if paint.Shadow.A > 0 {
		p.drawLayer(c, l, shadowLayer)
	}
	if p.paint.OutlineWidth > 0 {
		p.drawLayer(c, l, outlineLayer)
	}
	p.drawLayer(c, l, fillLayer)
}

// snap returns the nearest place that is on a whole pixel of the picture.
func (p *painter) snap(at float64) float64 { return math.Floor(float64(at*p.density)+0.5) / p.density }

func (p *painter) drawLayer(c *render.Canvas, l *Layout, pass layer) {
	// Finding what is in view costs about as much as drawing a word.
	const fewLines, fewGraphemes = 4, 128
	const widestGlyph = 16 // in ems; some ligatures are whole phrases
	top, bottom := math.Inf(-1), math.Inf(1)
	left, right := top, bottom
	if len(l.lines) > fewLines || l.graphemes > fewGraphemes {
		visible := c.Visible()
		sideMargin := maxOutlineWidth + math.Abs(p.paint.ShadowOffset.X)
		left, right = visible.X-sideMargin, visible.X+visible.W+sideMargin
		margin := maxOutlineWidth + math.Abs(p.paint.ShadowOffset.Y)
		top, bottom = visible.Y-p.topLeft.Y-margin, visible.Y+visible.H-p.topLeft.Y+margin
	}
	for i := range l.lines {
		line := &l.lines[i]
		if line.top+float64(2*line.height) < top || line.top-line.height > bottom { // a letter may reach outside its line
			continue
		}
		origin := p.topLeft.Add(pack.V(p.snap(line.left), p.snap(line.baseline)))
		for j := range line.glyphs {
			switch g := &line.glyphs[j]; {
			case int(g.grapheme) >= p.shown:
			case g.face != nil:
				x, reach := origin.X+g.at.X, float64(widestGlyph*g.look.size)
				if x+reach >= left && x-reach <= right {
					p.drawGlyph(c, g, origin, pass)
				}
			case pass == fillLayer:
				p.drawImage(c, g, origin)
			}
		}
	}
}

// drawImage hangs a fifth of an image below the baseline, which centres it on the letters.
func (p *painter) drawImage(c *render.Canvas, g *placedGlyph, origin pack.Vec) {
	size := imageSize(g.look)
	area := pack.Rect{X: origin.X + p.snap(g.at.X), Y: origin.Y - p.snap(size.Y*0.8), W: size.X, H: size.Y}
	c.Quad(render.Quad{Image: g.look.image, Area: area, Color: p.faded(pack.RGB(0xffffff))})
}

func (p *painter) faded(color pack.Color) pack.Color { return color.Fade(float64(p.paint.Color.A)) }

func (p *painter) drawGlyph(c *render.Canvas, g *placedGlyph, origin pack.Vec, pass layer) {
	key, x := p.keyOf(g)
	scale := g.look.size / float64(key.pixelsPerEm) // from the sprite's pixels to the canvas's
	if pass != fillLayer && p.paint.OutlineWidth > 0 {
		key.outline = float32(min(max(math.Round(p.paint.OutlineWidth/scale*4)/4, 0.25), maxOutlinePixels))
	}
	found, err := p.system.glyphs.sprite(key)
	if err != nil {
		p.system.host.Report(err)
	}
	if found.image == nil {
		return
	}
	at := origin.Add(pack.V(x, p.snap(g.at.Y)))
	color := p.paint.Color
	switch {
	case pass == shadowLayer:
		distance := max(math.Round(g.look.size/16), 1)
		offset := cmp.Or(p.paint.ShadowOffset, pack.V(distance, distance))
		at = at.Add(pack.V(p.snap(offset.X), p.snap(offset.Y)))
		color = p.faded(p.paint.Shadow)
	case pass == outlineLayer:
		color = p.faded(p.paint.Outline)
	case found.colored:
		color = p.faded(pack.RGB(0xffffff))
	case g.look.color != pack.Color{}:
		color = p.faded(g.look.color)
	}
	corner := at.Add(found.area.Min().Scale(scale))
	area := pack.Rect{X: corner.X, Y: corner.Y, W: found.area.W * scale, H: found.area.H * scale}
	c.Quad(render.Quad{Image: found.image, Area: area, Color: color})
}

// keyOf picks the sprite for a glyph, and returns how far along its line that goes.
func (p *painter) keyOf(g *placedGlyph) (key glyphKey, x float64) {
	key = glyphKey{face: g.face, id: g.id}
	if metrics := g.face.metrics(); metrics.bitmap {
		key.pixelsPerEm = float32(metrics.em)
		return key, p.snap(g.at.X)
	}
	// Sizes go in steps, so that one that is being tweened does not fill the atlas.
	pixelsPerEm := min(max(math.Round(g.look.size*p.density*4)/4, 1), maxPixelsPerEm)
	key.pixelsPerEm = float32(pixelsPerEm)
	if pixelsPerEm >= finePixelsPerEm {
		return key, p.snap(g.at.X)
	}
	whole, part := math.Modf(float64(math.Round(g.at.X*p.density*4) / 4))
	key.shift = float32(part)
	return key, whole / p.density
}
