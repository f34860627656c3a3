// Package chase moves a follower toward its target.
package chase

import pack "github.com/jengine-go/jengine/package"

// horizon is how far from the origin a point can be and still be somewhere. NaN is nowhere too.
const horizon = 1e15

// Toward closes a share of the gap to a target. It waits for a target that is nowhere, and a follower that
// is nowhere jumps to its target, so one bad number does not last.
func Toward(from, target pack.Vec, share float64) pack.Vec {
	switch {
	case !(target.Len() < horizon):
		return from
	case !(from.Len() < horizon):
		return target
	}
	return from.Lerp(target, share)
}
