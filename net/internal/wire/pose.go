package wire

import (
	"math"

	"github.com/jengine-go/jengine/package/transform"
)

// Glide returns one of an entity's numbers, a share of the way to its next state. Only those with a precision move in between.
func Glide(from, to *Entity, at int, share float64) float64 {
	number := from.Values[at].Number
	if from.Layout.Fields[at].Precision == 0 || !from.Glides(to) {
		return number
	}
	way := to.Values[at].Number - number
	if at == from.Layout.rotationAt {
		way = math.Remainder(way, 360) // the short way round
	}
	return number + float64(way*share)
}

// Pose writes what an entity has of a transform, a share of the way to its next state, which may be nil.
func Pose(into *transform.Transform, from, to *Entity, share float64) {
	for at := from.Layout.transformFrom; at < from.Layout.transformTo; at++ {
		if number := transformField(into, from.Layout.Fields[at].Path); number != nil {
			*number = Glide(from, to, at, share)
		}
	}
}

// transformField returns the number at a path in a transform, or nil.
func transformField(t *transform.Transform, path string) *float64 {
	switch path {
	case "position.x":
		return &t.Position.X
	case "position.y":
		return &t.Position.Y
	case "rotation":
		return &t.Rotation
	case "scale.x":
		return &t.Scale.X
	case "scale.y":
		return &t.Scale.Y
	case "z":
		return &t.Z
	}
	return nil
}

// findTransform notes where a layout has a transform's numbers.
func (l *Layout) findTransform() {
	for first, part := range l.EachPart() {
		if part.IsTransform() {
			l.transformFrom, l.transformTo = first, first+len(part.Fields)
		}
	}
	l.rotationAt = -1
	for at := l.transformFrom; at < l.transformTo; at++ {
		if l.Fields[at].Path == "rotation" {
			l.rotationAt = at
		}
	}
}

// IsTransform reports whether the part is the component that [Pose] writes. Both sides reach it directly, since it changes most.
func (p *Part) IsTransform() bool { return p.Key == "transform" && !p.IsBag }
