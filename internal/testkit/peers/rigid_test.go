package peers

import (
	"math"
	"testing"

	pack "github.com/jengine-go/jengine/package"
)

// pyramid stacks 5,050 boxes of side 1 on a base of 100, and returns the top one.
func pyramid(w world) (top int) {
	const base = 100
	w.box(w.body(true, pack.V(0, 1)), pack.Vec{}, pack.V(2*base, 2))
	for row := range base {
		for column := range base - row {
			top = w.body(false, pack.V(float64(column)-float64(base-row-1)/2, -0.5-float64(row)))
			w.box(top, pack.Vec{}, pack.V(1, 1))
		}
	}
	return top
}

// tumbler puts 45 by 45 small boxes in a drum that a motor turns, and returns one of them.
func tumbler(w world) (last int) {
	const count, apart, half = 45, 0.4, 10
	stand, drum := w.body(true, pack.Vec{}), w.body(false, pack.Vec{})
	for _, side := range []float64{-half, half} {
		w.box(drum, pack.V(side, 0), pack.V(1, 2*half))
		w.box(drum, pack.V(0, side), pack.V(2*half, 1))
	}
	w.hinge(stand, drum, pack.Vec{}, 25)
	for i := range count * count {
		last = w.body(false, pack.V(float64(i%count-count/2), float64(i/count-count/2)).Scale(apart))
		w.box(last, pack.Vec{}, pack.V(0.25, 0.25))
	}
	return last
}

// jointGrid hangs a net of 100 by 100 circles from the middle 7 of its top row, and returns a bottom corner.
func jointGrid(w world) (last int) {
	const count = 100
	for column := range count {
		for row := range count {
			at := pack.V(float64(column), float64(row))
			last = w.body(row == 0 && column >= count/2-3 && column <= count/2+3, at)
			w.ghostCircle(last, 0.4)
			if row > 0 {
				w.hinge(last-1, last, at.Sub(pack.V(0, 0.5)), 0)
			}
			if column > 0 {
				w.hinge(last-count, last, at.Sub(pack.V(0.5, 0)), 0)
			}
		}
	}
	return last
}

// compare times the same steps of a scene from the same start in each library. One operation is all of those steps.
func compare(b *testing.B, scene func(world) int, steps int) {
	run := func(open func(testing.TB) world) func(*testing.B) {
		return func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				w := open(b)
				scene(w)
				w.step() // which finds every pair for the first time
				b.StartTimer()
				for range steps {
					w.step()
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/1000/float64(b.N*steps), "ms/step")
		}
	}
	b.Run("baseline", run(newTheirs))
	b.Run("jengine", run(newOurs))
}

func BenchmarkPyramid(b *testing.B)   { compare(b, pyramid, 60) }
func BenchmarkTumbler(b *testing.B)   { compare(b, tumbler, 240) } // they fall for the first 60, and then tumble
func BenchmarkJointGrid(b *testing.B) { compare(b, jointGrid, 60) }

// BenchmarkStanding leaves the whole pyramid for 1,000 steps, which is too slow for a test. It fails if the top box strays.
func BenchmarkStanding(b *testing.B) {
	for b.Loop() {
		w := newOurs(b)
		top := pyramid(w)
		start, drift := w.position(top), 0.0
		for range 1000 {
			w.step()
			drift = max(drift, math.Abs(w.position(top).X-start.X))
		}
		sunk := w.position(top).Y - start.Y
		b.ReportMetric(drift, "sides-drifted")
		b.ReportMetric(sunk, "sides-sunk")
		if drift >= 0.1 || sunk >= 1 {
			b.Errorf("the top box drifted by %.3f of its side, and sank by %.3f", drift, sunk)
		}
	}
}
