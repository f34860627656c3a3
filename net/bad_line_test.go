package net_test

import (
	"math"
	"testing"

	"github.com/jengine-go/jengine/internal/testkit/enginetest"
	"github.com/jengine-go/jengine/net"
)

func TestABadLineWithATimeOutOfRangeIsRefused(t *testing.T) {
	for _, line := range []net.BadLine{{Delay: -1}, {CutEvery: math.MaxInt64}} {
		conn := net.NewConn(net.WithDialer(new(net.MockTransport).Dial), net.WithBadLine(line))
		conn.Connect("mock:")
		conn.Pump()
		enginetest.Contains(t, conn.Err(), "from 0 to a day")
	}
}
