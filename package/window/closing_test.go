package window

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/package/input"
)

// This test changes a setting of the process, so it does not run in parallel.
func TestClosingIsTakenOverOnlyWhileTheGameListens(t *testing.T) {
	t.Cleanup(func() { ebiten.SetWindowClosingHandled(false) })
	var requests closeRequests
	for _, frame := range []struct {
		name                   string
		programHandles         bool // the program tells Ebitengine so before the frame
		listens, isBeingClosed bool
		wantAsked, wantHandled bool
	}{
		{name: "nobody listens", isBeingClosed: true},
		{name: "the game starts to listen", listens: true, wantHandled: true},
		{name: "the player closes", listens: true, isBeingClosed: true, wantAsked: true, wantHandled: true},
		{name: "the game stays open", listens: true, wantHandled: true},
		{name: "the player closes as the listener ends", isBeingClosed: true, wantAsked: true},
		{name: "the program handles closing itself", programHandles: true, listens: true, wantHandled: true},
		{name: "the request is the program's", listens: true, isBeingClosed: true, wantHandled: true},
		{name: "the program's setting outlasts the listener", wantHandled: true},
	} {
		if frame.programHandles {
			ebiten.SetWindowClosingHandled(true)
		}
		asked := requests.follow(frame.listens, frame.isBeingClosed)
		if handled := ebiten.IsWindowClosingHandled(); asked != frame.wantAsked || handled != frame.wantHandled {
			t.Errorf("%s: asked is %v, and handled is %v", frame.name, asked, handled)
		}
	}
}

func TestTheGameDecidesWhetherToCloseIfItHears(t *testing.T) {
	t.Parallel()
	g := enginetest.Start(t, jengine.WithPackages(New()))
	w := From(g.Host)
	step := func() bool {
		g.Frames(1)
		return !g.Quitting()
	}
	refusing := input.Closing.On(g.Host, func(struct{}) { input.From(g.Host).CancelClose() })
	if !w.stepToClose(step) {
		t.Error("a game that cancels is closed")
	}
	if loading := func() bool { return true }; w.stepToClose(loading) {
		t.Error("a game that runs no frame cannot be closed")
	}
	if refusing.Cancel(); w.stepToClose(step) {
		t.Error("a game that does not cancel stays open")
	}
}
