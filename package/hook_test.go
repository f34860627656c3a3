package pack_test

import (
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	pack "github.com/jengine-go/jengine/package"
)

func TestAHookHasListenersOnOneEntityToo(t *testing.T) {
	g := enginetest.Start(t)
	toAll, toOne := pack.NewHook[int]("to all"), pack.NewHook[int]("to one")
	if toAll.HasListeners(g.Host) {
		t.Error("a new hook has listeners")
	}
	toAll.On(g.Host, func(int) {})
	toOne.OnEntity(g.Host, g.Spawn(), func(int) {})
	if !toAll.HasListeners(g.Host) || !toOne.HasListeners(g.Host) {
		t.Error("a listener was not counted")
	}
}
