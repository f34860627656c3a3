package online_test

import (
	"fmt"
	"testing"

	"github.com/jengine-go/jengine/net/internal/wire"
)

// BenchmarkPatch is a client's three frames for one patch, in which every entity moves, one goes and one comes.
func BenchmarkPatch(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count, " entities"), func(b *testing.B) {
			member := family(b, 0).Entities[1]
			var views [2]wire.View
			for i := range views {
				for id := range count {
					values := append([]wire.Value{}, member.Values...)
					values[wire.HeadSize].Number = float64(i)
					views[i].Entities = append(views[i].Entities, &wire.Entity{ID: uint64(1 + i + id), Layout: member.Layout, Values: values})
				}
			}
			var deltas [2][]byte
			deltas[0], _ = wire.Diff(&views[0], &views[1])
			deltas[1], _ = wire.Diff(&views[1], &views[0])
			f := startFake(b)
			f.join()
			f.say(welcome(nil), patch(3, nil, &views[0]))
			for i := 0; b.Loop(); i++ {
				f.say(wire.Patch{Tick: 6 + 3*i, Delta: deltas[i%2]}.Encode())
				f.Frames(2)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/entity")
		})
	}
}
