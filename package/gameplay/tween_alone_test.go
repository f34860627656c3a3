package gameplay_test

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/gameplay"
)

func TestTweensWithoutThePackageRewindAndLeaveNothing(t *testing.T) {
	g := enginetest.Start(t, jengine.WithoutCore(gameplay.Name))
	keptBefore := len(g.Kept())
	var progress float64
	for range 20 {
		gameplay.Tween{Seconds: 1}.Start(g.Host, func(p float64) { progress = p })
	}
	g.Step(0.25)
	var early pack.Snapshot
	must(t, g.Snapshot(&early))
	for range 4 {
		g.Step(0.25)
	}
	if kept := len(g.Kept()); kept != keptBefore {
		t.Errorf("%d variables are kept, and were %d", kept, keptBefore)
	}
	must(t, g.Restore(&early))
	g.Step(0.25)
	if progress != 0.5 {
		t.Errorf("after a rewind the progress is %v", progress)
	}
	must(t, g.LoadJSON(g.SaveJSON()))
}
