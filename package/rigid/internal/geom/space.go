// Package geom is the geometry of rigid bodies: convex shapes, where two of them touch, when a moving one hits another,
// a tree of bounds, and the outline of many tiles. It knows nothing of motion or of entities, and gives the same bits on
// every machine. Lengths are pixels, angles are radians, and outlines go clockwise on the screen.
package geom

import (
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/portable"
)

// Vec is a point or a direction.
type Vec = pack.Vec

// Perp returns v turned a quarter clockwise. Times a spin, that is the velocity at the end of the arm v.
func Perp(v Vec) Vec { return Vec{X: -v.Y, Y: v.X} }

// Neg returns the opposite of v.
func Neg(v Vec) Vec { return Vec{X: -v.X, Y: -v.Y} }

// outward returns the unit normal of a side of a clockwise outline.
func outward(from, to Vec) Vec { return Perp(from.Sub(to)).Unit() }

// Clamp returns the number from low to high that is nearest to x. It is quicker than min and max, which look for NaN.
func Clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// Turn is a rotation.
type Turn struct{ Cos, Sin float64 }

// TurnOf returns the rotation by an angle.
func TurnOf(angle float64) Turn {
	sin, cos := portable.Sincos(angle)
	return Turn{Cos: cos, Sin: sin}
}

// SmallTurnOf is [TurnOf] for an angle that is mostly small, as a body's in one step is. It is then several times as quick.
func SmallTurnOf(angle float64) Turn {
	const small = 0.1 // radians, up to which three terms of each Taylor series are right to within 2e-9
	if math.Abs(angle) > small {
		return TurnOf(angle)
	}
	square := float64(angle * angle)
	return Turn{
		Cos: 1 - float64(square*(0.5-float64(square*(1.0/24)))),
		Sin: angle - float64(angle*square*(1.0/6-float64(square*(1.0/120)))),
	}
}

// Apply returns v turned.
func (t Turn) Apply(v Vec) Vec {
	return Vec{X: float64(t.Cos*v.X) - float64(t.Sin*v.Y), Y: float64(t.Sin*v.X) + float64(t.Cos*v.Y)}
}

// Undo returns v turned back.
func (t Turn) Undo(v Vec) Vec { return Turn{Cos: t.Cos, Sin: -t.Sin}.Apply(v) }

// Box is an upright rectangle, by its top left and bottom right corners.
type Box struct{ Low, High Vec }

// Nowhere returns a box that meets no other, and adds nothing to a union.
func Nowhere() Box {
	const far = math.MaxFloat64
	return Box{Low: Vec{X: far, Y: far}, High: Vec{X: -far, Y: -far}}
}

// BoxOf returns a rectangle as a box.
func BoxOf(r pack.Rect) Box { return Box{Low: r.Min(), High: r.Max()} }

// Rect returns the box as a rectangle.
func (b Box) Rect() pack.Rect {
	return pack.Rect{X: b.Low.X, Y: b.Low.Y, W: b.High.X - b.Low.X, H: b.High.Y - b.Low.Y}
}

// Meets reports whether two boxes overlap or touch.
func (b *Box) Meets(o *Box) bool {
	return b.Low.X <= o.High.X && o.Low.X <= b.High.X && b.Low.Y <= o.High.Y && o.Low.Y <= b.High.Y
}

// Holds reports whether all of o is in b.
func (b *Box) Holds(o *Box) bool {
	return b.Low.X <= o.Low.X && o.High.X <= b.High.X && b.Low.Y <= o.Low.Y && o.High.Y <= b.High.Y
}

// Grown returns the box with a margin on every side.
func (b Box) Grown(margin float64) Box {
	return Box{Low: Vec{X: b.Low.X - margin, Y: b.Low.Y - margin}, High: Vec{X: b.High.X + margin, Y: b.High.Y + margin}}
}

// Shifted returns the box after a move.
func (b Box) Shifted(move Vec) Box { return Box{Low: b.Low.Add(move), High: b.High.Add(move)} }

// Swept returns the bounds of all that the box covers on a move.
func (b Box) Swept(move Vec) Box {
	b.include(b.Shifted(move))
	return b
}

// include grows b until it holds o.
func (b *Box) include(o Box) {
	if o.Low.X < b.Low.X {
		b.Low.X = o.Low.X
	}
	if o.Low.Y < b.Low.Y {
		b.Low.Y = o.Low.Y
	}
	if o.High.X > b.High.X {
		b.High.X = o.High.X
	}
	if o.High.Y > b.High.Y {
		b.High.Y = o.High.Y
	}
}

// Stamp is a hash of what something was made from, to tell when it must be made again.
type Stamp uint64

// Word returns the stamp with 64 more bits mixed in.
func (s Stamp) Word(word uint64) Stamp {
	const goldenRatio = 0x9e3779b97f4a7c15 // times 2^64: an odd number whose bits have no pattern
	s = (s ^ Stamp(word) + 1) * goldenRatio
	return s ^ s>>32
}

// Number mixes in a number.
func (s Stamp) Number(x float64) Stamp { return s.Word(math.Float64bits(x + 0)) } // the sum turns -0 into 0

// Vec mixes in a vector.
func (s Stamp) Vec(v Vec) Stamp { return s.Number(v.X).Number(v.Y) }

// Flag mixes in a truth.
func (s Stamp) Flag(on bool) Stamp {
	if on {
		return s.Word(1)
	}
	return s.Word(0)
}

// Text mixes in a text.
func (s Stamp) Text(text string) Stamp {
	word := uint64(1) // which marks where its bytes begin
	for i := range len(text) {
		word = word<<8 | uint64(text[i])
		if isFull := word>>56 != 0; isFull {
			s, word = s.Word(word), 1
		}
	}
	return s.Word(word)
}
