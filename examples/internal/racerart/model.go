package main

import "math"

// vec3 is in metres: x to the right, y up, and z the way that a car faces.
type vec3 struct{ x, y, z float64 }

// addScaled returns a + b*k.
func (a vec3) addScaled(b vec3, k float64) vec3 { return vec3{a.x + b.x*k, a.y + b.y*k, a.z + b.z*k} }

func (a vec3) dot(b vec3) float64 { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec3) length() float64    { return math.Sqrt(a.dot(a)) }
func (a vec3) unit() vec3         { return vec3{}.addScaled(a, 1/a.length()) }

// mirrored folds the left half of space onto the right, so that a symmetric model need only describe its right half.
func (a vec3) mirrored() vec3 { return vec3{math.Abs(a.x), a.y, a.z} }

// model is a 3D shape, as a signed distance field: it gives the surface that is nearest to any point.
// Braking lights its brake lamps.
type model func(p vec3, braking bool) surface

// surface is the part of a model that is nearest to some point.
type surface struct {
	distance float64 // in metres, and negative inside the model
	color    uint32
	gloss    float64 // from 0, matt, to 1; or unlit
}

// unlit is the gloss of a surface that shows its own colour with no shading, such as a lamp.
const unlit = -1

// union adds a part to a model: it returns the part if that is nearer than s. In a tie, s stays.
func (s surface) union(distance float64, color uint32, gloss float64) surface {
	if distance < s.distance {
		return surface{distance: distance, color: color, gloss: gloss}
	}
	return s
}

// boxDistance is the signed distance from p to a box whose edges are rounded by a radius.
func boxDistance(p, centre, halfSize vec3, radius float64) float64 {
	// How far p is past each pair of faces, of the box with its rounding taken off.
	past := vec3{
		x: math.Abs(p.x-centre.x) - halfSize.x + radius,
		y: math.Abs(p.y-centre.y) - halfSize.y + radius,
		z: math.Abs(p.z-centre.z) - halfSize.z + radius,
	}
	outside := vec3{max(past.x, 0), max(past.y, 0), max(past.z, 0)}.length()
	inside := min(max(past.x, past.y, past.z), 0)
	return outside + inside - radius
}
