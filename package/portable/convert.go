package portable

import "math"

// Int64 drops the fraction of x, as int64(x) does. For NaN, and for a number that does not fit, it returns
// [math.MinInt64] on every machine, as amd64 does.
func Int64(x float64) int64 {
	if x >= -(1<<63) && x < 1<<63 {
		return int64(x)
	}
	return math.MinInt64
}

// Int is [Int64] as an int.
func Int(x float64) int { return int(Int64(x)) }
