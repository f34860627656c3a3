package main

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// vec is in metres: x to the right, y up, and z the way that a car faces.
type vec struct{ x, y, z float64 }

func (a vec) plus(b vec, k float64) vec { return vec{a.x + b.x*k, a.y + b.y*k, a.z + b.z*k} }
func (a vec) dot(b vec) float64         { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) length() float64           { return math.Sqrt(a.dot(a)) }
func (a vec) unit() vec                 { return vec{}.plus(a, 1/a.length()) }

// box is the distance from p to a rounded box, given its centre and half its size.
func box(p, centre, half vec, radius float64) float64 {
	q := vec{math.Abs(p.x-centre.x) - half.x + radius, math.Abs(p.y-centre.y) - half.y + radius, math.Abs(p.z-centre.z) - half.z + radius}
	return vec{max(q.x, 0), max(q.y, 0), max(q.z, 0)}.length() + min(max(q.x, q.y, q.z), 0) - radius
}

// surface is the nearest part of a model to some point.
type surface struct {
	distance float64
	color    uint32
	gloss    float64 // negative for a lamp, which takes no shade
}

func (s surface) or(distance float64, color uint32, gloss float64) surface {
	if distance < s.distance {
		return surface{distance, color, gloss}
	}
	return s
}

// model is a solid, as a field of distances.
type model func(p vec, braking bool) surface

// pose is a model's turn in degrees, about a point half a metre above the ground.
type pose struct{ yaw, pitch, roll float64 }

// toModel turns a direction of the camera's into the model's space.
func (o pose) toModel(p vec) vec {
	a := pack.V(p.x, p.z).Rotate(o.yaw)
	b := pack.V(p.y, a.Y).Rotate(o.pitch)
	c := pack.V(a.X, b.X).Rotate(o.roll)
	return vec{c.X, c.Y, b.Y}
}

// photograph marches rays at a model from behind and above. The pivot is at (cx, cy), with scale pixels to a metre.
func (c *canvas) photograph(m model, o pose, braking bool, cx, cy, scale, elevation float64) *canvas {
	const distance = 11
	sin, cos := math.Sincos(elevation * math.Pi / 180)
	forward, up := vec{0, -sin, cos}, vec{0, cos, sin}
	eye, sky, light := vec{0, 0.5, 0}.plus(o.toModel(forward), -distance), o.toModel(vec{0, 1, 0}), o.toModel(vec{-0.45, 0.8, -0.42}.unit())
	far := func(p vec) float64 { return m(p, braking).distance }
	tall := 1.3 // rays skip straight to a box round the model
	for far(vec{0, tall, -0.3}) < 0.05 {
		tall += 0.1
	}
	shoot := func(x, y float64) pack.Color {
		ray := o.toModel(vec{(x - cx) / scale, 0, 0}.plus(up, (cy-y)/scale).plus(forward, distance).unit())
		for t := distance - 3.5; t < distance+3.5; {
			p := eye.plus(ray, t)
			if outside := box(p, vec{0, tall / 2, 0}, vec{1.12, tall / 2, 2.1}, 0); outside > 0.05 {
				t += outside
				continue
			}
			s := m(p, braking)
			if t += s.distance * 0.8; s.distance > 0.002 {
				continue
			}
			if s.gloss < 0 {
				return pack.RGB(s.color)
			}
			const e = 0.004
			n := vec{far(vec{p.x + e, p.y, p.z}) - s.distance, far(vec{p.x, p.y + e, p.z}) - s.distance, far(vec{p.x, p.y, p.z + e}) - s.distance}.unit()
			mirror, open := ray.plus(n, -2*ray.dot(n)), clamp(far(p.plus(n, 0.12))/0.12, 0.3, 1)
			lit := pack.RGB(0x140a24).Lerp(pack.RGB(s.color), (0.5+0.58*max(n.dot(light), 0))*(0.45+0.55*open))
			if rise := mirror.dot(sky); rise > 0.05 { // the sky is brightest just over the horizon
				lit = lit.Lerp(pack.RGB(0xffe9dc), s.gloss*open*0.5*(1-rise)*(1-rise)*(1-rise))
			}
			return lit.Lerp(pack.RGB(0xffffff), s.gloss*0.85*math.Pow(max(mirror.dot(light), 0), 14))
		}
		return pack.Color{}
	}
	return c.all(func(x, y float64) (mean pack.Color) {
		hits := 0.0
		for i := range 4 {
			if k := shoot(x+float64(i&1)/2-0.25, y+float64(i/2)/2-0.25); k.A > 0 {
				hits++
				mean = mean.Lerp(k, 1/hits)
			}
		}
		return mean.Fade(min(math.Floor(hits/2), 1))
	}).outlined(0x160c1e)
}

func steering(m model, lean int, braking bool) *canvas {
	turn := float64(lean)
	return newCanvas(256, 140).photograph(m, pose{yaw: 6.5 * turn, roll: -0.9 * turn}, braking, 128+9*turn, 66, 73, 11)
}

func tumbling(m model, turn float64) *canvas {
	o := pose{yaw: 55 * math.Sin(math.Pi*turn), pitch: 22 * math.Sin(2*math.Pi*turn), roll: 360 * turn}
	return newCanvas(232, 208).photograph(m, o, true, 116, 104, 48.7, 11)
}

// traffic is cut off at the top to fit the vehicle, whose width fills the frame.
func traffic(m model) *canvas {
	c := newCanvas(128, 192).photograph(m, pose{}, false, 64, 140, 54, 8)
	top := 0
	for ; !c.solid(64, float64(top+3)) && !c.solid(30, float64(top+3)); top++ {
	}
	cut := newCanvas(128, 192-top)
	copy(cut.Pix, c.Pix[top*c.Stride:])
	return cut
}
