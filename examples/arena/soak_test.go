package main

import (
	"testing"

	"github.com/jengine-go/jengine/examples/internal/soak"
	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/server"
)

func BenchmarkSoak(b *testing.B) {
	rooms := serverForTest(b, 6, server.WithManualClock())
	soak.Run(b, append(options(settings{}, net.WithDialer(rooms.Dial)), stepping(rooms), soak.RandomInput())...)
}
