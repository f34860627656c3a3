package light

import (
	"math"

	"github.com/jengine-go/jengine/ecs"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/polygon"
	"github.com/jengine-go/jengine/package/render"
	"github.com/jengine-go/jengine/package/transform"
)

// maxRadius keeps a light's corners within what a vertex can say exactly enough.
const maxRadius = 100_000

// painter draws the lights. It keeps its slices from frame to frame.
type painter struct {
	host       *pack.Host
	system     *System
	renderer   *render.Renderer
	transforms *transform.System
	lights     *ecs.Query1[Light]

	lamps  []lamp
	glows  glows
	walls  walls
	sight  sight
	points []render.Point
	fan    fan
}

// lamp is a light that is on, as it is in the world in this frame.
type lamp struct {
	at       pack.Vec
	radius   float64
	rotation float64
	color    pack.Color
	glow     glowShape
	shadows  bool
}

func (l *lamp) bounds() pack.Rect { return pack.RectAround(l.at, pack.V(2*l.radius, 2*l.radius)) }

func newPainter(h *pack.Host, s *System) *painter {
	p := &painter{host: h, system: s, renderer: render.From(h), transforms: transform.From(h), lights: ecs.NewQuery1[Light](h.World())}
	p.walls.addEdge = p.walls.add
	return p
}

// draw puts a sheet in the ambient colour over each camera's view, and adds to it the lights that the camera sees.
func (p *painter) draw(float64) {
	if ambient := p.system.Ambient; ambient.A == 0 || ambient == white() {
		return
	}
	world := p.renderer.World(p.system.Z)
	world.SetLayer(Layer)
	sheet := world.Sheet(p.system.Ambient, render.BlendMultiply)
	sheet.Additive = true
	p.findLamps()
	for one := range sheet.PerCamera() {
		p.drawView(&one)
	}
}

// findLamps lists the lights that are on.
func (p *painter) findLamps() {
	p.lamps = p.lamps[:0]
	for e, row := range p.lights.All() {
		light := row.A
		canvas, shown := p.renderer.CanvasOf(e, false)
		if !shown || canvas.Fixed() {
			continue
		}
		at := p.transforms.World(e)
		at.Position = at.Drawn()
		p.addLamp(light, &at, canvas.Opacity, at.Order())
	}
	for i := range p.system.shining {
		passing := &p.system.shining[i]
		p.addLamp(&passing.light, new(transform.At(passing.at.X, passing.at.Y)), 1, uint32(i))
	}
}

// addLamp lists a light, unless it is out. Lights with different seeds flicker differently.
func (p *painter) addLamp(light *Light, at *transform.Transform, opacity float64, seed uint32) {
	const shrinking = 0.25 // of the radius, at the deepest flicker
	dimming := light.Flicker * flickerAt(p.host.Time(), seed)
	brightness := float32(light.Intensity*opacity*(1-dimming)) * light.Color.A
	radius := light.Radius * max(math.Abs(at.Scale.X), math.Abs(at.Scale.Y)) * (1 - shrinking*dimming)
	if !(radius > 0 && brightness > 0) {
		return
	}
	facing := pack.V(1, 0).Mul(at.Scale).Rotate(at.DrawnRotation()) // a mirrored entity's beam is mirrored too
	p.lamps = append(p.lamps, lamp{
		at: at.Apply(light.Offset), radius: min(radius, maxRadius), rotation: facing.Angle(),
		color: pack.Color{R: light.Color.R * brightness, G: light.Color.G * brightness, B: light.Color.B * brightness, A: 1},
		glow:  shapeOf(light), shadows: light.Shadows,
	})
}

// flickerAt returns a number from 0 to 1 that wanders with time, differently for each seed. It uses none of the game's dice.
func flickerAt(seconds float64, seed uint32) float64 {
	const changesPerSecond = 11
	random := func(step float64) float64 { // SplitMix64's mixing
		x := (uint64(int64(step)) + uint64(seed)<<32) * 0x9e3779b97f4a7c15
		x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		return float64(x>>11) / (1 << 53)
	}
	step, share := math.Modf(seconds*changesPerSecond + random(-1)) // out of step with the others
	share = share * share * (3 - 2*share)
	return random(step)*(1-share) + random(step+1)*share
}

// drawView draws the lamps that one camera sees.
func (p *painter) drawView(sheet *render.Canvas) {
	view := sheet.Visible()
	// Only a wall between a lamp and the view can cast a shadow into the view.
	area, shadowed := view, false
	for i := range p.lamps {
		if lamp := &p.lamps[i]; lamp.shadows && lamp.bounds().Overlaps(view) {
			area = polygon.Bounds(area.Min(), area.Max(), lamp.at)
			shadowed = true
		}
	}
	if shadowed {
		p.walls.find(p.host, area)
	}
	for i := range p.lamps {
		if lamp := &p.lamps[i]; lamp.bounds().Overlaps(view) {
			p.drawLamp(sheet, lamp)
		}
	}
}

// drawLamp draws a lamp's glow on a fan of triangles that covers all that the lamp reaches.
func (p *painter) drawLamp(sheet *render.Canvas, lamp *lamp) {
	var edges []edge
	if lamp.shadows {
		edges = p.walls.edges
	}
	rim := p.sight.outline(lamp.at, lamp.radius, edges)
	// These take a point, counted from the lamp, to the glow's image, which faces right.
	along := pack.V(1, 0).Rotate(lamp.rotation).Scale(glowRadius / (glowSide * lamp.radius))
	across := pack.V(-along.Y, along.X)
	p.points = append(p.points[:0], render.Point{Position: lamp.at, UV: pack.V(0.5, 0.5), Color: lamp.color})
	for _, point := range rim {
		uv := pack.V(0.5+point.Dot(along), 0.5+point.Dot(across))
		p.points = append(p.points, render.Point{Position: lamp.at.Add(point), UV: uv, Color: lamp.color})
	}
	sheet.Mesh(p.glows.imageOf(lamp.glow, p.host.FramesRun()), p.points, p.fan.triangulate(rim))
}
