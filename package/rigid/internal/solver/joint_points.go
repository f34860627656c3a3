package solver

import (
	"cmp"

	"github.com/jengine-go/jengine/package/rigid/internal/geom"
)

// pointRow holds two anchors together, on both axes at once.
type pointRow struct {
	anchors
	nowA, nowB             Vec     // the arms, as the bodies have turned since
	gap                    Vec     // from A's anchor to B's
	massXX, massXY, massYY float64 // the impulse that changes the anchors' velocity by 1, as a symmetric matrix
	impulse, total         Vec
	drag                   *Joint // the mouse joint that it is, or nil
}

func (w *World) addPoint(j *Joint) *pointRow {
	w.pointRows = append(w.pointRows, pointRow{})
	row := &w.pointRows[len(w.pointRows)-1]
	row.anchors, row.impulse = j.anchors(), finiteVec(j.Impulses.Point)
	row.measure(&w.motions[row.a], &w.motions[row.b], row.armA, row.armB)
	return row
}

// measure works out the row for where its bodies are now, given their arms as they have turned.
func (row *pointRow) measure(a, b *motion, armA, armB Vec) {
	row.nowA, row.nowB = armA, armB
	row.gap = row.centers.Add(b.moved.Sub(a.moved)).Add(armB.Sub(armA))

	swingA, swingB := armA.Scale(a.perInertia), armB.Scale(b.perInertia)
	xx := a.perMass + b.perMass + float64(swingA.Y*armA.Y) + float64(swingB.Y*armB.Y)
	yy := a.perMass + b.perMass + float64(swingA.X*armA.X) + float64(swingB.X*armB.X)
	xy := float64(swingA.X*armA.Y) + float64(swingB.X*armB.Y)
	scale := inverse(float64(xx*yy) - float64(xy*xy))
	row.massXX, row.massXY, row.massYY = yy*scale, xy*scale, xx*scale
}

// solvePoints solves each row once. Relaxing follows a move, so it measures the row first: that costs little here, where
// each row must wait for the result of the last.
func (w *World) solvePoints(kind pass, held softness) {
	motions := w.motions
	for i := range w.pointRows {
		row := &w.pointRows[i]
		a, b := &motions[row.a], &motions[row.b]
		if kind == relaxing {
			row.measure(a, b, w.turns[row.a].Apply(row.armA), w.turns[row.b].Apply(row.armB))
		}
		soft := held
		if row.drag != nil {
			soft = w.spring(row.drag.Hertz, row.drag.Damping)
		}
		swinging := geom.Perp(row.nowB).Scale(b.spin).Sub(geom.Perp(row.nowA).Scale(a.spin))
		wrong := b.velocity.Sub(a.velocity).Add(row.gap.Scale(soft.biasRate)).Add(swinging)
		massX, massY := Vec{X: row.massXX, Y: row.massXY}.Scale(-soft.massScale), Vec{X: row.massXY, Y: row.massYY}.Scale(-soft.massScale)
		change := Vec{X: wrong.Dot(massX), Y: wrong.Dot(massY)}.Sub(row.impulse.Scale(soft.impulseScale))
		if row.drag != nil {
			change = w.limitDrag(row.drag, row.impulse.Add(change)).Sub(row.impulse)
		}
		row.impulse = row.impulse.Add(change)
		if kind == relaxing {
			row.total = row.total.Add(row.impulse)
		}
		a.take(change, row.nowA.Cross(change))
		b.give(change, row.nowB.Cross(change))
	}
}

// limitDrag cuts a mouse joint's impulse down to its strength.
func (w *World) limitDrag(j *Joint, impulse Vec) Vec {
	most := cmp.Or(j.MotorForce, dragAcceleration*(j.A.Mass()+j.B.Mass())) * w.substep
	if size := impulse.Len(); size > most {
		return impulse.Scale(most / size)
	}
	return impulse
}
