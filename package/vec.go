package pack

import (
	"fmt"
	"math"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/package/portable"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Vec is a point or a direction, in pixels. X grows to the right and Y downward.
// Files and scripts write it as {"x": 1, "y": 2} or [1, 2].
//
// Its methods give the same bits on every machine: their conversions keep the compiler from fusing a product with a sum,
// even the caller's. See package portable.
type Vec struct{ X, Y float64 }

// V returns the vector (x, y).
func V(x, y float64) Vec { return Vec{x, y} }

// Add returns v + o.
func (v Vec) Add(o Vec) Vec { return Vec{float64(v.X) + float64(o.X), float64(v.Y) + float64(o.Y)} }

// Sub returns v - o.
func (v Vec) Sub(o Vec) Vec { return Vec{float64(v.X) - float64(o.X), float64(v.Y) - float64(o.Y)} }

// Mul multiplies axis by axis.
func (v Vec) Mul(o Vec) Vec { return Vec{float64(v.X * o.X), float64(v.Y * o.Y)} }

// Scale returns v times a number.
func (v Vec) Scale(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k)} }

// Dot returns the dot product.
func (v Vec) Dot(o Vec) float64 { return float64(v.X*o.X) + float64(v.Y*o.Y) }

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Cross returns the cross product. It is positive when o points clockwise of v on the screen, and 0 when they are parallel.
func (v Vec) Cross(o Vec) float64 { return float64(v.X*o.Y) - float64(v.Y*o.X) }

// Distance returns how far the point v is from the point o.
func (v Vec) Distance(o Vec) float64 { return o.Sub(v).Len() }

// Angle returns v's direction in degrees, clockwise on the screen from the right: above -180, and up to 180. It is 0 for the
// zero vector.
func (v Vec) Angle() float64 {
	if v.Y == 0 && v.X < 0 { // Atan2 would go by the sign of the zero
		return 180
	}
	if v.Y == 0 && v.X >= 0 {
		return 0
	}
	return float64(portable.Atan2(v.Y, v.X)*180) / math.Pi
}

// AngleTo returns the shortest turn in degrees that [Vec.Rotate] needs to point v along o. It is 0 if either is zero.
func (v Vec) AngleTo(o Vec) float64 { return V(v.Dot(o), v.Cross(o)).Angle() }

// Unit returns v with length 1, or zero for the zero vector.
func (v Vec) Unit() Vec {
	if length := v.Len(); length > 0 {
		return v.Scale(1 / length)
	}
	return Vec{}
}

// Lerp returns the point a fraction t of the way from v to o.
func (v Vec) Lerp(o Vec, t float64) Vec { return v.Add(o.Sub(v).Scale(t)) }

// Rotate turns v clockwise on the screen. Every angle in jengine is in degrees.
func (v Vec) Rotate(degrees float64) Vec {
	if degrees == 0 {
		return v
	}
	sin, cos := portable.Sincos(degrees * math.Pi / 180)
	return Vec{float64(v.X*cos) - float64(v.Y*sin), float64(v.X*sin) + float64(v.Y*cos)}
}

// UnmarshalData reads a map or a list of two. An axis that a map leaves out keeps its value.
func (v *Vec) UnmarshalData(data any) (err error) {
	if list, ok := data.([]any); ok && len(list) == 2 {
		if v.setNumbers(list[0], list[1]) {
			return nil
		}
		data = map[string]any{"x": list[0], "y": list[1]}
	}
	fields, err := codec.AsMap(data)
	if err != nil {
		return plaindata.Mismatch("a vector, as {x, y}", data)
	}
	if len(fields) == 2 && v.setNumbers(fields["x"], fields["y"]) {
		return nil
	}
	type plain Vec // without this method, which would call itself
	return codec.Decode(fields, (*plain)(v))
}

// setNumbers lets the usual forms skip the decoder, because scripts set positions every frame.
func (v *Vec) setNumbers(xData, yData any) bool {
	x, xErr := codec.AsNumber(xData)
	y, yErr := codec.AsNumber(yData)
	if xErr == nil && yErr == nil {
		*v = Vec{x, y}
	}
	return xErr == nil && yErr == nil
}

func (v Vec) String() string { return fmt.Sprintf("(%g, %g)", v.X, v.Y) }
