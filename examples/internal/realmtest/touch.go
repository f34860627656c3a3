package realmtest

import (
	"github.com/jengine-go/jengine/examples/internal/touchtest"
	pack "github.com/jengine-go/jengine/package"
)

// PlayByTouch goes through the title and the prologue, walks into the first person, asks them something, leaves and camps,
// all by tapping. The two points are those of the first word that is offered, and of the first choice in the camp.
func (p *Player) PlayByTouch(name string, word, restForAnHour pack.Vec) {
	p.t.Helper()
	h := p.Engine.Host
	finger, _ := touchtest.Thumbs(p.t, h)
	finger.TapAt(pack.V(320, 240)) // the title's first choice
	finger.TapAt(pack.V(320, 240)) // the prologue
	p.Wait(0.15)
	touchtest.Screen(p.t, h, name+"-walk")
	for _, arrow := range []string{"↑", "→", "→"} {
		if p.State().Talking == nil {
			finger.Tap(arrow)
			p.Wait(0.15)
		}
	}
	if p.State().Steps == 0 || p.State().Talking == nil {
		p.t.Fatalf("the arrows led to no conversation, in %+v", p.State())
	}

	touchtest.Screen(p.t, h, name+"-talk")
	greeting := p.State().Talking.Last
	finger.TapAt(word)
	if talking := p.State().Talking; talking == nil || talking.Last == greeting {
		p.t.Fatalf("a tap on a word got no answer: %+v", talking)
	}
	finger.TapAt(pack.V(630, 190))
	if p.State().Talking != nil {
		p.t.Fatal("a tap outside the panel did not end the conversation")
	}

	finger.Tap("Camp")
	finger.TapAt(restForAnHour)
	p.Want("hour==9")
}
