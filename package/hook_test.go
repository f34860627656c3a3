package pack_test

import (
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
)

func TestAHookMayBeHeardOnceAnyoneListens(t *testing.T) {
	g := enginetest.Start(t)
	toAll, toOne := pack.NewHook[int]("to all"), pack.NewHook[int]("to one")
	if toAll.MayBeHeard(g.Host) {
		t.Error("a new hook may be heard")
	}
	toAll.On(g.Host, func(int) {})
	toOne.OnEntity(g.Host, g.Spawn(), func(int) {})
	if !toAll.MayBeHeard(g.Host) || !toOne.MayBeHeard(g.Host) {
		t.Error("a hook with a listener may not be heard")
	}
}
