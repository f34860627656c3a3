package physics_test

import (
	"testing"

	pack "github.com/jengine-go/jengine/package"
)

// BenchmarkRollback runs 8 ticks of 500 moving bodies. A rollback restores first, and takes a snapshot after each tick.
// Both sides run the very same ticks: the baseline is put back too, but off the clock.
func BenchmarkRollback(b *testing.B) {
	const bodies, ticks = 500, 8
	check := func(b *testing.B, err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	b.Run("baseline", func(b *testing.B) {
		g := gas(b, bodies)
		var start pack.Snapshot
		check(b, g.Snapshot(&start))
		b.ReportAllocs()
		for b.Loop() {
			b.StopTimer()
			check(b, g.Restore(&start))
			b.StartTimer()
			for range ticks {
				g.Tick()
			}
		}
	})
	b.Run("jengine", func(b *testing.B) {
		g := gas(b, bodies)
		var start pack.Snapshot
		var after [ticks]pack.Snapshot
		check(b, g.Snapshot(&start))
		b.ReportAllocs()
		for b.Loop() {
			check(b, g.Restore(&start))
			for i := range after {
				g.Tick()
				check(b, g.Snapshot(&after[i]))
			}
		}
	})
}
