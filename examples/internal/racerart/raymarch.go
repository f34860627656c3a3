package main

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
)

// steeringFrame shows the player's car from behind. Lean goes from -2, hard left, to 2.
func steeringFrame(m model, lean int, braking bool) *canvas {
	turn := float64(lean)
	return newCanvas(256, 140).drawModel(m, view{
		pose:    pose{yaw: 6.5 * turn, roll: -0.9 * turn},
		braking: braking, pivot: pack.V(128+9*turn, 66), scale: 73, elevation: 11,
	})
}

// tumbleFrame shows the player's car as it rolls over in a crash. Progress goes from 0 to 1.
func tumbleFrame(m model, progress float64) *canvas {
	return newCanvas(232, 208).drawModel(m, view{
		pose:    pose{yaw: 55 * math.Sin(math.Pi*progress), pitch: 22 * math.Sin(2*math.Pi*progress), roll: 360 * progress},
		braking: true, pivot: pack.V(116, 104), scale: 48.7, elevation: 11,
	})
}

// trafficFrame shows a vehicle from straight behind. It fills the frame's width, and the top is cropped to fit it.
func trafficFrame(m model) *canvas {
	const width, height, margin = 128, 192, 3 // pixels
	full := newCanvas(width, height).drawModel(m, view{pivot: pack.V(64, 140), scale: 54, elevation: 8})
	// Look down two columns, the middle and one near the side, for the roof.
	top := 0
	for !full.isPainted(64, float64(top+margin)) && !full.isPainted(30, float64(top+margin)) {
		top++
	}
	cropped := newCanvas(width, height-top)
	copy(cropped.Pix, full.Pix[top*full.Stride:])
	return cropped
}

// pose is a model's rotation in degrees about its pivot, which is half a metre above the ground.
type pose struct{ yaw, pitch, roll float64 }

// toModel turns a direction in the world into the model's own space.
func (p pose) toModel(direction vec3) vec3 {
	xz := pack.V(direction.x, direction.z).Rotate(p.yaw)
	yz := pack.V(direction.y, xz.Y).Rotate(p.pitch)
	xy := pack.V(xz.X, yz.X).Rotate(p.roll)
	return vec3{xy.X, xy.Y, yz.Y}
}

// view says how to draw a model. The camera is always behind it and above.
type view struct {
	pose
	braking   bool
	pivot     pack.Vec // where the model's pivot is on the canvas
	scale     float64  // pixels to a metre
	elevation float64  // degrees that the camera looks down
}

// drawModel draws a model with an outline, and returns the canvas. A pixel is the mean of four rays, and stays clear
// unless two of them hit.
func (c *canvas) drawModel(m model, v view) *canvas {
	marcher := newRayMarcher(m, v)
	c.fill(func(x, y float64) (mean pack.Color) {
		hits := 0.0
		for i := range 4 {
			sample := marcher.colorAt(x+float64(i&1)/2-0.25, y+float64(i/2)/2-0.25)
			if sample.A > 0 {
				hits++
				mean = mean.Lerp(sample, 1/hits)
			}
		}
		if hits < 2 {
			return pack.Color{}
		}
		return mean
	})
	return c.outline(0x160c1e)
}

// These are in metres.
const (
	cameraDistance = 11    // from the pivot
	searchDepth    = 3.5   // a ray looks this far in front of the pivot, and as far behind
	hitDistance    = 0.002 // a ray that comes this near to a surface has hit it
)

// rayMarcher finds the colours of a model by stepping along rays from the camera.
type rayMarcher struct {
	view
	model       model
	modelHeight float64

	forward, up     vec3 // the camera's axes, in the world
	eye, sky, light vec3 // in the model's space: the camera's position, straight up, and the way to the sun
}

func newRayMarcher(m model, v view) *rayMarcher {
	sin, cos := math.Sincos(v.elevation * math.Pi / 180)
	r := &rayMarcher{
		view:        v,
		model:       m,
		modelHeight: 1.3,
		forward:     vec3{0, -sin, cos},
		up:          vec3{0, cos, sin},
		sky:         v.toModel(vec3{0, 1, 0}),
		light:       v.toModel(vec3{-0.45, 0.8, -0.42}.unit()),
	}
	r.eye = vec3{0, 0.5, 0}.addScaled(v.toModel(r.forward), -cameraDistance)
	// Raise the height from that of a low car until it clears the roof.
	for r.distance(vec3{0, r.modelHeight, -0.3}) < 0.05 {
		r.modelHeight += 0.1
	}
	return r
}

// distance returns how far a point is from the model.
func (r *rayMarcher) distance(p vec3) float64 { return r.model(p, r.braking).distance }

// colorAt follows the ray through a point of the canvas. It returns the clear colour if the ray misses.
func (r *rayMarcher) colorAt(x, y float64) pack.Color {
	across, above := (x-r.pivot.X)/r.scale, (r.pivot.Y-y)/r.scale
	target := vec3{across, 0, 0}.addScaled(r.up, above).addScaled(r.forward, cameraDistance)
	ray := r.toModel(target.unit())
	for travelled := cameraDistance - searchDepth; travelled < cameraDistance+searchDepth; {
		p := r.eye.addScaled(ray, travelled)
		// A box round the model costs far less to measure than the model, so skip straight to that.
		toBounds := boxDistance(p, vec3{0, r.modelHeight / 2, 0}, vec3{1.12, r.modelHeight / 2, 2.1}, 0)
		if toBounds > 0.05 {
			travelled += toBounds
			continue
		}
		nearest := r.model(p, r.braking)
		if nearest.distance <= hitDistance {
			return r.shade(nearest, p, ray)
		}
		travelled += nearest.distance * 0.8 // a little short, because the distances to bent shapes are not exact
	}
	return pack.Color{}
}

// shade lights the surface that a ray has hit at p, and adds the reflections of the sky and the sun.
func (r *rayMarcher) shade(s surface, p, ray vec3) pack.Color {
	if s.gloss == unlit {
		return pack.RGB(s.color)
	}
	const nudge = 0.004 // metres; the normal is the way in which the distance grows fastest
	normal := vec3{
		x: r.distance(vec3{p.x + nudge, p.y, p.z}) - s.distance,
		y: r.distance(vec3{p.x, p.y + nudge, p.z}) - s.distance,
		z: r.distance(vec3{p.x, p.y, p.z + nudge}) - s.distance,
	}.unit()
	reflected := ray.addScaled(normal, -2*ray.dot(normal))
	openness := clamp(r.distance(p.addScaled(normal, 0.12))/0.12, 0.3, 1) // ambient occlusion: low in a crevice
	diffuse := 0.5 + 0.58*max(normal.dot(r.light), 0)
	lit := pack.RGB(0x140a24).Lerp(pack.RGB(s.color), diffuse*(0.45+0.55*openness))
	if rise := reflected.dot(r.sky); rise > 0.05 { // the sky is brightest just over the horizon
		lit = lit.Lerp(pack.RGB(0xffe9dc), s.gloss*openness*0.5*(1-rise)*(1-rise)*(1-rise))
	}
	highlight := math.Pow(max(reflected.dot(r.light), 0), 14)
	return lit.Lerp(pack.RGB(0xffffff), s.gloss*0.85*highlight)
}
