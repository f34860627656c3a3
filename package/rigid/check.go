package rigid

import (
	"fmt"
	"math"

	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/rigid/internal/solver"
	"github.com/jengine-go/jengine/script/plaindata"
)

const radiansPerDegree = math.Pi / 180

// The bounds past which a value is refused as absurd.
const (
	maxSpeed  = solver.MaxSpeed // pixels a second
	maxSpin   = 10800           // degrees a second: the solver's bound
	maxPlace  = solver.MaxPlace // pixels from the origin
	maxLength = 1e6             // pixels
	minLength = 0.1             // pixels; a shape that is any smaller is lost in the half pixel that contacts allow
	maxMass   = 1e9
	minMass   = 1e-9
	maxForce  = 1e18
	maxFactor = 1e6 // for a density, a drag, a friction and their like
)

// checker keeps the first fault in some fields.
type checker struct{ err error }

// number wants a field to be within bounds, and reports whether it is. A NaN never is.
func (c *checker) number(field string, value, low, high float64) bool {
	if value >= low && value <= high {
		return true
	}
	c.refuseNumber(field, value, low, high)
	return false
}

func (c *checker) refuseNumber(field string, value, low, high float64) {
	c.refuse(field, fmt.Errorf("it must be from %g to %g, not %g", low, high, value))
}

// optional is number for a field that may also be 0.
func (c *checker) optional(field string, value, low, high float64) bool {
	return value == 0 || c.number(field, value, low, high)
}

// vector wants both axes of a field to be no larger than a bound, and reports whether they are.
func (c *checker) vector(field string, value pack.Vec, most float64) bool {
	if isWithin(value, most) {
		return true
	}
	c.refuse(field, fmt.Errorf("each axis must be from %g to %g, not %v", -most, most, value))
	return false
}

func (c *checker) refuse(field string, err error) {
	if c.err == nil {
		c.err = plaindata.At(field, err)
	}
}

func isWithin(v pack.Vec, most float64) bool { return math.Abs(v.X) <= most && math.Abs(v.Y) <= most }
