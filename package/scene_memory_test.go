package pack_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
)

func liveBytes() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// It is not parallel, since it measures the whole process's heap.
func TestAReadSceneKeepsNeitherItsSyntaxNorItsData(t *testing.T) {
	const entity = `{"name": "Rock", "components": {"transform": {"position": [1, 2]}}, "custom": {"Ore": {"left": 3}}},`
	for _, around := range [][2]string{{`{"entities": [`, `]}`}, {`{"entities": [{"children": [`, `]}]}`}} {
		scene := around[0] + strings.Repeat(entity, 10_000) + around[1]
		g := enginetest.Start(t, enginetest.Assets(map[string]string{"scenes/big.scene": scene}))
		before := liveBytes()
		if err := g.Go("big"); err != nil {
			t.Fatal(err)
		}
		if times := (liveBytes() - before) / len(scene); times > 10 {
			t.Errorf("a scene that waits to be entered takes %d times the memory of its file", times)
		}
	}
}
