package rollback

import (
	"slices"
	"testing"
	"time"

	"github.com/jengine-go/jengine"
	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/package/input"
)

func TestAClientUnderTheSyncTestJoinsAndReconnects(t *testing.T) {
	tb := start(t, server.Kind{Seats: 2}, brawl)
	a := tb.client(net.BadLine{Delay: 20 * time.Millisecond, CutEvery: time.Second})
	a.StartSyncTest()
	tb.Ask(a.Client, "match", online.Options{})
	b := tb.join(lineOf(20), online.Options{})
	tb.Steps(240)
	wantAgreement(t, 150, a, b)
}

func TestTheSyncTestLetsASofaPlayerJoinByAPress(t *testing.T) {
	var joined []int
	g := enginetest.Start(t, jengine.WithPackages(net.New(), online.New(), New(WithSharedScenes("sofa"))),
		jengine.WithScene("sofa", func(h *pack.Host) error {
			bindKeys(h)
			pack.Keep(h, "joined", &joined)
			input.Joined.On(h, func(player int) { joined = append(joined, player) })
			return input.From(h).OpenJoining("fire", 2)
		}))
	g.StartSyncTest()
	g.Frames(3)
	input.From(g.Host).Press(input.Space)
	g.Frames(3)
	if !slices.Equal(joined, []int{1}) || g.SyncTested() != 5 {
		t.Errorf("%v joined, in %d checked frames", joined, g.SyncTested())
	}
}
