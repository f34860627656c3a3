package realmtest

import (
	"testing"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/package/input"
)

// SyncTest plays from the title through a conversation, a save, a camp and a load, and then through a battle that some
// effects start. Every frame is rewound and run again, and must come out the same.
func SyncTest(t *testing.T, battleEffects string, opts ...jengine.Option) {
	t.Helper()
	p := Start(t, opts...)
	p.Engine.StartSyncTest()
	framesBefore := p.Engine.FramesRun()
	p.PlayOpening()
	p.Type("job")
	p.PlayCamp()
	p.Do("effect", battleEffects)
	p.Wait(0.1)
	p.PlayVictory(0)
	p.Keys(input.Left, input.Right)
	if checked, frames := p.Engine.SyncTested(), p.Engine.FramesRun()-framesBefore; checked != frames {
		t.Errorf("%d of %d frames were checked:\n%s", checked, frames, &p.Engine.Logged)
	}
}
