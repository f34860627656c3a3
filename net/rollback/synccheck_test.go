package rollback

import (
	"testing"
	"time"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/online"
	"github.com/jengine-go/jengine/net/server"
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
