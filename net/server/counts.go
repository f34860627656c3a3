package server

import "sync/atomic"

// counts is what a server has done since it started.
type counts struct {
	roomsOpened, roomsFailed       atomic.Uint64
	joins, returns                 atomic.Uint64
	refusals, expulsions           atomic.Uint64
	messagesReceived, messagesSent atomic.Uint64
	bytesReceived, bytesSent       atomic.Uint64
	patchesSent, patchesSkipped    atomic.Uint64
	ticks, ticksSkipped, tickNanos atomic.Uint64
	errorsReported, desyncs        atomic.Uint64
}
